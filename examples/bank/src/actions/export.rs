use std::time::Duration;

use jiff::{ToSpan, civil};
use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bank::{Account, Bank, Transaction};

#[derive(ActionParams)]
struct Export {
    /// The days to export
    #[param(past)]
    period: DateRange,
    account: Account,
}

/// The data of an export. The file itself stays with the bank, since a model has no use for it.
#[derive(Serialize, Deserialize)]
pub struct Exported {
    pub file: usize,
    pub name: String,
}

pub fn export_transactions(bank: Bank) -> ActionDefinition {
    let export = move |Export { period, account }, cx: ActionContext| async move {
        let transactions = bank.transactions_in(account, period);
        let mut file = csv::Writer::from_writer(Vec::new());
        file.write_record(["Day", "Party", "Note", "Amount"])?;
        for (done, Transaction { day, party, note, amount, .. }) in transactions.iter().enumerate() {
            cx.progress(
                done as f32 / transactions.len() as f32,
                &format!("{done} of {} transactions", transactions.len()),
            );
            bank.wait(Duration::from_millis(300)).await;
            file.write_record([day.to_string(), as_text(party), as_text(note), amount.amount().to_string()])?;
        }
        let mut files = bank.files.write();
        files.push(String::from_utf8(file.into_inner()?)?);
        let exported = Exported {
            file: files.len() - 1,
            name: format!("larkfield-{}-{}.csv", period.start(), period.end()),
        };
        Ok(ActionOutput::words("Your file is ready.").with_data(exported))
    };
    let last_year = move || {
        DateRange::new(civil::Date::from(bank.today).saturating_sub(1.year()).into(), bank.today).ok()
    };
    ActionDefinition::new("export_transactions", "Export an account's transactions as a CSV file.", export)
        .title("Export transactions")
        .default(Export::PERIOD, last_year)
        .default(Export::ACCOUNT, move || bank.account.get())
        .background()
}

/// A spreadsheet would run a name such as "=1+1" as a formula.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
