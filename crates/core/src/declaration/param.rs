use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::readable;
use crate::{
    Date, DateTime, Email, Phone, Time, limits,
    value::{hides_text, numeral, visible},
};

/// The shape of a param's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ParamType {
    /// Any text that is not blank.
    #[default]
    String,
    /// See [`Email`].
    Email,
    /// See [`Phone`].
    Phone,
    /// See [`Date`].
    Date,
    /// See [`Time`].
    Time,
    /// See [`DateTime`].
    DateTime,
    /// A finite number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// One of the param's `values`.
    Enum,
    /// Any JSON: a project's nested property, or a type from a later version.
    #[serde(other)]
    Json,
}

/// Which way from today a date is looked for when the user leaves out its year or its week.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tense {
    /// "Friday" is the last one, as for an expense or a birthday.
    Past,
    /// "Friday" is the next one.
    #[default]
    #[serde(other)]
    Future,
}

impl Tense {
    fn is_future(&self) -> bool {
        *self == Self::Future
    }
}

/// One detail that an action needs.
///
/// ```
/// # use avatar_actions_core::{Param, ParamType};
/// let seats = Param::new("seats", ParamType::Number).description("How many people come").range(1..=12);
/// let room = Param::choice("room", ["small", "large"]).optional();
/// assert_eq!((seats.label.as_str(), room.required), ("Seats", false));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Param {
    /// Its key in the args.
    pub name: String,
    /// The shape of its value.
    #[serde(rename = "type")]
    pub kind: ParamType,
    /// What the model is told.
    pub description: String,
    /// What people see.
    pub label: String,
    /// How the assistant asks for it, in place of the stock question.
    pub question: Option<String>,
    /// An optional param is never asked for.
    pub required: bool,
    /// An enum's choices.
    pub values: Vec<String>,
    /// What people see for each of `values`, in the same order.
    pub labels: Vec<String>,
    /// Other words that users have for each of `values`, in the same order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Vec<String>>,
    /// Whether a date is one to come or one that has been.
    #[serde(skip_serializing_if = "Tense::is_future")]
    pub tense: Tense,
    /// Whether the answer to the question for this text is taken exactly as it is given.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub verbatim: bool,
    /// The least and greatest value of a number that must be whole.
    pub range: Option<(i64, i64)>,
    /// Whether the app vets each value before the read-back.
    pub check: bool,
    /// Whether a model may write this text itself.
    pub composed: bool,
    /// The HTML `autocomplete` token of its input, where the type does not imply one.
    pub autocomplete: Option<String>,
}

impl Default for Param {
    fn default() -> Self {
        Self::new("", ParamType::String)
    }
}

impl Param {
    /// A required param, labelled with its name made readable.
    pub fn new(name: &str, kind: ParamType) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            description: String::new(),
            label: readable(name),
            question: None,
            required: true,
            values: Vec::new(),
            labels: Vec::new(),
            aliases: Vec::new(),
            tense: Tense::Future,
            verbatim: false,
            range: None,
            check: false,
            composed: false,
            autocomplete: None,
        }
    }

    /// A required enum with these choices.
    pub fn choice(name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), ..Self::new(name, ParamType::Enum) }
    }

    /// Says what the param is, for the model.
    #[must_use]
    pub fn description(self, description: &str) -> Self {
        Self { description: description.to_owned(), ..self }
    }

    /// Names the param for people.
    #[must_use]
    pub fn label(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    /// Words the question that asks for the param.
    #[must_use]
    pub fn ask(self, question: &str) -> Self {
        Self { question: Some(question.to_owned()), ..self }
    }

    /// Names the choices for people, in their order.
    #[must_use]
    pub fn labels(self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { labels: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// Gives one of the choices other words that users may say for it. A choice that the param lacks gets none.
    #[must_use]
    pub fn alias(mut self, choice: &str, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.aliases.resize(self.values.len(), Vec::new());
        if let Some((_, aliases)) =
            self.values.iter().zip(&mut self.aliases).find(|(value, _)| *value == choice)
        {
            aliases.extend(words.into_iter().map(Into::into));
        }
        self
    }

    /// Reads a date that lacks its year or its week as the last such day, and not the next.
    #[must_use]
    pub fn past(self) -> Self {
        Self { tense: Tense::Past, ..self }
    }

    /// Takes the answer to its question exactly as given, even one that reads as a question or a command.
    ///
    /// Only a plain "cancel" still backs out.
    #[must_use]
    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    /// Takes a value if one is given, and never asks for one.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    /// Accepts only the whole numbers in `range`.
    #[must_use]
    pub fn range(self, range: RangeInclusive<i64>) -> Self {
        Self { range: Some(range.into_inner()), ..self }
    }

    /// Lets a model write the text, as for a summary. Otherwise it must come from the user or the app.
    #[must_use]
    pub fn composed(self) -> Self {
        Self { composed: true, ..self }
    }

    /// Sets the HTML `autocomplete` token of the param's input.
    #[must_use]
    pub fn autocomplete(self, token: &str) -> Self {
        Self { autocomplete: Some(token.to_owned()), ..self }
    }

    /// What people see for one of the choices.
    pub fn label_of(&self, choice: &str) -> String {
        let position = self.values.iter().position(|value| value == choice);
        position.and_then(|at| self.labels.get(at).cloned()).unwrap_or_else(|| readable(choice))
    }

    /// The clean form of `value`, or `None` if it is not a value of this param.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        fn parsed<T: std::str::FromStr + Into<Value>>(text: Option<&str>) -> Option<Value> {
            Some(text?.parse::<T>().ok()?.into())
        }
        let text = value.as_str().filter(|text| !limits::exceeds(text, limits::TURN_CHARS)).map(visible);
        let text = text.as_deref();
        match self.kind {
            ParamType::String => text.filter(|text| !text.is_empty()).map(Value::from),
            ParamType::Email => parsed::<Email>(text),
            ParamType::Phone => parsed::<Phone>(text),
            ParamType::Date => parsed::<Date>(text),
            ParamType::Time => parsed::<Time>(text),
            ParamType::DateTime => parsed::<DateTime>(text),
            ParamType::Number => self.accept_number(value),
            ParamType::Boolean => value.as_bool().map(Value::from),
            ParamType::Enum => self.accept_choice(text?).map(Value::from),
            // Refused and not cleaned, since an agent runs its own copy.
            ParamType::Json => (!hides_text(value)).then(|| value.clone()),
        }
    }

    /// The clean value that `text` spells, as typed into a field or quoted by a model.
    #[doc(hidden)]
    pub fn read(&self, text: &str, locale: &str) -> Option<Value> {
        let value = match self.kind {
            ParamType::Number => numeral::parse(&visible(text), locale)?,
            ParamType::Boolean | ParamType::Json => serde_json::from_str(&visible(text)).ok()?,
            _ => text.into(),
        };
        self.accept(&value)
    }

    fn accept_number(&self, value: &Value) -> Option<Value> {
        /// Above this a float no longer holds every whole number.
        const EXACT: f64 = (1_u64 << 53) as f64;
        let float = value.as_f64()?;
        let whole = value.as_i64().or((float.fract() == 0.0 && float.abs() < EXACT).then_some(float as i64));
        match self.range {
            Some((least, greatest)) => whole.filter(|n| (least..=greatest).contains(n)).map(Value::from),
            None => Some(whole.map_or_else(|| value.clone(), Value::from)),
        }
    }

    fn accept_choice(&self, text: &str) -> Option<&str> {
        let choices = || self.values.iter().map(String::as_str);
        choices().find(|choice| visible(choice) == text).or_else(|| {
            let mut alike = choices().filter(|choice| choice.eq_ignore_ascii_case(text));
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    /// What a value must be, for a developer or a model.
    pub(crate) fn expectation(&self) -> String {
        match (self.kind, self.range) {
            (ParamType::String, _) => format!("text of 1 to {} characters", limits::TURN_CHARS),
            (ParamType::Email, _) => "an email address".into(),
            (ParamType::Phone, _) => "a phone number of 5 to 15 digits".into(),
            (ParamType::Date, _) => "a real date as YYYY-MM-DD".into(),
            (ParamType::Time, _) => "a time as HH:mm:ss".into(),
            (ParamType::DateTime, _) => "a real date and time as YYYY-MM-DDTHH:mm:ss, with no zone".into(),
            (ParamType::Number, Some((least, greatest))) => {
                format!("a whole number from {least} to {greatest}")
            }
            (ParamType::Number, None) => "a number".into(),
            (ParamType::Boolean, _) => "true or false".into(),
            (ParamType::Enum, _) => format!("one of: {}", self.values.join(", ")),
            (ParamType::Json, _) => "JSON with no invisible characters".into(),
        }
    }
}
