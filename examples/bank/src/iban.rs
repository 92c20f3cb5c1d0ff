use std::fmt;

use leptos_avatar_actions::{Param, ParamType, ParamValue, Value};

/// An account number whose check digits are right. Any other is asked for again, before the read-back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Iban(iban::Iban);

impl ParamValue for Iban {
    const REFUSAL: Option<&str> = Some("that isn't a valid IBAN, so please check each character");

    fn param(name: &str) -> Param {
        Param::new(name, ParamType::String).label("IBAN")
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_str()?.replace(char::is_whitespace, "").to_uppercase().parse().ok().map(Self)
    }
}

/// In groups of four.
impl fmt::Display for Iban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
