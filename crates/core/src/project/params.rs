//! A schema's top-level properties as typed params, which cards and the built-in assistant can fill.

use serde_json::Value;

use super::{
    schema::{self, Schema, items},
    unwrapped,
};
use crate::{Param, ParamType, declaration::readable, limits};

/// Marks text that a model may write itself.
pub(super) const COMPOSED: &str = "x-composed";

pub(super) fn of(schema: &Schema) -> Vec<Param> {
    schema.order().into_iter().map(|name| param(&schema.root, name)).collect()
}

/// The type whose wire form a `format` names. `date-time` and `time` carry a zone, and ours do not.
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

fn param(root: &Value, name: &str) -> Param {
    let layers = Layers::new(root, &root["properties"][name]);
    let format = layers.get("format").as_str().unwrap_or_default();
    let mut param = match (layers.choices(), layers.only_type()) {
        (Some((values, labels)), _) => Param::choice(name, values).labels(labels),
        (None, Some("string")) => Param::new(name, of_format(format).unwrap_or(ParamType::String)),
        (None, Some("integer")) => {
            Param { range: Some(layers.range()), ..Param::new(name, ParamType::Number) }
        }
        (None, Some("number")) => Param::new(name, ParamType::Number),
        (None, Some("boolean")) => Param::new(name, ParamType::Boolean),
        (None, _) => Param::new(name, ParamType::Json),
    };
    // A shared definition's title names its type, not this property.
    if let Some(title) = Layers(vec![&root["properties"][name]]).text("title") {
        param.label = limits::clip(&title, limits::LABEL_CHARS).to_owned();
    }
    param.description = layers.text("description").unwrap_or_default();
    param.required = schema::required(root).any(|required| required == name);
    param.composed = layers.get(COMPOSED) == true || is_derived(format);
    param
}
