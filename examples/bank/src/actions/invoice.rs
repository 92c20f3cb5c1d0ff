use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::not_past;
use crate::bank::{Bank, SentInvoice};

#[derive(ActionParams)]
struct Invoice {
    /// The firm that is billed
    #[param(ask = "Who is the invoice for?")]
    customer: String,
    /// What they are billed for
    #[param(item = "Line", ask = "What is it for? You can say “3 chairs at 80 euros and 1 desk at 400”.")]
    lines: Vec<Line>,
    /// Where the invoice goes
    address: Address,
    /// When it must be paid
    #[param(label = "Due date", ask = "When is it due?")]
    due: Date,
}

#[derive(ActionParams)]
struct Line {
    /// The goods or the work
    item: String,
    #[param(range = 1..=9999)]
    quantity: u16,
    /// The price of one
    #[param(currencies = ["EUR"], max = 100000)]
    price: Money,
}

#[derive(ActionParams)]
struct Address {
    #[param(autocomplete = "street-address")]
    street: String,
    #[param(autocomplete = "address-level2")]
    city: String,
    #[param(autocomplete = "postal-code")]
    postcode: String,
}

impl Invoice {
    fn total(&self) -> Result<Money, ActionError> {
        let cents = self.lines.iter().map(|line| line.price.minor_units() * i64::from(line.quantity));
        Ok(Money::from_minor_units(cents.sum(), "EUR")?)
    }
}

pub fn write_invoice(bank: Bank) -> ActionDefinition {
    let write = move |invoice: Invoice, cx: ActionContext| async move {
        let (Address { street, city, postcode }, total) = (&invoice.address, cx.prepared()?);
        let number = 301 + bank.invoices.read_untracked().len();
        let work: Vec<_> =
            invoice.lines.iter().map(|line| format!("{} × {}", line.quantity, line.item)).collect();
        bank.invoices.write().push(SentInvoice {
            number,
            work: work.join(", "),
            address: format!("{street}, {city} {postcode}"),
            customer: invoice.customer,
            due: invoice.due,
            total,
        });
        Ok(format!("Invoice {number}, for {}, is on its way.", cx.format(total)))
    };
    ActionDefinition::new("write_invoice", "Write an invoice to a customer.", write)
        .title("Write an invoice")
        .examples(["Bill a customer", "Send an invoice"])
        .check(Invoice::DUE, move |day, _| async move { Ok(not_past(day, bank.today)) })
        .prepare(|invoice: Invoice| async move {
            let total = invoice.total()?;
            Ok(Prepared::new(total).row("Total", total))
        })
}
