//! Models invent details. Here a detail is kept only if something that the user or the app said bears it out.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Args, DateTime, Money, Param, ParamType, declaration::Grounding, dialogue::Dialogue, gate::Attempt,
    language::Phrase, offers::Offer, reader::Source,
};

const BYTES: usize = 32 * 1024;
/// How much is read on each side of a quotation.
const MARGIN_BYTES: usize = 32;
/// How many are tried in one source.
const QUOTATIONS: usize = 4;

/// The user's turns, notifications and handlers' results. Never a model's words, nor our answers to its calls.
#[derive(Default)]
pub(super) struct Evidence {
    texts: VecDeque<String>,
    /// The latest turn, which outlasts any number of results.
    turn: String,
}

/// A model's details, sorted.
#[derive(Default)]
pub(super) struct Sifted {
    pub args: Args,
    /// Why each of the others was left out. The values are not repeated.
    pub dropped: Vec<String>,
    /// The params among those.
    pub unusable: Vec<String>,
    /// Why the user's own value for one of them cannot be taken either.
    pub misfits: Vec<Phrase>,
}

fn is_temporal(param: &Param) -> bool {
    param.grounding() == Grounding::Calendar
}

/// Whether its value is reckoned from words, and so need not appear among them.
fn is_worked_out(param: &Param) -> bool {
    is_temporal(param) || param.kind == ParamType::Duration
}

/// A model leaves out a currency that the user has not named, and the one that is held then stays.
fn with_held_currency(param: &Param, value: &Value, held: Option<&Value>) -> Value {
    let mut value = value.clone();
    if let (ParamType::Money, Some(fields), Some(held)) = (param.kind, value.as_object_mut(), held)
        && fields.get("currency").and_then(Value::as_str).is_none_or(str::is_empty)
    {
        fields.insert("currency".into(), held["currency"].clone());
    }
    value
}

/// A value as a [`Source`] is asked for it.
fn stated(value: &Value) -> String {
    match (value, Money::deserialize(value)) {
        (Value::String(text), _) => text.clone(),
        (_, Ok(money)) => money.to_string(),
        _ => value.to_string(),
    }
}

/// The places where `source` has `text` in any ASCII case, each with the whole words around it.
fn quotations<'a>(source: &'a str, text: &str) -> Vec<&'a str> {
    let bytes = source.as_bytes();
    let is_gap = |at: &usize| matches!(bytes[*at], b' ' | b'\n' | b'"');
    let around = |(at, found): (usize, &str)| {
        let start = (0..at.saturating_sub(MARGIN_BYTES)).rfind(is_gap).unwrap_or(0);
        let end = (at + found.len() + MARGIN_BYTES..bytes.len()).find(is_gap).unwrap_or(bytes.len());
        source.get(start..end)
    };
    let lower = source.to_ascii_lowercase();
    lower.match_indices(&text.to_ascii_lowercase()).take(QUOTATIONS).filter_map(around).collect()
}

impl Evidence {
    pub fn add(&mut self, text: &str) {
        self.texts.push_back(text.to_owned());
        let bytes = |text: &String| size_of::<String>() + text.len();
        while self.texts.len() > 1 && self.texts.iter().map(bytes).sum::<usize>() > BYTES {
            self.texts.pop_front();
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.texts.clone().into()
    }

    /// Adds each text and amount in a value that the user or the app has given.
    pub fn add_value(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.add_value(item)),
            Value::Object(fields) if Money::deserialize(value).is_err() => {
                fields.values().for_each(|it| self.add_value(it))
            }
            Value::Object(_) | Value::String(_) => self.add(&stated(value)),
            _ => {}
        }
    }

    pub fn add_turn(&mut self, text: &str) {
        self.add(text);
        text.clone_into(&mut self.turn);
    }

    /// Keeps the details that fit their params and, if `is_strict` and they will be read back, are borne out. Those
    /// that the attempt which they are for has `held` need no source again.
    pub fn sift(
        &self,
        offer: &Offer,
        proposed: &Args,
        held: Option<&Attempt>,
        is_strict: bool,
        view: &Dialogue,
    ) -> Sifted {
        let action = &offer.declaration;
        let held = held.map(Attempt::labelled_args).unwrap_or_default();
        let is_held = |name: &str, value: &Value| held.get(name) == Some(value);
        // Models fill what they do not know with null or nothing.
        let given: Vec<_> =
            proposed.iter().filter(|(_, value)| !value.is_null() && value.as_str() != Some("")).collect();
        let is_new_moment = |(name, value): &&(&str, &Value)| {
            action.param(name).is_some_and(is_temporal) && !is_held(name, value)
        };
        let has_one_moment = given.iter().filter(is_new_moment).count() == 1;

        let (sources, mut sifted) = (self.sources(offer, view), Sifted::default());
        for (name, value) in given {
            let Some(param) = action.param(name) else {
                sifted.dropped.push("a detail that the action does not have".into());
                continue;
            };
            let value = &with_held_currency(param, value, held.get(name));
            // Small models put numbers and booleans in quotes.
            let clean = param.vet(value).or_else(|_| param.read(value, view.situation().locale));
            let kept = match clean {
                Err(_) => Err(format!("must be {}", param.expectation())),
                Ok(Value::Null) => continue,
                Ok(clean) if !is_strict || !action.needs_yes() => Ok(clean),
                Ok(clean) => sources
                    .ground(param, clean, held.get(name), has_one_moment)
                    .ok_or_else(|| "the user has not given it".to_owned()),
            };
            match kept {
                Ok(value) => sifted.args.insert(name, value),
                Err(why) => {
                    sifted.dropped.push(format!("`{name}`: {why}"));
                    // A default must not stand in for what the user may have tried to say.
                    if action.defaults.get(name).is_some() && held.get(name).is_none() {
                        sifted.args.insert(name, Value::Null);
                    }
                    sifted.unusable.push(name.to_owned());
                    sifted.misfits.extend(view.reader().misfit(&self.turn, param, view.situation()));
                }
            }
        }
        sifted
    }

    fn sources<'a>(&'a self, offer: &'a Offer, view: &'a Dialogue) -> Sources<'a> {
        let context = view.context.iter().map(|entry| entry.text.as_str());
        let offered = view.action().into_iter().flat_map(|open| {
            let values =
                open.suggestions.iter().filter(move |_| open.labels.is_empty()).filter_map(Value::as_str);
            values.chain(open.labels.iter().map(String::as_str))
        });
        let subjects = view.offers().filter_map(|offer| offer.declaration.subject.as_deref());
        let texts = [&self.turn].into_iter().chain(self.texts.iter().rev()).map(String::as_str);
        let all = texts.chain(context).chain(offered).chain(subjects);
        Sources {
            offer,
            view,
            turn: &self.turn,
            all: all.map(|text| (text, view.reader().source(text, view.situation()))).collect(),
        }
    }
}

/// All that can bear out the details of one call.
struct Sources<'a> {
    offer: &'a Offer,
    view: &'a Dialogue,
    turn: &'a str,
    all: Vec<(&'a str, Box<dyn Source + 'a>)>,
}

impl Sources<'_> {
    /// `held` is the value that the action has for `param`, which needs no source again.
    fn ground(
        &self,
        param: &Param,
        value: Value,
        held: Option<&Value>,
        is_only_moment: bool,
    ) -> Option<Value> {
        let holds = match param.grounding() {
            _ if param.composed || held == Some(&value) => true,
            Grounding::Free => true,
            // Without a reader, nothing tells "zwei Stunden" from a guess.
            Grounding::Calendar | Grounding::Stated if !self.view.reads_user() && is_worked_out(param) => {
                true
            }
            Grounding::Stated => {
                self.bears_out(param, &stated(&value)) && self.has_currency(param, &value, held)
                    || self.is_new_currency(&value, held)
            }
            Grounding::Calendar => return self.ground_moment(param, value, held.is_some(), is_only_moment),
            Grounding::Parts => return self.ground_parts(param, value, held),
            Grounding::Schema => {
                let texts =
                    self.offer.contract.iter().flat_map(|contract| contract.texts(&param.name, &value));
                texts.into_iter().all(|(kind, text)| self.bears_out(&Param::new(&param.name, kind), &text))
            }
        };
        holds.then_some(value)
    }

    /// A group keeps the fields that are borne out, and the others are asked for. A list needs all its items.
    fn ground_parts(&self, param: &Param, value: Value, held: Option<&Value>) -> Option<Value> {
        let parts = param.parts(&value).into_iter();
        if param.kind == ParamType::List {
            let old = held.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            let like = |at: usize, item| old.iter().find(|old| *old == item).or(old.get(at));
            let items = parts
                .enumerate()
                .map(|(at, (_, inner, item))| self.ground(inner, item.clone(), like(at, item), false));
            return items.collect();
        }
        let fields = parts.filter_map(|(name, field, part)| {
            let part = self.ground(field, part.clone(), held.and_then(|held| held.get(&name)), false)?;
            Some((name, part))
        });
        Some(serde_json::Map::from_iter(fields)).filter(|fields| !fields.is_empty()).map(Value::from)
    }

    /// A bare number is in the currency that is held, or else in the param's first. Any other must have been named.
    fn has_currency(&self, param: &Param, value: &Value, held: Option<&Value>) -> bool {
        let Some(money) = Money::deserialize(value).ok().filter(|_| self.view.reads_user()) else {
            return true;
        };
        let implied =
            held.and_then(|held| held["currency"].as_str()).or(param.currencies.first().map(String::as_str));
        let names_one = |text: &str| {
            text.contains(money.currency())
                || !self.view.reader().currencies(text, self.view.situation()).is_empty()
        };
        implied == Some(money.currency())
            || self.all.iter().any(|(text, source)| names_one(text) && source.backs_up(param, &stated(value)))
    }

    /// "Make that pounds": the amount that is held, in a currency that the turn names.
    fn is_new_currency(&self, value: &Value, held: Option<&Value>) -> bool {
        let Some((new, old)) =
            Money::deserialize(value).ok().zip(held.and_then(|it| Money::deserialize(it).ok()))
        else {
            return false;
        };
        let named = self.view.reader().currencies(self.turn, self.view.situation());
        new.amount() == old.amount() && named == [new.currency()]
    }

    /// Our reading of the turn wins where it is the only one. Otherwise the model's stands, if it can have a source.
    fn ground_moment(
        &self,
        param: &Param,
        value: Value,
        is_held: bool,
        is_only_moment: bool,
    ) -> Option<Value> {
        let read_as = |kind| match <[Value; 1]>::try_from(self.view.reader().values(
            self.turn,
            &Param { kind, ..param.clone() },
            self.view.situation(),
        )) {
            Ok([only]) if is_only_moment => Some(only),
            _ => None,
        };
        let part = |kind, proposed: Value| {
            let has_source = || is_held || self.bears_out(&Param::new(&param.name, kind), &stated(&proposed));
            read_as(kind).or_else(|| has_source().then(|| proposed.clone()))
        };
        if param.kind != ParamType::DateTime {
            return part(param.kind, value);
        }
        read_as(ParamType::DateTime).or_else(|| {
            let proposed: DateTime = value.as_str()?.parse().ok()?;
            let (day, time) = (
                part(ParamType::Date, proposed.date().into())?,
                part(ParamType::Time, proposed.time().into())?,
            );
            Some(DateTime::new(day.as_str()?.parse().ok()?, time.as_str()?.parse().ok()?).into())
        })
    }

    fn bears_out(&self, param: &Param, text: &str) -> bool {
        // Reading is slow and a nested value has many texts, most of which are copied as they stand.
        let mut quoted = self.all.iter().flat_map(|(source, _)| quotations(source, text));
        quoted.any(|quotation| {
            self.view.reader().source(quotation, self.view.situation()).backs_up(param, text)
        }) || self.all.iter().any(|(_, source)| source.backs_up(param, text))
    }
}
