//! Several requests, in one turn or beside an action in progress.

use std::time::Duration;

use avatar_actions_core::{ActionDefinition, Consent, Field, Param, ParamType, Stage, testing::Conversation};
use serde_json::{Value, json};

use crate::kit::*;

fn pay() -> ActionDefinition {
    (done().action("send_money", "Send money to a payee."))
        .param(Param::new("payee", ParamType::String))
        .param(Param::new("amount", ParamType::Number))
}

fn bank() -> Conversation {
    let mut chat = Conversation::new();
    chat.register_all([
        pay(),
        done().action("freeze_card", "Freeze the user's card."),
        done().action("export_transactions", "Export the transactions."),
        done()
            .action("change_amount_limit", "Change the daily limit.")
            .param(Param::new("limit", ParamType::Number)),
        done().action("leave_note", "Leave a note.").param(Param::new("note", ParamType::String)),
        done().lookup("show_balance", "Show the balance."),
    ]);
    chat
}

fn after(turns: &[&str]) -> Conversation {
    let mut chat = bank();
    turns.iter().for_each(|turn| _ = chat.send(turn));
    chat
}

/// What has run, what is in progress, and what waits.
fn state(chat: &Conversation) -> String {
    let runs: Vec<_> = chat.runs().iter().map(|run| run.name.as_str()).collect();
    let open = chat.flow().filter(|flow| flow.stage.is_open()).map_or("", |flow| &flow.name);
    let waiting: Vec<_> = chat.waiting().iter().map(|request| request.name.as_str()).collect();
    format!("{} | {open} | {}", runs.join(" "), waiting.join(" ")).trim().to_owned()
}

#[test]
fn each_request_of_a_turn_is_taken_in_order() {
    let table = "
        Freeze my card and export my transactions => | freeze_card | export_transactions
        freeze my card, then send 20 to Sue. Also, can you export my transactions? => | freeze_card | send_money export_transactions
        send 40 to Bob and send 20 to Sue => | send_money | send_money
        show my balance, freeze my card and export my transactions => show_balance | freeze_card | export_transactions
        freeze my card and show my balance => show_balance | freeze_card |
        I want to send money. Send 40 to Bob => | send_money |
        send 40 to Bob and send it today => | send_money |
        leave a note saying call Bob and freeze my card => | leave_note |
        freeze my card and don't export my transactions => | freeze_card |
    ";
    check_readings(table, |turn| Some(state(&after(&[turn])).into()));
}

#[test]
fn a_firm_yes_with_a_further_request_is_a_yes_and_anything_less_is_none() {
    let table = "
        Yes, and freeze my card => send_money | freeze_card |
        yes please. Then export my transactions and freeze my card => send_money | export_transactions | freeze_card
        Yes and also send 20 to Sue => send_money | send_money |
        yes, and show my balance => send_money show_balance |  |
        ok, and freeze my card => | send_money | freeze_card
        also freeze my card => | send_money | freeze_card
        make it 50 and freeze my card => | send_money | freeze_card
        yes, also send 20 => | send_money | send_money
        yes, and send 50 => | send_money |
        yes, and send it to Sue => | send_money |
        no, and freeze my card => | freeze_card |
        freeze my card => | freeze_card |
    ";
    check_readings(table, |turn| Some(state(&after(&["send 40 to Bob", turn])).into()));
}

#[test]
fn a_yes_does_not_count_unless_all_that_follows_it_is_a_further_request() {
    let turns = [
        "yes, and change the amount to 50",
        "yes, but freeze my card first",
        "yes, and don't freeze my card",
        "yes, freeze my card",
        "yes, and freeze my card instead",
        "yes, and export my transactions first",
        "yes, and freeze my card before you do",
        "yes, and freeze my card. Actually no, cancel that",
        "yes, and freeze my card. Hold the money back",
        "yes, and export my transactions, but only if the balance is high enough",
        "yes, and leave a note saying stop",
        "yes, show my balance instead",
    ];
    for turn in turns {
        let chat = after(&["send 40 to Bob", turn]);
        assert!(chat.runs().iter().all(|run| run.name == "show_balance"), "{chat:?}");
    }
    let chat = after(&["send 40 to Bob", "yes, and freeze my card, but make it 50"]);
    assert!(chat.runs().is_empty() && chat.last_said().contains("Amount: 40"), "{chat:?}");
}

#[test]
fn a_yes_with_a_whole_second_payment_overwrites_nothing() {
    for turn in ["yes and send 20 to Sue", "yes, and 20 to Sue too", "don't send 20 to Sue"] {
        let chat = after(&["send 40 to Bob", turn]);
        assert_eq!(
            (chat.detail("payee"), chat.detail("amount")),
            (Some(&json!("Bob")), Some(&json!(40))),
            "{chat:?}"
        );
        assert!(chat.runs().is_empty());
    }
}

#[test]
fn a_waiting_request_that_is_asked_for_again_goes_first_and_runs_once() {
    let chat = after(&["send 40 to Bob and freeze my card", "freeze my card now", "yes"]);
    assert_eq!(state(&chat), "freeze_card | send_money |");
    let chat = after(&["send 40 to Bob and send 20 to Sue", "no", "yes, send 20 to Sue", "yes"]);
    assert_eq!(state(&chat), "send_money |  |");
}

#[test]
fn words_about_a_waiting_payment_never_change_the_one_in_review() {
    let table = "
        don't send 20 to Sue => Bob 40 and 0
        cancel the 20 => Bob 40 and 0
        cancel the second one => Bob 40 and 0
        send Sue's first => Bob 40 and 1
        make Sue's 30 => Bob 40 and 1
        cancel the money => Bob 40 and 1
        make it 30 => Bob 30 and 1
    ";
    check_readings(table, |turn| {
        let chat = after(&["send 40 to Bob and send 20 to Sue", turn]);
        let payee = chat.detail("payee")?.as_str()?;
        Some(format!("{payee} {} and {}", chat.detail("amount")?, chat.waiting().len()).into())
    });
}

#[test]
fn a_correction_during_a_run_changes_the_request_that_waits() {
    let mut chat = bank();
    chat.register(done().takes(&chat.clock(), Duration::from_secs(5)).replacing(pay()));
    chat.register(
        done().action("freeze_card", "Freeze a card.").param(Param::choice("card", ["debit", "credit"])),
    );
    ["send 40 to Bob", "yes", "freeze my debit card", "no, the credit card"]
        .iter()
        .for_each(|it| _ = chat.send(it));
    chat.wait(Duration::from_secs(5));
    assert_eq!((chat.detail("card"), chat.waiting().len()), (Some(&json!("credit")), 0));
}

#[test]
fn a_default_does_not_stand_in_for_what_the_user_tried_to_say() {
    let table = "
        send 40 to Bob => current
        send 40 to Bob for the rent => current
        send 40 to Bob from savings => savings
        send 40 to Bob from my business account => asked
        send 40 to Bob, not from my current account => asked
    ";
    check_readings(table, |turn| {
        let mut chat = Conversation::new();
        let account = Param::choice("account", ["current", "savings"]);
        chat.register(pay().param(account).default(Field::untyped("account"), || "current".to_owned()));
        chat.send(turn);
        chat.detail("account").cloned().or((chat.asked() == Some("account")).then(|| "asked".into()))
    });
}

#[test]
fn a_second_payment_leaves_the_first_as_it_was_agreed() {
    let chat = after(&["send 40 to Bob", "Yes and also send 20 to Sue", "yes"]);
    let paid: Vec<Value> = chat.runs().iter().map(|run| run.args.clone().into()).collect();
    assert_eq!(paid, [json!({ "payee": "Bob", "amount": 40 }), json!({ "payee": "Sue", "amount": 20 })]);
}

#[test]
fn under_plain_consent_the_request_waits_and_the_yes_is_asked_for_again() {
    let mut chat = bank();
    chat.register(pay().consent(Consent::Plain));
    chat.send("send 40 to Bob");
    chat.send("Yes, and freeze my card");
    assert_eq!(state(&chat), "| send_money | freeze_card");
    assert!(chat.last_said().ends_with("Say just “yes”, or press Confirm."), "{chat:?}");
}

#[test]
fn a_request_for_another_action_waits_for_a_run() {
    let mut chat = bank();
    chat.register(done().takes(&chat.clock(), Duration::from_secs(5)).replacing(pay()));
    ["send 40 to Bob", "yes", "freeze my card, it was stolen", "send 50 to Bob"]
        .iter()
        .for_each(|it| _ = chat.send(it));
    assert_eq!(state(&chat), "send_money |  | freeze_card");
    chat.wait(Duration::from_secs(5));
    assert_eq!((state(&chat).as_str(), chat.stage()), ("send_money | freeze_card |", Some(Stage::Review)));
}

#[test]
fn words_drop_the_waiting_request_that_they_name() {
    let table = "
        forget the export => | send_money | send_money freeze_card
        actually, don't freeze my card => | send_money | send_money export_transactions
        cancel the money to Sue => | send_money | export_transactions freeze_card
        drop the last one => | send_money | send_money export_transactions
        cancel => |  | send_money export_transactions freeze_card
    ";
    let first = "send 40 to Bob, send 20 to Sue, export my transactions and freeze my card";
    check_readings(table, |turn| Some(state(&after(&[first, turn])).into()));
}

#[test]
fn a_whole_request_for_the_same_action_waits_unless_it_says_the_same() {
    let freezing = |turns: &[&str]| {
        let mut chat = Conversation::new();
        let card = Param::choice("card", ["debit", "credit"]);
        chat.register(done().action("freeze_card", "Freeze a card.").param(card));
        turns.iter().for_each(|turn| _ = chat.send(turn));
        assert_eq!(chat.detail("card"), Some(&json!("debit")), "{chat:?}");
        state(&chat)
    };
    assert_eq!(freezing(&["freeze my debit card and freeze my credit card"]), "| freeze_card | freeze_card");
    assert_eq!(
        freezing(&["freeze my debit card", "yes, and freeze my credit card"]),
        "| freeze_card | freeze_card"
    );
    assert!(freezing(&["freeze my debit card", "yes, and freeze the debit card"]).ends_with('|'));
}

#[test]
fn a_rough_day_for_an_optional_date_is_not_passed_over_in_silence() {
    let mut chat = Conversation::new();
    chat.register(pay().param(Param::new("date", ParamType::Date).optional()));
    chat.send("send 40 to Bob next week");
    assert!(chat.said()[0].contains("“next week”"), "{chat:?}");
}

#[test]
fn a_list_of_texts_keeps_a_lone_letter_and_takes_none_for_no_item() {
    let table = r#"
        a, b and c => ["a","b","c"]
        a lamp and a desk => ["lamp","desk"]
        none => asked
    "#;
    check_readings(table, |turn| {
        let mut chat = Conversation::new();
        let tags = Param::list("tags", Param::new("tag", ParamType::String));
        chat.register(done().action("label_photo", "Label a photo.").param(tags));
        ["label the photo", turn].iter().for_each(|it| _ = chat.send(it));
        Some(chat.detail("tags").map_or("asked".into(), |tags| tags.to_string()).into())
    });
}
