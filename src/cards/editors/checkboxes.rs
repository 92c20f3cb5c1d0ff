//! A list of choices.

use leptos::prelude::*;

use super::fieldset::Fieldset;
use crate::{Value, cards::wiring::Wiring, ui::flag};

#[component]
pub(super) fn Checkboxes(wiring: Wiring) -> impl IntoView {
    let choices = move || wiring.param.read_untracked().item().values.clone();
    let has = move |choice: &str| {
        wiring.draft().as_array().is_some_and(|chosen| chosen.iter().any(|it| it == choice))
    };
    let toggle = move |event| {
        let (toggled, is_on) = (event_target_value(&event), event_target_checked(&event));
        let is_chosen = |choice: &String| if *choice == toggled { is_on } else { untrack(|| has(choice)) };
        wiring.note(Value::from_iter(choices().into_iter().filter(is_chosen)));
    };
    let checkbox = move |choice: String| {
        let (value, own) = (choice.clone(), choice.clone());
        let is_checked = Memo::new(move |_| has(&own));
        view! {
            <label class="ava-choice">
                <input
                    type="checkbox"
                    name=wiring.name()
                    value=value
                    checked=is_checked.get_untracked()
                    prop:checked=is_checked
                    aria-invalid=move || flag(wiring.is_invalid())
                    on:input=toggle
                />
                <span>{move || wiring.param.read().item().label_of(&choice)}</span>
            </label>
        }
    };
    view! {
        <Fieldset wiring>
            <div class="ava-choices">{choices().into_iter().map(checkbox).collect_view()}</div>
        </Fieldset>
    }
}
