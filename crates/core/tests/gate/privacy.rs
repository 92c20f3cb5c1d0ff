//! What may reach a log holds names and ids, never values.

use avatar_actions_core::{
    ActionError, ActionOutput, Check, Date, DateTime, Email, Json, Phone, Time, client::Input,
    testing::StandIn,
};

use crate::support::*;

#[track_caller]
fn assert_private(logged: &str) {
    let logged = logged.to_lowercase();
    for value in ["lovelace", "ada@", "2026", "14:00", "5550100", "taken"] {
        assert!(!logged.contains(value), "{value} in {logged}");
    }
}

#[test]
fn flows_errors_and_warnings_hold_no_values() {
    let action =
        StandIn::new().answers("Booked for Ada Lovelace.").replacing(booking()).subject("Lovelace's order");
    let mut chat = app([action.clone(), trial().subject("Lovelace ".repeat(30))]);
    chat.input("book_demo", args(json!({ "email": "Lovelace" })));
    chat.input("book_demo", args(details()).with("slot", TAKEN));
    chat.send(&"Lovelace ".repeat(500));
    chat.world().act(Input::Notify("Lovelace ".repeat(500)));
    review(&mut chat);
    chat.confirm();

    assert_eq!((chat.errors().len(), outcome(&chat).0), (4, true));
    let logged = format!("{:#?}", (chat.reports(), chat.errors(), chat.warnings(), chat.outcome(), &action));
    assert!(logged.contains("book_demo"));
    assert_private(&logged);
    assert_private(&format!("{:?}", action.declaration()));
}

#[test]
fn the_debug_output_of_values_and_results_is_empty_of_them() {
    let moment: DateTime = THURSDAY.parse().unwrap();
    let values: (DateTime, Date, Time, Email, Phone) = (
        moment,
        moment.date(),
        moment.time(),
        "ada@example.com".parse().unwrap(),
        "5550100".parse().unwrap(),
    );
    let results = (
        ActionOutput::words("Lovelace").with_data(details()),
        ActionError::new("Lovelace"),
        Json("Lovelace"),
        Check::refuse("taken").suggest([moment]),
        "Lovelace".parse::<Email>(),
    );
    assert_private(&format!("{:#?}", (values, results, args(details()))));
}
