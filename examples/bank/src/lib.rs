//! The site of Larkfield, a made-up bank. [`actions`] is all that the assistant can do there.

pub mod actions;
mod app;
mod bank;
mod iban;
mod overview;
mod payees;
mod results;

pub use app::App;
pub use bank::{Account, Bank, Quotes};
