//! The fields that a group still lacks. They are asked for one at a time.

use serde_json::Value;

use super::{Param, ParamType};

/// A required field that has no value.
pub struct Gap<'a> {
    pub field: &'a Param,
    /// The keys that lead to it from the param's value: fields' names, and places in lists.
    pub path: Vec<String>,
    /// The group that it is a field of.
    pub group: &'a Param,
    /// The place of that group in its list, from 1.
    pub row: Option<usize>,
}

impl Param {
    /// The first field that must still be given, in a group or in a list of groups.
    #[doc(hidden)]
    pub fn gap<'a>(&'a self, value: Option<&Value>) -> Option<Gap<'a>> {
        if value.is_some_and(|value| !self.can_show(value)) {
            return None;
        }
        let under = |key: String, mut gap: Gap<'a>| {
            gap.path.insert(0, key);
            gap
        };
        if self.kind == ParamType::List {
            return value?.as_array()?.iter().enumerate().find_map(|(at, row)| {
                let gap = self.item().gap(Some(row))?;
                Some(under(
                    at.to_string(),
                    Gap { row: gap.row.or((gap.path.len() == 1).then_some(at + 1)), ..gap },
                ))
            });
        }
        self.fields.iter().find_map(|field| {
            let held = value.and_then(|value| value.get(&field.name));
            let is_missing = field.required && held.is_none();
            let inner = field.gap(held).filter(|_| is_missing || held.is_some());
            let gap =
                inner.or(is_missing.then(|| Gap { field, path: Vec::new(), group: self, row: None }))?;
            Some(under(field.name.clone(), gap))
        })
    }

    /// Whether the action must wait for `value`, or for the rest of it.
    pub(crate) fn is_lacking(&self, value: Option<&Value>) -> bool {
        value.map_or(self.required, |value| self.gap(Some(value)).is_some())
    }

    /// `given` in place of `held`. A group that lacks fields keeps those that were held.
    pub(crate) fn merged(&self, held: Option<&Value>, given: &Value) -> Value {
        let held = held.filter(|held| self.kind == ParamType::Group && self.can_show(held));
        let Some(mut merged) = held.filter(|_| self.is_lacking(Some(given))).cloned() else {
            return given.clone();
        };
        for (name, field, value) in self.parts(given) {
            merged[&name] = field.merged(merged.get(&name), value);
        }
        merged
    }
}

impl Gap<'_> {
    /// The param's value, which was `held`, with `value` in this gap.
    pub fn filled(&self, held: Option<&Value>, value: Value) -> Value {
        let mut whole = held.cloned().unwrap_or_default();
        let mut place = &mut whole;
        for key in &self.path {
            // The path was found in `held`, so each row is there, and each other part is an object or absent.
            place = match key.parse::<usize>().ok().filter(|_| place.is_array()) {
                Some(row) => &mut place[row],
                None => &mut place[key],
            };
        }
        *place = value;
        whole
    }
}
