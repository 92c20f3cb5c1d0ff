//! Shows the details and waits for the user's yes.

use leptos::prelude::*;

use super::{
    Card, Kind,
    countdown::countdown,
    details,
    frame::{cancel, frame, header, notice, unsent},
};
use crate::{
    browser,
    markup::{El, Icon, button, el, when},
};

pub(super) fn card(card: Card) -> El {
    let editing = details::Editing::new(None);
    // An open editor shows a value that a yes would not be for.
    let is_ready = move || card.handle.can_confirm.get() && editing.read().is_none();
    let confirm = button("primary")
        .says(card.words, "card.confirm")
        .flag("aria-disabled", move || !is_ready())
        .on("click", move |event| {
            // The second click of a double click is no second decision.
            let is_repeat = browser::get(&event, "detail").as_f64().is_some_and(|clicks| clicks > 1.0);
            if is_ready() && !is_repeat {
                card.sent(card.handle.confirm());
            }
        });
    let warning = move || notice(el("p", "").says(card.words, "review.may_repeat"));
    frame(card, Kind::Review)
        .bind("data-state", move || Some(if editing.read().is_some() { "editing" } else { "waiting" }.into()))
        .child(header(card, Icon::LIST.into(), move || card.words.text("card.review")))
        .child(details::editable(card, editing))
        .child(when(move || card.flow().may_repeat, warning))
        .child(el("div", "ava-buttons").child(confirm).child(cancel(card)))
        .child(unsent(card))
        .child(when(move || card.flow().expires_in_ms.is_some(), move || countdown(card)))
}
