//! The values that params hold, in their wire form.

mod args;
mod civil;
mod contact;

pub use args::Args;
pub use civil::{Date, DateTime, Time};
pub use contact::{Email, Phone};

use std::fmt;

use serde_json::Value;

/// Text that is not a value of the type it was parsed as. It says what was expected, never what was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidValue(&'static str);

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.0)
    }
}

impl std::error::Error for InvalidValue {}

/// Marks that show as nothing, or that reorder what follows. Copied text brings them along.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    ) || (c.is_control() && !c.is_whitespace())
}

/// `text` as it is seen, so that what a user agrees to is all that a handler gets.
pub(crate) fn visible(text: &str) -> String {
    text.replace(is_invisible, "").trim().to_owned()
}

/// Whether a nested value has text that a read-back would not show.
pub(crate) fn hides_text(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(is_invisible),
        Value::Array(items) => items.iter().any(hides_text),
        Value::Object(map) => map.iter().any(|(key, item)| key.contains(is_invisible) || hides_text(item)),
        _ => false,
    }
}

/// Serde through `Display` and `FromStr`, and a `Debug` that keeps the value out of logs.
macro_rules! wire_text {
    ($($name:ident),+) => {$(
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(concat!(stringify!($name), "(..)"))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl From<$name> for serde_json::Value {
            fn from(value: $name) -> Self {
                Self::String(value.to_string())
            }
        }
    )+};
}

wire_text!(Date, Time, DateTime, Email, Phone);
