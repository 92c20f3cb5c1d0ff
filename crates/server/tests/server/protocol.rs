//! The examples in `docs/protocol.md` are the protocol's fixtures. A message may gain fields, but never lose one.

use avatar_actions_core::wire::{ClientMessage, SessionMessage};
use serde_json::{Value, json};

use crate::harness::*;

const PAGE: &str = include_str!("../../../../docs/protocol.md");

/// Each example, and whether the client sends it.
fn examples(text: &str) -> impl Iterator<Item = (bool, &str)> {
    text.lines().filter_map(|line| {
        let (arrow, json) = line.split_once(' ')?;
        matches!(arrow, "→" | "←").then_some((arrow == "→", json))
    })
}

fn includes(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| includes(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| includes(whole, part))
        }
        _ => whole == part,
    }
}

#[test]
fn every_field_of_every_example_is_read_and_written() {
    assert!(examples(PAGE).count() >= 37);
    for (is_clients, json) in examples(PAGE) {
        let again = if is_clients {
            json!(serde_json::from_str::<ClientMessage>(json).unwrap())
        } else {
            json!(serde_json::from_str::<SessionMessage>(json).unwrap())
        };
        assert!(includes(&again, &serde_json::from_str(json).unwrap()), "{json}\n{again}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_booking_goes_as_the_page_shows() {
    let site = Site::start().await;
    let mut wire = Wire::open(&site.url(), Some(ORIGIN)).await;
    let (token, mut prefix) = (token("ada", "rules", site.clock), String::new());
    for (is_clients, json) in examples(PAGE.split_once("## The other messages").unwrap().0) {
        if is_clients {
            wire.send(json.replace("TOKEN", &token).replace("ID-", &format!("{prefix}-"))).await;
            continue;
        }
        let message = wire.receive().await;
        if let Some(id) = message["check"]["checkId"].as_str() {
            prefix = id.split_once('-').unwrap().0.into();
        }
        let session = message["welcome"]["session"].as_str().unwrap_or_default();
        let expected = json.replace("SESSION", session).replace("ID-", &format!("{prefix}-"));
        assert!(includes(&message, &serde_json::from_str(&expected).unwrap()), "{expected}\n{message}");
    }
    assert_eq!(wire.receive().await, Value::Null);
}

#[tokio::test(start_paused = true)]
async fn each_kind_with_a_wrong_body_gets_an_error() {
    let site = Site::start().await;
    let (mut wire, _) = site.greet("ada", "rules", None).await;
    for (_, json) in examples(PAGE).filter(|(is_clients, _)| *is_clients) {
        let kind = json.split('"').nth(1).unwrap();
        wire.send(json!({ kind: 1 }).to_string()).await;
        assert_eq!(wire.drain().await[0]["error"]["code"], "INVALID_INPUT", "{kind}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_later_client_is_answered_in_this_version() {
    let site = Site::start().await;
    let hello = json!({ "version": 9, "token": token("ada", "rules", site.clock), "codecs": ["opus"] });
    assert_eq!(
        Wire::open(&site.url(), None).await.ask(json!({ "hello": hello })).await["welcome"]["version"],
        1
    );
}
