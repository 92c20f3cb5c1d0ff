//! What the model is asked, and what happens when it does not answer.

use std::time::Duration;

use avatar_actions_core::{ErrorCode, Stage, Ui, client::Input, testing::StandIn, wire::ContextEntry};
use avatar_actions_server::{Avatar, Limits};
use serde_json::{Value, json};

use crate::harness::{
    model::{Answer, Then, finish, text},
    *,
};

const DOWN: &str = "I can't reach the assistant right now. The cards on the page still work.";

#[tokio::test(start_paused = true)]
async fn the_request_has_the_instructions_the_context_and_the_tools() {
    let site = Site::start().await;
    let mut page = site.page("model");
    page.register(booking(booked()).ui(Ui::new().inputs(["email"])));
    page.step(Input::Context(vec![ContextEntry { name: "page".into(), text: "Pricing".into() }]));
    site.model.says("Hello.");
    page.say("Hi").await;

    let request = &site.model.requests()[0];
    assert_eq!((&request["model"], &request["stream"]), (&json!("scripted"), &json!(true)));
    let system = request["messages"][0]["content"].as_str().unwrap();
    assert!(system.starts_with("Be brief.") && system.contains("Pricing"));
    assert_eq!(request["messages"][1], json!({ "role": "user", "content": "Hi" }));
    let tools: Vec<_> = request["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]).collect();
    assert_eq!(
        tools.iter().map(|tool| &tool["name"]).collect::<Vec<_>>(),
        ["book_demo", "confirm_action", "cancel_action"]
    );
    assert!(tools[0]["description"].as_str().unwrap().contains("an input for: email"));
}

#[tokio::test(start_paused = true)]
async fn options_are_added_to_the_request_but_cannot_replace_it() {
    let site = Site::with(|builder, model| {
        let model = model.option("temperature", 0.5).option("stream_options", false).option("stream", false);
        builder.avatar(Avatar::new("tuned").model(model.option("tool_choice", "auto")))
    })
    .await;
    site.model.says("Hello.");
    site.page("tuned").say("Hi").await;
    let mut request = site.model.requests().remove(0);
    request["messages"].take();
    assert_eq!(request, json!({ "model": "scripted", "messages": null, "stream": true, "temperature": 0.5 }));
}

#[tokio::test(start_paused = true)]
async fn tomorrow_is_the_users_own() {
    let site = Site::start().await;
    // 06:30 UTC on 3 June is 23:30 on the 2nd in Los Angeles, and 12:30 UTC is 00:30 on the 4th in Auckland.
    for (minutes, zone, now, tomorrow) in [
        (21 * 60 + 30, "America/Los_Angeles", "2026-06-02T23:30", "2026-06-03T14:00:00"),
        (6 * 60, "Pacific/Auckland", "2026-06-04T00:30", "2026-06-05T14:00:00"),
    ] {
        tokio::time::advance(seconds(minutes * 60)).await;
        let mut page = Page::new(site.url(), "model", site.clock, zone);
        page.register(booking(booked()));
        site.model.calls("book_demo", json!({ "slot": "2026-06-04T14:00:00" }));
        page.say("A demo tomorrow at 2pm").await;
        assert_eq!(page.flow().args.text("slot"), Some(tomorrow));
        let system = site.model.last_messages()[0].to_string();
        assert!(system.contains(now) && system.contains(zone), "{system}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_time_that_the_users_clocks_skip_is_asked_about() {
    let site = Site::start().await;
    let mut page = Page::new(site.url(), "rules", site.clock, "Europe/Berlin");
    page.register(booking(booked()));
    page.fill("book_demo", json!({ "slot": "2027-03-28T02:30:00" })).await;
    assert!(page.last_said().contains("the clocks go forward"), "{}", page.last_said());
}

#[tokio::test(start_paused = true)]
async fn an_unknown_zone_is_read_as_utc_with_a_warning() {
    let site = Site::start().await;
    for zone in ["Mars/Olympus", "Etc/Unknown", ""] {
        let mut page = Page::new(site.url(), "rules", site.clock, zone);
        page.say("Hi").await;
        assert_eq!(page.warnings, ["the server does not know this time zone, and reads dates in UTC"]);
    }
}

#[tokio::test(start_paused = true)]
async fn text_is_passed_on_as_it_comes_and_a_new_turn_aborts_the_call() {
    let site = Site::start().await;
    let mut page = site.page("model");
    site.model.streams(&[text("Once "), text("upon")], Then::Hang);
    page.step(Input::Send("Tell a story".into()));
    page.work().await;
    while page.got("delta").len() < 2 {
        page.hear().await;
    }
    site.model.says("Sorry.");
    page.say("Not that one").await;
    assert_eq!(page.said, ["Once upon", "Sorry."]);
    assert_eq!(
        site.usage.lock().unwrap().iter().map(|usage| usage.is_complete).collect::<Vec<_>>(),
        [false, true]
    );
}

#[tokio::test(start_paused = true)]
async fn usage_names_who_pays_and_for_what() {
    let site = Site::start().await;
    site.in_review(booked()).await;
    let usage = site.usage.lock().unwrap().pop().unwrap();
    assert_eq!([usage.principal, usage.avatar, usage.model], ["ada", "model", "scripted"]);
    assert_eq!((usage.input_tokens, usage.output_tokens, usage.attempts), (Some(120), Some(30), 1));
}

#[tokio::test(start_paused = true)]
async fn a_retry_waits_as_long_as_it_is_told() {
    for retry_after in ["4", "Tue, 02 Jun 2026 09:00:04 GMT"] {
        let site = Site::start().await;
        let mut page = site.page("model");
        site.model.answers(Answer::Status(429, Some(retry_after)));
        site.model.says("Hello.");
        page.step(Input::Send("Hi".into()));
        page.exchange().await;
        until(|| !site.model.requests().is_empty()).await;
        page.wait(seconds(6)).await;
        let times = site.model.times();
        assert!((seconds(4)..seconds(5)).contains(&(times[1] - times[0])), "{retry_after}");
        assert_eq!((page.said, page.errors), (vec!["Hello.".into()], vec![]));
    }
}

#[tokio::test(start_paused = true)]
async fn what_another_attempt_cannot_mend_is_not_retried() {
    for (answer, cause) in [
        (Answer::Status(401, None), "401 Unauthorized: check the key"),
        (Answer::Status(404, None), "check the URL"),
        (Answer::Status(429, Some("3600")), "429 Too Many Requests"),
        (Answer::Stream(vec![b"<html>Welcome</html>".into()], Then::End), "not an event stream"),
    ] {
        let site = Site::start().await;
        let mut page = site.page("model");
        site.model.answers(answer);
        page.say("Hi").await;
        assert_eq!((site.model.requests().len(), page.last_said()), (1, DOWN));
        assert_eq!(page.errors[0].code, ErrorCode::AssistantFailed);
        assert!(page.errors[0].message.contains(cause), "{}", page.errors[0]);
        assert!(!json!(page.received).to_string().contains(model::KEY));
    }
}

#[tokio::test(start_paused = true)]
async fn when_the_model_stalls_the_user_is_told_and_the_cards_still_book() {
    let site = Site::start().await;
    let mut page = site.booking_page("model", booked());
    site.model.streams(&[], Then::Hang);
    page.step(Input::Send(REQUEST.into()));
    page.wait(Duration::from_secs(65)).await;
    assert_eq!(page.last_said(), DOWN);
    page.fill("book_demo", details()).await;
    page.confirm().await;
    assert_eq!((&page.runs, site.model.requests().len()), (&vec![details()], 1));
}

#[tokio::test(start_paused = true)]
async fn bare_answers_and_a_plain_yes_need_no_model_call() {
    let site = Site::start().await;
    let mut page = site.booking_page("model", booked());
    site.model.calls("book_demo", json!({}));
    for turn in ["Book a demo", "tomorrow at 2pm", "Ada Lovelace", "ada@example.com", "yes"] {
        page.say(turn).await;
    }
    assert_eq!((&page.runs, site.model.requests().len()), (&vec![details()], 1));
}

#[tokio::test(start_paused = true)]
async fn the_model_can_cancel() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    site.model.calls("cancel_action", json!({}));
    page.say("My boss has other plans for us").await;
    assert_eq!(page.stage(), Some(Stage::Cancelled));
}

#[tokio::test(start_paused = true)]
async fn a_model_that_loops_is_stopped_at_the_limit_of_a_turn() {
    let site = Site::with(|builder, _| builder.limits(Limits::default().model_calls_per_turn(3))).await;
    let mut page = site.page("model");
    page.register(StandIn::new().answers("It is 9.").lookup("clock", "Tell the time."));
    (0..9).for_each(|_| site.model.calls("clock", json!({})));
    page.say("What time is it?").await;
    assert_eq!(site.model.requests().len(), 3);
    assert!(page.last_said().contains("It is 9."));
}

#[tokio::test(start_paused = true)]
async fn model_calls_are_counted_for_the_principal_across_sessions() {
    let site = Site::with(|builder, _| builder.limits(Limits::default().model_calls_per_hour(2))).await;
    (0..4).for_each(|_| site.model.says("Hello."));
    for (principal, wait, said) in [
        ("ada", 0, "Hello."),
        ("ada", 0, "Hello."),
        ("ada", 0, DOWN),
        ("bob", 0, "Hello."),
        ("ada", 1800, "Hello."),
    ] {
        tokio::time::advance(seconds(wait)).await;
        let mut page = site.page("model");
        page.principal = principal.into();
        page.say("Hi").await;
        assert_eq!(page.last_said(), said);
    }
}

#[tokio::test(start_paused = true)]
async fn the_history_is_cut_without_parting_a_call_from_its_result() {
    let site = Site::with(|builder, _| builder.limits(Limits::default().history_length(5))).await;
    let mut page = site.page("model");
    page.register(StandIn::new().lookup("clock", "Tell the time."));
    for _ in 0..10 {
        site.model.calls("clock", json!({}));
        site.model.streams(&[text("Nine."), finish("stop")], Then::End);
        page.say("What time is it?").await;
    }
    let is_entry = |message: &&Value| message["role"] == "user" || message["role"] == "assistant";
    assert_eq!(site.model.last_messages().iter().filter(is_entry).count(), 5);
}
