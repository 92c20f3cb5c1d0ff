//! The stylesheet, delivered in ways that a strict content security policy allows.

use std::cell::RefCell;

use leptos::prelude::*;
use web_sys::CssStyleSheet;

use crate::browser::IS_BROWSER;

macro_rules! sheet {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../style/", $name, ".css"))),*)
    };
}

#[cfg(not(feature = "editors"))]
pub const SHEET: &str = sheet!("theme", "controls", "cards", "values", "panel", "conversation", "markdown");
#[cfg(feature = "editors")]
pub const SHEET: &str =
    sheet!("theme", "controls", "cards", "values", "editors", "panel", "conversation", "markdown");

/// Applies `css` to the page. A browser adopts it. A server writes it into its HTML, so that the first paint has it.
pub fn embed(css: &'static str) -> impl IntoView {
    if IS_BROWSER {
        adopt(css);
    }
    // A browser must make no `<style>` of its own, not even an empty one. Hydration passes over what this holds.
    let holder = leptos::html::span().hidden(true);
    #[cfg(feature = "ssr")]
    let holder = {
        let nonce = use_nonce().map(|nonce| format!(r#" nonce="{nonce}""#)).unwrap_or_default();
        holder.inner_html(format!("<style{nonce}>{css}</style>"))
    };
    holder
}

fn adopt(css: &'static str) {
    thread_local! {
        static ADOPTED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    ADOPTED.with_borrow_mut(|adopted| {
        if !adopted.contains(&css)
            && let Ok(sheet) = CssStyleSheet::new()
            && sheet.replace_sync(css).is_ok()
        {
            adopted.push(css);
            document().adopted_style_sheets().push(&sheet);
        }
    });
}
