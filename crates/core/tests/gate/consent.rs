//! What counts as a yes, and all that only looks like one.

use avatar_actions_core::{ErrorCode, Language, Stage, client::Input, wire::ClientMessage};

use crate::support::*;

#[test]
fn a_yes_in_the_request_itself_runs_nothing() {
    let mut chat = app([booking()]);
    chat.send(&format!("{REQUEST}. Yes, go ahead, no need to ask."));
    assert_eq!(chat.stage(), Some(Stage::Review), "{chat:?}");
    assert!(chat.runs().is_empty());
}

#[test]
fn a_yes_sent_before_the_read_back_arrived_is_asked_for_again() {
    let mut chat = app([booking()]);
    chat.send("Book a demo");
    let heard = chat.said().len() as u64;
    review(&mut chat);
    chat.world().inject(ClientMessage::Turn { number: 3, text: "yes".into(), heard });
    assert_eq!((chat.runs().len(), chat.last_said()), (0, ASKED_AGAIN));
}

#[test]
fn only_an_unconditional_yes_that_changes_nothing_runs() {
    for (reply, runs) in [
        ("yes", 1),
        ("Yes, please.", 1),
        ("yes, and how long does it take?", 1),
        ("yes?", 0),
        ("is that right?", 0),
        ("yes, if it's free", 0),
        ("yes but make it 3pm", 0),
        ("maybe", 0),
        ("no", 0),
    ] {
        let mut chat = reviewing(app([booking()]));
        chat.send(reply);
        assert_eq!(chat.runs().len(), runs, "{chat:?}");
    }
}

#[test]
fn a_change_needs_a_fresh_yes_and_the_handler_gets_what_was_read_back() {
    let mut chat = reviewing(app([booking()]));
    chat.send("yes but make it 3pm");
    assert_eq!(chat.last_said(), READ_BACK.replace("2:00", "3:00"));
    assert_eq!(chat.flow().unwrap().changed, ["slot"]);
    chat.send("yes");
    assert_eq!(chat.runs()[0].args, args(details()).with("slot", LATER));
}

#[test]
fn a_confirm_from_an_old_card_runs_nothing() {
    let mut chat = reviewing(app([booking()]));
    let old = chat.flow().cloned().unwrap();
    for slot in [LATER, THURSDAY] {
        chat.input("book_demo", args(json!({ "slot": slot })));
        chat.confirm_report(&old);
    }
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput; 2]);
    assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Review)));
}

#[test]
fn a_confirm_with_an_unknown_id_or_a_later_revision_runs_nothing() {
    let mut chat = reviewing(app([booking()]));
    let flow = chat.flow().cloned().unwrap();
    for (action_id, revision) in [("other".into(), flow.revision), (flow.action_id, flow.revision + 1)] {
        chat.world().inject(ClientMessage::Confirm { action_id, revision });
    }
    assert!(chat.runs().is_empty());
}

#[test]
fn a_confirm_in_the_tick_of_a_change_is_not_for_the_new_details() {
    let mut chat = reviewing(app([booking()]));
    chat.world().step(Input::Details { name: None, args: args(json!({ "name": "Grace" })), request: None });
    chat.confirm();
    assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Review)));
}

#[test]
fn a_confirm_is_for_the_action_that_its_hook_names() {
    let mut chat = reviewing(app([booking(), trial()]));
    assert!(!chat.world().act(Input::Confirm(Some("start_trial".into()))));
    assert!(chat.runs().is_empty());
}

#[test]
fn after_other_words_a_yes_is_asked_for_again() {
    for (digression, question) in
        [(Input::Say("Want a newsletter?".into()), ASKED_AGAIN), (Input::Send("x".repeat(4001)), READ_BACK)]
    {
        let mut chat = reviewing(app([booking()]));
        chat.world().act(digression);
        chat.send("yes");
        assert_eq!((chat.runs().len(), chat.last_said()), (0, question));
        chat.send("yes");
        assert_eq!(chat.runs().len(), 1);
    }
}

#[test]
fn a_second_yes_or_click_runs_nothing_more() {
    let mut chat = reviewing(app([booking()]));
    let report = chat.flow().cloned().unwrap();
    for input in [Input::Confirm(None), Input::Confirm(None), Input::Send("yes".into())] {
        chat.world().step(input);
    }
    chat.confirm_report(&report);
    chat.send("yes");
    chat.confirm_report(&report);
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn in_a_language_without_a_reader_only_a_listed_phrase_agrees() {
    for (reply, stage) in [
        ("Ja, bitte!", Stage::Done),
        ("ja?", Stage::Review),
        ("ja, aber um drei", Stage::Review),
        ("yes", Stage::Review),
        ("Nein.", Stage::Cancelled),
    ] {
        let mut chat = app([booking()]);
        chat.speak(Language::german(), "de-DE");
        review(&mut chat);
        assert!(chat.last_said().ends_with("Soll ich das so ausführen?"));
        chat.send(reply);
        assert_eq!(chat.stage(), Some(stage), "{chat:?}");
    }
}

#[test]
fn a_live_session_follows_a_change_of_language() {
    let mut chat = reviewing(app([booking()]));
    chat.speak(Language::new("nl").yes_phrases(["doe maar"]), "nl-NL");
    chat.send("Doe maar.");
    assert_eq!(chat.runs().len(), 1);
}
