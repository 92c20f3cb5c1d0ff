//! Models invent details. Here a detail is kept only if something that the user or the app said bears it out.

use std::collections::VecDeque;

use serde_json::Value;

use crate::{Args, DateTime, Param, ParamType, dialogue::Dialogue, offers::Offer, reader::Source};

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
}

fn is_temporal(param: &Param) -> bool {
    matches!(param.kind, ParamType::Date | ParamType::Time | ParamType::DateTime)
}

/// Small models put numbers and booleans in quotes, and leave them off an id made of digits.
fn requoted(param: &Param, value: &Value, locale: &str) -> Option<Value> {
    match value {
        Value::String(text) => param.read(text, locale),
        Value::Number(number) => param.accept(&number.to_string().into()),
        _ => None,
    }
}

/// The details that the open action has, if it is this one.
fn held<'a>(offer: &Offer, view: &'a Dialogue) -> Option<&'a Args> {
    view.action().filter(|open| open.declaration.name == offer.declaration.name).map(|open| open.args)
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

    pub fn add_turn(&mut self, text: &str) {
        self.add(text);
        text.clone_into(&mut self.turn);
    }

    /// Keeps the details that fit their params and, if `is_strict` and they will be read back, are borne out.
    pub fn sift(&self, offer: &Offer, proposed: &Args, is_strict: bool, view: &Dialogue) -> Sifted {
        let action = &offer.declaration;
        let held = held(offer, view);
        let is_held = |name: &str, value: &Value| held.is_some_and(|held| held.get(name) == Some(value));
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
            let clean = param.accept(value).or_else(|| requoted(param, value, view.situation().locale));
            let is_checked =
                is_strict && action.needs_yes() && !clean.as_ref().is_some_and(|clean| is_held(name, clean));
            let kept = match clean {
                None => Err(format!("must be {}", param.expectation())),
                Some(clean) if !is_checked => Ok(clean),
                Some(clean) => sources
                    .ground(param, clean, has_one_moment)
                    .ok_or_else(|| "the user has not given it".to_owned()),
            };
            match kept {
                Ok(value) => sifted.args.insert(name, value),
                Err(why) => {
                    sifted.dropped.push(format!("`{name}`: {why}"));
                    sifted.unusable.push(name.to_owned());
                }
            }
        }
        sifted
    }

    fn sources<'a>(&'a self, offer: &'a Offer, view: &'a Dialogue) -> Sources<'a> {
        let context = view.context.iter().map(|entry| entry.text.as_str());
        let offered = view.action().into_iter().flat_map(|open| open.suggestions).filter_map(Value::as_str);
        let subjects = view.offers().filter_map(|offer| offer.declaration.subject.as_deref());
        let texts = [&self.turn].into_iter().chain(self.texts.iter().rev()).map(String::as_str);
        let all = texts.chain(context).chain(offered).chain(subjects);
        Sources {
            offer,
            view,
            turn: &self.turn,
            all: all.map(|text| (text, view.reader.source(text, view.situation()))).collect(),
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
    fn ground(&self, param: &Param, value: Value, is_only_moment: bool) -> Option<Value> {
        let is_borne_out = |kind, text: &str| self.bears_out(&Param::new(&param.name, kind), text);
        let holds = match param.kind {
            _ if param.composed => true,
            ParamType::String | ParamType::Email | ParamType::Phone => {
                is_borne_out(param.kind, value.as_str()?)
            }
            ParamType::Json => {
                let texts =
                    self.offer.contract.iter().flat_map(|contract| contract.texts(&param.name, &value));
                texts.into_iter().all(|(kind, text)| is_borne_out(kind, &text))
            }
            _ if !is_temporal(param) || !self.view.reads_user() => true,
            _ => return self.ground_moment(param, value, is_only_moment),
        };
        holds.then_some(value)
    }

    /// Our reading of the turn wins where it is the only one. Otherwise the model's stands, if it can have a source.
    fn ground_moment(&self, param: &Param, value: Value, is_only_moment: bool) -> Option<Value> {
        let held = held(self.offer, self.view).and_then(|held| held.text(&param.name));
        let read_as = |kind| match <[Value; 1]>::try_from(self.view.reader.values(
            self.turn,
            &Param { kind, ..param.clone() },
            self.view.situation(),
        )) {
            Ok([only]) if is_only_moment => Some(only),
            _ => None,
        };
        let part = |kind, proposed: Value| {
            let has_source = || {
                held.is_some()
                    || self.bears_out(&Param::new(&param.name, kind), proposed.as_str().unwrap_or_default())
            };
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
        quoted
            .any(|quotation| self.view.reader.source(quotation, self.view.situation()).backs_up(param, text))
            || self.all.iter().any(|(_, source)| source.backs_up(param, text))
    }
}
