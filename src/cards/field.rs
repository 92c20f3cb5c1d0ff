//! The form for one param: its label, its control, and what is wrong with its value.

use avatar_actions_core::{declaration::Problem, language::Phrase};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::{
    card::Card,
    control::FieldControl,
    editors, typed,
    wiring::{Hints, Wiring},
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
    let wiring = Wiring::new(card, param);
    let submit = move || {
        view! {
            <button class="ava-button" data-variant="primary" aria-disabled=move || flag(card.is_sending())>
                {card.words.live(submit)}
            </button>
        }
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
            <FieldControl wiring/>
            <Hints wiring hint/>
            <div class="ava-buttons">
                <Show when=move || editors::has_control(wiring.param.read().editor())>{submit}</Show>
                {children()}
            </div>
        </form>
    }
    .into_any()
}

/// The value in the card's field. If there is none, the control at fault says why and takes the focus.
pub(super) fn read(card: Card, param: &Param) -> Option<Value> {
    let param = typed::edited(card, param);
    let value = typed::read(&param, &typed::draft(card, &param), &card.words.locale());
    let value = match half_filled(card) {
        Some(problem) if value.is_ok() || !problem.at.is_empty() => Err(problem),
        _ => value,
    };
    card.problem.set(value.clone().err());
    value
        .inspect_err(|problem| _ = control_at(card, &problem.at).inspect(|control| _ = focus::give(control)))
        .ok()
}

fn form(card: Card) -> Option<Element> {
    card.form.try_get_untracked()?.map(Into::into)
}

/// The control for this part of the draft, or the first of those for it.
fn control_at(card: Card, at: &str) -> Option<Element> {
    let (form, controls) = (form(card)?, ":is(input,textarea,select)");
    focus::find(&form, &format!("{controls}[data-at='{at}'], [data-at='{at}'] {controls}"))
        .or_else(|| focus::find(&form, controls))
}

/// A date control that is half filled in has no text, which must not pass for leaving it out.
pub(super) fn half_filled(card: Card) -> Option<Problem> {
    let inputs = form(card)?.query_selector_all("input").ok()?;
    let input = (0..inputs.length())
        .filter_map(|at| inputs.item(at)?.dyn_into::<HtmlInputElement>().ok())
        .find(|input| input.validity().bad_input())?;
    let code = match &*input.type_() {
        "date" => "problem.date",
        "time" => "problem.time",
        "datetime-local" => "problem.datetime",
        _ => "problem.refused",
    };
    Some(Problem { at: input.get_attribute("data-at")?, phrase: Phrase::new(code) })
}

/// Makes a preview's field look as if it had been submitted with `text` in its text box.
pub(super) fn stage(card: Card, param: &Param, text: String) {
    let param = untrack(|| typed::edited(card, param));
    let locale = untrack(|| card.words.tag());
    let mut draft = param.draft(card.flow.read_untracked().args.get(&param.name), &locale);
    let at = ["", "/amount", "/count"].into_iter().find(|at| draft.pointer(at).is_some_and(Value::is_string));
    if let Some(part) = at.and_then(|at| draft.pointer_mut(at)) {
        *part = text.into();
    }
    card.problem.set(typed::read(&param, &draft, &locale).err());
    card.drafts.keep(&param.name, draft);
}
