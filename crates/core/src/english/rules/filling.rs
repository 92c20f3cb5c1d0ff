//! Fills in one action over several turns, and remembers what its args cannot hold: half of a date and time.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{
    Move, Open,
    details::{self, Detail},
    leftovers, pick, refusals, revise,
    search::{self, Picked},
};
use crate::{
    Args, Date, DateTime, Param, ParamType, Time,
    declaration::Declaration,
    english::{
        candidates::{Attention, Target, highest, is_prose, offered, vet},
        consent,
        grammar::{
            Cursor, Sentence, Token, tokenize,
            words::{FAULTS, RETHINKING, Stems},
        },
        turn,
        verbs::Deed,
    },
    reader::{Assent, Stance},
};

const CLEARING: &str = "clear|reset|remove|all|everything";

#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Filling {
    action: String,
    /// Unknown until the turn after the one that starts the action.
    id: Option<String>,
    /// By the name of their param.
    halves: BTreeMap<String, Halves>,
    /// What is known of values that are not whole: one end of a period, or the currency of an amount.
    parts: Args,
    pub asked_what_to_change: bool,
}

/// The last day and hour given for a `datetime` param.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Halves {
    day: Option<Date>,
    time: Option<Time>,
    /// The other half has yet to be given.
    is_waiting: bool,
}

impl Halves {
    fn question(&self) -> Option<Move> {
        let day = self.day.map(|day| Move::AskTime { day });
        day.or(self.time.map(|time| Move::AskDay { time })).filter(|_| self.is_waiting)
    }
}

impl Filling {
    pub fn new(action: &Declaration) -> Self {
        Self { action: action.name.clone(), ..Self::default() }
    }

    /// Forgets everything unless `open` is still the action that it was about.
    pub fn follow(&mut self, open: Option<Open>) {
        let is_same = open.is_some_and(|open| {
            open.declaration.name == self.action && self.id.as_ref().is_none_or(|id| id == open.id)
        });
        if !is_same {
            *self = open.map(|open| Self::new(open.declaration)).unwrap_or_default();
        }
        self.id = open.map(|open| open.id.to_owned());
    }

    pub fn start(&mut self, action: &Declaration, sentence: &Sentence, known_day: Option<Date>) -> Vec<Move> {
        *self = Self::new(action);
        let mut details = details::at_start(sentence, action, known_day.is_some());
        if details.is_empty()
            && let Some(param) = left_unsaid(action, sentence)
        {
            return vec![Move::AskFor { action: action.name.clone(), param: param.name.clone() }];
        }
        // An only choice needs no question, since the read-back shows it. What the user said comes first.
        for param in action.params.iter().filter(|param| param.required && action.needs_yes()) {
            if let [only] = &param.values[..]
                && !names_another(param, sentence)
            {
                details.push(Detail { param, kind: param.kind, value: only.as_str().into(), span: 0..0 });
            }
        }
        let none = Args::new();
        let (mut args, question) = self.join(&details, unasked(action, &none), known_day);
        // A default must not stand in for what the user has tried to say.
        for param in action.params.iter().filter(|param| action.defaults.get(&param.name).is_some()) {
            let is_tried = details.iter().any(|it| it.param == param)
                || leftovers::tries(sentence, action, param, &details);
            if is_tried && args.get(&param.name).is_none() {
                args.insert(&param.name, Value::Null);
            }
        }
        let propose = Move::Propose { action: action.name.clone(), args };
        let mut moves = moves([Some(propose), leftovers::beside(sentence, action, &details), question]);
        moves.extend(self.refuse(&details, unasked(action, &none), sentence));
        moves
    }

    /// The moves for a turn that gives, changes or rejects details of `open`. There are none if it does not.
    pub fn amend(&mut self, open: Open, sentence: &Sentence, known_day: Option<Date>) -> Vec<Move> {
        let was_asked_what = std::mem::take(&mut self.asked_what_to_change);
        let propose = |args| Move::Propose { action: open.declaration.name.clone(), args };
        for param in &open.declaration.params {
            open.args.get(&param.name).into_iter().for_each(|held| self.keep(param, held));
        }
        if let Some(moves) = self.pick_record(open, sentence) {
            return moves;
        } else if let Some(args) = picked(open, sentence).filter(|_| open.labels.is_empty()) {
            return vec![propose(args)];
        }
        let corrects =
            sentence.asks_for_change || sentence.has(RETHINKING) || sentence.has("make it|make that|sorry");
        let attention = |param: &Param| match open.asked {
            Some(asked) if asked.name == param.name => Attention::Asked,
            _ if open.in_review || corrects && open.args.get(&param.name).is_some() => Attention::ReadBack,
            _ => Attention::Unasked,
        };
        let mut details =
            revise::shifted(open, sentence).filter(|_| !open.asked.is_some_and(is_prose)).unwrap_or_else(
                || details::read(sentence, open.declaration, &self.parts.overlaid(open.args), &attention),
            );
        if open.in_review && details.iter().all(|detail| detail.kind != ParamType::String) {
            details.extend(revise::renamed(open, sentence, &details));
        }
        // "Also invite Bob" adds, and "what's open on Friday?" only asks. Neither replaces what is held.
        let adds = (sentence.has("also|as well|too .|cc|in addition")
            || sentence.last().is_some_and(|it| it.is("too")))
            && !sentence.asks_for_change
            && !sentence.has("make it|instead|actually");
        // With no lookup to answer it, "is 3pm free?" is best answered by trying that time.
        let tries = sentence.has(turn::VACANT) && !sentence.has("what|which|when|any|anything");
        if adds || turn::is_inquiry(sentence) && !tries && open.asked.is_none_or(|asked| !is_prose(asked)) {
            let is_added = |detail: &Detail| adds && detail.kind == ParamType::List;
            details.retain(|detail| open.args.get(&detail.param.name).is_none() || is_added(detail));
        }
        // Words that happen to be an id on offer would be taken as a pick of it.
        details.retain(|detail| !detail.param.search || !open.suggestions.contains(&detail.value));
        for detail in details.iter_mut().filter(|detail| detail.param.search) {
            // Its label stands for the record that is held, which is then not searched for again.
            let both = open.args.text(&detail.param.name).zip(detail.value.as_str());
            if let Some((label, _)) =
                both.filter(|(label, words)| search::names_again(label, words, sentence))
            {
                detail.value = label.into();
            }
        }
        if details.is_empty() {
            return self.reject(open, sentence, was_asked_what);
        }
        let (args, question) = self.join(&details, open, known_day);
        let remark = leftovers::beside(sentence, open.declaration, &details);
        let has_news = !args.is_empty() || question.is_some();
        let mut moves =
            moves([(!args.is_empty()).then(|| propose(args)), remark.filter(|_| has_news), question]);
        moves.extend(self.refuse(&details, open, sentence));
        moves
    }

    /// Notes what of `value` holds if it is refused or dropped. "60" after "£20,000" is refused is in pounds.
    fn keep(&mut self, param: &Param, value: &Value) {
        match refusals::kept(param, value) {
            Some(part) => self.parts.insert(&param.name, part),
            None if param.kind == ParamType::DateRange => _ = self.parts.remove(&param.name),
            None => {}
        }
    }

    /// The moves for those of `details` that do not fit.
    fn refuse(&mut self, details: &[Detail], open: Open, sentence: &Sentence) -> Vec<Move> {
        let is_first = |detail: &&Detail| {
            details.iter().find(|it| it.param == detail.param).is_some_and(|it| it.span == detail.span)
        };
        details.iter().for_each(|detail| self.keep(detail.param, &detail.value));
        details.iter().filter(is_first).flat_map(|detail| refusals::of(detail, open, sentence)).collect()
    }

    /// The moves for a turn that picks among the records on offer, perhaps before other details, or skips them.
    fn pick_record(&mut self, open: Open, sentence: &Sentence) -> Option<Vec<Move>> {
        let param = open.asked?;
        let propose = |args| Move::Propose { action: open.declaration.name.clone(), args };
        if !param.required && turn::skips(sentence) {
            return Some(vec![propose(Args::new().with(&param.name, Value::Null))]);
        }
        (!open.labels.is_empty()).then_some(())?;
        let joint =
            sentence.places().find(|c| c.at > 1 && c.sees(",|and|but") && !sentence.is_mentioned(c.at));
        let part = |span| Sentence::near(sentence.quote(span), sentence.situation, sentence.anchor);
        let first_clause = || Some((search::picked(open, &part(0..joint?.at))?, joint?.at + 1));
        let (picked, end) =
            search::picked(open, sentence).map(|it| (it, sentence.len())).or_else(first_clause)?;
        let mut moves = vec![match picked {
            Picked::Record(id) => propose(Args::new().with(&param.name, id)),
            // "No, Birch" goes on to a new search.
            Picked::Rejected if end < sentence.len() => return None,
            Picked::Rejected => Move::AskFor { action: self.action.clone(), param: param.name.clone() },
            Picked::Unsettled => propose(Args::new()),
        }];
        if end < sentence.len() {
            let rest = part(end..sentence.len());
            let more =
                self.amend(Open { in_review: true, ..unasked(open.declaration, open.args) }, &rest, None);
            let unused = Move::PassOver { words: rest.text.to_owned(), doubt: None };
            moves.extend(if more.is_empty() && !turn::is_small_talk(&rest) { vec![unused] } else { more });
        }
        Some(moves)
    }

    /// The day that has been given for a date and time which still lacks its hour.
    pub fn half_day(&self) -> Option<Date> {
        self.halves.values().find_map(|halves| halves.day)
    }

    /// The question for the missing half of the date and time that is being asked for.
    pub fn half_question(&self, open: Open) -> Option<Move> {
        let name = &open.asked?.name;
        let other_end = self.parts.get(name).and_then(refusals::half_period).map(Move::Ask);
        other_end.or_else(|| self.halves.get(name)?.question())
    }

    /// Drops every detail.
    pub fn start_over(&mut self, open: Open) -> Vec<Move> {
        self.halves.clear();
        self.parts = Args::new();
        let first = open.declaration.params.iter().find(|param| param.required);
        let question = first.map(|it| Move::AskFor { action: self.action.clone(), param: it.name.clone() });
        open.args.iter().map(|(name, _)| Move::Forget { param: name.into() }).chain(question).collect()
    }

    /// The args that `details` make, and the question for a date and time of which only half is known.
    fn join(&mut self, details: &[Detail], open: Open, known_day: Option<Date>) -> (Args, Option<Move>) {
        let mut args = Args::new();
        let mut question = None;
        // A choice that is due is asked for first, or the hour could be taken for a record's.
        let mut lacks_choice = false;
        let follows_choice = open.asked.is_some_and(|asked| asked.kind == ParamType::Enum);
        for param in &open.declaration.params {
            let said =
                |kind| Some(&details.iter().find(|it| it.param.name == param.name && it.kind == kind)?.value);
            let value = if param.kind == ParamType::DateTime {
                let (day, time) =
                    (said(ParamType::Date).and_then(parsed), said(ParamType::Time).and_then(parsed));
                let is_due = day.is_some() || time.is_some() || follows_choice || is_asked(open, param);
                let whole = self.complete(param, day, time, open, known_day);
                if whole.is_none() && is_due && !lacks_choice {
                    question = question.or(self.halves(param).question());
                }
                whole.map(Value::from)
            } else {
                said(param.kind).cloned()
            };
            if let Some(value) = value.and_then(|value| vet(param, &value).ok()) {
                args.insert(&param.name, value);
            } else if param.kind == ParamType::Enum && param.required {
                lacks_choice |= open.args.get(&param.name).is_none();
            }
        }
        (args, question)
    }

    /// Adds the missing half to a day or an hour, from a suggestion, the value held or an earlier turn.
    fn complete(
        &mut self,
        param: &Param,
        day: Option<Date>,
        time: Option<Time>,
        open: Open,
        known_day: Option<Date>,
    ) -> Option<DateTime> {
        if day.is_none() && time.is_none() {
            return None;
        }
        let is_asked = is_asked(open, param);
        let suggestions = || open.suggestions.iter().filter(|_| is_asked).filter_map(parsed::<DateTime>);
        let mut fitting = suggestions().filter(|target| {
            day.is_none_or(|day| day == target.date()) && time.is_none_or(|time| time == target.time())
        });
        let suggested = fitting.next().filter(|_| fitting.next().is_none());
        let held = open.args.get(&param.name).and_then(parsed::<DateTime>).filter(|_| !is_asked);
        let halves = self.halves(param);
        let day = day
            .or(known_day)
            .or(suggested.or(held).map(DateTime::date))
            .or(halves.day)
            .or(suggestions().next().map(DateTime::date));
        let time = time.or(suggested.or(held).map(DateTime::time)).or(halves.time);
        // If a check refuses the pair, "3pm then" keeps the day, but another day is asked for its hour.
        (halves.day, halves.time) = (day, time.filter(|_| day.is_none()));
        halves.is_waiting = day.is_none() || time.is_none();
        Some(DateTime::new(day?, time?))
    }

    fn halves(&mut self, param: &Param) -> &mut Halves {
        self.halves.entry(param.name.clone()).or_default()
    }

    /// "The email is wrong", "change the time": drops the detail that is named, so that it is asked for.
    fn reject(&mut self, open: Open, sentence: &Sentence, was_asked_what: bool) -> Vec<Move> {
        let finds_fault = sentence.asks_for_change || sentence.has(FAULTS) || sentence.has("remove");
        // "No reference"
        let is_waived = |param: &Param| {
            let names = Stems::of(&[&param.label]);
            !param.required
                && sentence
                    .places()
                    .any(|c| c.follows("no|without|without a|without the") && c.sees_if(|it| names.has(it)))
        };
        if !finds_fault && !was_asked_what && !open.declaration.params.iter().any(is_waived) {
            return Vec::new();
        }
        let targets = Target::holding(open.declaration, open.args, &|_| Attention::ReadBack);
        let is_named = |it: &&Target| open.args.get(&it.param.name).is_some() && naming(it, sentence) > 0;
        let named = highest(targets.iter().filter(is_named).collect(), |target| naming(target, sentence));
        let is_only = |first: &&&Target| named.iter().all(|target| target.param.name == first.param.name);
        let Some(target) = named.first().filter(is_only) else { return Vec::new() };
        // "Remove line 9" of two is no reason to drop them.
        if target.kind == ParamType::List && sentence.has("remove") && !sentence.has("all|everything") {
            return Vec::new();
        }
        let is_half = named.len() == 1 && target.param.kind == ParamType::DateTime;
        let kept = open.args.get(&target.param.name).and_then(parsed::<DateTime>).filter(|_| is_half);
        let halves = self.halves(target.param);
        halves.day = kept.filter(|_| target.kind == ParamType::Time).map(DateTime::date);
        halves.time = kept.filter(|_| target.kind == ParamType::Date).map(DateTime::time);
        halves.is_waiting = true;
        moves([Some(Move::Forget { param: target.param.name.clone() }), halves.question()])
    }
}

/// An action that is not open, as if it were and held `args`.
pub fn unasked<'a>(declaration: &'a Declaration, args: &'a Args) -> Open<'a> {
    Open {
        id: "",
        declaration,
        args,
        asked: None,
        suggestions: &[],
        labels: &[],
        half: None,
        in_review: false,
    }
}

pub fn moves<const N: usize>(steps: [Option<Move>; N]) -> Vec<Move> {
    steps.into_iter().flatten().collect()
}

/// Whether the param's label is followed by a number or a name that no choice has: "the card ending 7719".
fn names_another(param: &Param, sentence: &Sentence) -> bool {
    let names = Stems::of(&[&param.name, &param.label]);
    let is_named = |mut c: Cursor| {
        let is_label = c.follows_if(|word| names.has(word));
        c.skip("number|ending|ends|in|with|called");
        is_label && c.sees_if(|it| it.capital && it.word != "i" || it.is_cardinal() && it.word.len() > 2)
    };
    sentence.places().any(is_named) && offered(sentence, param, Attention::Unasked).is_empty()
}

/// The detail to ask for when a lookup that needs none is given none. Run as it is, `set_filters` would clear them.
fn left_unsaid<'a>(action: &'a Declaration, sentence: &Sentence) -> Option<&'a Param> {
    let means_none = sentence.has(CLEARING) && !sentence.has("except|but|not")
        || Deed::of_action(action) == Some(Deed::Find);
    if means_none || action.needs_yes() || action.params.iter().any(|param| param.required) {
        return None;
    }
    let targets = Target::all(action, &|_| Attention::Unasked);
    let is_choice = |target: &&Target| target.kind == ParamType::Enum;
    let named = targets.iter().filter(is_choice).find(|target| naming(target, sentence) > 0);
    Some(named.or(targets.iter().find(is_choice))?.param)
}

/// The details of the last lookup but for the one that the turn clears: "all regions", "remove the region filter".
pub fn cleared(lookup: &Declaration, earlier: &Args, sentence: &Sentence) -> Option<Args> {
    let targets = Target::all(lookup, &|_| Attention::Unasked);
    let is_cleared = |target: &&Target| !target.param.required && naming(target, sentence) > 0;
    let target = targets.iter().find(is_cleared).filter(|_| sentence.has(CLEARING))?;
    let mut kept = Map::from_iter(earlier.iter().map(|(name, value)| (name.to_owned(), value.clone())));
    // A lookup that keeps what it is not given has a choice for none.
    match target.param.values.iter().find(|choice| tokenize(choice).at(0).sees("all|any")) {
        Some(all) => kept.insert(target.param.name.clone(), all.as_str().into()),
        None => kept.remove(&target.param.name),
    };
    Some(kept.into())
}

fn is_asked(open: Open, param: &Param) -> bool {
    open.asked.is_some_and(|asked| asked.name == param.name)
}

fn parsed<T: std::str::FromStr>(value: &Value) -> Option<T> {
    value.as_str()?.parse().ok()
}

/// The suggestion or choice that the turn picks by its place, or the only one if the turn agrees.
fn picked(open: Open, sentence: &Sentence) -> Option<Args> {
    let param = open.asked?;
    if let ([], [only]) = (open.suggestions, &param.values[..]) {
        let args = Args::new().with(&param.name, only.as_str());
        let consent = consent::read(sentence, open.declaration, &args);
        if turn::nods(sentence) || matches!(consent, Stance::Yes(Assent::Firm | Assent::Casual)) {
            return Some(args);
        }
    }
    let value = match open.suggestions {
        [only] if turn::nods(sentence) => only.clone(),
        [_, ..] if sentence.has("morning one|afternoon one|evening one") && !sentence.has("not") => {
            let mut fitting = open.suggestions.iter().filter(|value| {
                let time = parsed::<DateTime>(value).map(DateTime::time).or(parsed(value));
                sentence.day_part.zip(time).is_some_and(|(part, time)| part.holds(time.into()))
            });
            fitting.next().filter(|_| fitting.next().is_none())?.clone()
        }
        // A choice may itself be called "First" or "Last".
        [] if param.kind == ParamType::Enum && offered(sentence, param, Attention::Asked).is_empty() => {
            param.values.get(pick::position(sentence, param.values.len())?)?.as_str().into()
        }
        // Where a day is wanted, "the 2nd" is one, and "the 2nd one" is a suggestion.
        _ if matches!(param.kind, ParamType::Date | ParamType::DateTime)
            && sentence.has("1st|2nd|3rd|4th|5th")
            && !sentence.mentions.is_empty()
            && !sentence.has("one") =>
        {
            return None;
        }
        suggestions => suggestions.get(pick::position(sentence, suggestions.len())?)?.clone(),
    };
    Some(Args::new().with(&param.name, param.accept(&value)?))
}

/// How many of the turn's words name this target, by its label or its type.
fn naming(target: &Target, sentence: &Sentence) -> usize {
    let type_words = match target.kind {
        ParamType::Date => "day|date",
        ParamType::Time => "time|hour",
        ParamType::Email => "email|address",
        ParamType::Phone => "phone|number",
        ParamType::Money => "amount|sum|currency",
        ParamType::DateRange => "days|dates|period",
        ParamType::Duration => "length|duration",
        _ => "",
    };
    // A record is also named by its label: "the other Acme".
    let mut label = Stems::default();
    target
        .held
        .iter()
        .filter(|_| target.param.search)
        .filter_map(Value::as_str)
        .for_each(|it| label.add_value(it));
    let is_own = |word| target.has_siblings && target.own_words.has(word) || label.has(word);
    let worth =
        |word| usize::from(Token::is(word, type_words)) + usize::from(target.names.has(word) || is_own(word));
    sentence.iter().map(worth).sum()
}
