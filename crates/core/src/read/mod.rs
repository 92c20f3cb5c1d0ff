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
