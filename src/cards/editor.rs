//! Changes one detail of a review in place.

use std::time::Duration;

use avatar_actions_core::{language::Phrase, time::Moment};
use leptos::{ev, prelude::*};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    card::Card,
    field::{self, Field},
    typed,
};
use crate::{
    Args, Param,
    browser::{
        self,
        clock::{self, after_render},
        focus,
    },
    hooks::{Request, listed_params},
    ui::{Glyph, IconButton},
};

/// Typing gives the review its full time again, but no more often than this.
const EXTENSION_INTERVAL: Duration = Duration::from_secs(5);

#[component]
pub(super) fn EditButton(card: Card, param: Memo<Param>) -> impl IntoView {
    let has_value = move || card.flow.read().args.get(&param.read().name).is_some();
    let label = move || {
        let code = if has_value() { "card.edit" } else { "card.add" };
        card.words.phrase(&Phrase::new(code).with("label", param.read().label.as_str()))
    };
    let edit = move |event: ev::MouseEvent| {
        if save(card, param.try_get().map(|param| param.name)) {
            stay_in_row(&event);
        }
    };
    view! {
        <IconButton
            glyph=move || if has_value() { Glyph::PENCIL } else { Glyph::PLUS }
            label
            attr:data-edit=""
            on:click=edit
        />
    }
    .into_any()
}

#[component]
pub(super) fn Editor(card: Card, param: Memo<Param>) -> impl IntoView {
    if !card.source.is_preview() {
        // The chat must know, or a typed yes would pass the editor by.
        let has_unsaved_edit = card.source.avatar.state.has_unsaved_edit;
        Effect::new(move || has_unsaved_edit.set_value(is_changed(card, &param.read())));
        on_cleanup(move || has_unsaved_edit.set_value(false));
    }
    let discard = move |event: &web_sys::Event| {
        stay_in_row(event);
        card.forget_problem();
        card.drafts.edit(None);
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if browser::is_key(&event, "Escape") {
            // It closes the editor, and not a floating panel around it.
            event.stop_propagation();
            discard(&event);
        }
    };
    let mut next_extension = Moment::default();
    let extend = move |_| {
        if next_extension <= clock::now() {
            next_extension = clock::now() + EXTENSION_INTERVAL;
            card.source.send(Request::Extend);
        }
    };
    view! {
        <div class="ava-editor" on:keydown=on_key on:input=extend>
            <Field card param submit="card.save" on_submit=Callback::new(move |()| _ = save(card, None))>
                <button type="button" class="ava-button" data-variant="secondary" on:click=move |event| discard(&event)>
                    {card.words.live("card.discard")}
                </button>
            </Field>
        </div>
    }
    .into_any()
}

fn is_changed(card: Card, param: &Param) -> bool {
    let param = typed::edited(card, param);
    typed::draft(card, &param) != typed::saved(card, &param)
}

/// Saves what the open editor holds, and then opens that of `next`. Returns false if it must stay open as it is.
fn save(card: Card, next: Option<String>) -> bool {
    let (Some(flow), editing) = (card.flow.try_get(), card.drafts.editing()) else { return false };
    let open = listed_params(&flow).into_iter().find(|param| Some(&param.name) == editing.as_ref());
    let Some(param) = open.filter(|param| is_changed(card, param) || field::half_filled(card).is_some())
    else {
        card.forget_problem();
        card.drafts.edit(next);
        return true;
    };
    let Some(value) = field::read(card, &param) else { return false };
    let is_sent = card.send(Request::Input(Args::new().with(&param.name, value)));
    if card.source.is_preview() {
        card.drafts.edit(next);
    } else if is_sent {
        card.drafts.begin_saving(param.name, next);
    }
    is_sent
}

/// Focuses the field or the Edit button of the row that was pressed. Safari does not focus a button on a click.
fn stay_in_row(event: &web_sys::Event) {
    if let Some(row) = focus::closest(&event_target::<Element>(event), ".ava-detail") {
        after_render(move || {
            focus::enter(&row);
            // Its buttons too, where they fit.
            let nearest = ScrollIntoViewOptions::new();
            nearest.set_block(ScrollLogicalPosition::Nearest);
            row.scroll_into_view_with_scroll_into_view_options(&nearest);
        });
    }
}
