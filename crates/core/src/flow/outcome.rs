use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ending, RunResult};
use crate::{
    language::{self, Phrase},
    limits,
};

/// How a run went.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it is known to have succeeded.
    pub ok: bool,
    /// The handler's words, or a stock phrase.
    pub message: String,
    /// Whether it may have gone through although it is not `ok`. Never say then that nothing happened.
    pub uncertain: bool,
    /// The stock phrase's code, if `message` is one.
    pub code: Option<String>,
    /// What the handler returned beside its words.
    #[serde(skip)]
    pub data: Option<serde_json::Value>,
}

impl Outcome {
    /// A success, for a preview.
    pub fn success(message: &str) -> Self {
        Self { ok: true, ..Self::failure(message) }
    }

    /// A failure, for a preview.
    pub fn failure(message: &str) -> Self {
        Self { message: message.to_owned(), ..Self::default() }
    }

    /// A run that may have gone through, for a preview.
    pub fn uncertain(message: &str) -> Self {
        Self { uncertain: true, ..Self::failure(message) }
    }

    /// Only a run that `changes` something can leave doubt.
    pub(crate) fn of(result: &RunResult, changes: bool) -> Self {
        let (stock, doubtful) = match result.ending {
            Ending::Done => ("result.done", false),
            Ending::Refused => ("result.failed", false),
            Ending::Unavailable => ("result.unavailable", false),
            Ending::Mismatch => ("result.mismatch", false),
            Ending::NotStarted => ("result.not_started", false),
            Ending::Unprepared => ("result.unprepared", false),
            Ending::Failed => ("result.failed", true),
            Ending::TimedOut => ("result.timed_out", true),
            Ending::Elsewhere => ("result.elsewhere", true),
            Ending::Lost => ("result.lost", true),
        };
        let words = limits::clip(result.words.trim(), limits::RESULT_CHARS);
        Self {
            ok: result.ending == Ending::Done,
            message: if words.is_empty() { language::english(stock) } else { words }.to_owned(),
            uncertain: doubtful && changes,
            code: words.is_empty().then(|| stock.to_owned()),
            data: None,
        }
    }

    /// How the assistant tells it.
    pub(crate) fn phrase(&self) -> Phrase {
        let code = match self {
            Self { ok: true, .. } => "outcome.done",
            Self { uncertain: true, .. } => "outcome.uncertain",
            _ => "outcome.failed",
        };
        Phrase::new(code).with("message", language::words_or_stock(&self.message, self.code.as_deref()))
    }
}

/// The message is the user's data, so it stays out.
impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("ok", &self.ok)
            .field("uncertain", &self.uncertain)
            .finish_non_exhaustive()
    }
}
