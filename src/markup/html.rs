//! A description as an ordinary Leptos view, for a server to write out.

use leptos::{
    attr::{any_attribute::IntoAnyAttribute, custom::custom_attribute},
    html,
    prelude::*,
};

use super::element::{El, Parts};

pub(super) fn view(El(parts): El) -> AnyView {
    let Parts { identity, attributes, text, children, lazy, guests, .. } = *parts;
    let children = lazy.map_or(children, |lazy| (lazy.children)());
    let attributes =
        attributes.into_iter().map(|(name, value)| custom_attribute(name, value).into_any_attr());
    let element = html::custom(identity.tag).add_any_attr(attributes.collect::<Vec<_>>());
    let mut content: Vec<_> = children.into_iter().map(view).collect();
    content.extend(guests.into_iter().flat_map(|guests| guests()));
    // Even an empty list leaves a marker, which an `<input>` or a `<textarea>` cannot hold.
    match (text.is_empty(), content.is_empty()) {
        (false, _) => element.child(text).into_any(),
        (true, false) => element.child(content).into_any(),
        (true, true) => element.into_any(),
    }
}
