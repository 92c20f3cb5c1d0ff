use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Param, ParamType,
    language::{self, Phrase, words_or_stock},
};

/// What the session waits for, which tells a card what to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Flat", into = "Flat")]
#[non_exhaustive]
pub enum Awaiting {
    /// A value for one param.
    #[non_exhaustive]
    Input {
        /// The param's name.
        param: String,
        /// Its type.
        kind: ParamType,
        /// Its description, which is written for the model.
        description: String,
        /// An enum's choices.
        values: Vec<String>,
        /// Why the last value was not taken.
        refusal: Option<Refusal>,
    },
    /// The app's check of one param, or its search.
    #[non_exhaustive]
    Check {
        /// The param's name.
        param: String,
    },
    /// The app's `prepare`.
    Prepare,
    /// A yes to the details.
    Confirm,
    /// A kind from a later server. Show nothing for it.
    Unknown,
}

impl Awaiting {
    pub(crate) fn input(param: &Param, refusal: Option<Refusal>) -> Self {
        let Param { name, kind, description, values, .. } = param.clone();
        Self::Input { param: name, kind, description, values, refusal }
    }
}

/// Why a value was not taken, and what would be.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Refusal {
    /// The check's words, or a stock phrase.
    pub reason: String,
    /// The stock phrase's code, if `reason` is one.
    pub code: Option<String>,
    /// Up to five values of the param.
    pub suggestions: Vec<Value>,
    /// For a searched param, what people see for each of `suggestions`, in the same order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
}

impl Refusal {
    /// With the app's `reason` or, if that is empty, the stock phrase of this code.
    pub(crate) fn new(reason: &str, stock: &str, suggestions: Vec<Value>) -> Self {
        Self {
            reason: if reason.is_empty() { language::english(stock) } else { reason }.to_owned(),
            code: reason.is_empty().then(|| stock.to_owned()),
            suggestions,
            labels: Vec::new(),
        }
    }

    /// How the assistant tells it.
    pub(crate) fn phrase(&self) -> Phrase {
        Phrase::new("refused.reason").with("reason", words_or_stock(&self.reason, self.code.as_deref()))
    }
}

impl fmt::Debug for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Refusal(..)")
    }
}

/// The wire form. It is flat, so that a kind from a later version can be read, whatever fields it has.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Flat {
    kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    param: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    param_type: Option<ParamType>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<Refusal>,
}

impl From<Flat> for Awaiting {
    fn from(Flat { kind, param, param_type, description, values, refusal }: Flat) -> Self {
        match kind.as_str() {
            "input" => {
                Self::Input { param, kind: param_type.unwrap_or_default(), description, values, refusal }
            }
            "check" => Self::Check { param },
            "prepare" => Self::Prepare,
            "confirm" => Self::Confirm,
            _ => Self::Unknown,
        }
    }
}

impl From<Awaiting> for Flat {
    fn from(awaiting: Awaiting) -> Self {
        let of = |kind: &str| Self { kind: kind.into(), ..Self::default() };
        match awaiting {
            Awaiting::Input { param, kind, description, values, refusal } => {
                Self { param, param_type: Some(kind), description, values, refusal, ..of("input") }
            }
            Awaiting::Check { param } => Self { param, ..of("check") },
            Awaiting::Prepare => of("prepare"),
            Awaiting::Confirm => of("confirm"),
            Awaiting::Unknown => of("unknown"),
        }
    }
}
