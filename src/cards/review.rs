//! Shows the details and waits for the user's yes.

use leptos::{ev, prelude::*};

use super::{
    card::Card,
    countdown::Countdown,
    details::Details,
    frame::{CancelButton, DeliveryNews, Frame, Header, Notice},
};
use crate::{
    hooks::Request,
    ui::{Glyph, flag},
};

#[component]
pub(super) fn Review(card: Card) -> impl IntoView {
    let (flow, words) = (card.flow, card.words);
    let is_editing = move || card.drafts.editing().is_some();
    view! {
        <Frame card state=move || if is_editing() { "editing" } else { "waiting" }>
            <Header
                card
                glyph=move || if flow.read().destructive { Glyph::ALERT } else { Glyph::LIST }
                status=words.live("card.review")
            />
            <Details card editable=true/>
            <Show when=move || flow.read().may_repeat>
                <Notice text=words.live("review.may_repeat")/>
            </Show>
            <div class="ava-buttons">
                <ConfirmButton card/>
                <CancelButton card/>
            </div>
            <Show when=is_editing>
                <p class="ava-caption" id=reason_id(card)>{words.live("card.save_first")}</p>
            </Show>
            <DeliveryNews card/>
            <Show when=move || flow.read().expires_in_ms.is_some()>
                <Countdown card/>
            </Show>
        </Frame>
    }
}

/// The id of the words that say why Confirm is dimmed.
fn reason_id(card: Card) -> String {
    format!("ava-reason-{}", card.id)
}

#[component]
fn ConfirmButton(card: Card) -> impl IntoView {
    // An open editor shows a value that a yes would not be for.
    let is_editing = move || card.drafts.editing().is_some();
    let is_ready = move || card.source.can_confirm() && !is_editing() && !card.is_sending();
    let confirm = move |event: ev::MouseEvent| {
        // The second click of a double click is no second decision.
        if event.detail() < 2 && is_ready() && !card.source.is_preview() && card.send(Request::Confirm) {
            // The runtime's timer lets the app's effects run first. A press has none, and need not wait for it.
            card.source.avatar.runtime().inspect(|runtime| runtime.tick());
        }
    };
    view! {
        <button
            type="button"
            class="ava-button"
            data-variant="primary"
            aria-disabled=move || flag(!is_ready())
            aria-describedby=move || is_editing().then(|| reason_id(card))
            on:click=confirm
        >
            {card.words.live("card.confirm")}
        </button>
    }
}
