//! A card takes the focus only when the app asks. Otherwise it passes on the focus that went away with a part of it.

use std::cell::RefCell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusEvent};

use crate::browser::{IS_BROWSER, clock::after_render, focus};

const CARD: &str = ".ava-card,.ava-slot";

/// Where the focus is within a card, and where it came from.
#[derive(Default)]
struct Trail {
    focused: Option<Element>,
    row: Option<Element>,
    card: Option<Element>,
    before: Option<Element>,
}

thread_local! {
    static TRAIL: RefCell<Trail> = RefCell::default();
}

/// A card's `focusin` listener.
pub(super) fn follow(event: FocusEvent) {
    let focused = event_target::<Element>(&event);
    let from = event.related_target().and_then(|target| target.dyn_into::<Element>().ok());
    TRAIL.with_borrow_mut(|trail| {
        trail.row = focus::closest(&focused, ".ava-detail");
        trail.card = focus::closest(&focused, CARD);
        trail.focused = Some(focused);
        if let Some(from) = from.filter(|from| focus::closest(from, CARD).is_none()) {
            trail.before = Some(from);
        }
    });
}

/// Call when a part of a card may go. If the focus goes with it, it moves to the nearest thing that is left.
pub(super) fn rescue() {
    if IS_BROWSER && TRAIL.with_borrow(|trail| trail.focused.is_some()) {
        after_render(move_if_lost);
    }
}

fn move_if_lost() {
    let lost = TRAIL.with_borrow_mut(|trail| {
        trail.focused.take_if(|focused| !focused.is_connected())?;
        Some((trail.row.take(), trail.card.take(), trail.before.clone()))
    });
    let Some((row, card, before)) = lost.filter(|_| focus::is_lost()) else { return };
    let in_cards = [row, card, focus::find_in_page(focus::LIVE_CARD)];
    let elsewhere = [before, focus::find_in_page(".ava-message"), focus::find_in_page(".ava-launcher")];
    _ = in_cards.iter().flatten().any(focus::enter) || elsewhere.iter().flatten().any(focus::give);
}
