//! `prepare` fails closed: its rows are agreed to like details, and the handler gets exactly its value.

use std::{cell::Cell, rc::Rc, time::Duration};

use avatar_actions_core::{
    ActionContext, ActionDefinition, ActionError, Args, Awaiting, Check, Field, Money, Param, Prepared,
    Stage,
    testing::Conversation,
    wire::{ClientMessage, Preparation, SessionMessage},
};

use crate::support::*;

/// The fee is a hundredth of the amount.
fn fee_of(details: &Args) -> Money {
    let amount = Field::<Money>::new("amount").read(details).unwrap();
    Money::from_minor_units(amount.minor_units() / 100, amount.currency()).unwrap()
}

fn unquoted() -> ActionDefinition {
    let pay =
        |_: Args, cx: ActionContext| async move { Ok(format!("Paid, for {}.", cx.prepared::<Money>()?)) };
    ActionDefinition::new("pay", "Send money.", pay).param(Param::money("amount", ["EUR"]))
}

/// Also gives how many quotes have come to their end.
fn quoted_in(time: Duration) -> (Conversation, Rc<Cell<u32>>) {
    let (mut chat, finished) = (Conversation::new(), Rc::new(Cell::new(0)));
    let (clock, count) = (chat.clock(), finished.clone());
    chat.register(unquoted().prepare(move |details: Args| async move {
        clock.sleep(time).await;
        count.set(count.get() + 1);
        Ok(Prepared::new(fee_of(&details)).row("Fee", fee_of(&details)))
    }));
    pay(&mut chat, "100");
    (chat, finished)
}

fn pay(chat: &mut Conversation, amount: &str) {
    chat.input("pay", args(json!({ "amount": { "amount": amount } })));
}

fn has_reviewed(chat: &Conversation) -> bool {
    chat.reports().iter().any(|flow| flow.stage == Stage::Review)
}

#[test]
fn a_slow_quote_is_waited_for_and_read_back_and_reaches_the_handler() {
    let (mut chat, _) = quoted_in(seconds(3));
    chat.wait(millis(2900));
    assert_eq!(chat.flow().unwrap().awaiting, Some(Awaiting::Prepare));
    chat.send("yes");
    assert!(!chat.confirm() && !has_reviewed(&chat));

    chat.wait(millis(100));
    assert_eq!(chat.last_said(), "Pay. Amount: 100.00 EUR. Fee: 1.00 EUR. Shall I go ahead?");
    assert!(chat.runs().is_empty());
    chat.send("yes");
    assert_eq!(chat.last_said(), "Paid, for 1.00 EUR.");
}

#[test]
fn a_quote_that_is_out_of_time_is_dropped_and_leaves_no_review() {
    let (mut chat, finished) = quoted_in(seconds(13));
    chat.wait(seconds(60));
    assert!(!has_reviewed(&chat));
    assert!(matches!(outcome(&chat), (false, false, why) if why.ends_with("nothing was done")));
    assert_eq!(finished.get(), 0);
}

#[test]
fn a_quote_that_fails_or_cannot_be_shown_whole_leaves_no_review() {
    let too_many = (0..17).fold(Prepared::new(()), |prepared, _| prepared.row("Fee", "1"));
    for (answer, told) in [
        (Err(ActionError::new("the bank is closed")), "the bank is closed"),
        (Err(ActionError::opaque("secret")), "nothing was done"),
        (Ok(too_many), "nothing was done"),
    ] {
        let mut chat = app([unquoted().prepare(|_: Args| async { answer })]);
        pay(&mut chat, "100");
        assert!(!has_reviewed(&chat));
        assert!(matches!(outcome(&chat), (false, false, why) if why.ends_with(told)), "{chat:?}");
    }
}

#[test]
fn a_quote_whose_answer_is_lost_leaves_no_review() {
    let (mut chat, _) = quoted_in(seconds(1));
    chat.world().is_silent = true;
    chat.wait(seconds(2));
    chat.world().is_silent = false;
    chat.wait(seconds(20));
    assert!(!has_reviewed(&chat) && !outcome(&chat).0);
}

#[test]
fn a_change_drops_the_quote_under_way_and_gets_its_own() {
    let (mut chat, finished) = quoted_in(seconds(3));
    chat.wait(seconds(2));
    pay(&mut chat, "200");
    chat.wait(seconds(3));
    assert_eq!(finished.get(), 1);

    pay(&mut chat, "300");
    assert!(chat.flow().unwrap().rows.is_empty() && !chat.confirm());
    chat.wait(seconds(3));
    chat.confirm();
    assert_eq!(chat.last_said(), "Paid, for 3.00 EUR.");
}

#[test]
fn a_cancel_drops_the_quote_under_way() {
    let (mut chat, finished) = quoted_in(seconds(3));
    chat.cancel();
    chat.wait(seconds(5));
    assert_eq!((chat.stage(), finished.get()), (Some(Stage::Cancelled), 0));
}

#[test]
fn a_check_that_is_out_of_time_or_out_of_date_does_not_run_on() {
    for (time, change) in [(seconds(3), None), (seconds(2), Some("200"))] {
        let (mut chat, finished) = (Conversation::new(), Rc::new(Cell::new(0)));
        let (clock, count) = (chat.clock(), finished.clone());
        chat.register(unquoted().check(Field::<Money>::new("amount"), move |amount: Money, _| async move {
            clock.sleep(time).await;
            count.set(count.get() + i32::from(amount.minor_units() == 10_000));
            Ok(Check::pass())
        }));
        pay(&mut chat, "100");
        change.into_iter().for_each(|amount| pay(&mut chat, amount));
        chat.wait(seconds(10));
        assert_eq!((chat.stage(), finished.get()), (Some(Stage::Review), 0));
    }
}

#[test]
fn the_page_runs_nothing_on_rows_that_its_own_prepare_did_not_give() {
    let (mut chat, _) = quoted_in(seconds(1));
    let query_id = chat.world().to_client.iter().find_map(|message| match message {
        SessionMessage::Prepare { query_id, .. } => Some(query_id.clone()),
        _ => None,
    });
    let preparation = Preparation { rows: Some(Vec::new()), reason: String::new() };
    chat.world().inject(ClientMessage::Prepared { query_id: query_id.unwrap(), preparation });
    chat.wait(seconds(2));
    assert!(chat.confirm() && chat.runs().is_empty(), "{chat:?}");
}

#[test]
fn a_handler_that_asks_for_another_type_fails_without_doubt() {
    let mut chat = app([unquoted().prepare(|_: Args| async { Ok(Prepared::new("no money")) })]);
    pay(&mut chat, "100");
    chat.confirm();
    assert_eq!(outcome(&chat), (false, false, "the action failed"));
}
