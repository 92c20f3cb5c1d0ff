//! A card never takes focus. It only passes on the focus that went away with a part of it.

use std::{cell::RefCell, time::Duration};

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

use crate::{
    browser::{self, IS_BROWSER},
    hooks::Source,
    markup::El,
};

/// Where focus is within a card, and where it came from.
#[derive(Default)]
struct Trail {
    focused: Option<Element>,
    /// Its row of the details, and its card.
    around: [Option<Element>; 2],
    before: Option<Element>,
}

thread_local! {
    static TRAIL: RefCell<Trail> = RefCell::default();
}

const CARD: &str = ".ava-card,.ava-slot";
const LIVE_CARD: &str = ":is(.ava-card,.ava-slot):not([data-preview])";
/// Never Confirm: the key that sent the last detail may still be down.
const FIELDS: [&str; 2] = ["input:checked", "input,textarea,select,[data-edit]"];

/// Makes `card` a place that focus can rest on and be rescued from.
pub(super) fn guarded(card: El, source: Source) -> El {
    card.attr("tabindex", "-1")
        .attr_if("data-preview", source.is_preview().then_some(""))
        .on("focusin", follow)
}

fn follow(event: Event) {
    let focused = event_target::<Element>(&event);
    let from = browser::get(&event, "relatedTarget").dyn_into::<Element>().ok();
    TRAIL.with_borrow_mut(|trail| {
        trail.around = [".ava-detail", CARD].map(|selector| closest(&focused, selector));
        trail.focused = Some(focused);
        if let Some(from) = from.filter(|from| closest(from, CARD).is_none()) {
            trail.before = Some(from);
        }
    });
}

/// Call when a part of a card may go. If focus goes with it, it moves to the nearest thing that is left.
pub(super) fn rescue() {
    if IS_BROWSER && TRAIL.with_borrow(|trail| trail.focused.is_some()) {
        // By then the next card is in the page.
        set_timeout(move_if_lost, Duration::ZERO);
    }
}

fn move_if_lost() {
    let lost = TRAIL.with_borrow_mut(|trail| {
        trail.focused.take_if(|focused| !focused.is_connected())?;
        Some((std::mem::take(&mut trail.around), trail.before.clone()))
    });
    let Some(body) = document().body().map(Element::from) else { return };
    let Some(([row, card], before)) = lost else { return };
    if document().active_element().is_some_and(|active| active != body) {
        return;
    }
    let places = [row, card, find(&body, LIVE_CARD)].into_iter().flatten();
    let in_cards =
        places.map(|place| FIELDS.iter().find_map(|fields| first_of(&place, fields)).unwrap_or(place));
    let elsewhere = [before, find(&body, ".ava-message"), find(&body, ".ava-launcher")];
    _ = in_cards.chain(elsewhere.into_iter().flatten()).any(|candidate| arrive(&candidate));
}

/// A whole review is focused at its top, so that it is read from there and not from its first Edit button.
fn first_of(place: &Element, fields: &str) -> Option<Element> {
    find(place, fields).filter(|_| place.get_attribute("data-card").as_deref() != Some("review"))
}

/// Gives focus to what has just been rendered, with the caret after any text that it holds.
fn arrive(element: &Element) -> bool {
    let text = browser::get(element, "value");
    if element.matches(".ava-control") == Ok(true) && text.is_truthy() {
        // A new value moves the caret. An email field has no `setSelectionRange`.
        browser::set(element, "value", &"".into());
        browser::set(element, "value", &text);
    }
    give(element)
}

/// Returns whether the element took the focus. One that is hidden or gone does not.
pub fn give(element: &Element) -> bool {
    _ = element.unchecked_ref::<HtmlElement>().focus();
    document().active_element().as_ref() == Some(element)
}

pub fn find(within: &Element, selector: &str) -> Option<Element> {
    within.query_selector(selector).ok().flatten()
}

pub fn closest(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok().flatten()
}

/// Focuses what matches `selector` in the element around the event's target, once that has been rendered.
pub fn send(event: &Event, around: &str, selectors: &'static [&'static str]) {
    if let Some(around) = closest(&event_target(event), around) {
        let focus = move || {
            _ = selectors.iter().find_map(|selector| find(&around, selector)).inspect(|it| _ = arrive(it))
        };
        set_timeout(focus, Duration::ZERO);
    }
}

/// Focuses the field or the Edit button of the row that was pressed. Safari does not focus a button on a click.
pub(super) fn stay_in_row(event: &Event) {
    send(event, ".ava-detail", &FIELDS);
}
