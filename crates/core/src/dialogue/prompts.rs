//! The session's own words. A read-back is made from the args alone, so no model can colour it.

use serde_json::Value;

use super::{Recent, User};
use crate::{
    Args, Consent, DateTime, Param, ParamType, Stage,
    declaration::Declaration,
    gate::{Attempt, Ended},
    language::{Phrase, is_english, shown_value, typed, words_or_stock},
};

pub fn read_back(action: &Attempt, may_repeat: bool, was_unclear: bool) -> Vec<Phrase> {
    let declaration = &action.offer.declaration;
    let heading = match &declaration.subject {
        Some(subject) => Phrase::new("review.subject").with("subject", subject.as_str()),
        None => Phrase::new("review.title"),
    };
    let mut phrases = vec![heading.with("title", declaration.title.as_str())];
    phrases.extend(details(declaration, &action.args, &action.shown));
    phrases.extend(may_repeat.then(|| Phrase::new("review.may_repeat")));
    phrases.extend((declaration.consent != Consent::Button).then(|| Phrase::new("review.ask")));
    phrases.extend(what_counts(action, was_unclear || declaration.ui.review));
    phrases
}

fn details(declaration: &Declaration, args: &Args, shown: &Args) -> Vec<Phrase> {
    let detail = |param: &Param| {
        let value = shown_value(param, args.get(&param.name)?, shown);
        Some(Phrase::new("review.detail").with("label", param.label.as_str()).with("value", value))
    };
    declaration.params.iter().filter_map(detail).collect()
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

/// Asks for `param`, after saying why its last value was refused.
pub fn ask(attempt: &Attempt, param: &Param, user: &User) -> Vec<Phrase> {
    let refused = attempt.refused.as_ref();
    let mut phrases =
        Vec::from_iter(refused.filter(|refused| !refused.is_told).map(|refused| refused.refusal.phrase()));
    match refused.map(|refused| &refused.refusal.suggestions).filter(|suggestions| !suggestions.is_empty()) {
        Some(suggestions) => phrases.push(offer(param, suggestions)),
        None => {
            phrases.push(question(param, user));
            phrases.extend(
                attempt.offer.declaration.ui.has_input(&param.name).then(|| Phrase::new("ask.type_it")),
            );
        }
    }
    phrases
}

pub fn question(param: &Param, user: &User) -> Phrase {
    if let Some(question) = &param.question {
        return Phrase::new("ask.own").with("question", question.as_str());
    }
    // Nobody asks "Time: what time?".
    let adds_nothing =
        "date|day|time|slot|when".split('|').any(|word| param.label.eq_ignore_ascii_case(word));
    // Only an English label shows its number in this way, and only an English question needs it.
    let label = param.label.to_lowercase();
    let is_plural = is_english(&user.language)
        && label.ends_with('s')
        && !["ss", "us", "is"].iter().any(|ending| label.ends_with(ending))
        && !label.contains(" of ")
        && !label.contains(" in ");
    let phrase = match param.kind {
        ParamType::Number if is_plural => Phrase::new("ask.count"),
        ParamType::String if is_plural => Phrase::new("ask.values"),
        ParamType::Date if adds_nothing => Phrase::new("ask.day"),
        ParamType::Time if adds_nothing => Phrase::new("ask.hour"),
        ParamType::DateTime if adds_nothing => Phrase::new("ask.when"),
        ParamType::Date => Phrase::new("ask.date"),
        ParamType::Time => Phrase::new("ask.time"),
        ParamType::DateTime => Phrase::new("ask.datetime"),
        ParamType::Phone if !says_number(&param.label) => Phrase::new("ask.phone"),
        ParamType::Boolean => Phrase::new("ask.boolean"),
        ParamType::Enum => {
            let choices: Value = param.values.iter().map(|choice| param.label_of(choice)).collect();
            Phrase::new("ask.choice").with("choices", choices)
        }
        _ => Phrase::new("ask.value"),
    };
    phrase.with("label", param.label.as_str())
}

/// Times on one day are offered with that day said once.
fn offer(param: &Param, suggestions: &[Value]) -> Phrase {
    let moments: Vec<DateTime> =
        suggestions.iter().filter_map(|value| value.as_str()?.parse().ok()).collect();
    match moments.first().map(|moment| moment.date()) {
        Some(day)
            if param.kind == ParamType::DateTime && moments.iter().all(|moment| moment.date() == day) =>
        {
            let times: Value =
                moments.iter().map(|moment| typed(ParamType::Time, moment.time().into())).collect();
            Phrase::new("refused.offer_on")
                .with("suggestions", times)
                .with("day", typed(ParamType::Date, day.into()))
        }
        _ => {
            let values: Value =
                suggestions.iter().map(|value| shown_value(param, value, &Args::new())).collect();
            Phrase::new("refused.offer").with("suggestions", values)
        }
    }
}

pub fn ending(ended: &Ended) -> Option<Phrase> {
    let declaration = &ended.offer.declaration;
    match (&ended.outcome, ended.stage) {
        (Some(outcome), _) => Some(outcome.phrase()),
        (None, Stage::Cancelled) => Some(Phrase::new("outcome.cancelled")),
        (None, _) if ended.is_replaced || !declaration.needs_yes() => None,
        (None, _) => Some(Phrase::new("outcome.expired").with("title", declaration.title.as_str())),
    }
}

fn says_number(label: &str) -> bool {
    label.as_bytes().windows("number".len()).any(|word| word.eq_ignore_ascii_case(b"number"))
}
