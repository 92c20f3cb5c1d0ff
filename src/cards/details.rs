//! The labelled list of an action's details.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    Card,
    field::{Field, decimal_mark},
    focus, typed,
};
use crate::{
    ActionFlow, Param, ParamType, browser,
    markup::{El, Icon, button, each, el, labelled_icon_button, when},
};

/// The name of the param whose editor is open.
pub(super) type Editing = RwSignal<Option<String>>;

/// The details that have been given.
pub(super) fn so_far(card: Card) -> El {
    list(card, None)
}

/// Every detail, each of which can be edited, and the optional ones that can be added.
pub(super) fn editable(card: Card, editing: Editing) -> El {
    list(card, Some(editing))
}

/// The user agrees to all of the args, so one that no param describes is listed too.
pub(crate) fn listed_params(flow: &ActionFlow) -> Vec<Param> {
    let unlisted = flow.args.iter().filter(|(name, _)| flow.param(name).is_none());
    let mut params = flow.params.clone();
    params.extend(unlisted.map(|(name, _)| Param::new(name, ParamType::Json)));
    params
}

fn list(card: Card, editing: Option<Editing>) -> El {
    let names = move || {
        let flow = card.flow();
        let mut names: Vec<String> = Vec::new();
        for Param { name, .. } in listed_params(&flow) {
            if (editing.is_some() || flow.args.get(&name).is_some()) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    };
    el("dl", "ava-details").child(each(names, move |name| {
        let param = listed_params(&card.flow()).into_iter().find(|param| param.name == name);
        row(card, StoredValue::new(param.unwrap_or_default()), editing).into()
    }))
}

fn row(card: Card, param: StoredValue<Param>, editing: Option<Editing>) -> El {
    let name = move || param.read_value().name.clone();
    let is_changed = move || card.flow().changed.contains(&name());
    let label = el("dt", "ava-term")
        .plain(&param.read_value().label)
        .child(when(is_changed, move || el("span", "ava-badge").says(card.words, "card.changed")));
    let state = move || match editing.and_then(|editing| editing.get()) {
        Some(edited) if edited == name() => "editing",
        _ if card.flow().args.get(name()).is_some() => "given",
        _ => "empty",
    };
    let content = each(
        move || vec![state().to_owned()],
        move |state| {
            on_cleanup(focus::rescue);
            let content = el("dd", "ava-definition");
            AnyView::from(match (state, editing) {
                ("editing", Some(editing)) => content.child(editor(card, param.get_value(), editing)),
                (_, Some(editing)) => content.child(value(card, param)).child(edit_button(
                    card,
                    param,
                    editing,
                    state == "given",
                )),
                (_, None) => content.child(value(card, param)),
            })
        },
    );
    el("div", "ava-detail")
        .attr("data-param", &name())
        .bind("data-state", move || Some(state().to_owned()))
        .flag("data-changed", is_changed)
        .child(label)
        .child(content)
}

fn value(card: Card, param: StoredValue<Param>) -> El {
    // Isolated, so that an address or a number keeps its order in a right-to-left page.
    let text = el("bdi", "").text(move || {
        let (flow, param) = (card.flow(), param.read_value());
        match flow.args.get(&param.name) {
            Some(value) => card.words.value(&param, value, &flow.shown),
            None => card.words.text("card.optional"),
        }
    });
    el("span", "ava-value").child(text)
}

fn edit_button(card: Card, param: StoredValue<Param>, editing: Editing, is_given: bool) -> El {
    let (icon, code) = if is_given { (Icon::PENCIL, "card.edit") } else { (Icon::PLUS, "card.add") };
    let label = Phrase::new(code).with("label", param.read_value().label.as_str());
    labelled_icon_button(icon, move || card.words.phrase(&label)).attr("data-edit", "").on(
        "click",
        move |event| {
            focus::stay_in_row(&event);
            editing.set(Some(param.read_value().name.clone()));
        },
    )
}

fn editor(card: Card, param: Param, editing: Editing) -> El {
    let close = move |event: &web_sys::Event| {
        focus::stay_in_row(event);
        editing.set(None);
    };
    let text = card.flow().args.get(&param.name).map(|value| typed::write(&param, value, decimal_mark(card)));
    let field = Field {
        card,
        param,
        text: text.unwrap_or_default(),
        hint: None,
        submit: "card.save",
        other_button: button("secondary")
            .says(card.words, "card.discard")
            .on("click", move |event| close(&event)),
        on_sent: Box::new(close),
    };
    field.form().on("keydown", move |event| {
        if browser::is_key(&event, "Escape") {
            // It closes the editor, and not a floating panel around it.
            event.stop_propagation();
            close(&event);
        }
    })
}
