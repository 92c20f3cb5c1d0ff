//! Why the last value was not taken, with a button for each that would be.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{card::Card, frame::Notice};
use crate::{Args, Date, DateTime, Param, ParamType, Refusal, Value, hooks::Request};

#[component]
pub(super) fn Refused(card: Card, param: Memo<Param>, refusal: Refusal) -> impl IntoView {
    let Refusal { reason, suggestions, .. } = refusal;
    let reason = Phrase::new("card.refusal").with("reason", reason);
    view! {
        <div class="ava-refusal">
            <Notice text=move || card.words.phrase(&reason)/>
            {(!suggestions.is_empty()).then(|| view! { <Suggestions card param suggestions/> })}
        </div>
    }
}

#[component]
fn Suggestions(card: Card, param: Memo<Param>, suggestions: Vec<Value>) -> impl IntoView {
    let avatar = card.source.avatar;
    // Times on one day are listed under that day, so that each button is short.
    let day = common_day(&suggestions).filter(|_| param.read_untracked().kind == ParamType::DateTime);
    let caption = move || day.map_or_else(|| card.words.text("card.suggestions"), |day| avatar.format(day));
    let button = move |value: Value| {
        let args = Args::new().with(&param.read_untracked().name, value.clone());
        let text = move || match day.and(moment(&value)) {
            Some(moment) => avatar.format(moment.time()),
            None => card.words.value(&param.read(), &value, &Args::new()),
        };
        let choose = move |_| _ = card.send(Request::Input(args.clone()));
        view! { <button type="button" class="ava-button" data-variant="chip" on:click=choose>{text}</button> }
    };
    // With a key, a button that has the focus cannot come to stand for another value.
    view! {
        <div class="ava-suggestions">
            <p class="ava-caption">{caption}</p>
            <For each=move || suggestions.clone() key=Value::to_string children=button/>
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
