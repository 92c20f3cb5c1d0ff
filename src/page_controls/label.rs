//! What a control is called, by the sources of its accessible name.

use avatar_actions_core::limits;
use js_sys::Array;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use super::native::Native;

const LABEL_CHARS: usize = 80;
/// What a label may wrap without its text being part of the label.
const UNSPOKEN: &str = "select, textarea, script, style, [hidden], [aria-hidden=true]";

pub fn label_of(element: &Element, native: &Native, is_pressed: bool) -> Option<String> {
    let attribute = |name| element.get_attribute(name).unwrap_or_default();
    let named_by = attribute("aria-labelledby");
    let named_by = named_by.split_whitespace().filter_map(|id| document().get_element_by_id(id));
    let labels =
        native.labels().into_iter().flat_map(|labels| Array::from(&labels)).map(JsCast::unchecked_into);
    let sources = [
        text_of_all(named_by.collect()),
        attribute("aria-label"),
        text_of_all(labels.collect()),
        text_of(element),
        if is_pressed { attribute("value") } else { attribute("placeholder") },
        attribute("title"),
    ];
    let label = sources.iter().find(|source| !source.trim().is_empty())?;
    Some(
        limits::clip(&label.split_whitespace().collect::<Vec<_>>().join(" "), LABEL_CHARS)
            .trim_end()
            .to_owned(),
    )
}

fn text_of_all(elements: Vec<Element>) -> String {
    elements.iter().map(|element| text_of(element) + " ").collect()
}

fn text_of(node: &Node) -> String {
    let Some(element) = node.dyn_ref::<Element>() else {
        return node.node_value().filter(|_| node.node_type() == Node::TEXT_NODE).unwrap_or_default();
    };
    let is_fenced = element.closest("[data-avatar-off-limits]").is_ok_and(|fence| fence.is_some());
    if is_fenced || element.matches(UNSPOKEN).unwrap_or_default() {
        return String::new();
    }
    let children = std::iter::successors(node.first_child(), Node::next_sibling);
    children.fold(element.get_attribute("alt").unwrap_or_default(), |text, child| text + &text_of(&child))
}
