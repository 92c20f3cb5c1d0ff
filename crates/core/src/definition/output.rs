//! What a handler returns.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::{
    limits,
    wire::{Ending, RunResult},
};

/// Words for the user, data for the model, both or neither.
///
/// ```
/// # use avatar_actions_core::ActionOutput;
/// let output = ActionOutput::words("Showing 12 deals.").with_data(serde_json::json!({ "resultCount": 12 }));
/// ```
#[derive(Clone, Default)]
pub struct ActionOutput {
    words: String,
    data: Option<Value>,
}

impl ActionOutput {
    /// What the user is told. The first 1,000 characters are kept.
    pub fn words(words: impl Into<String>) -> Self {
        Self { words: words.into(), data: None }
    }

    /// What a result view shows and the model is told. The model gets none over 16 KB, and the run is still a success.
    #[must_use]
    pub fn with_data(self, data: impl Serialize) -> Self {
        Self { data: serde_json::to_value(data).ok(), ..self }
    }
}

impl fmt::Debug for ActionOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ActionOutput(..)")
    }
}

/// Any serializable value, as a handler's data for the model.
#[derive(Clone, Copy)]
pub struct Json<T>(pub T);

impl<T> fmt::Debug for Json<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Json(..)")
    }
}

/// What a handler can return in `Ok`.
#[diagnostic::on_unimplemented(
    message = "a handler cannot return `{Self}`",
    note = "return text, `()`, a `serde_json::Value`, `Json(value)` or an `ActionOutput`"
)]
pub trait IntoOutput {
    /// Its words and data.
    fn into_output(self) -> ActionOutput;
}

impl IntoOutput for ActionOutput {
    fn into_output(self) -> ActionOutput {
        self
    }
}

impl IntoOutput for () {
    fn into_output(self) -> ActionOutput {
        ActionOutput::default()
    }
}

impl IntoOutput for String {
    fn into_output(self) -> ActionOutput {
        ActionOutput::words(self)
    }
}

impl IntoOutput for &str {
    fn into_output(self) -> ActionOutput {
        ActionOutput::words(self)
    }
}

impl IntoOutput for Value {
    fn into_output(self) -> ActionOutput {
        ActionOutput { words: String::new(), data: Some(self) }
    }
}

impl<T: Serialize> IntoOutput for Json<T> {
    fn into_output(self) -> ActionOutput {
        ActionOutput::default().with_data(self.0)
    }
}

/// Why a handler did not succeed.
///
/// [`ActionError::new`] says that nothing was done, in words for the user. Any other error passed up by `?` is told
/// as "the action failed" with an uncertain outcome, and its text goes nowhere.
#[derive(Clone)]
pub struct ActionError {
    ending: Ending,
    words: String,
}

impl ActionError {
    /// Nothing was done, for this reason, such as "that slot was just taken".
    pub fn new(words: impl Into<String>) -> Self {
        Self { ending: Ending::Refused, words: words.into() }
    }

    /// The work may have been done, and the user hears these words.
    pub fn uncertain(words: impl Into<String>) -> Self {
        Self { ending: Ending::Failed, words: words.into() }
    }

    /// What `?` does, for an error such as `JsValue` that is not `Display`: `.map_err(ActionError::opaque)?`.
    pub fn opaque(_error: impl fmt::Debug) -> Self {
        Self::uncertain("")
    }

    pub(super) fn into_words(self) -> String {
        limits::clip(&self.words, limits::RESULT_CHARS).to_owned()
    }
}

impl<E: fmt::Display> From<E> for ActionError {
    fn from(_: E) -> Self {
        Self::uncertain("")
    }
}

impl fmt::Debug for ActionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActionError").field(&self.ending).finish()
    }
}

pub(super) fn result_of(returned: Result<ActionOutput, ActionError>) -> RunResult {
    let (ending, words, data) = match returned {
        Ok(ActionOutput { words, data }) => (Ending::Done, words, data),
        Err(ActionError { ending, words }) => (ending, words, None),
    };
    RunResult { ending, words: limits::clip(&words, limits::RESULT_CHARS).to_owned(), data }
}
