//! Details that a model invents or gets wrong.

use avatar_actions_core::{
    Param, ParamType, Stage,
    assistant::model::{ModelAssistant, Settings},
    client::Input,
    testing::{Conversation, StandIn},
    wire::ContextEntry,
};

use crate::support::*;

/// The details that are kept of what the model proposes for a turn.
fn kept(chat: &mut Conversation, turn: &str, proposed: Value) -> Value {
    chat.send(turn);
    chat.answer([call("book_demo", proposed)]);
    chat.flow().unwrap().args.clone().into()
}

fn site() -> Conversation {
    with_model(app([booking()]))
}

#[test]
fn invented_details_are_dropped_and_asked_for() {
    let mut chat = site();
    assert_eq!(kept(&mut chat, "Book a demo please", details()), json!({}));
    assert_eq!(chat.asked(), Some("slot"));
}

#[test]
fn a_detail_cannot_ground_itself_by_being_proposed_twice() {
    let mut chat = site();
    chat.send("Book a demo please");
    chat.answer([text("Booking for Ada Lovelace, ada@example.com."), call("book_demo", details())]);
    assert_eq!(kept(&mut chat, "what was that about?", details()), json!({}));
}

#[test]
fn dictated_details_count_once_normalised() {
    let turn = "book a demo thursday at two for ada lovelace, ada at example dot com";
    assert_eq!(kept(&mut site(), turn, details()), details());
}

#[test]
fn the_apps_context_a_notification_and_a_tools_result_are_sources() {
    let proposed = json!({ "email": "ada@example.com" });
    let entry = ContextEntry { name: "account".into(), text: "Signed in as ada@example.com".into() };
    for input in [
        Input::Context(vec![entry]),
        Input::Notify("ada@example.com signed in".into()),
        Input::Details { name: Some("whoami".into()), args: args(json!({})), request: None },
    ] {
        let mut chat = site();
        chat.register(
            StandIn::new().answers("You are ada@example.com").lookup("whoami", "Tell who is signed in."),
        );
        chat.world().act(input);
        assert_eq!(kept(&mut chat, "Book a demo for me", proposed.clone()), proposed);
    }
}

#[test]
fn what_was_typed_into_a_card_is_a_source_for_a_later_action() {
    let mut chat = reviewing(site());
    chat.cancel();
    assert_eq!(kept(&mut chat, "book it after all", details()), details());
}

#[test]
fn our_reading_of_a_date_wins_over_the_models() {
    let wrong = json!({ "slot": "2026-06-02T02:00:00" });
    assert_eq!(kept(&mut site(), "Book a demo on Thursday at 2", wrong), json!({ "slot": THURSDAY }));
}

#[test]
fn a_value_that_cannot_be_is_asked_for_and_never_reviewed() {
    let mut chat = site();
    let proposed =
        args(details()).with("slot", "2027-02-30T14:00:00").with("team_size", "huge").with("admin", true);
    let kept = kept(&mut chat, "Book February 30 at 2pm. I'm Ada Lovelace, ada@example.com", proposed.into());
    assert_eq!(kept, json!({ "name": "Ada Lovelace", "email": "ada@example.com" }));
    assert!(chat.reports().iter().all(|flow| flow.stage == Stage::Collecting));
}

#[test]
fn a_correction_that_cannot_be_used_does_not_leave_the_old_value_standing() {
    let mut chat = reviewing(site());
    kept(&mut chat, "make it Friday at 3pm", json!({ "slot": "Friday 3pm" }));
    assert_eq!(chat.asked(), Some("slot"));
}

#[test]
fn a_lookup_with_a_bad_detail_is_sent_back_and_not_run_without_it() {
    let mut chat = with_model(app([tracking().param(Param::new("day", ParamType::Date).optional())]));
    chat.send("Where was order A-1 yesterday?");
    chat.answer([call("track_order", json!({ "order_number": "A-1", "day": "yesterday" }))]);
    assert_eq!(chat.results()[0]["reason"], "`day`: must be a real date as YYYY-MM-DD");
    assert!(chat.runs().is_empty());
}

#[test]
fn quotes_that_a_small_model_adds_or_leaves_off_do_not_matter() {
    let action = tracking()
        .param(Param::new("parcel", ParamType::Number))
        .param(Param::new("full", ParamType::Boolean));
    let mut chat = with_model(app([action]));
    chat.send("Where is parcel 2 of order 1042?");
    chat.answer([call("track_order", json!({ "order_number": 1042, "parcel": "2", "full": "true" }))]);
    assert_eq!(ran(&chat)[0].1, json!({ "order_number": "1042", "parcel": 2, "full": true }));
}

#[test]
fn a_param_or_a_backend_can_opt_out() {
    let mut chat = with_model(app([booking().edit_param("name", Param::composed)]));
    assert_eq!(kept(&mut chat, "Book a demo", details()), json!({ "name": "Ada Lovelace" }));

    let mut chat = site();
    chat.world().assistant =
        || Box::new(ModelAssistant::new(Settings { grounds_details: false, ..Settings::default() }));
    assert_eq!(kept(&mut chat, "Book a demo", details()), details());
}

#[test]
fn another_actions_date_is_no_source() {
    let call_back = StandIn::new().action("call_back", "Call.").param(Param::new("slot", ParamType::Time));
    let mut chat = site();
    chat.register(call_back);
    chat.input("call_back", args(json!({ "slot": "14:00:00" })));
    assert_eq!(kept(&mut chat, "rather book a demo", json!({ "slot": THURSDAY })), json!({}));
}

#[test]
fn large_results_do_not_push_out_the_turn_that_asked_for_them() {
    let mut chat = site();
    chat.register(StandIn::new().answers(json!("x".repeat(16_000))).lookup("catalogue", "List all."));
    chat.send(REQUEST);
    chat.answer([(); 3].map(|()| call("catalogue", json!({}))));
    chat.answer([call("book_demo", details())]);
    assert_eq!(chat.last_said(), READ_BACK);
}

#[test]
fn a_part_of_a_word_or_an_address_is_no_source_however_long_the_text() {
    for padding in 0..40 {
        let gap = "é".repeat(padding);
        let turn = format!("Book a demo in Canada {gap} for {gap} nevada@example.com.au {gap} Adam");
        let proposed = json!({ "name": "Ada", "email": "ada@example.com" });
        assert_eq!(kept(&mut site(), &turn, proposed), json!({}), "{turn}");
    }
}

#[test]
fn the_readers_day_wins_in_the_params_own_tense() {
    let day = Param::new("day", ParamType::Date).past();
    let mut chat = with_model(app([StandIn::new().action("file_expense", "File an expense.").param(day)]));
    chat.send("I had a taxi on Friday");
    chat.answer([call("file_expense", json!({ "day": "2026-05-22" }))]);
    assert_eq!(chat.detail("day"), Some(&json!("2026-05-29")));
}
