//! Generators write patterns that look ahead. The validator's regexes cannot, since they promise to run in linear time.

use regex_syntax::ast::{ErrorKind, parse::Parser};
use serde_json::{Value, json};

use super::schema::items;

/// Whether it is a number that may also be written as text, as pydantic and schemars have a decimal.
pub(super) fn is_decimal(schema: &Value) -> bool {
    let in_union = items(&schema["anyOf"]).map(|part| &part["type"]);
    let listed = items(&schema["type"]).filter(|_| schema["pattern"].is_string());
    let mut kinds: Vec<_> =
        in_union.chain(listed).map(Value::as_str).filter(|kind| *kind != Some("null")).collect();
    kinds.sort();
    kinds == [Some("number"), Some("string")]
}

fn looks_around(pattern: &str) -> bool {
    Parser::new().parse(pattern).is_err_and(|error| *error.kind() == ErrorKind::UnsupportedLookAround)
}

/// Says the same without look-aheads where they all stand at the start: `^(?=a)(?!b)c` is `^a`, not `^b`, and `^c`.
/// Any other such pattern gives way to the `format` beside it, or to the number that it spells.
pub(super) fn straighten(schema: &mut Value) {
    if is_decimal(schema) {
        schema
            .get_mut("anyOf")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .for_each(drop_if_looks_around);
    }
    let Some(pattern) = schema["pattern"].as_str().filter(|pattern| looks_around(pattern)) else { return };
    match split(pattern) {
        Some((mut conditions, rest)) => {
            conditions.extend(items(&schema["allOf"]).cloned());
            (schema["allOf"], schema["pattern"]) = (conditions.into(), rest.into());
        }
        None if schema["format"].is_string() => drop_if_looks_around(schema),
        None => {}
    }
}

fn drop_if_looks_around(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|name, it| name != "pattern" || !it.as_str().is_some_and(looks_around));
    }
}

/// A schema for each leading look-ahead, and the pattern without them.
fn split(pattern: &str) -> Option<(Vec<Value>, String)> {
    let (mut rest, mut conditions) = (pattern.strip_prefix('^')?, Vec::new());
    let is_whole = |pattern: &str| Parser::new().parse(pattern).is_ok();
    while let Some(inside) = rest.strip_prefix("(?=").or(rest.strip_prefix("(?!")) {
        // The group ends at the first bracket before which all is balanced.
        let end = inside.match_indices(')').map(|(at, _)| at).find(|at| is_whole(&inside[..*at]))?;
        let ahead = json!({ "type": "string", "pattern": format!("^(?:{})", &inside[..end]) });
        conditions.push(if rest.starts_with("(?!") {
            json!({ "not": ahead })
        } else {
            json!({ "pattern": ahead["pattern"] })
        });
        rest = &inside[end + 1..];
    }
    // In `^(?=a)b|c` the look-ahead is about `b` alone.
    let is_one_way = !matches!(Parser::new().parse(rest).ok()?, regex_syntax::ast::Ast::Alternation(_));
    is_one_way.then(|| (conditions, format!("^{rest}")))
}
