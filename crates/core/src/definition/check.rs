use std::{fmt, marker::PhantomData};

use serde_json::Value;

use crate::{limits, wire::Verdict};

/// A check's answer about a value of type `T`.
///
/// ```
/// # use avatar_actions_core::Check;
/// let seats: Check<u8> = Check::refuse("only four seats are left").suggest([4, 3]);
/// let doctor: Check<String> = Check::pass().shown_as("Dr Weber");
/// ```
#[must_use]
pub struct Check<T> {
    pub(super) verdict: Verdict,
    value: PhantomData<T>,
}

impl<T> Check<T> {
    /// Takes the value.
    pub fn pass() -> Self {
        Self { verdict: Verdict::default(), value: PhantomData }
    }

    /// Drops the value and tells the user the first 200 characters of `reason`, such as "that time is taken".
    pub fn refuse(reason: impl AsRef<str>) -> Self {
        let reason = limits::clip(reason.as_ref(), limits::LABEL_CHARS).to_owned();
        Self { verdict: Verdict { refused: true, reason, ..Verdict::default() }, value: PhantomData }
    }

    /// Offers the first five of these in place of a refused value.
    pub fn suggest(mut self, values: impl IntoIterator<Item = T>) -> Self
    where
        T: Into<Value>,
    {
        self.verdict.suggestions = values.into_iter().take(limits::SUGGESTIONS).map(Into::into).collect();
        self
    }

    /// Reads the value back as these words, as for an id. The handler still gets the value.
    pub fn shown_as(mut self, words: impl AsRef<str>) -> Self {
        self.verdict.shown_as = Some(limits::clip(words.as_ref(), limits::LABEL_CHARS).to_owned());
        self
    }
}

impl<T> fmt::Debug for Check<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.verdict.refused { "Check::refuse(..)" } else { "Check::pass()" })
    }
}

/// Holds only for `T` itself. It is here for its error message.
#[diagnostic::on_unimplemented(
    message = "this check takes `{Self}`, but the param is `{T}`",
    label = "make the closure's first argument `{T}`"
)]
pub trait ValueOf<T> {
    #[doc(hidden)]
    fn same(value: T) -> Self;
}

impl<T> ValueOf<T> for T {
    fn same(value: T) -> T {
        value
    }
}
