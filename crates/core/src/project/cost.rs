//! The most work that checking a value can take. The validator cannot be stopped, so this is counted first.
//!
//! Each alternative of a `oneOf` is tried on the whole value, so a schema that refers to itself multiplies the work at
//! each level of nesting. A pattern takes the length of the text times its own size.

use regex_syntax::hir::{Hir, HirKind, Look};
use serde_json::Value;

use super::schema::{inner_schemas, items, subschemas};

/// In steps of a regex: under a tenth of a second.
const BUDGET: usize = 4_000_000;
/// Trying one schema on one value.
const VISIT: usize = 80;

/// Whether checking `value` against `schema`, which is `root` or a part of it, stays within the budget.
pub(super) fn is_affordable(root: &Value, schema: &Value, value: &Value) -> bool {
    let (all, mut widths) = (subschemas(root), Widths::default());
    let (mut pending, mut spent) = (vec![(schema, value)], 0_usize);
    while let Some((schema, value)) = pending.pop() {
        let waiting = pending.len();
        let others = referents(&all, schema).into_iter().chain(in_place(schema));
        pending.extend(others.map(|other| (other, value)));
        pending.extend(inside(schema, value));
        spent = spent.saturating_add(widths.own_cost(schema, value) + (pending.len() - waiting) * VISIT);
        if spent > BUDGET {
            return false;
        }
    }
    true
}

/// The schemas that are tried on the same value.
fn in_place(schema: &Value) -> impl Iterator<Item = &Value> {
    let keywords =
        ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"];
    keywords.into_iter().flat_map(|keyword| inner_schemas(schema, keyword))
}

/// The schemas that are tried on the parts of a value, each with its part.
fn inside<'a>(schema: &'a Value, value: &'a Value) -> Vec<(&'a Value, &'a Value)> {
    let of = |keywords: &'static [&str]| keywords.iter().flat_map(|keyword| inner_schemas(schema, keyword));
    let mut pairs = Vec::new();
    for item in items(value) {
        let any = of(&["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"]);
        pairs.extend(any.map(|inner| (inner, item)));
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        let named = schema["properties"].get(key);
        let others = of(&["additionalProperties", "unevaluatedProperties"]).filter(|_| named.is_none());
        pairs.extend(
            named.into_iter().chain(others).chain(of(&["patternProperties"])).map(|inner| (inner, item)),
        );
    }
    pairs
}

/// All that a reference may stand for. Which of several it is depends on scope, and an upper bound needs no more.
fn referents<'a>(all: &[&'a Value], schema: &Value) -> Vec<&'a Value> {
    let references =
        ["$ref", "$dynamicRef", "$recursiveRef"].into_iter().filter_map(|key| schema[key].as_str());
    let mut found = Vec::new();
    for reference in references {
        let fragment = reference.split_once('#').map_or("", |(_, fragment)| fragment);
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        for (at, other) in all.iter().enumerate() {
            let id = other["$id"].as_str().or(other["id"].as_str());
            if fragment.is_empty() || fragment.starts_with('/') {
                found.extend(other.pointer(&fragment).filter(|_| at == 0 || id.is_some()));
            } else if [&other["$anchor"], &other["$dynamicAnchor"]].iter().any(|anchor| **anchor == *fragment)
                || id.is_some_and(|id| id.ends_with(&*fragment))
            {
                found.push(other);
            }
        }
    }
    found
}

/// The width of each pattern that has been met.
#[derive(Default)]
struct Widths<'a>(Vec<(&'a str, usize)>);

impl<'a> Widths<'a> {
    /// What the keywords that look at `value` itself cost.
    fn own_cost(&mut self, schema: &'a Value, value: &Value) -> usize {
        let keys = value.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        let on_keys = keys.map(|key| {
            let patterns = schema["patternProperties"].as_object().into_iter().flatten();
            let width: usize = patterns.map(|(pattern, _)| self.of(pattern)).sum();
            let by_name = inner_schemas(schema, "propertyNames").map(|names| self.text_cost(names, key));
            by_name.sum::<usize>() + (1 + width) * key.len()
        });
        let on_keys: usize = on_keys.sum();
        let on_text = value.as_str().map_or(0, |text| self.text_cost(schema, text));
        on_keys + on_text + items(&schema["enum"]).count() + items(value).count()
    }

    fn text_cost(&mut self, schema: &'a Value, text: &str) -> usize {
        let length = text.chars().count();
        let width = schema["pattern"].as_str().map_or(0, |pattern| self.of(pattern));
        // Text that must itself be a regex is parsed again for each escape in it.
        let parses = if schema["format"] == "regex" { 50 * (1 + text.matches('\\').count()) } else { 0 };
        length * (1 + width + parses)
    }

    fn of(&mut self, pattern: &'a str) -> usize {
        if let Some((_, width)) = self.0.iter().find(|(known, _)| *known == pattern) {
            return *width;
        }
        let width = regex_syntax::parse(pattern).map_or(pattern.len(), |hir| width(&hir).min(BUDGET));
        self.0.push((pattern, width));
        width
    }
}

/// In how many places of a pattern a match can be at once.
fn width(hir: &Hir) -> usize {
    match hir.kind() {
        // `^.{1,4000}$` has one way to reach each place.
        HirKind::Concat(parts) => match &parts[..] {
            [start, only, end] if is_look(start, Look::Start) && is_look(end, Look::End) && is_run(only) => 1,
            _ => parts.iter().map(width).fold(0, usize::saturating_add),
        },
        HirKind::Alternation(parts) => parts.iter().map(width).fold(0, usize::saturating_add),
        HirKind::Repetition(run) => {
            width(&run.sub).saturating_mul(run.max.unwrap_or(run.min).max(1) as usize)
        }
        HirKind::Capture(group) => width(&group.sub),
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Empty | HirKind::Class(_) | HirKind::Look(_) => 1,
    }
}

fn is_look(hir: &Hir, look: Look) -> bool {
    *hir.kind() == HirKind::Look(look)
}

fn is_run(hir: &Hir) -> bool {
    matches!(hir.kind(), HirKind::Repetition(run) if matches!(run.sub.kind(), HirKind::Class(_)))
}
