//! A page that is loaded anew, with its session in a server's memory or restored from a snapshot.

use avatar_actions_core::{
    ActionDefinition, Stage,
    client::{Input, Settings},
    testing::{Conversation, StandIn, world},
};

use crate::support::*;

const WARNING: &str = "Your earlier attempt may have gone through";

/// Runs a test with a session that lives on, and with one that is restored.
fn either_way(test: impl Fn(Conversation, &dyn Fn(&mut Conversation, Vec<ActionDefinition>))) {
    for is_restored in [false, true] {
        test(remote(), &|chat, actions| {
            let (saved, doubts) = (json!(chat.world().client().save()), chat.world().client().doubts());
            if is_restored {
                chat.world().store();
                chat.world().drop_session();
            }
            let seed = chat.said().len() as u64 + 100;
            chat.world().reload(Settings { seed, remote: true, ..world::settings() });
            chat.register_all(actions);
            chat.world().act(Input::Doubts(doubts));
            chat.world().restore(serde_json::from_value(saved).unwrap());
        });
    }
}

#[test]
fn details_are_kept_and_the_next_one_is_asked_for_again() {
    either_way(|mut chat, reload| {
        chat.register(booking());
        chat.send("Book a demo on Thursday");
        // The registration has another serial, and the turns count from 1 again.
        reload(&mut chat, vec![trial(), booking()]);
        chat.send("2pm");
        reload(&mut chat, vec![booking()]);
        chat.send("Ada Lovelace");
        chat.send("ada@example.com");
        assert_eq!(chat.last_said(), READ_BACK);
    });
}

#[test]
fn a_review_is_read_back_again_and_needs_a_new_yes() {
    either_way(|mut chat, reload| {
        chat.register(booking());
        review(&mut chat);
        chat.world().is_silent = true;
        chat.confirm();
        chat.world().is_silent = false;
        reload(&mut chat, vec![booking()]);
        assert_eq!((chat.said(), ran(&chat)), (&[READ_BACK; 2].map(String::from)[..], vec![]));
        chat.send("yes");
        assert_eq!(ran(&chat), [("book_demo", details())]);
    });
}

#[test]
fn a_run_under_way_is_uncertain_and_the_next_review_warns() {
    either_way(|mut chat, reload| {
        chat.register(StandIn::new().hangs().replacing(booking()));
        review(&mut chat);
        chat.confirm();
        reload(&mut chat, vec![booking()]);
        assert_eq!(outcome(&chat), (false, true, "no answer came back"));
        chat.send("try again");
        assert!(chat.last_said().contains(WARNING) && ran(&chat).len() == 1, "{chat:?}");
    });
}

#[test]
fn a_result_that_the_session_never_had_is_told_after_the_reload() {
    either_way(|mut chat, reload| {
        chat.register(slow_booking(&chat, seconds(1)));
        review(&mut chat);
        chat.confirm();
        chat.world().is_silent = true;
        chat.wait(seconds(1));
        chat.world().is_silent = false;
        reload(&mut chat, vec![booking()]);
        assert_eq!((chat.last_said(), ran(&chat).len()), ("Booked.", 1));
    });
}

#[test]
fn a_page_that_keeps_nothing_else_still_warns() {
    let mut chat = remote();
    chat.register(StandIn::new().hangs().replacing(booking()));
    review(&mut chat);
    chat.confirm();
    let doubts = chat.world().client().doubts();
    chat.world().reload(Settings { seed: 1, ..world::settings() });
    chat.register(booking());
    chat.world().act(Input::Doubts(doubts));
    review(&mut chat);
    assert!(chat.last_said().contains(WARNING));
}

#[test]
fn an_action_that_is_offered_late_goes_on_and_one_on_other_terms_is_dropped() {
    either_way(|mut chat, reload| {
        chat.register(booking());
        review(&mut chat);
        reload(&mut chat, vec![trial()]);
        chat.wait(seconds(9));
        chat.register(booking());
        assert_eq!((chat.stage(), chat.last_said()), (Some(Stage::Review), READ_BACK));
        reload(&mut chat, vec![booking().subject("another team")]);
        chat.wait(seconds(10));
        assert!(chat.last_said().starts_with("I've dropped “Book demo”"), "{chat:?}");
    });
}

#[test]
fn requests_that_wait_are_kept() {
    either_way(|mut chat, reload| {
        chat.register_all([booking(), trial()]);
        review(&mut chat);
        chat.send("and also start a trial");
        reload(&mut chat, vec![booking(), trial()]);
        chat.send("yes");
        chat.send("yes");
        assert_eq!(ran(&chat), [("book_demo", details()), ("start_trial", json!({}))]);
    });
}

#[test]
fn a_turn_that_was_cut_off_is_named_and_a_model_keeps_the_conversation() {
    either_way(|chat, reload| {
        let mut chat = chat.with_model();
        chat.register(booking());
        chat.send("I am Ada Lovelace");
        reload(&mut chat, vec![booking()]);
        assert!(chat.last_said().starts_with("I was cut off"), "{chat:?}");
        chat.send("book a demo");
        chat.answer([call("book_demo", json!({ "name": "Ada Lovelace", "email": "made@up.example" }))]);
        assert_eq!(chat.flow().unwrap().args, args(json!({ "name": "Ada Lovelace" })));
        assert_eq!(chat.request().history[0].id, 1);
    });
}

#[test]
fn a_run_that_has_outlasted_its_session_is_told_as_uncertain() {
    either_way(|mut chat, reload| {
        chat.register(StandIn::new().hangs().replacing(booking()));
        review(&mut chat);
        chat.confirm();
        chat.world().restart();
        chat.wait(seconds(1));
        reload(&mut chat, vec![booking()]);
        assert!(chat.last_said().starts_with("I can't tell whether that went through"), "{chat:?}");
    });
}

#[test]
fn an_outcome_that_came_while_the_server_was_down_is_still_told() {
    either_way(|mut chat, reload| {
        chat.register(
            StandIn::new().answers("Booked.").takes(&chat.clock(), seconds(2)).replacing(booking()),
        );
        review(&mut chat);
        chat.confirm();
        chat.world().is_reachable = false;
        chat.world().restart();
        chat.wait(seconds(3));
        chat.world().is_reachable = true;
        reload(&mut chat, vec![booking()]);
        assert_eq!(chat.said().iter().filter(|line| **line == "Booked.").count(), 1, "{chat:?}");
    });
}
