//! A schema's properties as typed params, which cards and the built-in assistant can fill.

use regex::Regex;
use serde_json::Value;

use super::{
    patterns, require,
    schema::{self, Schema, TYPE, items},
    unwrapped,
};
use crate::{
    Decimal, Param, ParamType,
    declaration::{Zoned, is_identifier, readable},
    limits,
};

/// Marks text that a model may write itself.
pub(super) const COMPOSED: &str = "x-composed";
const CURRENCIES: &str = "x-currencies";
const MIN: &str = "x-min";
const MAX: &str = "x-max";
const PAST: &str = "x-past";
const VERBATIM: &str = "x-verbatim";
const ALIASES: &str = "x-aliases";

pub(super) fn of(schema: &Schema) -> Vec<Param> {
    let top = |name| {
        let param = property(&schema.root, &schema.root, name, 0);
        // The first release knew these as JSON, and took whatever the schema allowed.
        let was_json = !param
            .tree()
            .iter()
            .any(|inner| matches!(inner.kind, ParamType::Money | ParamType::DateRange | ParamType::Duration));
        let is_decimal = Layers::new(&schema.root, &schema.root["properties"][name]).is_decimal();
        Param {
            is_schema_bound: is_decimal
                || was_json && matches!(param.kind, ParamType::List | ParamType::Group),
            ..param
        }
    };
    schema.order().into_iter().map(top).collect()
}

/// The type whose wire form a `format` names.
pub(super) fn of_format(format: &str) -> Option<ParamType> {
    Some(match format {
        "email" | "idn-email" => ParamType::Email,
        "phone" => ParamType::Phone,
        "date" => ParamType::Date,
        "date-time-local" | "partial-date-time" => ParamType::DateTime,
        "time-local" | "partial-time" => ParamType::Time,
        _ => return None,
    })
}

/// Whether text of this format is worked out from what a user says, and so never appears in it.
pub(super) fn is_derived(format: &str) -> bool {
    matches!(format, "date-time" | "time" | "duration")
}

/// A property's schema, then each one that it merely stands for.
struct Layers<'a>(Vec<&'a Value>);

impl<'a> Layers<'a> {
    fn new(root: &'a Value, property: &'a Value) -> Self {
        let inner = |layer: &&'a Value| {
            let parts = ["allOf", "anyOf", "oneOf"].iter().flat_map(|keyword| items(&layer[keyword]));
            let mut parts = parts.filter(|part| part["type"] != "null");
            schema::referent(root, layer).or_else(|| parts.next().filter(|_| parts.next().is_none()))
        };
        Self(std::iter::successors(Some(property), inner).take(limits::DATA_DEPTH).collect())
    }

    fn get(&self, keyword: &str) -> &'a Value {
        self.0.iter().find_map(|layer| layer.get(keyword)).unwrap_or(&Value::Null)
    }

    fn text(&self, keyword: &str) -> Option<String> {
        self.get(keyword).as_str().map(unwrapped).filter(|text| !text.is_empty())
    }

    /// The one type that a value other than null can have.
    fn only_type(&self) -> Option<&'a str> {
        let kind = self.get("type");
        let mut kinds = items(kind).chain([kind]).filter_map(Value::as_str).filter(|kind| *kind != "null");
        kinds.next().filter(|_| kinds.next().is_none())
    }

    /// The types that it names, in `type` or in the parts of a union.
    fn types(&self) -> Vec<&'a str> {
        let parts = self
            .0
            .iter()
            .flat_map(|layer| items(&layer["anyOf"]).chain(items(&layer["oneOf"])).chain([*layer]));
        parts.flat_map(|part| items(&part["type"]).chain([&part["type"]])).filter_map(Value::as_str).collect()
    }

    fn is_decimal(&self) -> bool {
        self.0.iter().any(|layer| patterns::is_decimal(layer))
    }

    /// Whether it has a pattern, which takes this text.
    fn matches(&self, text: &str) -> Option<bool> {
        Some(Regex::new(self.get("pattern").as_str()?).ok()?.is_match(text))
    }

    /// The type of text, and how it names its zone. Generators say in a pattern what `format` cannot.
    fn text_type(&self) -> (ParamType, Option<Zoned>) {
        let zoned = |with_offset| {
            Some(if self.matches(with_offset) == Some(false) { Zoned::Utc } else { Zoned::Offset })
        };
        let takes = |text| self.matches(text) == Some(true);
        match self.get("format").as_str() {
            Some("date-time") => (ParamType::DateTime, zoned("2030-06-03T14:30:00+02:00")),
            Some("time") => (ParamType::Time, zoned("14:30:00+02:00")),
            None if takes("23:59:59") && !["24:00:00", "23:60:00", "23-59-59"].into_iter().any(takes) => {
                (ParamType::Time, None)
            }
            format => (format.and_then(of_format).unwrap_or(ParamType::String), None),
        }
    }

    /// Each value and its label, if the property is a choice among texts.
    fn choices(&self) -> Option<(Vec<String>, Vec<String>)> {
        let listed = |schema: &'a Value| items(&schema["enum"]).chain(schema.get("const"));
        let own = self.0.iter().find(|layer| listed(layer).next().is_some());
        let mut choices: Vec<_> =
            own.into_iter().flat_map(|layer| listed(layer)).map(|value| (value, None)).collect();
        if choices.is_empty() {
            let last = self.0.last()?;
            for part in
                items(&last["oneOf"]).chain(items(&last["anyOf"])).filter(|part| part["type"] != "null")
            {
                listed(part).next()?;
                choices
                    .extend(listed(part).map(|value| (value, part.get("const").and(part["title"].as_str()))));
            }
        }
        choices.retain(|(value, _)| !value.is_null());
        let labelled = choices.iter().map(|(value, title)| {
            let value = value.as_str()?;
            Some((value.to_owned(), title.map_or_else(|| readable(value), unwrapped)))
        });
        labelled.collect::<Option<(Vec<_>, Vec<_>)>>().filter(|(values, _)| !values.is_empty())
    }

    fn range(&self) -> (i64, i64) {
        let bound =
            |keyword, round: fn(f64) -> f64| self.get(keyword).as_f64().map(|bound| round(bound) as i64);
        let above = bound("exclusiveMinimum", f64::floor).map(|bound| bound.saturating_add(1));
        let below = bound("exclusiveMaximum", f64::ceil).map(|bound| bound.saturating_sub(1));
        (
            bound("minimum", f64::ceil).into_iter().chain(above).max().unwrap_or(i64::MIN),
            bound("maximum", f64::floor).into_iter().chain(below).min().unwrap_or(i64::MAX),
        )
    }
}

/// The property of `owner` with this name, which lies within `depth` groups.
fn property(root: &Value, owner: &Value, name: &str, depth: usize) -> Param {
    let required = schema::required(owner).any(|required| required == name);
    let schema = &owner["properties"][name];
    let is_null_if_absent = required && Layers::new(root, schema).types().contains(&"null");
    Param { required: required && !is_null_if_absent, is_null_if_absent, ..param(root, schema, name, depth) }
}

fn param(root: &Value, schema: &Value, name: &str, depth: usize) -> Param {
    let layers = Layers::new(root, schema);
    let format = layers.get("format").as_str().unwrap_or_default();
    let bound = |keyword| layers.get(keyword).as_str().and_then(|bound| Decimal::from_str_exact(bound).ok());
    let seconds = |keyword| layers.get(keyword).as_u64().map(Decimal::from);
    let json = || Param::new(name, ParamType::Json);
    let mut param = match (layers.choices(), layers.only_type()) {
        (Some((values, labels)), _) => {
            aliased(Param::choice(name, values).labels(labels), layers.get(ALIASES))
        }
        (None, _) if layers.is_decimal() => Param::new(name, ParamType::Number),
        (None, Some("string")) => {
            let (kind, zoned) = layers.text_type();
            Param { zoned, ..Param::new(name, kind) }
        }
        (None, Some("integer")) if layers.get(TYPE) == "duration" => Param {
            min: seconds("minimum"),
            max: seconds("maximum"),
            ..Param::new(name, ParamType::Duration)
        },
        (None, Some("integer")) => {
            Param { range: Some(layers.range()), ..Param::new(name, ParamType::Number) }
        }
        (None, Some("number")) => Param::new(name, ParamType::Number),
        (None, Some("boolean")) => Param::new(name, ParamType::Boolean),
        (None, Some("object")) if layers.get(TYPE) == "money" => {
            let currencies = items(layers.get(CURRENCIES)).filter_map(Value::as_str);
            Param { min: bound(MIN), max: bound(MAX), ..Param::money(name, currencies) }
        }
        (None, Some("object")) if layers.get(TYPE) == "daterange" => Param::new(name, ParamType::DateRange),
        (None, Some("object")) => group(root, &layers, name, depth).unwrap_or_else(json),
        (None, Some("array")) => list(root, &layers, name, depth).unwrap_or_else(json),
        (None, _) => json(),
    };
    // A shared definition's title names its type, not this property.
    if let Some(title) = Layers(vec![schema]).text("title") {
        param.label = limits::clip(&title, limits::LABEL_CHARS).to_owned();
    }
    param.description = layers.text("description").unwrap_or_default();
    param.composed = layers.get(COMPOSED) == true || (is_derived(format) && param.zoned.is_none());
    param.verbatim = layers.get(VERBATIM) == true;
    if layers.get(PAST) == true { param.past() } else { param }
}

fn aliased(choice: Param, aliases: &Value) -> Param {
    let each = aliases.as_object().into_iter().flatten();
    each.fold(choice, |choice, (value, words)| choice.alias(value, items(words).filter_map(Value::as_str)))
}

/// An object is a group if its fields are few and named, and each has a type.
fn group(root: &Value, layers: &Layers, name: &str, depth: usize) -> Option<Param> {
    let owner = layers.0.iter().find(|layer| layer.get("properties").is_some())?;
    let names = schema::order(owner);
    let is_plain = (1..=limits::PARAMS).contains(&names.len())
        && names.iter().all(|name| is_identifier(name, limits::PARAM_NAME_CHARS))
        && ["oneOf", "anyOf", "allOf", "patternProperties"]
            .iter()
            .all(|keyword| owner.get(keyword).is_none());
    (is_plain && depth < limits::GROUP_DEPTH).then_some(())?;
    let field =
        |name| Some(property(root, owner, name, depth + 1)).filter(|field| field.kind != ParamType::Json);
    let group = Param::group(name, names.into_iter().map(field).collect::<Option<Vec<_>>>()?);
    (group.tree().len() <= limits::NESTED_PARAMS).then_some(group)
}

/// An array is a list if its items all have one type, which is no array.
fn list(root: &Value, layers: &Layers, name: &str, depth: usize) -> Option<Param> {
    let schema = layers.get("items");
    (layers.get("prefixItems").is_null() && Layers::new(root, schema).only_type() != Some("array"))
        .then_some(())?;
    let item = Some(param(root, schema, "item", depth)).filter(|item| item.kind != ParamType::Json)?;
    let count = |keyword, otherwise| {
        layers.get(keyword).as_u64().and_then(|it| it.try_into().ok()).unwrap_or(otherwise)
    };
    let greatest = count("maxItems", limits::LIST_ITEMS).min(limits::LIST_ITEMS);
    Some(Param::list(name, item).count(count("minItems", 1).max(1)..=greatest))
}

/// Why the params cannot be served, where a schema asks for one of our own types.
pub(super) fn validate(schema: &Schema, params: &[Param]) -> Result<(), String> {
    for part in schema::subschemas(&schema.root).into_iter().filter(|part| part[TYPE] == "money") {
        let is_text_of_number = |keyword: &&str| {
            part.get(*keyword)
                .is_none_or(|it| it.as_str().is_some_and(|it| Decimal::from_str_exact(it).is_ok()))
        };
        require(
            [MIN, MAX].iter().all(is_text_of_number),
            "`x-min` and `x-max` are amounts in quotes, such as \"0.50\"",
        )?;
    }
    let money = params.iter().flat_map(Param::tree).filter(|param| param.kind == ParamType::Money);
    for param in money {
        param.kind.rules().validate(param).map_err(|why| {
            format!("property `{}`: {}", param.name, why.replace("`currencies`", "`x-currencies`"))
        })?;
    }
    Ok(())
}
