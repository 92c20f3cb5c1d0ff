//! What the session reports about an action in progress. A card needs nothing else.

mod activity;
mod answers;
mod awaiting;
mod outcome;
mod preview;
#[doc(hidden)]
mod result;

pub use activity::{Progress, WaitingRequest};
pub use answers::{Record, Row};
pub use awaiting::{Awaiting, Refusal};
pub use outcome::Outcome;
pub use preview::Staged;
pub use result::{Ending, RunResult};

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Args, Consent, Param, declaration::Declaration};

/// How far an action has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// A detail is missing or is being checked.
    Collecting,
    /// The details are read back and wait for a yes.
    Review,
    /// The handler is running.
    Running,
    /// The run has an outcome.
    Done,
    /// The user backed out before the run.
    Cancelled,
    /// No yes came in time, or the action was replaced or went away.
    Expired,
    /// A stage from a later server. Show nothing for it.
    #[default]
    #[serde(other)]
    Unknown,
}

impl Stage {
    /// Whether the action has started and not yet run, so that it can be changed or cancelled.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Collecting | Self::Review)
    }
}

/// One action's progress. It stays at its last stage until another action starts.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ActionFlow {
    /// Differs each time an action starts.
    pub action_id: String,
    /// Rises with each report. A Confirm carries it, so an old card cannot agree to new details.
    pub revision: u64,
    /// The action's name.
    pub name: String,
    /// What people see as the action's name.
    pub title: String,
    /// What the action acts on.
    pub subject: Option<String>,
    /// What counts as agreement to it.
    pub consent: Consent,
    /// Whether it cannot be undone, so that its review should look like a warning.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub destructive: bool,
    /// How far it has come.
    pub stage: Stage,
    /// Its params, in asking order.
    pub params: Vec<Param>,
    /// The values so far, exactly as the handler will get them.
    pub args: Args,
    /// Words to show in place of values: those that checks gave, and the labels of searched records.
    pub shown: Args,
    /// What `prepare` adds to the review. A review must show them all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Row>,
    /// The required params that have no value, and the groups that lack a field.
    pub missing: Vec<String>,
    /// In review, the params that differ from the read-back before.
    pub changed: Vec<String>,
    /// In review, the items of each list that were not in the read-back before, by their places.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub changed_rows: BTreeMap<String, Vec<usize>>,
    /// What the session waits for.
    pub awaiting: Option<Awaiting>,
    /// The day or the time of the datetime that is asked for, if the user has given only that half.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub half_given: Option<Value>,
    /// In review, the time that was left when this was reported.
    pub expires_in_ms: Option<u64>,
    /// In review, whether it expires after one more turn that is no yes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_last_turn: bool,
    /// In review, whether an earlier run of this action may have gone through.
    pub may_repeat: bool,
    /// When done, how the run went.
    pub outcome: Option<Outcome>,
    #[doc(hidden)]
    #[serde(skip)]
    pub staged: Staged,
}

impl ActionFlow {
    pub(crate) fn of(declaration: &Declaration, args: &Args) -> Self {
        Self {
            name: declaration.name.clone(),
            title: declaration.title.clone(),
            subject: declaration.subject.clone(),
            consent: declaration.consent,
            destructive: declaration.destructive,
            params: declaration.params.clone(),
            args: args.clone(),
            missing: declaration.missing(args).map(|param| param.name.clone()).collect(),
            ..Self::default()
        }
    }

    /// One of the action's params.
    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// This flow at a stage that waits for nothing.
    pub(crate) fn at(self, stage: Stage) -> Self {
        let (awaiting, half_given, expires_in_ms, is_last_turn, may_repeat, changed, changed_rows) =
            Default::default();
        Self {
            stage,
            awaiting,
            half_given,
            expires_in_ms,
            is_last_turn,
            may_repeat,
            changed,
            changed_rows,
            ..self
        }
    }

    /// Whether a user would see the same action at the same stage, with the same details in the same words.
    #[doc(hidden)]
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.action_id, self.stage, &self.args, &self.shown, &self.rows)
            == (&other.action_id, other.stage, &other.args, &other.shown, &other.rows)
            && (&self.title, &self.subject, &self.params) == (&other.title, &other.subject, &other.params)
    }
}

/// Names and ids only.
impl fmt::Debug for ActionFlow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActionFlow")
            .field("action_id", &self.action_id)
            .field("revision", &self.revision)
            .field("name", &self.name)
            .field("stage", &self.stage)
            .field("awaiting", &self.awaiting)
            .finish_non_exhaustive()
    }
}
