//! Why the last value was not taken, with a button for each that would be.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{card::Card, frame::Notice};
use crate::{Args, Date, DateTime, Param, ParamType, Refusal, Value, hooks::Request};

/// Whether it only asks which of several records is meant, which is no error.
pub(super) fn is_question(refusal: &Refusal) -> bool {
    refusal.code.as_deref() == Some("refused.several")
}

#[component]
pub(super) fn Refused(card: Card, param: Memo<Param>, refusal: Refusal) -> impl IntoView {
    let is_question = is_question(&refusal);
    let Refusal { reason, mut suggestions, labels, .. } = refusal;
    if param.read_untracked().search {
        // A record without a label has only its id to show.
        suggestions.truncate(labels.len());
    }
    let reason = Phrase::new("card.refusal").with("reason", reason);
    let caption = if is_question { "card.which" } else { "card.suggestions" };
    view! {
        <div class="ava-refusal">
            {(!is_question).then(|| view! { <Notice text=move || card.words.phrase(&reason)/> })}
            {(!suggestions.is_empty()).then(|| view! { <Suggestions card param suggestions labels caption/> })}
        </div>
    }
}

#[component]
fn Suggestions(
    card: Card,
    param: Memo<Param>,
    suggestions: Vec<Value>,
    labels: Vec<String>,
    /// The phrase code of the words above them.
    caption: &'static str,
) -> impl IntoView {
    let avatar = card.source.avatar;
    // Times on one day are listed under that day, so that each button is short.
    let day = common_day(&suggestions).filter(|_| param.read_untracked().kind == ParamType::DateTime);
    let caption = move || day.map_or_else(|| card.words.text(caption), |day| avatar.format(day));
    let offers: Vec<_> =
        suggestions.into_iter().enumerate().map(|(at, value)| (value, labels.get(at).cloned())).collect();
    let button = move |(value, label): (Value, Option<String>)| {
        let args = Args::new().with(&param.read_untracked().name, value.clone());
        let text = move || match (&label, day.and(moment(&value))) {
            (Some(label), _) => label.clone(),
            (None, Some(moment)) => avatar.format(moment.time()),
            (None, None) => card.words.value(&param.read(), &value, &Args::new()),
        };
        let choose = move |_| _ = card.send(Request::Input(args.clone()));
        view! { <button type="button" class="ava-button" data-variant="chip" on:click=choose>{text}</button> }
    };
    // With a key, a button that has the focus cannot come to stand for another value.
    view! {
        <div class="ava-suggestions">
            <p class="ava-caption">{caption}</p>
            <For each=move || offers.clone() key=|(value, label)| (value.to_string(), label.clone()) children=button/>
        </div>
    }
}

fn moment(value: &Value) -> Option<DateTime> {
    value.as_str()?.parse().ok()
}

fn common_day(values: &[Value]) -> Option<Date> {
    let day_of = |value| moment(value).map(DateTime::date);
    day_of(values.first()?).filter(|day| values.iter().all(|value| day_of(value) == Some(*day)))
}
