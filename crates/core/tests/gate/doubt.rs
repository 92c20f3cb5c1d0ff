//! Runs that may have gone through.

use avatar_actions_core::{
    ActionError,
    client::Input,
    testing::{Conversation, StandIn},
};

use crate::support::*;

const DROPPED: &str =
    "I have dropped your later request, in case it was a second try. Ask again if it was not.";

/// A booking that has timed out, and whose handler ends at 20 seconds.
fn timed_out(handler: StandIn) -> Conversation {
    let mut chat = Conversation::new();
    chat.register_all([handler.takes(&chat.clock(), seconds(20)).replacing(booking()), trial()]);
    review(&mut chat);
    chat.confirm();
    chat.wait(seconds(12));
    chat
}

#[track_caller]
fn warns(chat: &mut Conversation) -> bool {
    review(chat);
    let may_repeat = chat.flow().unwrap().may_repeat;
    assert_eq!(chat.last_said().contains("may have gone through"), may_repeat);
    chat.cancel();
    may_repeat
}

#[test]
fn the_next_read_back_of_that_action_warns() {
    let mut chat = timed_out(StandIn::new());
    assert!(warns(&mut chat) && warns(&mut chat));
    chat.input("start_trial", args(json!({})));
    assert!(!chat.flow().unwrap().may_repeat);
}

#[test]
fn a_plain_failure_leaves_no_doubt() {
    let mut chat = reviewing(app([StandIn::new().fails(ActionError::new("no")).replacing(booking())]));
    chat.confirm();
    assert!(!warns(&mut chat));
}

#[test]
fn only_a_success_ends_the_warning() {
    let mut chat = timed_out(StandIn::new());
    for (retry, is_warned) in
        [(StandIn::new().fails(ActionError::new("it is taken")), true), (StandIn::new(), false)]
    {
        chat.register(retry.replacing(booking()));
        review(&mut chat);
        chat.confirm();
        assert_eq!(warns(&mut chat), is_warned);
    }
}

#[test]
fn a_late_success_corrects_the_outcome() {
    let mut chat = timed_out(StandIn::new().answers("Booked."));
    chat.wait(seconds(8));
    assert_eq!(outcome(&chat), (true, false, "Booked."));
    assert!(chat.said().ends_with(&["I now have the answer for “Book demo”.".into(), "Booked.".into()]));
    assert!(!warns(&mut chat));
}

#[test]
fn an_error_after_the_abort_proves_nothing() {
    let mut chat = timed_out(StandIn::new().fails(ActionError::new("aborted")));
    chat.wait(seconds(8));
    assert_eq!(outcome(&chat), (false, true, "it took too long"));
}

#[test]
fn a_late_success_ends_a_second_try() {
    for given in [details(), json!({ "slot": LATER })] {
        let mut chat = timed_out(StandIn::new().answers("Booked."));
        chat.input("book_demo", args(given));
        chat.wait(seconds(8));
        assert!(chat.said().ends_with(&["Booked.".into(), DROPPED.into()]), "{chat:?}");
        assert_eq!(outcome(&chat), (true, false, "Booked."));
        chat.send("ok");
        assert_eq!(chat.runs().len(), 1);
    }
}

#[test]
fn the_success_of_a_lost_sessions_run_ends_a_second_try() {
    let mut chat = remote();
    chat.register(slow_booking(&chat, seconds(5)));
    review(&mut chat);
    chat.confirm();
    chat.world().restart();
    chat.wait(seconds(2));
    chat.send(REQUEST);
    chat.wait(seconds(3));
    assert!(chat.said().contains(&DROPPED.into()), "{chat:?}");
    ["yes", "yes"].iter().for_each(|turn| _ = chat.send(turn));
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn a_late_success_is_told_though_another_run_has_left_doubt_since() {
    let mut chat = timed_out(StandIn::new().answers("Booked."));
    chat.register(StandIn::new().fails("broken".into()).replacing(trial()));
    chat.input("start_trial", args(json!({})));
    chat.confirm();
    chat.wait(seconds(8));
    assert_eq!((chat.last_said(), &*chat.flow().unwrap().name), ("Booked.", "start_trial"));
}

#[test]
fn the_session_gives_up_just_after_the_client_would_have() {
    let mut chat = reviewing(app([StandIn::new().hangs().replacing(booking())]));
    chat.confirm();
    chat.world().is_silent = true;
    chat.wait(seconds(13));
    chat.world().is_silent = false;
    assert_eq!(chat.outcome(), None);
    chat.wait(seconds(1));
    assert_eq!(outcome(&chat), (false, true, "no answer came back"));
}

#[test]
fn a_new_session_warns_too() {
    for restarts_at in [1, 13] {
        let mut chat = remote();
        chat.register(StandIn::new().hangs().replacing(booking()));
        review(&mut chat);
        chat.confirm();
        chat.wait(seconds(restarts_at));
        chat.world().restart();
        chat.wait(seconds(15));
        assert!(warns(&mut chat), "{chat:?}");
    }
}

#[test]
fn a_read_back_warns_while_a_lost_sessions_run_goes_on() {
    let mut chat = remote();
    chat.register(StandIn::new().hangs().replacing(booking()));
    review(&mut chat);
    chat.confirm();
    chat.world().restart();
    chat.wait(seconds(2));
    chat.send(REQUEST);
    assert!(chat.flow().is_some_and(|flow| flow.may_repeat), "{chat:?}");
}

#[test]
fn after_a_reset_the_next_user_hears_nothing_of_the_last_ones_run() {
    let mut chat = timed_out(StandIn::new().answers("Booked for Ada."));
    chat.world().act(Input::Reset);
    assert_eq!(chat.flow(), None);
    assert!(!warns(&mut chat));
    chat.wait(seconds(8));
    assert!(!format!("{chat:?}").contains("Booked for Ada."));
}
