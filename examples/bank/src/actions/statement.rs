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

pub fn statement(bank: Bank, shown: RwSignal<Option<DateRange>>) -> ActionDefinition {
    let show = move |Statement { period, account }, cx: ActionContext| async move {
        bank.account.set(account);
        shown.set(Some(period));
        let transactions = bank.transactions.read_untracked();
        let count = transactions.iter().filter(|it| it.account == account && period.contains(it.day)).count();
        let noun = if count == 1 { "transaction" } else { "transactions" };
        Ok(format!("{}: {count} {noun}, {}.", cx.format(account), cx.format(period)))
    };
    ActionDefinition::lookup("statement", "Show an account's transactions for a period.", show)
        .title("Show a statement")
        .examples(["What did I spend last month?"])
        .default(Statement::ACCOUNT, move || bank.account.get())
}
