//! The session's phrases in the user's language.

use avatar_actions_core::{
    Language,
    client::Input,
    language::Phrase,
    testing::{Conversation, StandIn},
    wire::{Line, SessionMessage},
};

use crate::support::*;

#[test]
fn a_stock_outcome_is_translated_on_the_card_and_in_the_line() {
    let mut chat = app([StandIn::new().hangs().replacing(booking())]);
    chat.speak(Language::german(), "de-DE");
    review(&mut chat);
    chat.confirm();
    chat.wait(seconds(12));
    assert_eq!(outcome(&chat).2, "es hat zu lange gedauert");
    assert!(chat.last_said().contains(": es hat zu lange gedauert."));
}

#[test]
fn a_value_is_never_read_as_a_template() {
    let mut chat = app([booking()]);
    chat.input("book_demo", args(details()).with("name", "{label} {"));
    assert_eq!(chat.last_said(), READ_BACK.replace("Ada Lovelace", "{label} {"));
}

#[test]
fn a_phrase_that_cannot_be_rendered_falls_back_to_the_sessions_text() {
    let mut chat = app([booking()]);
    chat.speak(Language::english().phrase("review.detail", "{lable}"), "en-US");
    review(&mut chat);
    assert_eq!(chat.last_said(), READ_BACK);

    let line = Line {
        id: 9,
        text: "From a later server.".into(),
        phrases: vec![Phrase::new("later")],
        by_model: false,
    };
    chat.world().act(Input::Received(SessionMessage::Line(line)));
    assert_eq!(chat.last_said(), "From a later server.");
}

#[test]
fn new_wording_alone_keeps_the_details_and_reads_them_back_again() {
    let mut chat = Conversation::new();
    let registered = chat.register(booking());
    review(&mut chat);
    let before = chat.flow().cloned().unwrap();
    chat.speak(Language::german(), "de-DE");
    chat.redefine(registered, booking().title("Demo buchen").edit_param("slot", |slot| slot.label("Termin")));
    assert!(chat.last_said().starts_with("Demo buchen. Termin: "), "{chat:?}");
    assert_eq!(
        chat.flow().map(|flow| (&flow.action_id, &flow.args)),
        Some((&before.action_id, &before.args))
    );

    chat.confirm_report(&before);
    assert!(chat.runs().is_empty());
    chat.send("ja");
    assert_eq!(chat.runs().len(), 1);
}
