use serde_json::Value;

use crate::{
    Args, Param,
    declaration::{Declaration, Gap},
    gate::{Attempt, Step},
};

/// An action that has started and not yet run.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    /// Differs each time an action starts.
    pub id: &'a str,
    pub declaration: &'a Declaration,
    pub args: &'a Args,
    /// The param being asked for.
    pub asked: Option<&'a Param>,
    /// What a check or a search offered in place of the value that it did not take for `asked`.
    pub suggestions: &'a [Value],
    /// What people see for each suggestion, if they are records.
    pub labels: &'a [String],
    /// The day or the time alone that has been given for `asked`.
    #[cfg_attr(
        not(feature = "vocabularies"),
        expect(dead_code, reason = "the English rules keep their own")
    )]
    pub half: Option<&'a Value>,
    pub in_review: bool,
}

impl<'a> Open<'a> {
    /// The field that is asked for, if `asked` is a group or has rows that lack one.
    pub fn gap(self) -> Option<Gap<'a>> {
        self.asked.and_then(|param| param.gap(self.args.get(&param.name)))
    }

    /// The value of `asked` once it has `answer`, which may be that of one field.
    pub fn answered(self, answer: Value) -> Value {
        match self.asked.zip(self.gap()) {
            Some((param, gap)) => gap.filled(self.args.get(&param.name), answer),
            None => answer,
        }
    }

    pub(super) fn of(attempt: &'a Attempt) -> Self {
        Self {
            id: &attempt.id,
            declaration: &attempt.offer.declaration,
            args: &attempt.args,
            asked: attempt.asked(),
            suggestions: attempt.refused.as_ref().map_or(&[], |refused| &refused.refusal.suggestions),
            labels: attempt.refused.as_ref().map_or(&[], |refused| &refused.refusal.labels),
            half: attempt.half_given(),
            in_review: matches!(attempt.step, Step::Review(_)),
        }
    }
}
