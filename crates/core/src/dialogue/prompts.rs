//! The session's own words. A read-back is made from the args alone, so no model can colour it.

use serde_json::Value;

use super::{Recent, User};
use crate::{
    Args, Consent, Date, DateTime, Param, ParamType, Refusal, Stage, Time,
    declaration::Declaration,
    gate::{Attempt, Ended},
    language::{Phrase, formatted, is_english, words_or_stock},
};

pub fn read_back(action: &Attempt, may_repeat: bool, was_unclear: bool) -> Vec<Phrase> {
    let declaration = &action.offer.declaration;
    let heading = match &declaration.subject {
        Some(subject) => Phrase::new("review.subject").with("subject", subject.as_str()),
        None => Phrase::new("review.title"),
    };
    let mut phrases = vec![heading.with("title", declaration.title.as_str())];
    phrases.extend(details(declaration, &action.args, &action.shown()));
    phrases.extend(action.rows.iter().flatten().map(|row| detail(&row.label, row.value.clone())));
    phrases.extend(may_repeat.then(|| Phrase::new("review.may_repeat")));
    phrases.extend((declaration.consent != Consent::Button).then(|| Phrase::new("review.ask")));
    phrases.extend(what_counts(action, was_unclear || declaration.ui.review));
    phrases
}

pub fn details(declaration: &Declaration, args: &Args, shown: &Args) -> Vec<Phrase> {
    let of = |param: &Param| Some(detail(&param.label, param.shown(args.get(&param.name)?, shown)));
    declaration.params.iter().filter_map(of).collect()
}

fn detail(label: &str, value: Value) -> Phrase {
    Phrase::new("review.detail").with("label", label).with("value", value)
}

pub fn still_stands(done: &Recent) -> Vec<Phrase> {
    let declaration = &done.offer.declaration;
    let stands = Phrase::new("talk.stands").with("title", declaration.title.as_str());
    [stands].into_iter().chain(details(declaration, &done.args, &done.shown)).collect()
}

pub fn ask_again(action: &Attempt, was_unclear: bool) -> Vec<Phrase> {
    let Declaration { title, consent, .. } = &action.offer.declaration;
    let code = if *consent == Consent::Button { "review.back_to" } else { "review.ask_again" };
    [Phrase::new(code).with("title", title.as_str())]
        .into_iter()
        .chain(what_counts(action, was_unclear))
        .collect()
}

/// How to agree. Where only Confirm counts, that is always said.
fn what_counts(action: &Attempt, is_wanted: bool) -> Option<Phrase> {
    match action.offer.declaration.consent {
        Consent::Natural => is_wanted.then(|| Phrase::new("review.press")),
        Consent::Plain => is_wanted.then(|| Phrase::new("review.press_plain")),
        Consent::Button => Some(Phrase::new("review.press_only")),
    }
}

pub fn unusable() -> Phrase {
    Phrase::new("refused.reason").with("reason", words_or_stock("", Some("refused.value")))
}

/// Asks for `param`, or for the field that it lacks, after saying why its last value was refused.
pub fn ask(attempt: &Attempt, param: &Param, user: &User) -> Vec<Phrase> {
    let refusal = attempt.refused.as_ref().map(|refused| &refused.refusal);
    if let Some(Refusal { labels, .. }) = refusal.filter(|it| it.code.as_deref() == Some("refused.several")) {
        return vec![
            Phrase::new("refused.which")
                .with("label", param.label.as_str())
                .with("suggestions", labels.clone()),
        ];
    }
    let untold = attempt.refused.as_ref().filter(|refused| !refused.is_told);
    let mut phrases = Vec::from_iter(untold.map(|refused| refused.refusal.phrase()));
    match refusal.filter(|refusal| !refusal.suggestions.is_empty() && !param.search) {
        Some(refusal) => phrases.push(offer(param, &refusal.suggestions)),
        None => {
            phrases.extend(question(param, attempt.args.get(&param.name), user));
            phrases.extend(
                attempt.offer.declaration.ui.has_input(&param.name).then(|| Phrase::new("ask.type_it")),
            );
        }
    }
    phrases
}

/// The question for `param`, which has the value `held`. That for a field says first what it is a field of.
pub fn question(param: &Param, held: Option<&Value>, user: &User) -> Vec<Phrase> {
    let Some(gap) = param.gap(held) else { return vec![plain_question(param, user)] };
    let place = gap.row.map_or(Phrase::new("ask.in_group"), |row| Phrase::new("ask.in_row").with("row", row));
    vec![place.with("label", gap.group.label.as_str()), plain_question(gap.field, user)]
}

/// A datetime's day without its time, or its time without its day.
#[derive(Clone, Copy)]
pub enum Half {
    Day(Date),
    Time(Time),
}

impl Half {
    pub fn shown(self) -> Value {
        match self {
            Self::Day(day) => formatted("date", day),
            Self::Time(time) => formatted("time", time),
        }
    }
}

fn plain_question(param: &Param, user: &User) -> Phrase {
    // Only an English label shows its number in this way, and only an English question needs it.
    let label = param.label.to_lowercase();
    let is_plural = is_english(&user.language)
        && label.ends_with('s')
        && !["ss", "us", "is"].iter().any(|ending| label.ends_with(ending))
        && !label.contains(" of ")
        && !label.contains(" in ");
    param.question_phrase(is_plural)
}

/// Times on one day are offered with that day said once.
fn offer(param: &Param, suggestions: &[Value]) -> Phrase {
    let moments: Vec<DateTime> =
        suggestions.iter().filter_map(|value| value.as_str()?.parse().ok()).collect();
    match moments.first().map(|moment| moment.date()) {
        Some(day)
            if param.kind == ParamType::DateTime && moments.iter().all(|moment| moment.date() == day) =>
        {
            let times: Value = moments.iter().map(|moment| formatted("time", moment.time())).collect();
            Phrase::new("refused.offer_on").with("suggestions", times).with("day", formatted("date", day))
        }
        _ => {
            let values: Value = suggestions.iter().map(|value| param.wording(value)).collect();
            Phrase::new("refused.offer").with("suggestions", values)
        }
    }
}

/// How an action has ended. One from the background is named first.
pub fn ending(ended: &Ended) -> Option<Vec<Phrase>> {
    let name = Phrase::new("outcome.of").with("title", ended.offer.declaration.title.as_str());
    Some(ended.was_in_background.then_some(name).into_iter().chain([outcome(ended)?]).collect())
}

fn outcome(ended: &Ended) -> Option<Phrase> {
    let declaration = &ended.offer.declaration;
    match (&ended.outcome, ended.stage) {
        (Some(outcome), _) => Some(outcome.phrase()),
        (None, Stage::Cancelled) => Some(Phrase::new("outcome.cancelled")),
        (None, _) if ended.is_replaced && ended.args.is_empty() || !declaration.needs_yes() => None,
        (None, _) => Some(Phrase::new("outcome.expired").with("title", declaration.title.as_str())),
    }
}
