use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::bank::{Account, Bank};

#[derive(ActionParams)]
struct Statement {
    /// The days to show
    #[param(past, ask = "For which period? You can say “last month” or “1 to 15 March”.")]
    period: DateRange,
    account: Account,
}

/// Its data is the transactions.
pub fn statement(bank: Bank) -> ActionDefinition {
    let show = move |Statement { period, account }, cx: ActionContext| async move {
        let transactions = bank.transactions_in(account, period);
        let (count, noun) =
            (transactions.len(), if transactions.len() == 1 { "transaction" } else { "transactions" });
        let words = format!("{}: {count} {noun}, {}.", cx.format(account), cx.format(period));
        Ok(ActionOutput::words(words).with_data(transactions))
    };
    ActionDefinition::lookup("statement", "Show an account's statement for a period.", show)
        .title("Show a statement")
        .examples(["What did I spend last month?"])
        .default(Statement::ACCOUNT, move || bank.account.get())
}
