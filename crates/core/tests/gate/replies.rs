//! Stopping a reply, trying it again, and beginning a new conversation.

use avatar_actions_core::{
    LineKind, Stage,
    client::{Input, Settings},
    testing::{Conversation, ModelAnswer, StandIn, world},
};

use crate::support::*;

fn modelled() -> Conversation {
    app([booking(), trial()]).with_model()
}

#[test]
fn a_stopped_reply_keeps_its_words_and_makes_none_of_its_calls() {
    let mut chat = modelled();
    chat.script(ModelAnswer::new().says("Our trial is").calls("start_trial", json!({})).unfinished());
    chat.send("Tell me about the trial");
    assert!(chat.stop());
    chat.answer([text(" free.")]);
    assert_eq!((chat.said(), chat.flow()), (&["Our trial is".to_owned()][..], None));
    assert!(!chat.stop());
}

#[test]
fn a_yes_whose_reply_is_stopped_runs_nothing_and_is_asked_again() {
    let mut chat = reviewing(modelled());
    chat.send("Yes. Where is your office?");
    chat.stop();
    assert_eq!((chat.runs().len(), chat.last_said()), (0, ASKED_AGAIN));
}

#[test]
fn a_retry_asks_the_model_again_and_is_taken_only_after_a_failure() {
    let mut chat = modelled();
    chat.script(ModelAnswer::new().fails());
    chat.send("What do you sell?");
    chat.script(ModelAnswer::new().says("Crates."));
    assert!(chat.retry());
    assert_eq!(chat.last_said(), "Crates.");
    assert!(!chat.retry());
}

#[test]
fn a_retry_is_no_yes() {
    let mut chat = reviewing(modelled());
    chat.script(ModelAnswer::new().fails());
    chat.send("Yes. Where is your office?");
    chat.script(ModelAnswer::new().calls("confirm_action", json!({})));
    assert!(chat.retry());
    assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Review)));
}

#[test]
fn there_is_no_retry_once_something_has_been_done() {
    let mut chat = reviewing(modelled());
    chat.script(ModelAnswer::new().fails());
    chat.send("Book it for Ada");
    chat.confirm();
    assert!(!chat.retry());
}

#[test]
fn a_models_claim_is_never_of_the_kind_of_an_outcome_or_a_read_back() {
    let mut chat = modelled();
    chat.script(ModelAnswer::new().says("Booked."));
    chat.send("hello");
    chat.world().act(Input::Say("Booked.".into()));
    review(&mut chat);
    chat.confirm();
    assert_eq!(chat.world().kinds, [LineKind::Model, LineKind::Plain, LineKind::ReadBack, LineKind::Done]);
}

#[test]
fn a_model_is_asked_for_markdown_only_by_a_page_that_draws_it() {
    for (markdown, form) in [(false, "in plain text."), (true, "in Markdown")] {
        let mut chat = Conversation::new().with_model();
        chat.world().set_client(Settings { markdown, ..world::settings() });
        chat.send("hello");
        assert!(chat.model_requests()[0].prompt.contains(form));
    }
}

#[test]
fn a_new_conversation_forgets_what_was_said_but_not_a_run_or_a_doubt() {
    let mut chat = Conversation::new().with_model();
    chat.register_all([
        slow_booking(&chat, seconds(5)),
        StandIn::new().fails("broken".into()).replacing(trial()),
    ]);
    chat.input("start_trial", args(json!({})));
    chat.confirm();
    review(&mut chat);
    chat.confirm();
    chat.world().act(Input::Restart);
    assert_eq!(chat.flow(), None);
    chat.wait(seconds(5));
    assert_eq!(chat.last_said(), "Booked.");

    chat.script(ModelAnswer::new().calls("start_trial", json!({})));
    chat.send("Start a trial");
    assert_eq!(chat.model_requests().pop().unwrap().messages, ["Start a trial"]);
    assert!(chat.flow().unwrap().may_repeat);
}
