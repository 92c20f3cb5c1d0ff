use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::not_past;
use crate::bank::{Account, Bank, Quote, Transaction};

#[derive(ActionParams)]
struct Pay {
    /// Who gets the money
    #[param(ask = "Who would you like to pay?")]
    payee: String,
    /// How much they get
    #[param(currencies = ["EUR", "USD", "GBP"], max = 50000)]
    amount: Money,
    /// The account that pays
    #[param(ask = "From which account: Current or Savings?")]
    from: Account,
    /// When to pay. By default, today
    date: Option<Date>,
    /// What the payee sees
    #[param(verbatim)]
    reference: Option<String>,
}

pub fn pay(bank: Bank) -> ActionDefinition {
    let send = move |pay: Pay, cx: ActionContext| async move {
        let quote: Quote = cx.prepared()?;
        require_funds(bank, pay.from, &quote)?;
        let payees = bank.payees.read_untracked();
        let payee =
            payees.iter().find(|it| it.id == pay.payee).ok_or(ActionError::new("that payee is gone"))?;
        let (day, amount) = (pay.date.unwrap_or(bank.today), cx.format(pay.amount));
        let reference = pay.reference.map(|reference| format!("{reference} · ")).unwrap_or_default();
        bank.transactions.write().push(Transaction {
            day,
            account: pay.from,
            party: payee.name.clone(),
            note: format!("{reference}{amount} and a fee of {} (quote {})", cx.format(quote.fee), quote.id),
            amount: Money::new(-quote.total.amount(), "EUR")?,
        });
        let when = if day > bank.today { format!("on {}", cx.format(day)) } else { "today".into() };
        Ok(format!("{amount} goes to {} {when}.", payee.name))
    };
    ActionDefinition::new("pay", "Send money to a payee.", send)
        .title("Make a payment")
        .examples(["Pay Acme 40 euros", "Transfer money to a supplier"])
        .search(Pay::PAYEE, move |words| async move { Ok(bank.find_payees(&words)) })
        .default(Pay::FROM, move || bank.account.get())
        .check(Pay::DATE, move |day, _| async move { Ok(not_past(day, bank.today)) })
        .prepare(move |pay: Pay| async move {
            let quote = bank.quote(pay.amount).await?;
            require_funds(bank, pay.from, &quote)?;
            Ok(Prepared::new(quote.clone()).row("Fee", quote.fee).row("Total", quote.total))
        })
}

fn require_funds(bank: Bank, from: Account, quote: &Quote) -> Result<(), ActionError> {
    let is_covered = untrack(|| bank.balance(from)) >= quote.total.minor_units();
    is_covered.then_some(()).ok_or(ActionError::new("that account doesn't hold enough"))
}
