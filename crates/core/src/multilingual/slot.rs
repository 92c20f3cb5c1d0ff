//! A param as a turn may fill it: what it is called, what it holds, and what there is to choose from.

use serde_json::{Value, json};

use super::{
    amounts::Codes,
    intent::Wording,
    lexicon::{Lexicon, Token},
    sentence::Cursor,
    words::Kind,
};
use crate::{
    Date, DateTime, Decimal, Param, ParamType, Time,
    dialogue::prompts::Half,
    language::{Phrase, vocabulary::Meaning},
};

pub struct Slot<'a> {
    pub param: &'a Param,
    pub label: Wording,
    pub is_asked: bool,
    /// Its value. For a datetime it may be a day or a time alone.
    pub held: Option<Value>,
    /// Each value that can be chosen, with its names.
    choices: Vec<(Value, Vec<Vec<Token>>)>,
}

/// A value as it was said.
#[derive(Clone, PartialEq)]
pub enum Said {
    Whole(Value),
    Day(Date),
    Time(Time),
    /// It has no codes if it names no currency.
    Money(Decimal, Codes),
}

pub enum Filling {
    Value(Value),
    Half(Half),
    Misfit(Phrase),
}

impl<'a> Slot<'a> {
    pub fn new(param: &'a Param, lexicon: &Lexicon) -> Self {
        let item = item_of(param);
        let choices = item.values.iter().enumerate().map(|(at, value)| {
            let names = [item.label_of(value), value.clone()].into_iter();
            let names = names.chain(item.aliases.get(at).cloned().unwrap_or_default());
            (value.as_str().into(), names.map(|name| lexicon.tokens(&name)).collect())
        });
        let label = Wording::new(&param.label, lexicon);
        Self { param, label, is_asked: false, held: None, choices: choices.collect() }
    }

    /// Has the choice be among what a check or a search has offered.
    pub fn offer(&mut self, values: &[Value], labels: &[String], lexicon: &Lexicon) {
        let names = |at| Vec::from_iter(labels.get(at).map(|label: &String| lexicon.tokens(label)));
        self.choices = values.iter().enumerate().map(|(at, value)| (value.clone(), names(at))).collect();
    }

    /// The param of one value: itself, or a list's item.
    pub fn item(&self) -> &'a Param {
        item_of(self.param)
    }

    pub fn only_choice(&self) -> Option<Value> {
        self.choices.first().filter(|_| self.choices.len() == 1).map(|(value, _)| value.clone())
    }

    /// The choice whose whole name comes next. The longest wins.
    pub fn named_choice(&self, c: &mut Cursor) -> Option<Value> {
        let is_said = |name: &&Vec<Token>| {
            let mut c = *c;
            !name.is_empty() && name.iter().all(|word| c.take(|said| said.key == word.key).is_some())
        };
        let lengths = self
            .choices
            .iter()
            .filter_map(|(value, names)| Some((names.iter().filter(is_said).map(Vec::len).max()?, value)));
        let lengths: Vec<_> = lengths.collect();
        let longest = lengths.iter().map(|(length, _)| *length).max()?;
        c.at += longest;
        only(lengths.into_iter().filter(|(length, _)| *length == longest)).map(|(_, value)| value.clone())
    }

    /// The one choice that has all of `words`, or that an ordinal points to.
    pub fn described_choice(&self, words: &[&Token]) -> Option<Value> {
        if let [word] = words
            && word.kind == Kind::Ordinal
            && word.meanings.is_empty()
        {
            let at = word.digits.parse::<usize>().ok()?.checked_sub(1)?;
            return self.choices.get(at).map(|(value, _)| value.clone());
        }
        let fits = |names: &[Vec<Token>]| {
            let has = |word: &Token| names.iter().flatten().any(|own| own.is_like(word));
            words.iter().all(|word| has(word) || word.means(Meaning::OClock))
        };
        let fitting = self.choices.iter().filter(|(_, names)| !words.is_empty() && fits(names));
        only(fitting).map(|(value, _)| value.clone())
    }

    /// What all that was said of it comes to, unless that is several values.
    pub fn filling(&self, said: &[Said]) -> Option<Filling> {
        let value = match (self.param.kind, said) {
            (ParamType::List, _) => said.iter().map(|item| self.value(item)).collect(),
            (
                ParamType::DateTime,
                [Said::Day(day), Said::Time(time)] | [Said::Time(time), Said::Day(day)],
            ) => Ok(DateTime::new(*day, *time).into()),
            (ParamType::DateTime, [Said::Day(day)]) => return Some(self.completed(Half::Day(*day))),
            (ParamType::DateTime, [Said::Time(time)]) => return Some(self.completed(Half::Time(*time))),
            (_, [only]) => self.value(only),
            _ => return None,
        };
        Some(value.map_or_else(Filling::Misfit, |value| self.vetted(&value)))
    }

    fn vetted(&self, value: &Value) -> Filling {
        self.param.vet(value).map_or_else(|problem| Filling::Misfit(problem.phrase), Filling::Value)
    }

    /// With the other half, if that is held.
    fn completed(&self, half: Half) -> Filling {
        let held = self.held.as_ref().and_then(Value::as_str).unwrap_or_default();
        let whole = held.parse::<DateTime>().ok();
        let (day, time) = match half {
            Half::Day(day) => (Some(day), whole.map(DateTime::time).or(held.parse().ok())),
            Half::Time(time) => (whole.map(DateTime::date).or(held.parse().ok()), Some(time)),
        };
        day.zip(time).map_or(Filling::Half(half), |(day, time)| self.vetted(&DateTime::new(day, time).into()))
    }

    fn value(&self, said: &Said) -> Result<Value, Phrase> {
        Ok(match said {
            Said::Whole(value) => value.clone(),
            Said::Day(day) => (*day).into(),
            Said::Time(time) => (*time).into(),
            Said::Money(amount, codes) => {
                json!({ "amount": amount.to_string(), "currency": self.currency(codes)? })
            }
        })
    }

    /// One that the param does not take is left for it to refuse.
    fn currency(&self, codes: &Codes) -> Result<Value, Phrase> {
        let taken: Vec<_> = self.item().currencies.iter().filter(|it| codes.contains(&it.as_str())).collect();
        match (taken.as_slice(), codes.first()) {
            ([], None) => {
                Ok(self.held.as_ref().and_then(|it| it.get("currency")).cloned().unwrap_or_default())
            }
            ([], Some(other)) => Ok((*other).into()),
            ([only], _) => Ok(only.as_str().into()),
            _ => Err(Phrase::new("unclear.currency")
                .with("currencies", Value::from_iter(taken.into_iter().cloned()))),
        }
    }
}

fn item_of(param: &Param) -> &Param {
    if param.kind == ParamType::List { param.item() } else { param }
}

pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
