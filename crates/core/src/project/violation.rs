//! The validator's findings in words. Its own messages quote the values, and ours may reach a log.

use boon::{ErrorKind, InstanceToken, ValidationError};
use serde_json::Value;

use crate::limits;

/// How many findings one message holds.
const TOLD: usize = 4;

fn leaves<'e, 's, 'v>(error: &'e ValidationError<'s, 'v>) -> Vec<&'e ValidationError<'s, 'v>> {
    if error.causes.is_empty() || matches!(error.kind, ErrorKind::PropertyName { .. }) {
        return vec![error];
    }
    error.causes.iter().flat_map(leaves).take(TOLD).collect()
}

/// What is wrong with a schema itself. That is the author's text, so it may be quoted.
pub(super) fn in_schema(error: &ValidationError<'_, '_>) -> String {
    let first = leaves(error).first().copied().unwrap_or(error);
    format!("at `{}`: {}", first.instance_location, first.kind)
}

/// What is wrong with the value of `param`, or with all the args if that is empty. Only the schema is quoted.
pub(super) fn in_args(error: &ValidationError<'_, '_>, param: &str, root: &Value) -> String {
    let findings = leaves(error).into_iter().map(|leaf| {
        let mut place = param.to_owned();
        for token in &leaf.instance_location.tokens {
            place += &match token {
                InstanceToken::Item(at) => format!("[{at}]"),
                // The keys of an open map are the user's data too.
                InstanceToken::Prop(key) => format!(".{}", if names(root, key) { key } else { "*" }),
            };
        }
        let rule = rule(&leaf.kind);
        let rule = limits::clip(&rule, limits::DESCRIPTION_CHARS);
        match place.strip_prefix('.').unwrap_or(&place) {
            "" => format!("the arguments {rule}"),
            place => format!("`{place}` {rule}"),
        }
    });
    findings.collect::<Vec<_>>().join("; ")
}

/// Whether the schema declares a property called `key` anywhere.
fn names(schema: &Value, key: &str) -> bool {
    match schema {
        Value::Object(map) => {
            schema["properties"].get(key).is_some() || map.values().any(|part| names(part, key))
        }
        Value::Array(parts) => parts.iter().any(|part| names(part, key)),
        _ => false,
    }
}

fn joined(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn rule(kind: &ErrorKind<'_, '_>) -> String {
    use ErrorKind::*;
    match kind {
        Type { want, .. } => format!("must be of type {}", joined(want.iter(), " or ")),
        Enum { want } => format!("must be one of {}", joined(want.iter(), ", ")),
        Const { want } => format!("must be {want}"),
        Format { want, .. } => format!("must have the format {want}"),
        Pattern { want, .. } => format!("must match {want}"),
        Required { want } => format!("must have {}", want.join(", ")),
        Dependency { prop, missing } | DependentRequired { prop, missing } => {
            format!("must have {} as well as {prop}", missing.join(", "))
        }
        AdditionalProperties { .. } | PropertyName { .. } => "must have only the schema's properties".into(),
        MinProperties { want, .. } => format!("must have at least {want} properties"),
        MaxProperties { want, .. } => format!("must have at most {want} properties"),
        MinItems { want, .. } => format!("must have at least {want} items"),
        MaxItems { want, .. } => format!("must have at most {want} items"),
        UniqueItems { .. } => "must not repeat an item".into(),
        MinLength { want, .. } => format!("must have at least {want} characters"),
        MaxLength { want, .. } => format!("must have at most {want} characters"),
        Minimum { want, .. } => format!("must be at least {want}"),
        Maximum { want, .. } => format!("must be at most {want}"),
        ExclusiveMinimum { want, .. } => format!("must be over {want}"),
        ExclusiveMaximum { want, .. } => format!("must be under {want}"),
        MultipleOf { want, .. } => format!("must be a multiple of {want}"),
        FalseSchema => "must be left out".into(),
        OneOf(Some(_)) => "must fit only one of the schema's alternatives".into(),
        _ => "must fit the schema".into(),
    }
}
