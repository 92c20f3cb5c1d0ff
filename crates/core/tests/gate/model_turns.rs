//! A model's answers, whole, broken or cut off, and what it is told in return.

use avatar_actions_core::{
    Check, ErrorCode, Field, Stage, Ui,
    assistant::model::{Call, Message, Reply},
    testing::{Conversation, StandIn},
};

use crate::support::*;

const PUZZLED: &str = "Sorry, I didn't catch that.";

fn site() -> Conversation {
    with_model(app([booking(), tracking(), trial()]))
}

fn track() -> Reply {
    call("track_order", json!({ "order_number": "A-1" }))
}

fn calls(chat: &mut Conversation) -> Vec<Call> {
    let calls = chat.request().history.iter().flat_map(|entry| match &entry.message {
        Message::Assistant { calls, .. } => calls.clone(),
        _ => Vec::new(),
    });
    calls.collect()
}

#[test]
fn the_tools_are_the_declarations_and_nothing_of_the_handlers() {
    let mut chat = with_model(app([booking().ui(Ui::new().inputs(["email"]).review()), tracking()]));
    chat.send("hello");
    assert_eq!(chat.tools(), ["book_demo", "track_order", "confirm_action", "cancel_action"]);
    let [book, track, ..] = &chat.request().tools[..] else { panic!() };
    for part in ["Book a product demo.", "an input for: email", "Confirm and Cancel", "Tuesday, June 2, 2026"]
    {
        assert!(book.description.contains(part), "{part}");
    }
    assert_eq!(book.parameters["properties"]["team_size"]["enum"], json!(["1-10", "11-50", "51+"]));
    assert_eq!(
        (&book.parameters["required"], &track.parameters["required"]),
        (&Value::Null, &json!(["order_number"]))
    );
}

#[test]
fn two_actions_and_a_lookup_get_three_results_and_one_review() {
    let mut chat = site();
    chat.send(&format!("{REQUEST}. Start a trial too, and where is order A-1?"));
    chat.answer([call("book_demo", details()), call("start_trial", json!({})), track()]);
    let statuses: Vec<_> = chat.results().iter().map(|result| result["status"].clone()).collect();
    assert_eq!(statuses, ["awaiting_yes", "waiting", "done"]);
    chat.answer([text("Your order has shipped.")]);
    assert_eq!(
        chat.said(),
        ["“Start trial” is waiting, and I'll come to it afterwards.", "Your order has shipped.", READ_BACK]
    );
    chat.send("yes");
    assert!(chat.runs().iter().map(|run| &run.name).eq(["track_order", "book_demo"]));
}

#[test]
fn every_call_has_a_result_when_the_user_speaks_over_it() {
    let mut chat = site();
    chat.register(
        StandIn::new().takes(&chat.clock(), seconds(5)).answers("It has shipped.").replacing(tracking()),
    );
    chat.send("Where is order A-1? And start a trial.");
    chat.answer([track(), call("start_trial", json!({}))]);
    chat.send("no, wait");
    let statuses: Vec<_> = chat.results().iter().map(|result| result["status"].clone()).collect();
    assert_eq!(statuses, ["under_way", "not_run"]);
    chat.answer([text("Waiting.")]);
    chat.wait(seconds(5));
    assert_eq!(chat.last_said(), "It has shipped.");
}

#[test]
fn a_correction_in_place_of_an_answer_leaves_no_call_open() {
    let mut chat = site();
    chat.send(REQUEST);
    chat.answer([call("book_demo", details())]);
    chat.send("make it 3pm");
    assert_eq!(chat.results().len(), 1);
    chat.answer([call("book_demo", json!({ "slot": LATER }))]);
    assert_eq!(chat.last_said(), READ_BACK.replace("2:00", "3:00"));
}

#[test]
fn a_stream_that_is_cut_changes_nothing_and_the_next_turn_works() {
    let mut chat = site();
    chat.send(REQUEST);
    chat.world().reply([text("One mom"), call("book_demo", details()), Reply::Failed("cut".into())]);
    assert_eq!((chat.stage(), codes(&chat)), (None, vec![ErrorCode::AssistantFailed]));
    assert!(chat.last_said().starts_with("I can't reach the assistant"));
    chat.send("try again");
    chat.answer([call("book_demo", details())]);
    assert_eq!(chat.last_said(), READ_BACK);
}

#[test]
fn broken_arguments_are_not_reviewed_or_sent_back() {
    for arguments in [
        r#"{"name": "Ada", "seats": 10"#.into(),
        "[]".into(),
        json!({ "name": "x".repeat(20_000) }).to_string(),
    ] {
        let mut chat = site();
        chat.send(REQUEST);
        chat.answer([Reply::Call(Call { name: "book_demo".into(), arguments, ..Call::default() })]);
        assert_eq!((chat.stage(), &chat.results()[0]["status"]), (None, &json!("not_run")));
        assert_eq!(calls(&mut chat)[0].arguments, "{}");
    }
}

#[test]
fn text_split_anywhere_is_one_line() {
    let mut chat = site();
    chat.send("hello");
    chat.answer("Grüß dich, 世界.".chars().map(|c| text(&c.to_string())));
    assert_eq!(chat.said(), ["Grüß dich, 世界."]);
}

#[test]
fn calls_with_the_same_id_are_told_apart() {
    let mut chat = site();
    let same = || Reply::Call(Call { id: "0".into(), name: "none".into(), ..Call::default() });
    chat.send("hello");
    chat.answer([same(), same()]);
    chat.answer([same()]);
    let ids: std::collections::BTreeSet<_> = calls(&mut chat).into_iter().map(|call| call.id).collect();
    assert_eq!((ids.len(), chat.results().len()), (3, 3));
}

#[test]
fn a_model_that_keeps_calling_is_stopped_and_the_user_still_hears_something() {
    let answers = [(track as fn() -> Reply, "It has shipped."), (|| call("none", json!({})), PUZZLED)];
    for (reply, heard) in answers {
        let mut chat = site();
        chat.send("Where is order A-1?");
        (0..20).for_each(|_| chat.answer([reply()]));
        assert_eq!(chat.asks(), 5);
        assert!(chat.last_said().starts_with(heard), "{chat:?}");
    }
}

#[test]
fn an_answer_that_says_and_does_nothing_is_not_silence() {
    for replies in [vec![], vec![text(" \n")], vec![confirm_call()]] {
        let mut chat = site();
        chat.send("hello");
        chat.answer(replies);
        assert_eq!(chat.said(), [PUZZLED]);
    }
}

#[test]
fn a_lookups_words_are_told_if_the_model_does_not_tell_them() {
    for ending in [Reply::Done, Reply::Failed("503".into())] {
        let mut chat = site();
        chat.send("Where is order A-1?");
        chat.answer([track()]);
        chat.world().reply([ending]);
        assert_eq!(chat.said()[0], "It has shipped.");
    }
}

#[test]
fn the_model_words_a_lookups_data_after_a_bare_answer() {
    let mut chat =
        with_model(app([StandIn::new().answers(json!({ "eta": "Friday" })).replacing(tracking())]));
    chat.send("Where is my order?");
    chat.answer([call("track_order", json!({}))]);
    chat.send("A-1042");
    assert!(chat.notes()[0].contains(r#""eta":"Friday""#));
    chat.answer([text("It comes on Friday.")]);
    assert_eq!(chat.said(), ["What's the order number?", "It comes on Friday."]);
}

#[test]
fn the_model_hears_a_checks_refusal() {
    let mut chat = site();
    chat.send("Book a demo on Thursday at 10am");
    chat.answer([call("book_demo", json!({ "slot": TAKEN }))]);
    chat.send("which of those is better?");
    assert_eq!(
        chat.results()[0]["refused"],
        json!({ "reason": "that time is taken", "suggestions": [THURSDAY, LATER] })
    );
    assert_eq!(chat.stage(), Some(Stage::Collecting));
}

#[test]
fn the_model_is_not_told_that_a_running_action_was_cancelled() {
    let mut chat = with_model(Conversation::new());
    let clock = chat.clock();
    let booking = booking().check(Field::untyped("slot"), move |_: Value, _| async move {
        clock.sleep(seconds(1)).await;
        Ok(Check::pass())
    });
    let lookup = StandIn::new().takes(&chat.clock(), seconds(3)).replacing(tracking());
    chat.register_all([StandIn::new().hangs().replacing(booking), lookup]);
    chat.send(REQUEST);
    chat.answer([call("book_demo", details())]);
    chat.input("track_order", args(json!({ "order_number": "A-1" })));
    chat.wait(seconds(2));
    chat.confirm();
    chat.wait(seconds(2));
    chat.send("Is it booked?");
    assert_eq!(chat.results()[0]["status"], "under_way");
}
