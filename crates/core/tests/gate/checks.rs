//! Vetting values before the read-back.

use std::{cell::RefCell, rc::Rc};

use avatar_actions_core::{ActionDefinition, Awaiting, Check, Field, Refusal, Stage, testing::Conversation};

use crate::support::*;

fn refusal(chat: &Conversation) -> &Refusal {
    match &chat.flow().unwrap().awaiting {
        Some(Awaiting::Input { refusal: Some(refusal), .. }) => refusal,
        _ => panic!("no refusal in:\n{chat:?}"),
    }
}

fn checked(param: &str, answer: fn() -> Check<Value>) -> ActionDefinition {
    booking().check(Field::untyped(param), move |_: Value, _| async move { Ok(answer()) })
}

/// A check that takes `time` to refuse the taken slot.
fn slow_check(time: std::time::Duration) -> Conversation {
    let mut chat = Conversation::new();
    let clock = chat.clock();
    chat.register(booking().check(Field::untyped("slot"), move |slot: Value, _| async move {
        clock.sleep(time).await;
        Ok(if slot == TAKEN { Check::refuse("taken") } else { Check::pass() })
    }));
    chat.input("book_demo", args(details()).with("slot", TAKEN));
    chat
}

#[test]
fn a_refused_value_is_dropped_and_its_suggestions_are_offered() {
    let mut chat = app([booking()]);
    chat.input("book_demo", args(details()).with("slot", TAKEN));
    assert_eq!(
        chat.last_said(),
        "Sorry, that time is taken. How about 2:00 PM or 3:00 PM on Thursday, June 4, 2026?"
    );
    assert_eq!(
        (chat.detail("slot"), &refusal(&chat).suggestions[..]),
        (None, &[json!(THURSDAY), json!(LATER)][..])
    );
    chat.send("the first one");
    assert_eq!(chat.last_said(), READ_BACK);
}

#[test]
fn five_suggestions_that_fit_and_200_characters_of_the_reason_are_kept() {
    let mut chat = app([checked("email", || {
        Check::refuse("ü".repeat(201))
            .suggest(["a@b.co", "no", "c@b.co", "d@b.co", "e@b.co", "f@b.co"].map(Value::from))
    })]);
    chat.input("book_demo", args(details()));
    assert_eq!(refusal(&chat).reason, "ü".repeat(200));
    assert_eq!(refusal(&chat).suggestions, ["a@b.co", "c@b.co", "d@b.co", "e@b.co"]);
}

#[test]
fn a_refusal_with_no_reason_has_a_stock_one() {
    let mut chat = app([checked("email", || Check::refuse(""))]);
    chat.input("book_demo", args(details()));
    assert_eq!(chat.last_said(), "Sorry, that one can't be used. What's the email?");
}

#[test]
fn a_check_that_fails_lets_the_value_through() {
    let broken = booking().check(Field::untyped("slot"), |_: Value, _| async { Err("offline".into()) });
    review(&mut app([broken]));
}

#[test]
fn a_check_has_two_and_a_half_seconds() {
    for (time, stage) in [(2499, Stage::Collecting), (2501, Stage::Review)] {
        let mut chat = slow_check(millis(time));
        chat.wait(millis(2498));
        assert!(matches!(chat.flow().unwrap().awaiting, Some(Awaiting::Check { .. })));
        assert!(!chat.confirm());
        chat.wait(millis(2));
        assert_eq!(chat.stage(), Some(stage));
        chat.wait(seconds(10));
        assert_eq!(chat.stage(), Some(stage));
    }
}

#[test]
fn the_answer_about_an_old_value_is_not_applied_to_a_new_one() {
    let mut chat = slow_check(seconds(2));
    chat.wait(seconds(1));
    chat.input("book_demo", args(json!({ "slot": THURSDAY })));
    chat.wait(seconds(2));
    assert_eq!(chat.said(), [READ_BACK]);
}

#[test]
fn a_changed_detail_is_checked_again_with_the_checked_params_after_it() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let action = ["slot", "email"].into_iter().fold(booking(), |action, param| {
        let seen = seen.clone();
        action.check(Field::untyped(param), move |_: Value, so_far| async move {
            seen.borrow_mut().push(format!("{param} of {}", so_far.text("name").unwrap()));
            Ok(Check::pass())
        })
    });
    let mut chat = reviewing(app([action]));
    assert_eq!(seen.take(), ["slot of Ada Lovelace", "email of Ada Lovelace"]);
    chat.input("book_demo", args(json!({ "name": "Grace" })));
    assert_eq!(seen.take(), ["email of Grace"]);
    chat.input("book_demo", args(json!({ "slot": LATER })));
    assert_eq!(seen.take(), ["slot of Grace", "email of Grace"]);
}

#[test]
fn a_refused_optional_detail_is_told_and_not_asked_for() {
    let mut chat = app([checked("team_size", || Check::refuse("teams that large need a call"))]);
    chat.input("book_demo", args(details()).with("team_size", "51+"));
    assert_eq!(chat.said(), ["Sorry, teams that large need a call.", READ_BACK]);
}

#[test]
fn an_id_is_shown_as_words_and_the_handler_gets_the_id() {
    let mut chat = app([checked("name", || Check::pass().shown_as("Dr Weber"))]);
    chat.input("book_demo", args(details()).with("name", "doc-17"));
    assert!(chat.last_said().contains("Name: Dr Weber."));
    chat.confirm();
    assert_eq!(chat.runs()[0].args.text("name"), Some("doc-17"));
}
