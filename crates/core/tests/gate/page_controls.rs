//! When a model may click, fill and submit.

use avatar_actions_core::{
    Stage,
    assistant::model::Reply,
    declaration::Kind,
    testing::{Conversation, StandIn},
    wire::{ClientMessage, Declared},
};

use crate::support::*;

fn page(is_granted: bool) -> Conversation {
    let control = |name, kind| StandIn::new().action(name, "Use the page.").of_kind(kind);
    let mut chat = with_model(app([
        control("click", Kind::PageControl),
        control("submit", Kind::PageSubmit),
        booking(),
    ]));
    chat.world().grants.page_controls = is_granted;
    chat
}

/// How many runs there are after the model has made these calls in answer to `turn`.
fn runs(chat: &mut Conversation, turn: &str, names: &[&str]) -> usize {
    chat.send(turn);
    chat.answer(names.iter().map(|name| call(name, json!({}))));
    chat.runs().len()
}

#[test]
fn without_the_grant_there_are_none_whatever_a_client_declares() {
    let mut chat = page(false);
    assert_eq!(runs(&mut chat, "click it", &["click"]), 0);
    let action = StandIn::new().action("click", "Click.").of_kind(Kind::PageControl).declaration();
    chat.world().inject(ClientMessage::Declare {
        actions: vec![Declared { serial: 1, action }],
        handlers: Vec::new(),
    });
    assert_eq!(runs(&mut chat, "click it", &["click"]), 0);
}

#[test]
fn a_click_runs_at_once_with_no_flow_and_without_the_actions_grant() {
    let mut chat = page(true);
    chat.world().grants.site_actions = false;
    assert_eq!((runs(&mut chat, "click it", &["click"]), chat.stage()), (1, None));
    assert_eq!(chat.tools(), ["click"]);
}

#[test]
fn they_do_not_count_towards_the_eight_actions() {
    let mut chat = page(true);
    chat.register_all((0..7).map(|at| StandIn::new().lookup(&format!("look_{at}"), "Look.")));
    assert_eq!((runs(&mut chat, "click it", &["click"]), codes(&chat)), (1, vec![]));
}

#[test]
fn they_are_suspended_during_a_review() {
    let mut chat = reviewing(page(true));
    assert_eq!(runs(&mut chat, "what does the button do?", &["click"]), 0);
    assert!(!chat.tools().contains(&"click".into()));
    chat.cancel();
    assert_eq!(runs(&mut chat, "click it", &["click"]), 1);
}

#[test]
fn a_click_that_follows_a_proposal_in_one_answer_is_suspended_too() {
    let mut chat = page(true);
    chat.send(REQUEST);
    chat.answer([call("book_demo", details()), call("click", json!({}))]);
    assert_eq!((chat.runs().len(), chat.stage()), (0, Some(Stage::Review)));
}

#[test]
fn a_form_is_sent_only_on_the_users_own_words() {
    for (turn, sent) in [
        ("Submit the form", 1),
        ("fill in my name and send it", 1),
        ("fill in my name", 0),
        ("don't submit the form", 0),
        ("what happens if I submit the form?", 0),
        ("yes", 0),
    ] {
        let mut chat = page(true);
        assert_eq!(runs(&mut chat, turn, &["submit"]), sent, "{turn}");
    }
}

#[test]
fn one_request_sends_one_form_in_its_own_turn() {
    assert_eq!(runs(&mut page(true), "Submit the form", &["submit", "submit"]), 1);

    let mut chat = page(true);
    runs(&mut chat, "Submit the form", &[]);
    assert_eq!(runs(&mut chat, "what is on this page?", &["submit"]), 0);
    assert!(!chat.tools().contains(&"submit".into()));
}

#[test]
fn words_that_agree_to_an_action_do_not_also_send_a_form() {
    let mut chat = reviewing(page(true));
    runs(&mut chat, "Yes, submit it. How long does it take?", &["confirm_action", "submit"]);
    assert!(chat.runs().iter().all(|run| run.name != "submit"));
}

#[test]
fn input_cannot_start_one() {
    let mut chat = page(true);
    chat.input("submit", args(json!({})));
    assert!(chat.runs().is_empty());
}

#[test]
fn a_submit_that_times_out_may_have_gone_through() {
    let mut chat = page(true);
    chat.register(StandIn::new().hangs().action("submit", "Submit.").of_kind(Kind::PageSubmit));
    runs(&mut chat, "Submit the form", &["submit"]);
    chat.wait(seconds(12));
    assert_eq!(chat.results()[0]["status"], "unknown: it may have gone through");
}

#[test]
fn a_request_to_send_a_form_ends_with_its_turn() {
    let mut chat = page(true);
    chat.register(StandIn::new().answers(json!({ "items": 2 })).lookup("show_cart", "Show the cart."));
    runs(&mut chat, "Submit the form", &[]);
    chat.input("show_cart", args(json!({})));
    chat.answer([call("submit", json!({}))]);
    assert_eq!(ran(&chat), [("show_cart", json!({}))]);
}

#[test]
fn a_request_to_send_a_form_is_spent_by_a_turn_that_is_not_heard() {
    let mut chat = page(true);
    chat.send("Submit the form");
    chat.world().inject(ClientMessage::Turn { number: 2, text: "no, ".repeat(2000), heard: 0 });
    chat.answer([call("submit", json!({}))]);
    assert!(chat.runs().is_empty());
}

#[test]
fn the_user_hears_that_a_form_was_sent_though_the_model_then_fails() {
    let mut chat = page(true);
    runs(&mut chat, "Submit the form", &["submit"]);
    chat.world().reply([Reply::Failed("503".into())]);
    assert_eq!(chat.said()[0], "Done.");
}
