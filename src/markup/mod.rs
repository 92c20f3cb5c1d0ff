//! What the cards and the panel are built from.
//!
//! `view!` gives every element a type of its own, and each type brings its own copy of the renderer. Here all
//! elements share one type and all control flow is one keyed list, which keeps a page's download small.

mod element;
mod icon;

pub(crate) use element::{El, el};
pub(crate) use icon::Icon;

use std::sync::Arc;

use leptos::prelude::*;

use crate::words::Words;

/// A view for each key. It is built once and lives, with its DOM and its signals, for as long as its key does.
pub fn each(
    keys: impl Fn() -> Vec<String> + Send + 'static,
    view: impl Fn(&str) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    type Row = Arc<dyn Fn(&str) -> AnyView + Send + Sync>;
    fn list(keys: Box<dyn Fn() -> Vec<String> + Send>, row: Row) -> AnyView {
        view! { <For each=keys key=String::clone children=move |key| untrack(|| row(&key))/> }.into_any()
    }
    list(Box::new(keys), Arc::new(view))
}

/// A view that exists while `condition` holds.
pub fn when(
    condition: impl Fn() -> bool + Send + 'static,
    view: impl Fn() -> El + Send + Sync + 'static,
) -> AnyView {
    each(move || Vec::from_iter(condition().then(String::new)), move |_| view().into())
}

/// Runs `effect` in the browser, after rendering and whenever what it read changes.
pub fn watch(effect: impl FnMut() + 'static) {
    fn run(mut effect: Box<dyn FnMut()>) {
        Effect::new(move |_: Option<()>| effect());
    }
    run(Box::new(effect));
}

/// The root of a card or a panel, which page controls leave alone.
pub fn root(tag: &'static str, own_class: &'static str, class: MaybeProp<String>, words: Words) -> El {
    el(tag, "")
        .bind("class", move || {
            Some(class.get().map_or(own_class.into(), |class| format!("{own_class} {class}")))
        })
        .bind("lang", move || Some(words.language.read().tag().to_owned()))
        .attr("data-avatar-off-limits", "")
}

/// `variant` is `primary`, `secondary`, `quiet` or `chip`.
pub fn button(variant: &'static str) -> El {
    el("button", "ava-button").attr("type", "button").attr("data-variant", variant)
}

/// A button that shows only an icon, and is named by the phrase with this code.
pub fn icon_button(icon: impl Into<AnyView>, words: Words, code: &'static str) -> El {
    labelled_icon_button(icon, move || words.text(code))
}

pub fn labelled_icon_button(
    icon: impl Into<AnyView>,
    label: impl Fn() -> String + Send + Sync + 'static,
) -> El {
    el("button", "ava-icon-button")
        .attr("type", "button")
        .bind("aria-label", move || Some(label()))
        .child(icon)
}
