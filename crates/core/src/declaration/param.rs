use std::{ops::RangeInclusive, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{ParamType, Zoned, readable};
use crate::{Decimal, limits};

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

/// One detail that an action needs. On a list, a setting that is about values applies to its items.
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
    /// The least number, amount of money or seconds. Without one, money and a duration must be above zero.
    #[serde(skip_serializing_if = "Option::is_none", with = "rust_decimal::serde::str_option")]
    pub min: Option<Decimal>,
    /// The greatest number, amount of money or seconds.
    #[serde(skip_serializing_if = "Option::is_none", with = "rust_decimal::serde::str_option")]
    pub max: Option<Decimal>,
    /// The ISO 4217 codes that money can be in. The first is meant where the user names none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub currencies: Vec<String>,
    /// What a list holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Box<Param>>,
    /// The least and greatest number of a list's items, in place of 1 and 50.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<(usize, usize)>,
    /// A group's fields, in asking order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Param>,
    /// A project's list, group or decimal that takes any value which its schema allows, as JSON does.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_schema_bound: bool,
    /// A project's time, or date and time, that its handler gets with a zone.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoned: Option<Zoned>,
    /// A project's optional detail that its schema requires, if only as `null`.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_null_if_absent: bool,
    /// Whether its value is the id of a record that the app's search has returned.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub search: bool,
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
            min: None,
            max: None,
            currencies: Vec::new(),
            items: None,
            count: None,
            fields: Vec::new(),
            is_schema_bound: false,
            zoned: None,
            is_null_if_absent: false,
            search: false,
            check: false,
            composed: false,
            autocomplete: None,
        }
    }

    /// A required enum with these choices.
    pub fn choice(name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), ..Self::new(name, ParamType::Enum) }
    }

    /// A required amount of money, in one of these ISO 4217 currencies.
    pub fn money(name: &str, currencies: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(name, ParamType::Money).currencies(currencies)
    }

    /// A required list of 1 to 50 values of `item`, whose label names one of them.
    pub fn list(name: &str, item: Self) -> Self {
        Self { items: Some(Box::new(item)), ..Self::new(name, ParamType::List) }
    }

    /// A required group of these fields, which are asked for in order.
    pub fn group(name: &str, fields: impl IntoIterator<Item = Self>) -> Self {
        Self { fields: fields.into_iter().collect(), ..Self::new(name, ParamType::Group) }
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
        self.for_values(|param| param.tense = Tense::Past)
    }

    /// Takes the answer to its question exactly as given, even one that reads as a question or a command.
    ///
    /// Only a plain "cancel" still backs out.
    #[must_use]
    pub fn verbatim(self) -> Self {
        self.for_values(|param| param.verbatim = true)
    }

    /// Takes a value if one is given, and never asks for one.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    /// Accepts only the whole numbers in `range`.
    #[must_use]
    pub fn range(self, range: RangeInclusive<i64>) -> Self {
        self.for_values(|param| param.range = Some(range.into_inner()))
    }

    /// Accepts no less than this number, amount or number of seconds.
    #[must_use]
    pub fn min(self, min: impl Into<Decimal>) -> Self {
        self.for_values(|param| param.min = Some(min.into()))
    }

    /// Accepts no more than this number, amount or number of seconds.
    #[must_use]
    pub fn max(self, max: impl Into<Decimal>) -> Self {
        self.for_values(|param| param.max = Some(max.into()))
    }

    /// Sets the ISO 4217 currencies that money can be in. The first is meant where the user names none.
    #[must_use]
    pub fn currencies(self, codes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.for_values(|param| param.currencies = codes.into_iter().map(Into::into).collect())
    }

    /// Sets how many items a list takes, within 1 to 50.
    #[must_use]
    pub fn count(self, count: RangeInclusive<usize>) -> Self {
        Self { count: Some(count.into_inner()), ..self }
    }

    /// Names one of a list's items for people, such as "Line".
    #[must_use]
    pub fn item_label(mut self, label: &str) -> Self {
        self.items.iter_mut().for_each(|item| label.clone_into(&mut item.label));
        self
    }

    /// Lets a model write the text, as for a summary. Otherwise it must come from the user or the app.
    #[must_use]
    pub fn composed(self) -> Self {
        self.for_values(|param| param.composed = true)
    }

    /// Sets the HTML `autocomplete` token of the param's input.
    #[must_use]
    pub fn autocomplete(self, token: &str) -> Self {
        self.for_values(|param| param.autocomplete = Some(token.to_owned()))
    }

    /// What people see for one of the choices.
    pub fn label_of(&self, choice: &str) -> String {
        let position = self.values.iter().position(|value| value == choice);
        position.and_then(|at| self.labels.get(at).cloned()).unwrap_or_else(|| readable(choice))
    }

    /// The param of a list's items.
    #[doc(hidden)]
    pub fn item(&self) -> &Self {
        // A list without one is refused, but a flow from elsewhere may hold it.
        static ANY: LazyLock<Param> = LazyLock::new(|| Param::new("item", ParamType::Json));
        self.items.as_deref().unwrap_or(&ANY)
    }

    /// How many items a list takes.
    #[doc(hidden)]
    pub fn item_count(&self) -> RangeInclusive<usize> {
        self.count.map_or(1..=limits::LIST_ITEMS, |(least, greatest)| least..=greatest)
    }

    /// The param itself and all that are inside it.
    pub(crate) fn tree(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.inner().flat_map(Self::tree)).collect()
    }

    pub(super) fn inner(&self) -> impl Iterator<Item = &Self> {
        self.items.as_deref().into_iter().chain(&self.fields)
    }

    /// Without its words, which a translation changes.
    pub(super) fn unworded(&self) -> Self {
        let (description, label, question, labels, aliases) = Default::default();
        let items = self.items.as_ref().map(|item| Box::new(item.unworded()));
        let fields = self.fields.iter().map(Self::unworded).collect();
        Self { description, label, question, labels, aliases, items, fields, ..self.clone() }
    }

    /// Applies a setting that is about values, and so in a list about its items.
    fn for_values(mut self, set: impl FnOnce(&mut Self)) -> Self {
        match &mut self.items {
            Some(item) => set(item),
            None => set(&mut self),
        }
        self
    }
}
