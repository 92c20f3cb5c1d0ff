//! What of a panel's body is in view. It is laid out from its end, so a `scrollTop` of 0 is the bottom.

use leptos::{html, prelude::*};
use web_sys::Element;

use crate::{
    ActionFlow,
    browser::{IS_BROWSER, clock::after_render, focus},
    hooks::AvatarHandle,
};

const LAST_USER_LINE: &str =
    ".ava-log>:nth-last-child(1 of :has([data-speaker=user]))>:nth-last-child(1 of [data-speaker=user])";
const MARGIN: f64 = 8.0;

/// Shows the end of the body, but no less of a review than from its changed row, or else from its top.
pub(super) fn show_card(body: NodeRef<html::Div>) {
    scroll(body, |body| {
        let review = focus::find(body, "[data-card=review]")?;
        focus::find(&review, "[data-changed]").or(Some(review))
    });
}

/// On a phone a card can fill the body. This shows each new review, and each reply that leaves the card as it was.
pub(super) fn follow_conversation(avatar: AvatarHandle, body: NodeRef<html::Div>) {
    let state = avatar.state;
    let last_turn = Memo::new(move |_| state.last_user_turn());
    let is_answered =
        Memo::new(move |_| state.transcript.read().last().map(|said| said.id) != last_turn.get());
    // Reports that look alike, as after "More time", count as one.
    let shown = Memo::new_with_compare(move |_| state.flow.get(), |last, next| !look_alike(last, next));
    let card_at_turn = StoredValue::new(None);

    Effect::watch(move || shown.get(), move |_, _, _| show_card_if_here(body), false);
    Effect::watch(
        move || last_turn.get(),
        move |_, _, _| {
            card_at_turn.set_value(shown.get_untracked());
            scroll(body, |_| None);
        },
        false,
    );
    Effect::watch(
        move || (state.transcript.track(), is_answered.get()),
        move |((), is_answered), _, _| {
            let flow = shown.get_untracked();
            if *is_answered && flow.is_some() && look_alike(Some(&card_at_turn.get_value()), Some(&flow)) {
                scroll(body, |body| focus::find(body, LAST_USER_LINE));
            }
        },
        false,
    );
}

fn show_card_if_here(body: NodeRef<html::Div>) {
    if body.get_untracked().is_some_and(|body| focus::find(&body, "[data-card=review]").is_some()) {
        show_card(body);
    }
}

fn look_alike(a: Option<&Option<ActionFlow>>, b: Option<&Option<ActionFlow>>) -> bool {
    match (a, b) {
        (Some(Some(a)), Some(Some(b))) => a.looks_like(b),
        _ => a == b,
    }
}

/// Scrolls to the end, and then back as far as is needed to show the top of what `first` finds.
fn scroll(body: NodeRef<html::Div>, first: fn(&Element) -> Option<Element>) {
    let top = |element: &Element| element.get_bounding_client_rect().top();
    let scroll = move || {
        let Some(body) = body.try_get_untracked().flatten() else { return };
        body.set_scroll_top(0);
        let hidden = first(&body).map_or(0.0, |first| top(&body) + MARGIN - top(&first));
        body.set_scroll_top(-hidden.max(0.0) as i32);
    };
    if IS_BROWSER {
        after_render(scroll);
    }
}
