//! From text to the days, times, amounts and addresses that it mentions. Nothing here knows of params.

pub mod calendar;
pub mod clock;
pub mod contact;
pub mod currency;
mod cursor;
pub mod day;
pub mod length;
mod names;
pub mod number;
pub mod period;
mod sentence;
mod spelled;
mod token;
pub mod units;
pub mod words;

pub use cursor::{Cursor, Tokens};
pub use names::Name;
pub use sentence::{Anchor, Doubt, Entity, Mention, Sentence, Span};
pub use token::{Kind, Token, tokenize};
