//! Readers of English as people say and type it. They serve the built-in assistant and keep a model honest.

use serde_json::Value;

use crate::{Args, DateTime, Param, declaration::Declaration};

/// Where and when the user speaks.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The user's local time.
    pub now: DateTime,
    /// A BCP 47 tag, which orders numeric dates.
    pub locale: &'a str,
}

/// What a reply to a read-back means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// An unconditional yes that changes no detail. A `plain` one says nothing else that needs an answer.
    Yes {
        plain: bool,
    },
    /// The user backs out. A `plain` one says nothing else.
    No {
        plain: bool,
    },
    /// The user wants other details.
    Change,
    Unclear,
}

/// Reads a reply to the read-back of `action` with `args`.
pub fn consent(text: &str, _action: &Declaration, _args: &Args, _situation: Situation) -> Consent {
    match text.trim().to_lowercase().as_str() {
        "yes" => Consent::Yes { plain: true },
        "no" => Consent::No { plain: true },
        _ => Consent::Unclear,
    }
}

/// The value, if the turn is nothing but an answer to the question for `param`.
pub fn bare_answer(text: &str, param: &Param, _situation: Situation) -> Option<Value> {
    param.accept(&text.into())
}

/// Every distinct value of `param`'s type that the sentence settles on.
pub fn values(text: &str, param: &Param, situation: Situation) -> Vec<Value> {
    bare_answer(text, param, situation).into_iter().collect()
}

/// Whether `source` backs up a `value` that a model proposed for `param`.
pub fn appears_in(source: &str, _param: &Param, value: &str, _situation: Situation) -> bool {
    source.to_lowercase().contains(&value.to_lowercase())
}

/// Whether the turn is plainly "cancel", "never mind" or the like.
pub fn backs_out(text: &str) -> bool {
    ["cancel", "never mind", "forget it"].contains(&text.trim().to_lowercase().as_str())
}

/// Whether the user asks, with no condition, for a form to be sent.
pub fn asks_to_submit(text: &str) -> bool {
    ["submit", "submit it", "send it"].contains(&text.trim().to_lowercase().as_str())
}
