//! Moves the focus, and finds the elements that it goes to.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};

/// The card of the action in progress, ours or a slot's.
pub const LIVE_CARD: &str = ":is(.ava-card,.ava-slot):not([data-preview])";
/// What takes the focus within a card, best first. Never Confirm: the key that sent the last detail may still be down.
const FIELDS: [&str; 5] = [
    "[data-asked] :is(input,textarea)",
    "fieldset[data-at] :is(input,textarea):not(.ava-choices:has(:checked) :not(:checked))",
    "input:checked",
    ".ava-control[id]",
    "input,textarea,select",
];

pub fn find(within: &Element, selector: &str) -> Option<Element> {
    within.query_selector(selector).ok().flatten()
}

pub fn find_in_page(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}

pub fn closest(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok().flatten()
}

/// Returns whether the element took the focus. One that is hidden or gone does not.
pub fn give(element: &Element) -> bool {
    _ = element.unchecked_ref::<HtmlElement>().focus();
    document().active_element().as_ref() == Some(element)
}

/// Whether the focus is on no control, as after its element was removed.
pub fn is_lost() -> bool {
    document().active_element().is_none_or(|active| active.local_name() == "body")
}

/// Focuses the field of a card or of one of its rows, with the caret after its text, or else `part` itself.
pub fn enter(part: &Element) -> bool {
    // A whole review is read from its top, so only a row falls back on its Edit button.
    let edit_button = || find(part, ":scope > dd > [data-edit]");
    let field = FIELDS.iter().find_map(|fields| find(part, fields)).or_else(edit_button);
    let input = field.as_ref().and_then(Element::dyn_ref::<HtmlInputElement>);
    if let Some(input) =
        input.filter(|input| !matches!(&*input.type_(), "radio" | "checkbox") && !input.value().is_empty())
    {
        // A new value moves the caret. An email field has no `setSelectionRange`.
        let text = input.value();
        input.set_value("");
        input.set_value(&text);
    }
    give(field.as_ref().unwrap_or(part))
}
