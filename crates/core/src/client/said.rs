//! The assistant's lines, in the user's language.

use std::ops::Range;

use crate::{
    ActionFlow, Stage,
    language::{Phrase, Renderer},
    wire::Line,
};

#[derive(Clone)]
pub struct Said {
    pub text: String,
    /// The bytes of `text` that tell what the flow's card shows too. It is empty if there are none.
    pub on_card: Range<usize>,
}

impl Said {
    pub(super) fn of(line: Line, flow: Option<&ActionFlow>, renderer: Renderer) -> Self {
        let Some(text) = renderer.line(&line.phrases).filter(|text| !text.is_empty()) else {
            return Self { text: line.text, on_card: 0..0 };
        };
        let mut shown = line.phrases;
        shown.retain(|phrase| flow.is_some_and(|flow| is_on_card(phrase, flow)));
        let shown = renderer.line(&shown).unwrap_or_default();
        let on_card = text.find(&shown).map_or(0..0, |start| start..start + shown.len());
        Self { text, on_card }
    }
}

fn is_on_card(phrase: &Phrase, flow: &ActionFlow) -> bool {
    match (flow.stage, phrase.code.as_str()) {
        (Stage::Review, "review.title" | "review.subject" | "review.detail" | "review.may_repeat")
        | (Stage::Cancelled, "outcome.cancelled")
        | (Stage::Expired, "outcome.expired") => true,
        // A lookup that ran beside the action has a result too, but no card.
        _ => flow.outcome.as_ref().is_some_and(|outcome| outcome.phrase() == *phrase),
    }
}
