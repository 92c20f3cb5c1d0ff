//! Misspelt keywords and formats. JSON Schema passes over what it does not know, so they would check nothing.

use serde_json::Value;

use super::schema::{APPLICATORS, MAPS, TYPE, subschemas};

const KEYWORDS: &str = "$schema $id id $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $comment \
    $vocabulary type enum const multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength \
    pattern maxItems minItems uniqueItems maxContains minContains maxProperties minProperties required \
    dependentRequired format contentEncoding contentMediaType title description default deprecated readOnly \
    writeOnly examples example x-composed x-type x-currencies x-min x-max x-past x-verbatim x-aliases";
const FORMATS: &str = "date time date-time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference \
    iri iri-reference uri-template uuid json-pointer relative-json-pointer regex period phone date-time-local \
    partial-date-time time-local partial-time";

/// Each unknown word in `root` that is close to a known one. Generators add others on purpose, such as `uint32`.
pub(super) fn of(root: &Value) -> Vec<String> {
    let keywords: Vec<_> = KEYWORDS.split(' ').chain(MAPS).chain(APPLICATORS).collect();
    let formats: Vec<_> = FORMATS.split(' ').collect();
    let mut slips = Vec::new();
    for schema in subschemas(root) {
        let keys = schema.as_object().into_iter().flatten();
        slips.extend(keys.filter_map(|(key, _)| slip("keyword", key, &keywords)));
        slips.extend(schema["format"].as_str().and_then(|format| slip("format", format, &formats)));
        slips.extend(
            schema[TYPE].as_str().and_then(|kind| slip("type", kind, &["money", "daterange", "duration"])),
        );
    }
    slips
}

fn slip(kind: &str, written: &str, known: &[&str]) -> Option<String> {
    let letters = |word: &str| word.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let distance = |word: &str| strsim::osa_distance(&letters(written), &letters(word));
    let meant = known.iter().min_by_key(|word| distance(word)).filter(|_| !known.contains(&written))?;
    (distance(meant) <= meant.len().div_ceil(8))
        .then(|| format!("the {kind} {written:?} is unknown and checks nothing: did you mean {meant:?}?"))
}
