//! The form for one param: its label, its control, and what is wrong with its value.

use avatar_actions_core::{client::Delivery, language::Phrase};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::{
    card::Card,
    control::{Control, Wiring, is_picked, text_of},
    frame::Problem,
    typed,
};
use crate::{Param, Value, browser::focus, ui::flag};

#[component]
pub(super) fn Field(
    card: Card,
    param: Memo<Param>,
    /// The phrase code of the button that sends the value.
    submit: &'static str,
    on_submit: Callback<()>,
    /// What shows under the control, and describes it.
    #[prop(optional)]
    hint: Option<AnyView>,
    /// The button beside that one.
    children: Children,
) -> impl IntoView {
    let problem = Memo::new(move |_| {
        let is_refused = card.delivery() == Delivery::Refused;
        card.problem.get().or(is_refused.then(|| Phrase::new("problem.refused")))
    });
    let wiring = Wiring { card, param, is_invalid: Signal::derive(move || problem.read().is_some()) };
    let label = move || param.read().label.clone();
    let label = if is_picked(&param.read_untracked()) {
        // A radio group has a name of its own.
        view! { <p class="ava-label" aria-hidden="true">{label}</p> }.into_any()
    } else {
        view! { <label class="ava-label" for=wiring.id()>{label}</label> }.into_any()
    };
    let submit_once = move |event: ev::SubmitEvent| {
        event.prevent_default();
        // The card may stand inside a form of the app's.
        event.stop_propagation();
        if !card.is_sending() {
            on_submit.try_run(());
        }
    };
    view! {
        <form class="ava-form" novalidate node_ref=card.form on:submit=submit_once>
            {label}
            <Control wiring/>
            <div class="ava-hints" id=wiring.hint_id()>
                {move || problem.get().map(|problem| view! { <Problem text=move || card.words.phrase(&problem)/> })}
                {hint}
            </div>
            <div class="ava-buttons">
                <button class="ava-button" data-variant="primary" aria-disabled=move || flag(card.is_sending())>
                    {card.words.live(submit)}
                </button>
                {children()}
            </div>
        </form>
    }
    .into_any()
}

/// The value in the card's field. If there is none, the field says why and takes the focus.
pub(super) fn read(card: Card, param: &Param) -> Option<Value> {
    let mut param = param.clone();
    param.required |= is_half_filled(card);
    let text = text_of(card, &param);
    let value = typed::read(&param, &text, &card.words.locale());
    card.problem.set(value.clone().err());
    control(card).filter(|_| value.is_err()).inspect(|control| _ = focus::give(control));
    value.ok()
}

fn control(card: Card) -> Option<Element> {
    focus::find(card.form.try_get_untracked()??.as_ref(), "input,textarea")
}

/// A date control that is half filled in has no text, which must not pass for clearing it.
pub(super) fn is_half_filled(card: Card) -> bool {
    let input = control(card).and_then(|control| control.dyn_into::<HtmlInputElement>().ok());
    input.is_some_and(|input| input.validity().bad_input())
}

/// Makes a preview's field look as if `text` had been submitted.
pub(super) fn stage(card: Card, param: &Param, text: String) {
    card.problem.set(typed::read(param, &text, &untrack(|| card.words.tag())).err());
    card.drafts.keep(&param.name, text);
}
