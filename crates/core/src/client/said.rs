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
    pub kind: LineKind,
}

/// Whose words a line has, and what they tell. Only the session's can say what will run or has run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum LineKind {
    /// The user's words, the app's, or a question or a remark of the session's.
    #[default]
    Plain,
    /// A model's own words. They may be Markdown, and may be untrue.
    Model,
    /// The session's read-back.
    ReadBack,
    /// A run has succeeded.
    Done,
    /// A run has failed, and did nothing.
    Failed,
    /// A run may have gone through.
    Uncertain,
}

impl LineKind {
    fn of(line: &Line) -> Self {
        let of_phrase = |phrase: &Phrase| match phrase.code.as_str() {
            "review.title" | "review.subject" => Some(Self::ReadBack),
            "outcome.done" => Some(Self::Done),
            "outcome.failed" => Some(Self::Failed),
            "outcome.uncertain" => Some(Self::Uncertain),
            _ => None,
        };
        if line.by_model { Self::Model } else { line.phrases.iter().find_map(of_phrase).unwrap_or_default() }
    }
}

impl Said {
    pub(super) fn of(line: Line, flow: Option<&ActionFlow>, renderer: Renderer) -> Self {
        let kind = LineKind::of(&line);
        let Some(text) = renderer.line(&line.phrases).filter(|text| !text.is_empty()) else {
            return Self { text: line.text, on_card: 0..0, kind };
        };
        let mut shown = line.phrases;
        shown.retain(|phrase| flow.is_some_and(|flow| is_on_card(phrase, flow)));
        let shown = renderer.line(&shown).unwrap_or_default();
        let on_card = text.find(&shown).map_or(0..0, |start| start..start + shown.len());
        Self { text, on_card, kind }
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
