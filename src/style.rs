//! The stylesheet, delivered in ways that a strict content security policy allows.

use std::cell::RefCell;

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::CssStyleSheet;

use crate::browser::{self, IS_BROWSER};

const SOURCE: &str = concat!(
    include_str!("../style/theme.css"),
    include_str!("../style/controls.css"),
    include_str!("../style/cards.css"),
    include_str!("../style/panel.css"),
);

/// The source without its comments and indentation.
pub const SHEET: &str = {
    const KEPT: ([u8; SOURCE.len()], usize) = {
        let (mut rest, mut kept, mut length) = (SOURCE.as_bytes(), [0; SOURCE.len()], 0);
        let (mut is_comment, mut is_indent) = (false, true);
        while let [byte, tail @ ..] = rest {
            rest = tail;
            match (*byte, tail) {
                (b'/', [b'*', ..]) => is_comment = true,
                (b'*', [b'/', after @ ..]) => (is_comment, rest) = (false, after),
                _ if is_comment || is_indent && byte.is_ascii_whitespace() => {}
                _ => {
                    (kept[length], length) = (*byte, length + 1);
                    is_indent = matches!(byte, b'\n' | b'{' | b'}' | b';' | b',');
                }
            }
        }
        (kept, length)
    };
    match std::str::from_utf8(KEPT.0.split_at(KEPT.1).0) {
        Ok(sheet) => sheet,
        Err(_) => SOURCE,
    }
};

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
            browser::get(&document(), "adoptedStyleSheets").unchecked_into::<Array>().push(&sheet);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_loses_only_comments_and_spare_space() {
        let rules = SOURCE.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |(_, after)| after));
        let words = |css: &str| -> Vec<String> {
            let pieces = css.split_inclusive(['{', '}', ';', ',']);
            pieces.flat_map(str::split_whitespace).map(str::to_owned).collect()
        };
        assert_eq!(words(SHEET), words(&rules.collect::<String>()));
        assert!(SHEET.len() < SOURCE.len() * 9 / 10);
    }
}
