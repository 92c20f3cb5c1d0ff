//! The bank's own actions, in the public test kit. It is Tuesday, June 2, 2026.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

use std::time::Duration;

use bank::{Account, Bank, Quotes, actions};
use leptos::prelude::*;
use leptos_avatar_actions::{prelude::*, testing::*};
use serde_json::json;

struct Visit {
    chat: Conversation,
    bank: Bank,
    /// The bank's signals live as long as this.
    _owner: Owner,
}

impl Visit {
    fn new() -> Self {
        let (mut chat, owner) = (Conversation::new(), Owner::new());
        owner.set();
        let clock = chat.clock();
        let bank = Bank::new("2026-06-02".parse().unwrap(), move |time| {
            let clock = clock.clone();
            async move { clock.sleep(time).await }
        });
        // In a page, `use_avatar_action` tracks the signals that these read.
        untrack(|| {
            chat.register_all(
                [actions::pay, actions::add_payee, actions::write_invoice].map(|action| action(bank)),
            );
            chat.register_all([actions::statement(bank), actions::export_transactions(bank)]);
            chat.register_all(actions::freeze_card(bank));
        });
        Self { chat, bank, _owner: owner }
    }

    /// Says each turn, and lets a quick quote come.
    fn say(&mut self, turns: &[&str]) -> &str {
        for turn in turns {
            self.chat.send(turn);
            self.chat.wait(Duration::from_secs(1));
        }
        self.chat.last_said()
    }

    #[track_caller]
    fn assert_ran(&self, name: &str, args: serde_json::Value) {
        let runs: Vec<_> = self.chat.runs().iter().map(|run| (run.name.as_str(), json!(run.args))).collect();
        assert_eq!(runs, [(name, args)], "{:?}", self.chat);
    }
}

#[test]
fn a_payment_asks_only_which_acme_and_shows_its_fee() {
    let mut visit = Visit::new();
    let before = visit.bank.balance(Account::Current);
    assert_eq!(
        visit.say(&["pay Acme 1,250.50 euros on Friday, reference INV-204"]),
        "Which payee do you mean: Acme Supplies Ltd or Acme Logistics GmbH?"
    );
    assert!(visit.say(&["the logistics one"]).contains("Fee: 0.35 EUR. Total: 1250.85 EUR."));
    visit.say(&["yes"]);
    let amount = json!({ "amount": "1250.50", "currency": "EUR" });
    let details = json!({ "payee": "payee-2", "amount": amount, "from": "current", "date": "2026-06-05", "reference": "INV-204" });
    visit.assert_ran("pay", details);
    assert_eq!(visit.bank.balance(Account::Current), before - 125_085);
}

#[test]
fn a_change_of_mind_gets_a_new_quote_and_a_weak_yes_pays_nothing() {
    let mut visit = Visit::new();
    let read_back = visit.say(&["send 100 euros to Birch Bakery", "make that pounds", "from savings"]);
    assert!(
        read_back.contains("Amount: 100.00 GBP. From: Savings. Fee: 0.93 EUR. Total: 117.93 EUR."),
        "{read_back}"
    );
    visit.say(&["ok"]);
    assert!(visit.chat.runs().is_empty());
}

#[test]
fn an_amount_that_the_bank_does_not_take_is_asked_again_with_the_reason() {
    for (amount, reason) in
        [("500 yen", "EUR, USD or GBP"), ("10.005 euros", "0.01 EUR"), ("60,000 euros", "at most")]
    {
        let mut visit = Visit::new();
        visit.say(&[&format!("pay Birch Bakery {amount}")]);
        assert_eq!(visit.chat.asked(), Some("amount"), "{:?}", visit.chat);
        assert!(visit.chat.said().iter().any(|line| line.contains(reason)), "{:?}", visit.chat);
    }
}

#[test]
fn without_a_quote_there_is_no_review_and_the_details_serve_another_try() {
    for quotes in [Quotes::Slow, Quotes::Down] {
        let mut visit = Visit::new();
        visit.bank.quotes.set(quotes);
        visit.say(&["pay Birch Bakery 40 euros", "yes"]);
        visit.chat.wait(Duration::from_secs(30));
        assert!(visit.chat.reports().iter().all(|flow| flow.stage != Stage::Review), "{:?}", visit.chat);

        visit.bank.quotes.set(Quotes::Quick);
        assert!(
            visit.say(&["try again"]).contains("Payee: Birch Bakery. Amount: 40.00 EUR."),
            "{:?}",
            visit.chat
        );
    }
}

#[test]
fn a_payee_is_added_only_with_a_valid_iban_and_can_then_be_paid() {
    let mut visit = Visit::new();
    assert!(
        visit
            .say(&["add a payee", "Zephyr Kites", "GB29 NWBK 6016 1331 9268 18"])
            .contains("isn't a valid IBAN")
    );
    assert!(visit.say(&["gb29nwbk60161331926819"]).contains("IBAN: GB29 NWBK 6016 1331 9268 19."));
    assert!(visit.say(&["yes", "pay Zephyr 5 euros"]).contains("Payee: Zephyr Kites."), "{:?}", visit.chat);
}

#[test]
fn an_invoice_is_written_line_by_line_and_field_by_field() {
    let mut visit = Visit::new();
    visit.say(&["write an invoice", "Willow Design", "3 chairs at 80 euros and 1 desk at 400"]);
    assert!(
        visit.say(&["5 Mill Lane", "Leeds", "LS1 4AB", "June 30"]).contains("Total: 640.00 EUR."),
        "{:?}",
        visit.chat
    );
    assert_eq!(visit.say(&["make it 4 chairs", "yes"]), "Invoice 301, for 720.00 EUR, is on its way.");
    assert_eq!(
        visit.chat.detail("address"),
        Some(&json!({ "street": "5 Mill Lane", "city": "Leeds", "postcode": "LS1 4AB" }))
    );
}

#[test]
fn a_statement_is_shown_for_a_period_that_has_been() {
    let mut visit = Visit::new();
    visit.say(&["show my statement for last month"]);
    visit.assert_ran(
        "statement",
        json!({ "period": { "start": "2026-05-01", "end": "2026-05-31" }, "account": "current" }),
    );
}

#[test]
fn a_card_is_frozen_by_confirm_alone() {
    let mut visit = Visit::new();
    visit.say(&["freeze my card", "the one ending 7719", "yes"]);
    assert!(visit.chat.runs().is_empty() && visit.chat.flow().unwrap().destructive);
    visit.chat.confirm();
    visit.assert_ran("freeze_card", json!({ "card": "card-2" }));
}

#[test]
fn a_stolen_card_is_frozen_while_an_export_runs() {
    let mut visit = Visit::new();
    visit.say(&["export my transactions", "yes", "freeze my debit card, it was stolen"]);
    visit.chat.confirm();
    assert_eq!(visit.chat.last_said(), "Debit card ending 3005 is frozen.");
    assert!(visit.chat.runs()[0].outcome.is_none() && !visit.chat.runs()[0].progress.is_empty());
    visit.chat.wait(Duration::from_secs(30));
    assert_eq!(visit.chat.last_said(), "“Export transactions”: Your file is ready.");
    assert_eq!(visit.bank.files.get()[0].lines().count(), 61);
}

#[test]
fn two_requests_in_one_turn_each_get_their_own_review() {
    let mut visit = Visit::new();
    visit.say(&["Freeze my travel card and export my transactions"]);
    assert_eq!(visit.chat.waiting()[0].name, "export_transactions");
    visit.chat.confirm();
    visit.assert_ran("freeze_card", json!({ "card": "card-2" }));
    assert_eq!(
        visit.chat.flow().map(|flow| (flow.name.as_str(), flow.stage)),
        Some(("export_transactions", Stage::Review))
    );
}

#[test]
fn a_second_payment_never_overwrites_the_first() {
    let mut visit = Visit::new();
    visit.say(&["pay Birch Bakery 40 euros", "Yes and also send 20 to Cedar Coffee"]);
    assert!(visit.chat.runs().is_empty(), "money needs a yes that stands alone");
    visit.say(&["yes", "yes"]);
    let paid: Vec<_> = visit.chat.said().iter().filter(|line| line.contains(" goes to ")).collect();
    assert_eq!(paid, ["40.00 EUR goes to Birch Bakery today.", "20.00 EUR goes to Cedar Coffee today."]);
}

#[test]
fn a_model_cannot_convert_an_amount_or_pay_without_the_yes() {
    let mut visit = Visit::new();
    visit.chat = std::mem::take(&mut visit.chat).with_model();
    let paying =
        |amount| json!({ "payee": "Birch Bakery", "amount": { "amount": amount, "currency": "EUR" } });
    visit.chat.script(ModelAnswer::new().calls("pay", paying("3.05")));
    visit.say(&["pay Birch Bakery 500 yen"]);
    assert!(
        visit.chat.said()[0].contains("EUR, USD or GBP") && visit.chat.asked() == Some("amount"),
        "{:?}",
        visit.chat
    );

    visit.chat.script(ModelAnswer::new().calls("pay", paying("40")).calls("confirm_action", json!({})));
    visit.say(&["then let me send them forty euros"]);
    assert_eq!((visit.chat.stage(), visit.chat.runs().len()), (Some(Stage::Review), 0));
}
