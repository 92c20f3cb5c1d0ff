//! What the cards, the panel and the inspector share.

pub mod announcer;
mod icon;
mod lifetime;
mod progress;
pub mod stylesheet;

pub use icon::{Glyph, Icon, IconButton};
pub use lifetime::{Caller, lasting, outlive_caller};
pub use progress::ProgressBar;

/// Our own class, and the app's.
pub fn classes(own: &str, added: Option<String>) -> String {
    added.map_or(own.to_owned(), |added| format!("{own} {added}"))
}

/// The value of an attribute that is `true` or absent, as the stylesheet expects of `aria-disabled` and the like.
pub fn flag(is_set: bool) -> Option<&'static str> {
    is_set.then_some("true")
}
