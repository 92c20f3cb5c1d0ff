use leptos_avatar_actions::prelude::*;

#[derive(ActionParams)]
struct Transfer {
    #[expect(dead_code, reason = "the handler of a sample stores nothing")]
    supplier: String,
    #[param(currencies = ["EUR", "USD", "GBP"])]
    amount: Money,
}

const SUPPLIERS: [(&str, &str); 4] =
    [("s1", "Acme Crates"), ("s2", "Acme Pallets"), ("s3", "Birch & Co"), ("s4", "Canal Freight")];

pub fn pay_supplier() -> ActionDefinition {
    let pay = |_: Transfer, _| async { Ok("Paid.") };
    ActionDefinition::new("pay_supplier", "Pay a supplier.", pay)
        .title("Pay a supplier")
        .search(Transfer::SUPPLIER, |words| async move {
            Ok(SUPPLIERS
                .into_iter()
                .filter(move |(_, name)| name.to_lowercase().contains(&words.to_lowercase())))
        })
        .prepare(|Transfer { amount, .. }| async move {
            let fee = Money::from_minor_units(35, amount.currency())?;
            let total = amount.checked_add(fee).ok_or_else(|| ActionError::new("that is too much"))?;
            Ok(Prepared::new(fee).row("Fee", fee).row("Total", total))
        })
}

/// A transfer with its first `given` details.
pub fn transfer(given: usize) -> ActionFlow {
    let amount = serde_json::json!({ "amount": "1250.50", "currency": "EUR" });
    let details = [("supplier", "s1".into()), ("amount", amount)];
    let args =
        details.into_iter().take(given).fold(Args::new(), |args, (name, value)| args.with(name, value));
    let mut flow = ActionFlow::preview(&pay_supplier(), args);
    if given > 0 {
        flow.shown = Args::new().with("supplier", "Acme Crates");
    }
    flow
}

/// The rows of a `prepare`.
pub fn fee_and_total() -> Vec<leptos_avatar_actions::Row> {
    let row = |(label, text): (&str, &str)| {
        let mut row = leptos_avatar_actions::Row::default();
        (row.label, row.value) = (label.into(), text.into());
        row
    };
    [("Fee", "€0.35"), ("Total", "€1,250.85")].map(row).into()
}

/// A transfer whose search has found two suppliers.
pub fn transfer_to_acme() -> ActionFlow {
    let mut flow = transfer(0).refused("", ["s1", "s2"]);
    if let Some(Awaiting::Input { refusal: Some(refusal), .. }) = &mut flow.awaiting {
        refusal.code = Some("refused.several".into());
        refusal.labels = vec!["Acme Crates".into(), "Acme Pallets".into()];
    }
    flow
}
