use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{bank::Bank, iban::Iban, payees::Payee};

#[derive(ActionParams)]
struct NewPayee {
    /// The firm's name
    #[param(label = "Payee", ask = "What is the payee called?", autocomplete = "off")]
    payee: String,
    /// Its account number
    #[param(ask = "What's their IBAN?")]
    iban: Iban,
}

pub fn add_payee(bank: Bank) -> ActionDefinition {
    let add = move |NewPayee { payee: name, iban }, _| async move {
        let mut payees = bank.payees.write();
        let id = format!("payee-{}", payees.len() + 1);
        payees.push(Payee { id, name: name.clone(), iban: Some(iban) });
        Ok(format!("{name} is now one of your payees."))
    };
    let check = move |iban: Iban, _| async move {
        let payees = bank.payees.read_untracked();
        Ok(match payees.iter().find(|payee| payee.iban == Some(iban)) {
            Some(payee) => Check::refuse(format!("{} already has that account", payee.name)),
            None => Check::pass().shown_as(iban.to_string()),
        })
    };
    ActionDefinition::new("add_payee", "Add a new payee by their IBAN.", add)
        .title("Add a payee")
        .consent(Consent::Plain)
        .check(NewPayee::IBAN, check)
}
