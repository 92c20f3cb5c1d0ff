//! When a review stops waiting.

use avatar_actions_core::{Param, ParamType, Stage, client::Input, testing::Conversation, time::Moment};

use crate::support::*;

fn stall(chat: &mut Conversation, turns: usize) {
    (0..turns).for_each(|_| _ = chat.send("hmm"));
}

#[test]
fn a_yes_on_the_third_turn_counts_and_on_the_fourth_does_not() {
    for (stalls, stage) in [(2, Stage::Done), (3, Stage::Expired)] {
        let mut chat = reviewing(app([booking()]));
        stall(&mut chat, stalls);
        chat.send("yes");
        assert_eq!(chat.stage(), Some(stage));
    }
}

#[test]
fn a_review_expires_at_two_minutes_and_the_user_is_told() {
    let mut chat = reviewing(app([booking()]));
    assert_eq!(chat.flow().unwrap().expires_in_ms, Some(120_000));
    chat.wait(millis(119_999));
    assert_eq!(chat.stage(), Some(Stage::Review));
    chat.wait(millis(1));
    assert_eq!(chat.stage(), Some(Stage::Expired));
    assert!(chat.last_said().starts_with("I've dropped “Book demo”"));
}

#[test]
fn a_changed_detail_restarts_both_limits() {
    let mut chat = reviewing(app([booking()]));
    stall(&mut chat, 2);
    chat.wait(seconds(119));
    chat.send("make it 3pm");
    stall(&mut chat, 2);
    chat.wait(seconds(119));
    chat.send("yes");
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn collecting_expires_by_neither_time_nor_turns() {
    let mut chat = app([booking()]);
    chat.send("Book a demo");
    stall(&mut chat, 10);
    chat.wait(seconds(86_400));
    assert_eq!(chat.asked(), Some("slot"));
}

#[test]
fn time_asleep_counts_though_no_timer_has_fired() {
    for agreement in [Input::Confirm(None), Input::Send("yes".into())] {
        let mut chat = reviewing(app([booking()]));
        chat.world().now.0 += 121_000;
        chat.world().act(agreement);
        assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Expired)));
    }
}

#[test]
fn a_clock_that_is_set_back_stalls_nothing() {
    let mut chat = reviewing(app([booking()]));
    chat.world().now = Moment(chat.world().now.0 - 3_600_000);
    chat.send("hmm");
    assert_eq!(chat.last_said(), format!("{ASKED_AGAIN} Say yes, or press Confirm."));
    chat.wait(seconds(120));
    assert_eq!(chat.stage(), Some(Stage::Expired));
}

#[test]
fn the_app_can_lengthen_the_time_and_the_user_can_ask_for_more() {
    let mut chat = reviewing(app([booking().review_time(seconds(600))]));
    for _ in 0..10 {
        chat.wait(seconds(599));
        assert!(chat.extend());
        assert_eq!(chat.flow().unwrap().expires_in_ms, Some(600_000));
    }
    chat.send("yes");
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn more_time_can_be_asked_for_in_words() {
    let mut chat = reviewing(with_model(app([booking()])));
    for turn in ["I need more time", "more time, please", "Can I have more time?", "give me some more time"] {
        chat.wait(seconds(119));
        chat.send(turn);
        assert!(chat.said().ends_with(&["Take your time.".into(), ASKED_AGAIN.into()]), "{chat:?}");
    }
    chat.send("say that one more time");
    assert_eq!(chat.asks(), 1);
}

#[test]
fn a_flow_expires_when_its_action_goes_or_changes() {
    let order = |number: &str| booking().subject(format!("order {number}"));
    for given in [json!({}), details()] {
        for change in ["unregistered", "new owner", "schema", "subject"] {
            let mut chat = Conversation::new();
            let registered = chat.register(order("1"));
            chat.input("book_demo", args(given.clone()));
            match change {
                "unregistered" => chat.unregister(registered),
                "new owner" => _ = chat.register(order("1")),
                "schema" => {
                    chat.redefine(registered, order("1").param(Param::new("note", ParamType::String)))
                }
                _ => chat.redefine(registered, order("2")),
            }
            chat.send("yes");
            assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Expired)), "{change}");
        }
    }
}

#[test]
fn a_change_of_subject_in_the_tick_of_the_yes_comes_first() {
    let mut chat = Conversation::new();
    let registration = chat.world().register(booking().subject("order 1"));
    review(&mut chat);
    let other = chat.world().watched(booking().subject("order 2"));
    chat.world().step(Input::Confirm(None));
    chat.world().act(Input::Register(registration, other.into()));
    assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Expired)));
}

#[test]
fn other_actions_come_and_go_without_ending_a_review() {
    let mut chat = reviewing(app([booking()]));
    let other = chat.register(trial());
    chat.unregister(other);
    chat.send("yes");
    assert_eq!(chat.runs().len(), 1);
}
