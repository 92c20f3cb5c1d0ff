//! What the session needs to understand of a user's words. It knows no language itself.

use serde_json::Value;

use crate::{Args, DateTime, Param, declaration::Declaration, phrase::Phrase};

/// Where, when and in what language the user speaks.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// The user's local time.
    pub now: DateTime,
    /// A BCP 47 tag.
    pub language: &'a str,
    /// A BCP 47 tag, which orders numeric dates and names the decimal mark.
    pub locale: &'a str,
}

impl Situation<'_> {
    /// That in which a [`Source`] reads `text`. JSON writes its numbers in one way everywhere.
    pub(crate) fn of_source(self, text: &str) -> Self {
        let is_json = text.trim_start().starts_with(['{', '[']);
        if is_json { Self { locale: "en", ..self } } else { self }
    }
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
    /// The user asks for more time, as the card's button does.
    MoreTime,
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
    /// A firm yes, and a request for something more.
    WithRequest,
}

/// What a turn says of the requests that wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AboutWaiting {
    /// It takes back the one at this place.
    Drops(usize),
    /// It may mean one of them, so the action in progress must not take it.
    Unclear,
}

/// Gives the reader for the language that a page has asked to have read, if it has asked.
pub type Readers = fn(asked: Option<&str>) -> &'static dyn Reader;

/// Reads what users say. For a language that it does not know, a session takes only the app's listed phrases.
pub trait Reader: Send + Sync {
    /// Whether it knows the language with this BCP 47 tag.
    fn knows(&self, language: &str) -> bool;

    /// What `text` says to the read-back of `action` with `args`.
    fn stance(&self, text: &str, action: &Declaration, args: &Args, situation: Situation) -> Stance;

    /// Whether the turn is plainly "cancel", "never mind" or the like, and no answer to the question for `asked`.
    fn backs_out(&self, text: &str, asked: Option<&Param>, situation: Situation) -> bool;

    /// The byte at which the turn goes on to ask for one of `offered` as well as the action in progress, and not in its
    /// place: the "and" of "yes, and freeze my card". `asked` is the param of `in_progress` that it may be answering.
    fn further_request(
        &self,
        text: &str,
        in_progress: &Declaration,
        asked: Option<&Param>,
        offered: &[&Declaration],
        situation: Situation,
    ) -> Option<usize>;

    /// Whether every word of `text` belongs to a request for one of `offered`, so that none can qualify a yes before it.
    fn is_only_requests(&self, text: &str, offered: &[&Declaration], situation: Situation) -> bool;

    /// What the turn says of the `waiting` requests, if it may be about one of them and not the `open` action.
    fn about_waiting(
        &self,
        text: &str,
        waiting: &[(&Declaration, &Args)],
        open: Option<(&Declaration, &Args)>,
        situation: Situation,
    ) -> Option<AboutWaiting>;

    /// Whether the user asks, with no condition, for a form to be sent.
    fn asks_to_submit(&self, text: &str, situation: Situation) -> bool;

    /// The value, if the turn is nothing but an answer to the question for `param`.
    fn bare_answer(&self, text: &str, param: &Param, situation: Situation) -> Option<Value>;

    /// Every distinct value of `param`'s type that the turn settles on, once its self-corrections are applied.
    fn values(&self, text: &str, param: &Param, situation: Situation) -> Vec<Value>;

    /// Why the turn's value for `param` cannot be taken, as for an amount in another currency.
    fn misfit(&self, text: &str, param: &Param, situation: Situation) -> Option<Phrase>;

    /// The ISO 4217 code of each currency that the turn asks for.
    fn currencies(&self, text: &str, situation: Situation) -> Vec<&'static str>;

    /// `text` as a source that a model's details are checked against.
    fn source<'a>(&'a self, text: &'a str, situation: Situation<'a>) -> Box<dyn Source + 'a>;
}

/// Words of the user's or the app's. They are read at most once, however many values are looked for in them.
pub trait Source {
    /// Whether they back up a `value` that a model proposed for `param`.
    ///
    /// An email, a phone number or text must be there, typed or dictated, as whole words. For a date, a time or both,
    /// it is enough that they speak of some day, some time of day, or either, and for a period of some days. Money
    /// comes as "1250.50 EUR", and needs that very amount, with no other currency named for it. A duration comes as its
    /// seconds, and needs that very length.
    fn backs_up(&self, param: &Param, value: &str) -> bool;
}
