//! A searched param holds an id that the app's search has returned, and people and models see only its label.

use std::{cell::Cell, rc::Rc};

use avatar_actions_core::{
    ActionDefinition, ActionError, Awaiting, Field, Param, ParamType, Refusal, Stage,
    client::Input,
    testing::{Conversation, StandIn},
    wire::{ClientMessage, SessionMessage},
};

use crate::support::*;

const PAYEES: [(&str, &str); 9] = [
    ("id-1", "Acme Ltd"),
    ("id-2", "Acme Logistics"),
    ("id-3", "Birch & Co"),
    ("id-4", "Shop 1"),
    ("id-5", "Shop 2"),
    ("id-6", "Shop 3"),
    ("id-7", "Shop 4"),
    ("id-8", "Shop 5"),
    ("id-9", "Shop 6"),
];

async fn payees(words: String) -> Result<Vec<(&'static str, &'static str)>, ActionError> {
    match words.as_str() {
        "broken" => Err(ActionError::opaque("the database is down")),
        "slow" => std::future::pending().await,
        _ => Ok(PAYEES.into_iter().filter(|(id, name)| name.contains(&words) || *id == words).collect()),
    }
}

fn reminder() -> ActionDefinition {
    (StandIn::new().action("remind", "Remind a payee."))
        .param(Param::new("note", ParamType::String).optional())
        .search(Field::new("payee"), payees)
}

fn given(words: &str) -> Conversation {
    let mut chat = app([reminder()]);
    chat.input("remind", args(json!({ "payee": words })));
    chat
}

fn refusal(chat: &Conversation) -> &Refusal {
    match chat.flow().and_then(|flow| flow.awaiting.as_ref()) {
        Some(Awaiting::Input { refusal: Some(refusal), .. }) => refusal,
        _ => panic!("nothing is refused in:\n{chat:?}"),
    }
}

#[test]
fn one_match_is_read_back_by_its_label_and_run_with_its_id() {
    let mut chat = given("Birch");
    assert_eq!(chat.last_said(), "Remind. Payee: Birch & Co. Shall I go ahead?");
    chat.confirm();
    assert_eq!(ran(&chat), [("remind", json!({ "payee": "id-3" }))]);
}

#[test]
fn several_matches_are_offered_and_one_is_picked_by_its_id_or_its_label() {
    for pick in ["id-2", "Acme Logistics"] {
        let mut chat = given("Acme");
        assert_eq!(chat.last_said(), "Which payee do you mean: Acme Ltd or Acme Logistics?");
        assert_eq!(refusal(&chat).labels, ["Acme Ltd", "Acme Logistics"]);
        assert_eq!(chat.detail("payee"), None);
        chat.input("remind", args(json!({ "payee": pick })));
        assert_eq!((chat.stage(), chat.detail("payee")), (Some(Stage::Review), Some(&json!("id-2"))));
    }
}

#[test]
fn no_match_too_many_and_a_failure_are_each_told_and_asked_again() {
    for (words, reason) in [
        ("Zenith", "I found no match for that"),
        ("Shop", "too many match that, so please say more of the name"),
        ("broken", "the search isn't working right now"),
        ("slow", "the search isn't working right now"),
    ] {
        let mut chat = given(words);
        chat.wait(seconds(5));
        assert_eq!(chat.last_said(), format!("Sorry, {reason}. Which payee?"));
        assert_eq!((chat.asked(), chat.detail("payee")), (Some("payee"), None));
    }
}

#[test]
fn a_record_outlasts_a_change_of_another_detail_without_a_second_search() {
    let searches = Rc::new(Cell::new(0));
    let counted = searches.clone();
    let mut chat = app([reminder().search(Field::new("payee"), move |words| {
        counted.set(counted.get() + 1);
        payees(words)
    })]);
    chat.input("remind", args(json!({ "payee": "Birch" })));
    chat.input("remind", args(json!({ "note": "Overdue" })));
    assert_eq!(chat.last_said(), "Remind. Note: Overdue. Payee: Birch & Co. Shall I go ahead?");
    assert_eq!(searches.get(), 1);
}

#[test]
fn a_record_that_a_card_found_is_taken_by_its_id_though_the_search_knows_only_names() {
    let by_name =
        |words: String| async move { Ok(PAYEES.into_iter().filter(move |it| it.1.contains(&words))) };
    let mut chat = app([reminder().search(Field::new("payee"), by_name)]);
    chat.input("remind", args(json!({ "payee": "id-1" })));
    assert_eq!(chat.asked(), Some("payee"));

    let (name, param, words) = ("remind".into(), "payee".into(), "Acme".into());
    chat.world().act(Input::Search { request: 1, name, param, words });
    assert!(matches!(&chat.world().found[..], [(1, Some(records))] if records.len() == 2));
    chat.input("remind", args(json!({ "payee": "id-1" })));
    assert_eq!(chat.last_said(), "Remind. Payee: Acme Ltd. Shall I go ahead?");
}

#[test]
fn the_page_runs_no_id_that_its_search_has_not_returned() {
    let mut chat = given("slow");
    let query_id = chat.world().to_client.iter().find_map(|message| match message {
        SessionMessage::Search { query_id, .. } => Some(query_id.clone()),
        _ => None,
    });
    let records = serde_json::from_value(json!([{ "id": "id-666", "label": "Birch & Co" }])).unwrap();
    chat.world().inject(ClientMessage::Found { query_id: query_id.unwrap(), records });
    chat.confirm();
    assert!(chat.runs().is_empty());
    assert_eq!(outcome(&chat), (false, false, "the details did not match what that action needs"));
}

#[test]
fn a_lookup_searches_too_and_leaves_a_review_alone() {
    let history = StandIn::new().answers("Paid twice.").lookup("history", "Show a payee's payments.");
    let mut chat = reviewing(app([booking(), history.search(Field::new("payee"), payees)]));
    chat.input("history", args(json!({ "payee": "Acme" })));
    assert_eq!(chat.last_said(), "Which payee do you mean: Acme Ltd or Acme Logistics?");
    chat.input("history", args(json!({ "payee": "Acme Ltd" })));
    assert_eq!(ran(&chat), [("history", json!({ "payee": "id-1" }))]);
    assert_eq!((chat.stage(), chat.last_said()), (Some(Stage::Review), ASKED_AGAIN));
}

#[test]
fn an_optional_record_that_is_asked_again_can_be_left_out() {
    let mut chat = app([reminder().edit_param("payee", Param::optional)]);
    chat.input("remind", args(json!({ "payee": "Zenith" })));
    assert_eq!(chat.asked(), Some("payee"));
    chat.input("remind", args(json!({ "payee": null })));
    assert_eq!(chat.stage(), Some(Stage::Review));
}

#[test]
fn a_model_sees_and_gives_only_labels() {
    let mut chat = with_model(app([reminder()]));
    chat.send("Remind Acme");
    chat.answer([call("remind", json!({ "payee": "Acme" }))]);
    chat.send("the one that ships things");
    chat.answer([call("remind", json!({ "payee": "Acme Logistics" }))]);
    chat.send("and add the note Overdue");
    chat.answer([call("remind", json!({ "payee": "Acme Logistics", "note": "Overdue" }))]);
    assert_eq!(chat.last_said(), "Remind. Note: Overdue. Payee: Acme Logistics. Shall I go ahead?");

    chat.send("what happens next?");
    let seen = format!("{}{:?}", chat.request().instructions.clone(), chat.results());
    assert!(seen.contains("Acme Ltd") && !seen.contains("id-"), "{seen}");
}

#[test]
fn a_model_cannot_name_a_record_that_the_user_has_not() {
    for invented in ["Birch", "id-3"] {
        let mut chat = with_model(app([reminder()]));
        chat.send("Send a reminder");
        chat.answer([call("remind", json!({ "payee": invented }))]);
        assert_eq!((chat.asked(), chat.detail("payee")), (Some("payee"), None));
    }
}

#[test]
fn a_users_words_are_searched_for_though_they_are_a_known_records_id() {
    let shops = |words: String| async move {
        Ok([("17", "Birch & Co"), ("4", "Shop 17")].into_iter().filter(move |it| it.1.contains(&words)))
    };
    let mut chat = app([reminder().search(Field::new("payee"), shops)]).with_model();
    chat.input("remind", args(json!({ "payee": "Birch" })));
    chat.cancel();
    chat.send("Remind 17");
    chat.answer([call("remind", json!({ "payee": "17" }))]);
    assert_eq!(chat.last_said(), "Remind. Payee: Shop 17. Shall I go ahead?");
}
