//! A model's Markdown, as views and as speech. No text of the model's ever becomes HTML.

mod tree;
mod view;

pub use tree::spoken;
pub use view::{Markdown, MarkdownProps};
