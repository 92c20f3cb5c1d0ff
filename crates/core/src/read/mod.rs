//! Readers of English as people say and type it. They serve the built-in assistant and keep a model honest.

mod consent;
pub(crate) mod grammar;
mod grounding;
pub(crate) mod offer;
pub(crate) mod turn;
pub(crate) mod verbs;

pub(crate) use grounding::Source;

use serde_json::Value;

use self::{
    grammar::{
        Anchor, Cursor, Sentence, tokenize,
        words::{FILLER, Stems},
    },
    offer::{Attention, Offer, Slot},
};
use crate::{Args, DateTime, Param, ParamType, declaration::Declaration, wire::json_text};

/// Where and when the user speaks.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The user's local time.
    pub now: DateTime,
    /// A BCP 47 tag, which orders numeric dates.
    pub locale: &'a str,
}

/// What a reply to a read-back means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// An unconditional yes that changes no detail.
    Yes(Assent),
    /// The user backs out. A `plain` one says nothing else.
    No {
        plain: bool,
    },
    /// The user wants other details.
    Change,
    /// The user asks about the details, or speaks of one in part, and so must hear them again.
    Recheck,
    Unclear,
}

/// How a yes was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assent {
    /// "Yes", "go ahead", and nothing else.
    Firm,
    /// A mere "ok", or a yes that repeats details.
    Casual,
    /// A firm yes, and a question that still needs its answer.
    WithQuestion,
}

/// Reads a reply to the read-back of `action` with `args`.
pub fn consent(text: &str, action: &Declaration, args: &Args, situation: Situation) -> Stance {
    consent::read(&Sentence::near(text, situation, Anchor::of(action, args)), action, args)
}

/// The value, if the turn is nothing but an answer to the question for `param`.
pub fn bare_answer(text: &str, param: &Param, situation: Situation) -> Option<Value> {
    const PADDING: &str = "it is|that is|that would be|let us say|on|at|for|the|a|an|ok|just";
    let sentence = Sentence::new(text, situation);
    let slots = Slot::of(param, Attention::Asked);
    let mut c = sentence.at(0);
    c.skip(FILLER);
    c.attempt(|c| lead_in(c, param));
    if param.kind == ParamType::String && (offer::is_prose(param) || !offer::is_bare_name(&sentence, c.at)) {
        return None;
    }
    let offers: Vec<Vec<Offer>> = slots.iter().map(|slot| strongest(slot.offers(&sentence))).collect();
    let spans: Vec<_> = offers.iter().flatten().take(3).map(|offer| &offer.span).collect();
    while !c.is_done() {
        match spans.iter().find(|span| span.contains(&c.at)) {
            Some(span) => c.at = span.end,
            None => c.need(FILLER).or_else(|| c.need(PADDING))?,
        }
    }
    let mut values = joined(&offers, param);
    values.pop().filter(|_| values.is_empty())
}

/// The "it's" or "my email is" before an answer.
fn lead_in(c: &mut Cursor, param: &Param) -> Option<()> {
    if c.eat("my|our|the") {
        let label = Stems::of(&[&param.label]);
        let words = (0..4).take_while(|&at| c.ahead(at).peek().is_some_and(|word| label.has(word))).count();
        (words > 0).then(|| c.at += words)?;
        c.eat("address|number");
    } else {
        c.need("it|that")?;
    }
    c.need("is")
}

fn strongest(mut offers: Vec<Offer>) -> Vec<Offer> {
    let highest = offers.iter().map(|offer| offer.rank).max();
    offers.retain(|offer| Some(offer.rank) == highest);
    offers
}

/// Every distinct value of `param`'s type that the sentence settles on, once its self-corrections are applied.
pub fn values(text: &str, param: &Param, situation: Situation) -> Vec<Value> {
    let sentence = Sentence::new(text, situation);
    // With no question in view, a lone "2" is no hour. Text and booleans have no form to go by.
    let has_form = matches!(param.kind, ParamType::Date | ParamType::Time | ParamType::DateTime);
    let slots = Slot::of(param, if has_form { Attention::Unasked } else { Attention::Asked });
    joined(&slots.iter().map(|slot| slot.offers(&sentence)).collect::<Vec<_>>(), param)
}

/// The distinct values in the offers for each of a param's slots. Days and hours are paired in order.
fn joined(offers: &[Vec<Offer>], param: &Param) -> Vec<Value> {
    let values: Vec<Value> = match offers {
        [days, times] => {
            let nth =
                |offers: &[Offer], at| Some(offers.get(at).or(offers.last())?.value.as_str()?.to_owned());
            let pair = |at| Some((nth(days, at)? + "T" + &nth(times, at)?).into());
            (0..days.len().max(times.len())).filter_map(pair).collect()
        }
        _ => offers.iter().flatten().map(|offer| offer.value.clone()).collect(),
    };
    let mut seen = serde_json::Map::new();
    let accepted = values.iter().filter_map(|value| param.accept(value));
    accepted.filter(|value| seen.insert(json_text(value), Value::Null).is_none()).collect()
}

/// Whether `source` backs up a `value` that a model proposed for `param`.
///
/// An email, a phone number or text must be there, typed or dictated, as whole words. For a date, a time or
/// both, it is enough that `source` speaks of some day, some time of day, or either.
pub fn appears_in(source: &str, param: &Param, value: &str, situation: Situation) -> bool {
    Source::new(source, situation).backs_up(param, value)
}

/// Whether the turn is plainly "cancel", "never mind" or the like, and no answer to the question for `asked`.
pub fn backs_out(text: &str, asked: Option<&Param>) -> bool {
    turn::backs_out_of(&tokenize(text), asked)
}

/// Whether the user asks, with no condition, for a form to be sent.
pub fn asks_to_submit(text: &str) -> bool {
    turn::asks_to_submit(&tokenize(text))
}
