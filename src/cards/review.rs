//! Shows the details and waits for the user's yes.

use leptos::prelude::*;

use super::{
    Card, Kind,
    countdown::countdown,
    details,
    frame::{cancel, frame, header, notice, unsent},
};
use crate::{
    ActionFlow, browser,
    hooks::Request,
    markup::{El, Icon, button, el},
    reactive::watch,
};

pub(super) fn card(card: Card, flow: &ActionFlow) -> El {
    // A card that has outlived its owner is no longer redrawn, so it must take no yes.
    let is_editing = move || card.own.try_read().is_none_or(|own| own.editing.is_some());
    // An open editor shows a value that a yes would not be for.
    let is_ready = move || card.source.can_confirm() && !is_editing();
    let confirm = button("primary").says(card.words, "card.confirm").flag("aria-disabled", !is_ready()).on(
        "click",
        move |event| {
            // The second click of a double click is no second decision.
            let is_repeat = browser::get(&event, "detail").as_f64().is_some_and(|clicks| clicks > 1.0);
            if is_ready() && !is_repeat && card.send(Request::Confirm) && !card.source.is_preview() {
                // The hub's timer lets the app's effects run first. A press has none, and would wait a frame for it.
                card.source.avatar.hub().inspect(|hub| hub.tick());
            }
        },
    );
    frame(card, flow, Kind::Review, if is_editing() { "editing" } else { "waiting" })
        .child(header(flow, Icon::LIST, &card.words.text("card.review")))
        .child(details::editable(card, flow))
        .child_if(flow.may_repeat.then(|| notice(&card.words.text("review.may_repeat"))))
        .child(el("div", "ava-buttons").child(confirm).child(cancel(card)))
        .child_if(unsent(card))
        .child_if(flow.expires_in_ms.map(|reported| countdown(card, reported)))
}

/// Lets the chat know, where a yes would otherwise pass the editor by.
pub(super) fn note_edits(card: Card) {
    watch(move || {
        let own = card.own.read();
        card.board().note_unsaved_edit(own.editing.is_some() && own.filling.is_changed());
        on_cleanup(move || card.board().note_unsaved_edit(false));
    });
}
