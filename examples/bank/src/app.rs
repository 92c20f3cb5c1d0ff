use jiff::civil;
use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{
    actions,
    bank::Bank,
    overview::{Accounts, Activity, Cards, Invoices, QuoteSwitch},
    results::use_result_views,
};

const STARTERS: [&str; 4] = [
    "Pay Acme 1,250.50 euros on Friday, reference INV-204",
    "Show my statement for last month",
    "Write an invoice",
    "Freeze my card",
];

#[component]
pub fn App() -> impl IntoView {
    let bank = Bank::new(today(), gloo_timers::future::sleep);
    view! {
        <header class="masthead">
            <span class="logo">
                <svg viewBox="0 0 24 24" aria-hidden="true">
                    <path d="M3 9.5 12 3.5l9 6zM6 12.5v5M12 12.5v5M18 12.5v5M3 20.5h18"/>
                </svg>
                "Larkfield"
            </span>
            <QuoteSwitch bank/>
        </header>
        <main>
            <AvatarProvider backend=Backend::in_page() persist=Persist::for_visitor()>
                <Voice/>
                <WebMcp/>
                <Home bank/>
            </AvatarProvider>
        </main>
        <footer>"Larkfield is a made-up bank that shows leptos-avatar-actions at work. No money moves, and a reload puts the accounts back as they were."</footer>
    }
}

#[component]
fn Home(bank: Bank) -> impl IntoView {
    use_avatar_action(actions::pay(bank));
    use_avatar_action(actions::add_payee(bank));
    use_avatar_action(actions::write_invoice(bank));
    use_avatar_action(actions::statement(bank));
    use_avatar_action(actions::export_transactions(bank));
    use_avatar_action(move || actions::freeze_card(bank));
    use_avatar_action(move || actions::unfreeze_card(bank));
    use_result_views(bank);

    let last = use_avatar_action_flow(None::<String>).flow;
    use_avatar().add_suggestions(move || {
        let done = last.get().filter(|flow| flow.outcome.as_ref().is_some_and(|outcome| outcome.ok));
        match done.as_ref().map(|flow| flow.name.as_str()) {
            Some("statement") => vec!["Export my transactions"],
            Some("add_payee") => vec!["Make a payment"],
            Some("pay") => vec!["Show my statement for this month"],
            _ => Vec::new(),
        }
    });
    view! {
        <div class="page">
            <div class="intro">
                <h1>"Your business account"</h1>
                <p>"Say what you need. You see every detail and every fee before anything happens."</p>
            </div>
            <Avatar class="assistant" starters=STARTERS.map(str::to_owned).to_vec()/>
            <div class="work">
                <Accounts bank/>
                <Activity bank/>
                <Cards bank/>
                <Invoices bank/>
            </div>
        </div>
    }
}

fn today() -> Date {
    let now = js_sys::Date::new_0();
    let (year, month, day) = (now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8);
    civil::Date::new(year, month, day).unwrap_or_default().into()
}
