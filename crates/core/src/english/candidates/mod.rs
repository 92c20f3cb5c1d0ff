//! From a sentence to the values that it offers one param, with a file for each type.

mod choice;
mod contact;
mod count;
mod duration;
mod flag;
mod money;
mod period;
mod person;
mod quantity;
mod repair;
mod target;
mod text;
mod when;
mod wordings;

pub use money::{currencies, price};
pub use person::is_persons_name;
pub use quantity::MONEY;
pub use repair::RULES_OUT;
pub use target::{Attention, CLEAR, CUED, Candidate, Target, highest, offered, vet};
pub use text::{is_bare_name, is_prose, proper_name};
