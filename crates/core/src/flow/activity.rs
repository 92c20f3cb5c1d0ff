//! What goes on beside the flow: runs that take their time, and requests that wait.

use std::fmt;

use crate::limits;

/// How far a run has come, as its handler last reported.
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1, if the handler can tell.
    pub fraction: Option<f32>,
    /// What it is doing, such as "March".
    pub words: String,
}

impl Progress {
    pub(crate) fn new(fraction: Option<f32>, words: &str) -> Self {
        let fraction =
            fraction.filter(|fraction| !fraction.is_nan()).map(|fraction| fraction.clamp(0.0, 1.0));
        Self { fraction, words: limits::clip(words, limits::LABEL_CHARS).to_owned() }
    }
}

/// The fraction is never NaN.
impl Eq for Progress {}

/// A request that waits for the action before it.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaitingRequest {
    /// What drops it.
    pub id: u64,
    /// Its action's name.
    pub name: String,
    /// What people see as the action's name.
    pub title: String,
    /// The values that it has so far, as people see them.
    pub details: Vec<String>,
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("fraction", &self.fraction).finish_non_exhaustive()
    }
}

impl fmt::Debug for WaitingRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WaitingRequest")
            .field("id", &self.id)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
