//! The values that params hold, in their wire form.

mod args;
mod civil;
mod contact;
mod money;
pub mod numeral;
mod period;
mod visible;

pub use args::Args;
pub use civil::{Date, DateTime, Time};
pub use contact::{Email, Phone};
pub use money::Money;
pub use period::DateRange;
pub(crate) use visible::{hides_text, visible};

use std::fmt;

/// Text that is not a value of the type it was parsed as. It says what was expected, never what was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidValue(&'static str);

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.0)
    }
}

impl std::error::Error for InvalidValue {}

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
