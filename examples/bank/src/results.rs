//! What the actions' results look like in the conversation.

use jiff::civil;
use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{
    actions::{CardChoice, Exported},
    bank::{Bank, Transaction},
    overview::Start,
};

pub fn use_result_views(bank: Bank) {
    use_avatar_result_view("statement", |transactions: Vec<Transaction>| {
        (!transactions.is_empty()).then(|| view! { <Statement transactions/> })
    });
    use_avatar_result_view("export_transactions", move |Exported { file, name }| {
        let text = bank.files.read_untracked().get(file).cloned().unwrap_or_default();
        let href = format!("data:text/csv;charset=utf-8,{}", js_sys::encode_uri_component(&text));
        view! { <a class="follow-up" href=href download=name.clone()>"Download " {name.clone()}</a> }
    });
    use_avatar_result_view("freeze_card", move |id: String| {
        let args = Args::new().with(CardChoice::CARD, id.as_str());
        let is_frozen = move || bank.cards.read().iter().any(|card| card.id == id && card.is_frozen);
        view! {
            <Show when=is_frozen>
                <Start action="unfreeze_card" args=args.clone() attr:class="follow-up">"Unfreeze"</Start>
            </Show>
        }
    });
}

#[component]
fn Statement(transactions: Vec<Transaction>) -> impl IntoView {
    let avatar = use_avatar();
    let row = |Transaction { day, party, amount, .. }| {
        view! {
            <tr>
                <td>{civil::Date::from(day).strftime("%b %-d").to_string()}</td>
                <th scope="row">{party}</th>
                <td data-incoming=amount.minor_units().is_positive()>{avatar.format(amount)}</td>
            </tr>
        }
    };
    view! {
        <table class="statement" aria-label="Statement">
            <thead>
                <tr><th scope="col">"Day"</th><th scope="col">"Party"</th><th scope="col">"Amount"</th></tr>
            </thead>
            <tbody>{transactions.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
}
