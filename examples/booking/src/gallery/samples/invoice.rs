use leptos_avatar_actions::prelude::*;
use serde_json::json;

#[derive(ActionParams)]
#[expect(dead_code, reason = "the handler of a sample stores nothing")]
struct Invoice {
    #[param(item = "Line", count = 1..=5)]
    lines: Vec<Line>,
    address: Address,
}

#[derive(ActionParams)]
#[expect(dead_code, reason = "the handler of a sample stores nothing")]
struct Line {
    item: String,
    #[param(range = 1..=99)]
    quantity: u8,
    #[param(currencies = ["EUR"])]
    price: Money,
}

#[derive(ActionParams)]
#[expect(dead_code, reason = "the handler of a sample stores nothing")]
struct Address {
    #[param(autocomplete = "address-line1")]
    street: String,
    #[param(autocomplete = "address-level2")]
    city: String,
    #[param(autocomplete = "postal-code")]
    postcode: Option<String>,
}

/// An invoice with its first `given` details.
pub fn invoice(given: usize) -> ActionFlow {
    let action = ActionDefinition::new("invoice", "Write an invoice.", |_: Invoice, _| async { Ok(()) });
    let lines = json!([
        { "item": "Oak desk", "quantity": 2, "price": { "amount": "1250.50", "currency": "EUR" } },
        { "item": "Chair", "quantity": 6, "price": { "amount": "89.00", "currency": "EUR" } },
    ]);
    let address = json!({ "street": "12 Canal Street", "city": "Leeds", "postcode": "LS1 4BR" });
    let details = [("lines", lines), ("address", address)];
    let args =
        details.into_iter().take(given).fold(Args::new(), |args, (name, value)| args.with(name, value));
    ActionFlow::preview(&action.title("Write an invoice"), args)
}
