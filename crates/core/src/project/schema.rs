//! A JSON Schema as it was written, and a way to see through its references.

use serde_json::{Map, Value, json};

use super::{patterns, require};
use crate::{Param, ParamType, limits};

/// Names a type that JSON Schema lacks.
pub(super) const TYPE: &str = "x-type";
const PARAMS: usize = 32;
/// The key under which the `toml` crate passes a date to serde.
const TOML_DATE: &str = "$__toml_private_datetime";

#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub root: Value,
}

impl Default for Schema {
    fn default() -> Self {
        Self::from(json!({}))
    }
}

impl From<Value> for Schema {
    fn from(mut root: Value) -> Self {
        // Model providers insist on `type` and `properties`, which a person may well leave out.
        if let Some(root) = root.as_object_mut() {
            root.entry("type").or_insert("object".into());
            root.entry("properties").or_insert(json!({}));
        }
        spell_out(&mut root, limits::DATA_DEPTH);
        Self { root }
    }
}

/// Gives each schema that names one of our types the keywords of its wire form, for the validator and the model,
/// and each pattern a form that the validator takes.
fn spell_out(schema: &mut Value, levels: usize) {
    let Some(levels) = levels.checked_sub(1) else { return };
    patterns::straighten(schema);
    let kind = match schema[TYPE].as_str() {
        Some("money") => Some(ParamType::Money),
        Some("daterange") => Some(ParamType::DateRange),
        Some("duration") => Some(ParamType::Duration),
        _ => None,
    };
    let inner: Vec<_> = match schema {
        Value::Object(keywords) => {
            let form = kind.map(|kind| Param::new("", kind).schema()).unwrap_or_default();
            for keyword in
                ["type", "properties", "required"].into_iter().filter(|keyword| form.get(keyword).is_some())
            {
                keywords.entry(keyword).or_insert(form[keyword].clone());
            }
            keywords.values_mut().collect()
        }
        Value::Array(schemas) => schemas.iter_mut().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().for_each(|inner| spell_out(inner, levels));
}

/// An object's properties in asking order: that of `required`, since an object's keys have none.
pub(super) fn order(schema: &Value) -> Vec<&str> {
    let mut order: Vec<_> =
        schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect();
    order.sort_by_cached_key(|name| (required(schema).take_while(|other| other != name).count(), *name));
    order
}

pub(super) fn required(schema: &Value) -> impl Iterator<Item = &str> {
    items(&schema["required"]).filter_map(Value::as_str)
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// What `schema` refers to within `root`, by a JSON Pointer.
pub(super) fn referent<'a>(root: &'a Value, schema: &Value) -> Option<&'a Value> {
    root.pointer(schema["$ref"].as_str()?.strip_prefix('#')?)
}

/// `schemas` and all that they refer to or combine, each once.
pub(super) fn expanded<'a>(root: &'a Value, mut schemas: Vec<&'a Value>) -> Vec<&'a Value> {
    let mut all: Vec<&Value> = Vec::new();
    while let Some(schema) = schemas.pop() {
        if schema.is_object() && !all.iter().any(|seen| std::ptr::eq(*seen, schema)) {
            all.push(schema);
            schemas.extend(referent(root, schema));
            schemas.extend(["allOf", "anyOf", "oneOf"].iter().flat_map(|keyword| items(&schema[keyword])));
        }
    }
    all
}

/// The keywords that hold a schema for each of some names.
pub(super) const MAPS: [&str; 6] =
    ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];
/// The keywords that hold a schema, or a list of them.
#[rustfmt::skip]
pub(super) const APPLICATORS: [&str; 16] = [
    "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "additionalItems", "contains",
    "unevaluatedItems", "additionalProperties", "unevaluatedProperties", "propertyNames", "contentSchema",
];

/// The schemas that one keyword of `schema` holds.
pub(super) fn inner_schemas<'a>(
    schema: &'a Value,
    keyword: &str,
) -> impl Iterator<Item = &'a Value> + use<'a> {
    let (held, is_map) = (&schema[keyword], MAPS.contains(&keyword));
    let named = held.as_object().filter(|_| is_map).into_iter().flat_map(Map::values);
    named.chain(items(held)).chain((!is_map).then_some(held)).filter(|inner| inner.is_object())
}

/// `root`, and then every schema inside it.
pub(super) fn subschemas(root: &Value) -> Vec<&Value> {
    let (mut all, mut at) = (vec![root], 0);
    while let Some(&schema) = all.get(at) {
        all.extend(MAPS.iter().chain(&APPLICATORS).flat_map(|keyword| inner_schemas(schema, keyword)));
        at += 1;
    }
    all
}

/// A setting of the action or the file that stands in `schema`, as TOML has it when it follows a schema's table.
fn stray_setting(schema: &Value) -> Option<&str> {
    schema.as_object()?.iter().find_map(|(key, value)| match key.as_str() {
        // These hold values, in which any name may occur.
        "default" | "const" => None,
        "needs_yes" | "timeout_seconds" | "destructive" if !value.is_object() => Some(key.as_str()),
        "consent" if value == "plain" || value == "button" => Some(key.as_str()),
        _ => stray_setting(value),
    })
}

impl Schema {
    pub fn order(&self) -> Vec<&str> {
        order(&self.root)
    }

    /// What we ask of a schema beyond its being valid.
    pub fn validate(&self) -> Result<(), String> {
        let root = &self.root;
        require(limits::fits_data(root), "the schema is over 16 KB or 32 levels deep")?;
        require(
            !root.to_string().contains(TOML_DATE),
            "the schema has a bare TOML date or time, which JSON lacks: put it in quotes",
        )?;
        if let Some(name) = stray_setting(root) {
            return Err(format!("`{name}` does nothing inside a schema: move it above the schema's table"));
        }
        require(root["type"] == "object", "the schema must have the type \"object\"")?;
        let order = self.order();
        require(order.len() <= PARAMS, "the schema has more than 32 top-level properties")?;
        let is_open = ["$ref", "patternProperties"].iter().any(|keyword| root.get(keyword).is_some())
            || root["additionalProperties"].is_object();
        require(
            !is_open,
            "the schema must name each param under its own `properties`; move a top-level `$ref`, \
             `patternProperties` or `additionalProperties` into one of them",
        )?;
        let is_name = |name: &str| {
            (1..=limits::ACTION_NAME_CHARS).contains(&name.len())
                && name.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-' | b'.'))
        };
        if let Some(name) = order.iter().find(|name| !is_name(name)) {
            return Err(format!("property {name:?}: a name is 1 to 64 letters, digits, `_`, `-` or `.`"));
        }
        let parts = expanded(root, vec![root]);
        let mut named = parts.iter().flat_map(|part| {
            let properties = part["properties"].as_object().into_iter().flat_map(Map::keys);
            required(part).chain(properties.map(String::as_str))
        });
        match named.find(|name| !order.contains(name)) {
            Some(name) => {
                Err(format!("the schema names {name:?}, which is not in its top-level `properties`"))
            }
            None => Ok(()),
        }
    }
}
