//! What the cards and the panel are built from.
//!
//! `view!` gives every element a type of its own, with its own copy of the renderer, and every binding an effect.
//! Here a function describes a whole card as data, and one effect applies what has changed. That keeps a page's
//! download small and its cards quick.

mod dom;
mod element;
mod html;
mod icon;
mod place;
mod region;

pub(crate) use element::{El, el};
pub(crate) use icon::Icon;
pub(crate) use region::{Draw, always, keyed, when};

use leptos::prelude::*;

use crate::words::Words;

impl El {
    /// The phrase with this code, as its text.
    pub fn says(self, words: Words, code: &str) -> Self {
        self.text(&words.text(code))
    }

    /// The phrase with this code, as its name for a screen reader.
    pub fn named(self, words: Words, code: &str) -> Self {
        self.attr("aria-label", &words.text(code))
    }
}

/// The root of a card or a panel, which page controls leave alone.
pub fn root(tag: &'static str, own_class: &'static str, class: MaybeProp<String>, words: Words) -> El {
    el(tag, "")
        .attr("class", &class.get().map_or(own_class.into(), |class| format!("{own_class} {class}")))
        .attr("lang", words.language.read().tag())
        .attr("data-avatar-off-limits", "")
}

/// `variant` is `primary`, `secondary`, `quiet` or `chip`.
pub fn button(variant: &'static str) -> El {
    el("button", "ava-button").attr("type", "button").attr("data-variant", variant)
}

/// A button that shows only an icon, and so needs a name.
pub fn icon_button(icon: Icon) -> El {
    el("button", "ava-icon-button").attr("type", "button").child(icon.el())
}
