//! A page that stays open for days holds no more than one that has been open for an hour.

use avatar_actions_core::{
    client::Input,
    testing::{Conversation, StandIn},
};

use crate::support::*;

/// Room for longer ids and for a list that has doubled. It is less than a byte for each step.
const SLACK_BYTES: i64 = 512;

/// Takes steps until every bounded list is full, and then as many more as `steps`.
#[track_caller]
fn assert_bounded(mut chat: Conversation, steps: usize, step: fn(&mut Conversation, usize)) {
    let mut take = |range: std::ops::Range<usize>| {
        for at in range {
            step(&mut chat, at);
            chat.world().clear_records();
        }
    };
    take(10_000..10_600);
    let growth = allocation_counter::measure(|| take(10_600..10_600 + steps)).bytes_current;
    assert!(growth < SLACK_BYTES, "it has grown by {growth} bytes");
}

#[test]
fn a_long_conversation_with_the_built_in_assistant() {
    assert_bounded(app([booking(), tracking()]), 600, |chat, at| {
        review(chat);
        chat.send(["yes", "no", "Track order A-1", "hmm"][at % 4]);
    });
}

#[test]
fn a_long_conversation_with_a_model() {
    assert_bounded(with_model(app([trial(), tracking()])), 600, |chat, at| {
        chat.world().act(Input::Notify(format!("The user has scrolled for the {at}th time.")));
        chat.send("Start a trial, and where is order A-1?");
        chat.answer([call("track_order", json!({ "order_number": "A-1" })), call("start_trial", json!({}))]);
        chat.answer([text("It has shipped.")]);
        chat.confirm();
    });
}

#[test]
fn runs_that_leave_doubt_under_ever_new_names() {
    assert_bounded(remote(), 600, |chat, at| {
        let name = format!("pay_{at}");
        let registered = chat.register(StandIn::new().fails("broken".into()).action(&name, "Pay."));
        chat.world().act(Input::Details {
            name: Some(name),
            args: args(json!({})),
            request: Some(at as u64),
        });
        chat.confirm();
        chat.unregister(registered);
    });
}

#[test]
fn ten_thousand_registrations_that_are_never_removed() {
    let mut chat = Conversation::new();
    chat.send("hello");
    assert_bounded(chat, 10_000, |chat, at| {
        let name = if at % 2 == 0 { "same".to_owned() } else { format!("new_{at}") };
        chat.register(StandIn::new().lookup(&name, "Look."));
    });
}

#[test]
fn notifications_that_no_connection_takes() {
    assert_bounded(remote(), 10_000, |chat, at| assert!(chat.world().act(Input::Notify(at.to_string()))));
}

#[test]
fn notifications_that_say_nothing() {
    let mut chat = with_model(Conversation::new());
    chat.send("hello");
    assert_bounded(chat, 600, |chat, _| {
        (0..4).for_each(|_| _ = chat.world().act(Input::Notify(String::new())))
    });
}
