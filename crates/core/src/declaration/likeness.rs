//! Whether two sets of details are for the same deed, though one may be a user's or a model's rough form of the other.

use serde_json::Value;

use super::{Declaration, Param};
use crate::Args;

impl Param {
    /// A record is given as words or as its label, so "Bob" is the same as "Bob Stone".
    pub(crate) fn means_same(&self, a: &Value, b: &Value) -> bool {
        let clean = |value: &Value| self.accept(value).unwrap_or_else(|| value.clone());
        let is_within = |words: &str, label: &str| {
            let (words, label) = (words.to_lowercase(), label.to_lowercase());
            words.split_whitespace().all(|word| label.split_whitespace().any(|it| it == word))
        };
        match (a.as_str(), b.as_str()) {
            (Some(a), Some(b)) if self.search => is_within(a, b) || is_within(b, a),
            _ => clean(a) == clean(b),
        }
    }
}

impl Declaration {
    /// Whether no detail that both have differs.
    pub(crate) fn could_be_same(&self, a: &Args, b: &Args) -> bool {
        self.params.iter().all(|param| match (given(a, param), given(b, param)) {
            (Some(a), Some(b)) => param.means_same(a, b),
            _ => true,
        })
    }

    /// Whether `new` is a whole request that says nothing but what `held` does.
    pub(crate) fn repeats(&self, new: &Args, held: &Args) -> bool {
        self.params.iter().all(|param| match (given(new, param), given(held, param)) {
            (Some(new), Some(held)) => param.means_same(new, held),
            (Some(_), None) => false,
            (None, held) => !param.required || held.is_none() || self.defaults.get(&param.name).is_some(),
        })
    }
}

fn given<'a>(args: &'a Args, param: &Param) -> Option<&'a Value> {
    args.get(&param.name).filter(|value| !value.is_null())
}
