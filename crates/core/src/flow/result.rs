//! How a run ended, as its runner reports it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunResult {
    pub ending: Ending,
    pub words: String,
    pub data: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Done,
    /// The handler says that it did nothing.
    Refused,
    /// The handler passed an error up, perhaps after its work.
    Failed,
    TimedOut,
    Unavailable,
    Mismatch,
    /// The run never reached the client.
    NotStarted,
    /// `prepare` gave no answer, so there was no review.
    Unprepared,
    /// Another tab with a copy of the conversation has already started it.
    Elsewhere,
    /// No result came. An ending from a later version leaves the same doubt.
    #[default]
    #[serde(other)]
    Lost,
}

impl From<Ending> for RunResult {
    fn from(ending: Ending) -> Self {
        Self { ending, ..Self::default() }
    }
}
