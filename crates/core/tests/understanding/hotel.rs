//! A hotel's desk: stays, guests and payments to a few known suppliers.

use avatar_actions_core::{Param, ParamType, Stage, testing::Conversation};
use serde_json::json;

use crate::kit::{Talk, done, now};

fn hotel() -> Conversation {
    let payee = Param::choice("payee", ["Birch Linen Ltd", "Helios GmbH", "Metro Energy"]);
    let mut chat = Conversation::at(now());
    chat.register_all([
        (done().action("book_room", "Book a room."))
            .param(Param::new("stay", ParamType::DateRange))
            .param(Param::new("guests", ParamType::Number)),
        done().action("pay", "Send money to a supplier.").param(payee).param(Param::money("amount", ["EUR"])),
    ]);
    chat
}

#[test]
fn a_choice_that_is_written_for_people_is_its_own_label() {
    assert!(hotel().says(&["pay Helios GmbH 20 euros"]).last_said().contains("Payee: Helios GmbH."));
}

#[test]
fn a_payee_is_known_by_the_first_word_of_its_name() {
    for turn in ["pay helios 20 euros", "send 20 euros to Helios", "Pay Helios €20 please"] {
        assert_eq!(hotel().says(&[turn]).held("payee"), Some(json!("Helios GmbH")), "{turn}");
    }
    for turn in ["pay metro bank 20 euros", "send 20 euros to Helios Travel", "pay energy 20 euros"] {
        assert_eq!(hotel().says(&[turn]).held("payee"), None, "{turn}");
    }
}

#[test]
fn a_one_that_stands_for_a_thing_is_no_sum() {
    for turn in ["sorry, wrong one", "no, different one", "actually my usual one"] {
        let chat = hotel().says(&["pay Metro Energy 200 euros", turn]);
        assert_eq!(chat.held("amount"), Some(json!({ "amount": "200.00", "currency": "EUR" })), "{chat:?}");
    }
    let chat = hotel().says(&["pay Metro Energy", "one"]);
    assert_eq!(chat.held("amount"), Some(json!({ "amount": "1.00", "currency": "EUR" })));
}

#[test]
fn someone_who_brings_company_is_not_alone() {
    let guests = |turn| hotel().says(&["book a room from June 10 to 12", turn]).held("guests");
    assert_eq!(guests("just me"), Some(json!(1)));
    for turn in ["just me and my wife", "only me, plus the kids", "just myself with a colleague"] {
        assert_eq!(guests(turn), None, "{turn}");
    }
}

#[test]
fn a_stay_is_asked_about_if_its_words_do_not_settle_it() {
    for turn in ["a room for tonight", "a room on Friday night", "a room this weekend, Friday to Sunday"] {
        let chat = hotel().says(&[turn]);
        assert_eq!((chat.asked(), chat.held("stay")), (Some("stay"), None), "{chat:?}");
    }
    let chat = hotel().says(&["a room for tonight", "tomorrow"]);
    assert_eq!(chat.held("stay"), Some(json!({ "start": "2026-06-02", "end": "2026-06-03" })), "{chat:?}");
}

#[test]
fn a_weak_word_needs_no_pause_before_an_order_to_go_ahead() {
    let ending = |turn| hotel().says(&["pay Metro Energy 200 euros", turn]).stage();
    assert_eq!(ending("ok confirm"), Some(Stage::Done));
    assert_eq!(ending("ok confirm later"), Some(Stage::Review));
}

#[test]
fn a_word_after_a_period_does_not_cut_it_to_its_first_day() {
    let stay = |turn| hotel().says(&[turn]).held("stay");
    assert_eq!(
        stay("a room July 3-6 downstairs"),
        Some(json!({ "start": "2026-07-03", "end": "2026-07-06" }))
    );
    assert_eq!(stay("a room July 3 to 6 downstairs"), None);
}
