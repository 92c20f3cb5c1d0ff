//! What the session and the cards say, before it is put into a language.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Args;

/// One sentence.
///
/// A value is text, a list of alternatives, `{"code"}` for a stock phrase, or `{"type", "value"}` to be formatted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Phrase {
    pub code: String,
    pub values: Args,
}

impl Phrase {
    pub fn new(code: &str) -> Self {
        Self { code: code.to_owned(), values: Args::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.insert(name, value.into());
        self
    }
}

/// The app's `words`, or the stock phrase that stands in for them.
pub fn words_or_stock(words: &str, code: Option<&str>) -> Value {
    code.map_or_else(|| words.into(), |code| Args::new().with("code", code).into())
}

/// A phrase's value that is written in the user's locale, in the way that `format` names.
pub fn formatted(format: &str, value: impl Into<Value>) -> Value {
    json!({ "type": format, "value": value.into() })
}
