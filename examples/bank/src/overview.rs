//! The page beside the assistant. Its buttons start the same actions.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{
    actions::CardChoice,
    bank::{Account, Bank, Card, Quotes, SentInvoice, Transaction, euros},
};

/// Starts an action, and hands the focus to its card.
#[component]
pub fn Start(action: &'static str, #[prop(optional)] args: Args, children: Children) -> impl IntoView {
    let flow = use_avatar_action_flow(action);
    let start = move |_| {
        if flow.input(args.clone()) {
            flow.focus_card();
        }
    };
    view! { <button on:click=start>{children()}</button> }
}

#[component]
pub fn Accounts(bank: Bank) -> impl IntoView {
    let avatar = use_avatar();
    let tile = move |account| {
        view! {
            <button aria-pressed=move || (bank.account.get() == account).to_string() on:click=move |_| bank.account.set(account)>
                {move || avatar.format(account)}
                <strong>{move || euros(bank.balance(account)).map(|balance| avatar.format(balance))}</strong>
            </button>
        }
    };
    view! {
        <section class="sheet" aria-labelledby="accounts">
            <div class="sheet-head">
                <h2 id="accounts">"Accounts"</h2>
                <Start action="pay">"Pay"</Start>
                <Start action="add_payee">"Add a payee"</Start>
            </div>
            <div class="accounts">{[Account::Current, Account::Savings].map(tile)}</div>
        </section>
    }
}

#[component]
pub fn Activity(bank: Bank) -> impl IntoView {
    let avatar = use_avatar();
    let row = move |Transaction { day, party, note, amount, .. }| {
        view! {
            <li>
                <div><strong>{party}</strong><span>{move || avatar.format(day)} " · " {note}</span></div>
                <b data-incoming=amount.minor_units().is_positive()>{move || avatar.format(amount)}</b>
            </li>
        }
    };
    let rows = move || {
        let mut shown = bank.transactions.get();
        shown.retain(|it| it.account == bank.account.get());
        shown.into_iter().rev().take(4).map(row).collect_view()
    };
    view! {
        <section class="sheet" aria-labelledby="activity">
            <div class="sheet-head">
                <h2 id="activity">"Activity"</h2>
                <Start action="statement">"Statement"</Start>
                <Start action="export_transactions">"Export"</Start>
            </div>
            <ul class="rows ledger">{rows}</ul>
        </section>
    }
}

#[component]
pub fn Cards(bank: Bank) -> impl IntoView {
    let row = |Card { id, name, is_frozen }| {
        let (state, action, label) = if is_frozen {
            ("Frozen", "unfreeze_card", "Unfreeze")
        } else {
            ("Active", "freeze_card", "Freeze")
        };
        view! {
            <li>
                <div><strong>{name}</strong><span>{state}</span></div>
                <Start action args=Args::new().with(CardChoice::CARD, id)>{label}</Start>
            </li>
        }
    };
    view! {
        <section class="sheet" aria-labelledby="cards">
            <h2 id="cards">"Cards"</h2>
            <ul class="rows ledger">{move || bank.cards.get().into_iter().map(row).collect_view()}</ul>
        </section>
    }
}

#[component]
pub fn Invoices(bank: Bank) -> impl IntoView {
    let avatar = use_avatar();
    let row = move |SentInvoice { number, customer, work, address, due, total }| {
        view! {
            <li>
                <div><strong>{number} " · " {customer}</strong><span>{work} " · " {address} " · due " {avatar.format(due)}</span></div>
                <b>{avatar.format(total)}</b>
            </li>
        }
    };
    view! {
        <section class="sheet" aria-labelledby="invoices">
            <div class="sheet-head">
                <h2 id="invoices">"Invoices"</h2>
                <Start action="write_invoice">"New invoice"</Start>
            </div>
            <ul class="rows ledger">{move || bank.invoices.get().into_iter().map(row).collect_view()}</ul>
        </section>
    }
}

#[component]
pub fn QuoteSwitch(bank: Bank) -> impl IntoView {
    let choose = move |event| {
        bank.quotes.set(match event_target_value(&event).as_str() {
            "Slow" => Quotes::Slow,
            "Down" => Quotes::Down,
            _ => Quotes::Quick,
        })
    };
    view! {
        <label class="switch">
            <span class="quiet">"Fee quotes"</span>
            <select on:change=choose>{["Quick", "Slow", "Down"].map(|name| view! { <option>{name}</option> })}</select>
        </label>
    }
}
