use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{json::json_text, limits};

/// An action's details by param name, in their wire form. `Debug` shows the names only.
///
/// ```
/// # use avatar_actions_core::Args;
/// let args = Args::new().with("slot", "2026-06-04T14:00:00").with("seats", 2);
/// assert_eq!(args.text("slot"), Some("2026-06-04T14:00:00"));
/// assert_eq!(format!("{args:?}"), r#"{"seats", "slot"}"#);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Args(Map<String, Value>);

impl Args {
    /// No details.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces one detail. `param` is a name, or a derived constant such as `Demo::SLOT`.
    #[must_use]
    pub fn with(mut self, param: impl AsRef<str>, value: impl Into<Value>) -> Self {
        self.insert(param.as_ref(), value.into());
        self
    }

    /// One detail, if it has a value.
    pub fn get(&self, param: impl AsRef<str>) -> Option<&Value> {
        self.0.get(param.as_ref())
    }

    /// One detail, if it is text. Dates, times, addresses and choices are.
    pub fn text(&self, param: impl AsRef<str>) -> Option<&str> {
        self.get(param)?.as_str()
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are no details.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether they are too large or too deep for one call.
    pub(crate) fn is_oversized(&self) -> bool {
        Self::are_oversized([self])
    }

    /// Whether all of these together are more than one call may have.
    pub(crate) fn are_oversized<'a>(all: impl IntoIterator<Item = &'a Self> + Clone) -> bool {
        let mut pending: Vec<_> = all.clone().into_iter().flat_map(|args| args.0.values()).collect();
        if pending.iter().any(|value| limits::is_deeper(value, limits::DATA_DEPTH)) {
            return true;
        }
        let (mut values, mut objects) = (0, 0);
        while let Some(value) = pending.pop() {
            values += 1;
            objects += usize::from(value.is_object());
            pending.extend(value.as_array().into_iter().flatten());
            pending.extend(value.as_object().into_iter().flat_map(Map::values));
        }
        values > limits::ARGS_VALUES
            || objects > limits::ARGS_OBJECTS
            || all.into_iter().any(|args| json_text(args).len() > limits::DATA_BYTES)
    }

    /// These details, with those of `top` over them.
    pub(crate) fn overlaid(&self, top: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(top.0.clone()).collect())
    }

    pub(crate) fn insert(&mut self, param: &str, value: Value) {
        self.0.insert(param.to_owned(), value);
    }

    pub(crate) fn remove(&mut self, param: &str) -> Option<Value> {
        self.0.remove(param)
    }
}

impl fmt::Debug for Args {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl From<Map<String, Value>> for Args {
    fn from(map: Map<String, Value>) -> Self {
        Self(map)
    }
}

impl From<Args> for Value {
    fn from(args: Args) -> Self {
        Self::Object(args.0)
    }
}
