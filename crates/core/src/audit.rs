//! The steps of an action that an operator may have to account for.

use serde::{Deserialize, Serialize};

use crate::{Args, Row};

/// How the user said yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Agreement {
    /// They pressed Confirm.
    Button,
    /// They typed or spoke it.
    Words,
}

/// What has happened to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// Its details were put up for review. Each change of them makes another review.
    Review,
    /// The user agreed to them.
    Yes(Agreement),
    /// The page was told to run it.
    Run,
    /// It has an outcome: it succeeded.
    Succeeded,
    /// It has an outcome: it failed, and did nothing.
    Failed,
    /// It has an outcome: it may have gone through. A late result can follow with another.
    Uncertain,
    /// The user backed out.
    Cancel,
    /// It ended with no run: its time was up, another took its place, or its page or its session went away.
    Expiry,
}

impl EventKind {
    /// Its name in the server's log and metrics, such as `yes_button`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Review => "review",
            Self::Yes(Agreement::Button) => "yes_button",
            Self::Yes(Agreement::Words) => "yes_words",
            Self::Run => "run",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Uncertain => "uncertain",
            Self::Cancel => "cancel",
            Self::Expiry => "expiry",
        }
    }
}

#[derive(Clone)]
pub struct Audit {
    pub kind: EventKind,
    pub action: String,
    pub action_id: String,
    /// From the start of its run.
    pub call_id: Option<String>,
    /// Whether running it again would do no harm.
    pub is_lookup: bool,
    pub args: Args,
    pub rows: Vec<Row>,
}
