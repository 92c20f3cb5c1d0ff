//! A number beside its unit: an amount of money, or a length of time.

use avatar_actions_core::{declaration::DURATION_UNITS, language::Phrase};
use leptos::prelude::*;

use crate::{
    cards::{
        control::{Label, Line},
        wiring::Wiring,
    },
    ui::flag,
};

#[component]
pub(super) fn Amount(wiring: Wiring) -> impl IntoView {
    let param = wiring.param.get_untracked();
    let (amount, currency) = (wiring.control("amount"), wiring.control("currency"));
    // The number pads of iOS have no minus.
    let keyboard = param.min.is_none_or(|min| min.is_sign_positive()).then_some("decimal");
    let unit = if let [only] = &param.currencies[..] {
        view! { <span class="ava-unit" id=wiring.unit_id()>{only.clone()}</span> }.into_any()
    } else {
        let units = param.currencies.into_iter().map(|code| (code.clone(), code.into())).collect();
        view! { <Unit wiring=currency label="card.currency" units/> }.into_any()
    };
    view! {
        <Label wiring of=amount/>
        <div class="ava-quantity"><Line wiring=amount keyboard purpose=Some("off")/> {unit}</div>
    }
}

#[component]
pub(super) fn Length(wiring: Wiring) -> impl IntoView {
    let (count, words) = (wiring.control("count"), wiring.card.words);
    let unit = |(seconds, name): (u64, &'static str)| {
        (seconds.to_string(), Signal::derive(move || words.text(&format!("card.{name}s"))))
    };
    view! {
        <Label wiring of=count/>
        <div class="ava-quantity">
            <Line wiring=count keyboard=Some("decimal") purpose=Some("off")/>
            <Unit wiring=wiring.control("unit") label="card.unit" units=DURATION_UNITS.map(unit).into()/>
        </div>
    }
}

#[component]
fn Unit(
    wiring: Wiring,
    /// The phrase code of its name.
    label: &'static str,
    /// Each unit's value, and what people see for it.
    units: Vec<(String, Signal<String>)>,
) -> impl IntoView {
    let chosen = wiring.text();
    let option = |(value, text): (String, Signal<String>)| {
        let own = value.clone();
        let is_chosen = Memo::new(move |_| *chosen.read() == own);
        view! { <option value=value selected=is_chosen.get_untracked() prop:selected=is_chosen>{text}</option> }
    };
    view! {
        <select
            class="ava-unit"
            name=wiring.name()
            data-at=wiring.pointer()
            aria-label=move || wiring.card.words.phrase(&Phrase::new(label).with("label", wiring.label()))
            aria-invalid=move || flag(wiring.is_invalid())
            on:input=move |event| wiring.note(event_target_value(&event))
        >
            {units.into_iter().map(option).collect_view()}
        </select>
    }
}
