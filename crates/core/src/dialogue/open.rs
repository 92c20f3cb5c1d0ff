use serde_json::Value;

use crate::{
    Args, Param,
    declaration::Declaration,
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
    /// What a check offered in place of the value it refused for `asked`.
    pub suggestions: &'a [Value],
    pub in_review: bool,
}

impl<'a> Open<'a> {
    pub(super) fn of(attempt: &'a Attempt) -> Self {
        Self {
            id: &attempt.id,
            declaration: &attempt.offer.declaration,
            args: &attempt.args,
            asked: attempt.asked(),
            suggestions: attempt.refused.as_ref().map_or(&[], |refused| &refused.refusal.suggestions),
            in_review: matches!(attempt.step, Step::Review(_)),
        }
    }
}
