//! What is too much or makes no sense is refused at once, with its cause.

use avatar_actions_core::{ErrorCode, Stage};
use avatar_actions_server::Limits;
use futures_util::FutureExt;
use serde_json::{Value, json};

use crate::harness::*;

async fn site(limits: Limits) -> Site {
    Site::with(|builder, _| builder.limits(limits)).await
}

#[tokio::test(start_paused = true)]
async fn an_oversized_message_ends_the_connection_with_its_cause() {
    let site = site(Limits::default().message_bytes(2000)).await;
    let (greeted, _) = site.greet("ada", "rules", None).await;
    for mut wire in [greeted, Wire::open(&site.url(), None).await] {
        let answer = wire.ask(json!({ "say": { "text": "a".repeat(2000) } })).await;
        assert_eq!(
            answer["refused"],
            json!({ "reason": "a message is over the limit of 2000 bytes", "retry": false })
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_unreadable_message_gets_an_error_and_an_unknown_one_is_passed_over() {
    let site = Site::start().await;
    let (mut wire, _) = site.greet("ada", "rules", None).await;
    let deep = format!(
        r#"{{"input":{{"action":"a","args":{{"a":{}{}}}}}}}"#,
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    for (message, cause) in [
        (tungstenite::Message::text("secret"), "one key"),
        ("{}".into(), "one key"),
        (r#"{"turn":{"number":"secret"}}"#.into(), "a `turn` message"),
        (deep.into(), "a `input` message"),
        (vec![1, 2].into(), "not binary"),
    ] {
        wire.send(message).await;
        let error = wire.receive().await["error"].take();
        assert_eq!(error["code"], "INVALID_INPUT");
        assert!(
            error["message"].as_str().is_some_and(|text| text.contains(cause) && !text.contains("secret")),
            "{error}"
        );
    }
    wire.send(r#"{"gesture":{"name":"wave"}}"#).await;
    assert_eq!(wire.ask(json!({ "ping": { "since": 3 } })).await, json!({ "pong": {} }));
}

#[tokio::test(start_paused = true)]
async fn a_turn_too_many_is_not_heard_and_the_cards_still_work() {
    let site = site(Limits::default().turns_per_minute(1)).await;
    let mut page = site.booking_page("rules", booked());
    page.say(REQUEST).await;
    page.say("yes").await;
    assert_eq!(page.got("line").last().unwrap()["phrases"][0]["code"], "talk.too_fast");
    assert_eq!((page.errors[0].code, page.stage()), (ErrorCode::RateLimited, Some(Stage::Review)));
    page.confirm().await;
    assert_eq!(page.runs.len(), 1);

    let mut another = site.booking_page("rules", booked());
    another.say(REQUEST).await;
    assert_eq!(another.stage(), None);
    another.wait(seconds(60)).await;
    another.say(REQUEST).await;
    assert_eq!(another.stage(), Some(Stage::Review));
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_messages_ends_the_connection_but_not_the_session() {
    let site = site(Limits::default().messages_per_minute(3)).await;
    let (mut wire, welcome) = site.greet("ada", "rules", None).await;
    for kind in ["pong", "pong", "refused"] {
        assert!(wire.ask(json!({ "ping": {} })).await.get(kind).is_some());
    }
    assert_eq!(site.greet("ada", "rules", Some(&welcome)).await.1["refused"]["retry"], true);
    tokio::time::advance(seconds(20)).await;
    assert_eq!(site.greet("ada", "rules", Some(&welcome)).await.1["welcome"]["resumed"], true);
}

#[tokio::test(start_paused = true)]
async fn sessions_are_limited_for_each_principal_and_in_all() {
    let site = site(Limits::default().sessions(3).sessions_per_principal(2)).await;
    let mut wires = Vec::new();
    for (principal, retry) in [
        ("ada", Value::Null),
        ("ada", Value::Null),
        ("ada", false.into()),
        ("bob", Value::Null),
        ("cy", true.into()),
    ] {
        let (wire, answer) = site.greet(principal, "rules", None).await;
        assert_eq!(answer["refused"]["retry"], retry, "{answer}");
        wires.push(wire);
    }
    assert_eq!(site.server.sessions(), 3);
}

#[tokio::test(start_paused = true)]
async fn reloading_does_not_use_up_a_users_sessions() {
    let site = site(Limits::default().sessions_per_principal(2)).await;
    let (mut first, _) = site.greet("ada", "rules", None).await;
    for _ in 0..5 {
        assert!(site.greet("ada", "rules", None).await.1.get("welcome").is_some());
    }
    assert_eq!(first.ask(json!({ "ping": {} })).await, json!({ "pong": {} }));
    assert_eq!(site.server.sessions(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_repeated_turn_spends_none_of_the_rate() {
    let site = Site::start().await;
    let (mut wire, _) = site.greet("ada", "rules", None).await;
    for number in [1; 40].into_iter().chain([2]) {
        wire.send(json!({ "turn": { "number": number, "text": "hello", "heard": 0 } }).to_string()).await;
    }
    let answers = wire.drain().await;
    assert!(answers.len() == 2 && answers.iter().all(|answer| answer.get("line").is_some()), "{answers:?}");
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_pings_before_the_greeting_is_refused() {
    let site = Site::start().await;
    let mut wire = Wire::open(&site.url(), Some(ORIGIN)).await;
    for _ in 0..100 {
        wire.send(tungstenite::Message::Ping(vec![0; 125].into())).await;
    }
    let mut answer = wire.receive().await;
    while answer == "pong frame" {
        answer = wire.receive().await;
    }
    assert_eq!(answer["refused"]["reason"], "too much came before `hello`");
}

/// The test's runtime has one thread, so work on it would end before anyone else were answered.
#[tokio::test(start_paused = true)]
async fn others_are_answered_while_a_costly_turn_is_read() {
    let site = Site::start().await;
    let ((mut busy, _), (mut other, _)) =
        (site.greet("ada", "rules", None).await, site.greet("bob", "rules", None).await);
    let choices: Vec<_> = (0..20).map(|at| format!("{}{at}", "red green ".repeat(15))).collect();
    let params: Vec<_> =
        (0..8).map(|at| json!({ "name": format!("p{at}"), "type": "enum", "values": choices })).collect();
    let action = |at| json!({ "serial": at, "action": { "name": format!("paint_{at}"), "description": "Paint.", "params": params } });
    busy.send(json!({ "declare": { "actions": Vec::from_iter((0..8).map(action)) } }).to_string()).await;
    busy.drain().await;

    busy.send(
        json!({ "turn": { "number": 1, "text": "paint red green ".repeat(250), "heard": 0 } }).to_string(),
    )
    .await;
    for _ in 0..2 {
        other.drain().await;
    }
    assert!(busy.receive().now_or_never().is_none());
    assert!(!busy.receive().await.is_null());
}

#[tokio::test(start_paused = true)]
async fn a_mode_is_read_in_any_case_and_an_unknown_one_is_named() {
    let site = Site::start().await;
    for (mode, kind) in [("Call", "line"), ("cal", "error")] {
        let mut wire = Wire::open(&site.url(), Some(ORIGIN)).await;
        wire.ask(
            json!({ "hello": { "version": 1, "token": token("ada", "rules", site.clock), "mode": mode } }),
        )
        .await;
        let mut answers = wire.drain().await;
        answers.retain(|answer| answer.get("warning").is_none());
        assert_eq!(answers.iter().any(|answer| answer.to_string().contains("mode `cal`")), kind == "error");
        let answer = wire.ask(json!({ "turn": { "number": 1, "text": "hello", "heard": 0 } })).await;
        assert!(answer.get(kind).is_some(), "{answer}");
    }
}
