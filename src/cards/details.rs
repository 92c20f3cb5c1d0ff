//! The labelled list of an action's details.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    Card,
    field::{Field, Filling, decimal_mark},
    focus, typed,
};
use crate::{
    ActionFlow, Param, ParamType, browser,
    markup::{El, Icon, button, el, icon_button},
};

/// The details that have been given.
pub(super) fn so_far(card: Card, flow: &ActionFlow) -> El {
    list(card, flow, false)
}

/// Every detail, each of which can be edited, and the optional ones that can be added.
pub(super) fn editable(card: Card, flow: &ActionFlow) -> El {
    list(card, flow, true)
}

/// The user agrees to all of the args, so one that no param describes is listed too.
pub(crate) fn listed_params(flow: &ActionFlow) -> Vec<Param> {
    let mut params: Vec<Param> = Vec::new();
    let mut list = |param: Param| {
        if !params.iter().any(|listed| listed.name == param.name) {
            params.push(param);
        }
    };
    flow.params.iter().for_each(|param| list(param.clone()));
    flow.args.iter().for_each(|(name, _)| list(Param::new(name, ParamType::Json)));
    params
}

fn list(card: Card, flow: &ActionFlow, is_editable: bool) -> El {
    let params = listed_params(flow);
    let shown = params.iter().filter(|param| is_editable || flow.args.get(&param.name).is_some());
    el("dl", "ava-details").children(shown.map(|param| row(card, flow, param, is_editable)))
}

fn row(card: Card, flow: &ActionFlow, param: &Param, is_editable: bool) -> El {
    let is_changed = flow.changed.contains(&param.name);
    let term = el("dt", "ava-term")
        .child(el("span", "").text(&param.label))
        .child_if(is_changed.then(|| el("span", "ava-badge").says(card.words, "card.changed")));
    let definition = el("dd", "ava-definition");
    let (state, definition) = if card.own.read().editing.as_ref() == Some(&param.name) {
        ("editing", definition.child(editor(card, param)))
    } else {
        let (state, text) = match flow.args.get(&param.name) {
            Some(value) => ("given", card.words.value(param, value, &flow.shown)),
            None => ("empty", card.words.text(if is_changed { "card.none" } else { "card.optional" })),
        };
        // Isolated, so that an address or a number keeps its order in a right-to-left page.
        let value = el("span", "ava-value").child(el("bdi", "").text(&text));
        (state, definition.child(value).child_if(is_editable.then(|| edit_button(card, flow, param))))
    };
    el("div", "ava-detail")
        .key(&param.name)
        .attr("data-param", &param.name)
        .attr("data-state", state)
        .flag("data-changed", is_changed)
        .child(term)
        .child(definition)
}

fn edit_button(card: Card, flow: &ActionFlow, param: &Param) -> El {
    let (param, value) = (param.clone(), flow.args.get(&param.name).cloned());
    let (icon, code) = if value.is_some() { (Icon::PENCIL, "card.edit") } else { (Icon::PLUS, "card.add") };
    let label = card.words.phrase(&Phrase::new(code).with("label", param.label.as_str()));
    icon_button(icon).attr("aria-label", &label).attr("data-edit", "").on("click", move |event| {
        focus::stay_in_row(&event);
        let text = value.as_ref().map(|value| typed::write(&param, value, decimal_mark(card)));
        card.change(&mut |own| {
            own.editing = Some(param.name.clone());
            own.filling = Filling::new(text.as_deref().unwrap_or_default());
        });
    })
}

fn editor(card: Card, param: &Param) -> El {
    let discard = button("secondary").says(card.words, "card.discard");
    let field = Field {
        card,
        param,
        hint: None,
        submit: "card.save",
        other_button: discard.on("click", move |event| close_editor(card, &event)),
        on_sent: close_editor,
    };
    field.form().on("keydown", move |event| {
        if browser::is_key(&event, "Escape") {
            // It closes the editor, and not a floating panel around it.
            event.stop_propagation();
            close_editor(card, &event);
        }
    })
}

fn close_editor(card: Card, event: &web_sys::Event) {
    focus::stay_in_row(event);
    card.change(&mut |own| own.editing = None);
}
