//! All that a type of param does, with a file for each: which values it takes, what a model is told, how it is asked
//! for and read back, how it is edited, and what must bear out a model's value.

mod choice;
mod civil;
mod duration;
mod group;
mod json;
mod list;
mod money;
mod number;
mod period;
mod text;

pub use duration::UNITS as DURATION_UNITS;
pub use group::object_schema;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Param;
use crate::{limits, phrase::Phrase, value::visible};

/// The shape of a param's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ParamType {
    /// Any text that is not blank.
    #[default]
    String,
    /// See [`Email`](crate::Email).
    Email,
    /// See [`Phone`](crate::Phone).
    Phone,
    /// See [`Date`](crate::Date).
    Date,
    /// See [`Time`](crate::Time).
    Time,
    /// See [`DateTime`](crate::DateTime).
    DateTime,
    /// A finite number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// One of the param's `values`.
    Enum,
    /// [`Money`](crate::Money) in one of the param's `currencies`.
    Money = 10,
    /// See [`DateRange`](crate::DateRange).
    DateRange,
    /// A length of time, in whole seconds.
    Duration,
    /// An array of values of the param's `items`.
    List,
    /// An object with the param's `fields`.
    Group,
    /// Any JSON: a project's property that has no other type, or a type from a later version.
    // serde wants it last, and a cast must give what it did in the first release.
    #[serde(other)]
    Json = 9,
}

impl ParamType {
    pub(crate) fn rules(self) -> &'static dyn TypeRules {
        match self {
            Self::String => &text::Text,
            Self::Email => &text::Address,
            Self::Phone => &text::PhoneNumber,
            Self::Date => &civil::DAY,
            Self::Time => &civil::HOUR,
            Self::DateTime => &civil::MOMENT,
            Self::Number => &number::Number,
            Self::Boolean => &choice::Flag,
            Self::Enum => &choice::Choice,
            Self::Money => &money::Amount,
            Self::DateRange => &period::Period,
            Self::Duration => &duration::Length,
            Self::List => &list::List,
            Self::Group => &group::Group,
            Self::Json => &json::Json,
        }
    }
}

/// What one type does. A default is that of a plain text.
pub(crate) trait TypeRules: Sync {
    /// The clean form of `value`. A group may still lack fields.
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem>;

    /// What a value must be, for a developer or a model.
    fn expectation(&self, param: &Param) -> String;

    /// Why a page may not declare `param`.
    fn validate(&self, _param: &Param) -> Result<(), &'static str> {
        Ok(())
    }

    /// What a session must be able to do to serve this type, unless every one can.
    fn ability(&self) -> Option<&'static str> {
        None
    }

    /// The JSON Schema of a value.
    fn schema(&self, param: &Param) -> Value {
        described(json!({ "type": "string" }), param)
    }

    /// The stock question, which is then given the label. `is_plural` says that the label names several things.
    fn question(&self, _param: &Param, _is_plural: bool) -> Phrase {
        Phrase::new("ask.value")
    }

    /// A clean value as a phrase's value.
    fn wording(&self, _param: &Param, value: &Value) -> Value {
        value.clone()
    }

    fn editor(&self, param: &Param) -> Editor;

    /// What the editor holds for `value`, or for none. Each control's part of it is text.
    fn draft(&self, _param: &Param, value: Option<&Value>, _locale: &str) -> Value {
        value.cloned().unwrap_or_else(|| "".into())
    }

    /// The clean value that a draft spells. Small models quote their values in the same way.
    fn read(&self, param: &Param, draft: &Value, _locale: &str) -> Result<Value, Problem> {
        // An id that is made of digits may have lost its quotes.
        self.accept(param, &draft.as_number().map_or_else(|| draft.clone(), |id| id.to_string().into()))
    }

    /// Whether nothing has been entered in a draft.
    fn is_blank(&self, _param: &Param, draft: &Value) -> bool {
        is_blank(draft)
    }

    fn grounding(&self) -> Grounding;

    /// The values inside a clean value, each with its key and its param.
    fn parts<'a>(&self, _param: &'a Param, _value: &'a Value) -> Vec<(String, &'a Param, &'a Value)> {
        Vec::new()
    }
}

/// Why a value is not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A JSON Pointer to the part at fault. It is empty for the whole.
    pub at: String,
    pub phrase: Phrase,
}

impl Problem {
    /// The same, seen from the value that has this part under `key`.
    fn under(self, key: impl std::fmt::Display) -> Self {
        Self { at: format!("/{key}{}", self.at), ..self }
    }
}

impl From<Phrase> for Problem {
    fn from(phrase: Phrase) -> Self {
        Self { at: String::new(), phrase }
    }
}

fn problem(code: &str) -> Problem {
    Phrase::new(code).into()
}

/// The controls that a card draws for a param, and so the shape of their draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// An `<input>` with this `type`, `inputmode` and `autocomplete`.
    Line { kind: &'static str, keyboard: Option<&'static str>, purpose: Option<&'static str> },
    /// A `<textarea>`.
    Area,
    /// One of `true` and `false`, or of the param's `values`.
    Choices,
    /// A text that finds records.
    Search,
    /// `{"amount", "currency"}`
    Money,
    /// `{"start", "end"}`
    Period,
    /// `{"count", "unit"}`, where the unit is the seconds of one of [`DURATION_UNITS`].
    Duration,
    /// An array of the chosen `values` of the param's `items`.
    Checkboxes,
    /// An array with a draft for each item.
    Rows,
    /// An object with a draft for each field.
    Fields,
    /// Its shape is not known, so it is given in the conversation or by the app.
    None,
}

impl Editor {
    fn line(kind: &'static str) -> Self {
        Self::Line { kind, keyboard: None, purpose: None }
    }
}

/// What must bear out a value that a model proposes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grounding {
    /// Nothing: the read-back is its check.
    Free,
    /// The user or the app must have given this very value.
    Stated,
    /// It is worked out from words such as "next Friday", so it is enough that there are such words.
    Calendar,
    /// Each of its parts has its own.
    Parts,
    /// The project's schema tells which texts in it must have been given.
    Schema,
}

/// `schema` with what the param is.
fn about(mut schema: Value, param: &Param) -> Value {
    schema["description"] =
        if param.description.is_empty() { &param.label } else { &param.description }.as_str().into();
    schema
}

/// `schema` with what the param is and what a value must be.
fn described(schema: Value, param: &Param) -> Value {
    let mut schema = about(schema, param);
    let about = schema["description"].as_str().unwrap_or_default();
    schema["description"] = format!("{about} ({})", param.expectation()).into();
    schema
}

/// What can be seen of a text that is within the limit.
fn text_in(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !limits::exceeds(text, limits::TURN_CHARS)).map(visible)
}

fn parsed<T: std::str::FromStr + Into<Value>>(value: &Value, otherwise: &str) -> Result<Value, Problem> {
    text_in(value).and_then(|text| text.parse::<T>().ok()).map(T::into).ok_or_else(|| problem(otherwise))
}

fn is_blank(draft: &Value) -> bool {
    draft.is_null() || draft.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Holds an amount to the param's `min` and `max`. `compare` orders it against a bound, and `worded` words a bound.
fn within_bounds(
    param: &Param,
    compare: impl Fn(crate::Decimal) -> std::cmp::Ordering,
    worded: impl Fn(crate::Decimal) -> Value,
) -> Result<(), Problem> {
    match (param.min, param.max) {
        (Some(min), _) if compare(min).is_lt() => {
            Err(Phrase::new("problem.min").with("min", worded(min)).into())
        }
        (_, Some(max)) if compare(max).is_gt() => {
            Err(Phrase::new("problem.max").with("max", worded(max)).into())
        }
        _ => Ok(()),
    }
}

/// The end of an expectation, such as ", at least 5".
fn bounds_in_words(param: &Param) -> String {
    let bounds = [("least", param.min), ("most", param.max)];
    bounds.iter().filter_map(|(end, bound)| Some(format!(", at {end} {}", (*bound)?))).collect()
}
