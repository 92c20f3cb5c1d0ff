//! Each action is a function of the bank, so that the page and the tests share it.

mod cards;
mod export;
mod invoice;
mod pay;
mod payee;
mod statement;

pub use cards::{CardChoice, freeze_card, unfreeze_card};
pub use export::{Exported, export_transactions};
pub use invoice::write_invoice;
pub use pay::pay;
pub use payee::add_payee;
pub use statement::statement;

use leptos_avatar_actions::prelude::*;

/// Refuses a day before `today`.
fn not_past(day: Date, today: Date) -> Check<Date> {
    if day < today { Check::refuse("that day has passed") } else { Check::pass() }
}
