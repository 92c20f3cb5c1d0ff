//! Who gets a session.

use avatar_actions_server::{Avatar, AvatarServer, TokenKey};
use serde_json::{Value, json};

use crate::harness::*;

fn claims() -> Value {
    json!({ "sub": "ada", "avatar": "rules", "exp": START + 60 })
}

fn with(name: &str, value: Value) -> String {
    let mut claims = claims();
    claims[name] = value;
    claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    sign(claims, SECRET)
}

async fn answer(url: &str, origin: Option<&str>, token: impl Into<Value>) -> Value {
    Wire::open(url, origin).await.ask(json!({ "hello": { "version": 1, "token": token.into() } })).await
}

#[tokio::test(start_paused = true)]
async fn the_built_in_assistant_books_over_a_socket() {
    let site = Site::start().await;
    let mut page = site.booking_page("rules", booked());
    page.say(REQUEST).await;
    assert!(page.runs.is_empty());
    page.say("yes").await;
    assert_eq!((&page.runs, page.last_said()), (&vec![details()], "Booked."));
}

#[tokio::test(start_paused = true)]
async fn a_model_books_with_one_call() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.say("yes").await;
    assert_eq!((&page.runs, page.last_said()), (&vec![details()], "Booked."));
    assert_eq!(site.model.requests().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_bad_token_is_refused_with_its_cause() {
    let site = Site::start().await;
    // {"alg":"none"}, with good claims and no signature.
    let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", sign(claims(), SECRET).split('.').nth(1).unwrap());
    let cases: [(Value, &str); 15] = [
        (Value::Null, "has no token"),
        ("".into(), "has no token"),
        ("<!doctype html>".into(), "not a JWT"),
        ("a".repeat(5000).into(), "over 4,096 bytes"),
        (unsigned.into(), "not signed with HS256"),
        (sign(claims(), &SECRET.to_uppercase()).into(), "not signed with this server's secret"),
        (with("exp", json!(START - 31)).into(), "has expired"),
        (with("exp", Value::Null).into(), "has no `exp`"),
        (with("exp", json!(START * 1000)).into(), "in seconds"),
        (with("exp", json!("soon")).into(), "in seconds"),
        (with("nbf", json!(START + 31)).into(), "not valid yet"),
        (with("sub", json!(17)).into(), "as strings"),
        (with("sub", json!("")).into(), "1 to 256 bytes"),
        (with("avatar", Value::Null).into(), "as strings"),
        (with("avatar", json!("other")).into(), "an avatar that this server lacks"),
    ];
    for (token, cause) in cases {
        let answer = answer(&site.url(), Some(ORIGIN), token).await;
        assert!(
            answer["refused"]["reason"].as_str().unwrap_or_default().contains(cause),
            "{cause}: {answer}"
        );
        assert_eq!(answer["refused"]["retry"], false);
    }
    assert_eq!(site.server.sessions(), 0);
}

#[tokio::test(start_paused = true)]
async fn tokens_are_taken_as_other_libraries_write_them() {
    let site = Site::start().await;
    let fraction = with("exp", json!(START as f64 + 60.25));
    for token in [PYTHON_TOKEN.into(), fraction, with("iss", json!("app")), with("exp", json!(START - 29))] {
        assert_eq!(answer(&site.url(), None, token).await["welcome"]["resumed"], false);
    }
}

/// From PyJWT, with the claims and the secret of these tests.
const PYTHON_TOKEN: &str = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJhZGEiLCJhdmF0YXIiOiJydWxlcyIsImV4cCI6MTc4MDM5MDg2MH0.Z-IzAYjmBNgY108S9-rmkWZ29rlkMOOiHq4Rww7MNmw";

#[tokio::test]
async fn a_minted_token_is_good_on_any_instance_with_the_key() {
    let key = TokenKey::random().unwrap();
    for (key_of_server, kind) in [(key.clone(), "welcome"), (TokenKey::random().unwrap(), "refused")] {
        let server = AvatarServer::builder(key_of_server).allow_same_origin().avatar(Avatar::new("a"));
        let url = format!("ws://{}/session", serve(server.build().unwrap().router()).await);
        assert!(answer(&url, None, key.mint("ada", "a")).await.get(kind).is_some());
    }
}

#[tokio::test(start_paused = true)]
async fn an_earlier_secret_is_accepted_while_it_is_listed() {
    let earlier = SECRET.to_uppercase();
    let site = Site::with(|builder, _| builder.accept_key(TokenKey::new(&earlier).unwrap())).await;
    for secret in [SECRET, &earlier] {
        assert!(answer(&site.url(), None, sign(claims(), secret)).await.get("welcome").is_some());
    }
}

#[tokio::test(start_paused = true)]
async fn a_foreign_origin_is_refused_even_with_a_good_token() {
    let site = Site::start().await;
    let own = format!("http://{}", site.address);
    for origin in
        ["https://other.example", "http://app.example.com", "https://app.example.com.example", "null", &own]
    {
        let answer = answer(&site.url(), Some(origin), sign(claims(), SECRET)).await;
        assert_eq!(
            answer,
            json!({ "refused": { "reason": "this page's origin is not allowed", "retry": false } })
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_origin_is_allowed_as_people_write_it_or_as_the_servers_own() {
    let site =
        Site::with(|builder, _| builder.allow_same_origin().allow_origin(" HTTPS://Shop.Example:443/")).await;
    let own = format!("http://{}", site.address);
    for (origin, kind) in
        [(&*own, "welcome"), ("https://shop.example", "welcome"), ("http://127.0.0.1:1", "refused")]
    {
        assert!(
            answer(&site.url(), Some(origin), sign(claims(), SECRET)).await.get(kind).is_some(),
            "{origin}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_same_principal_and_avatar_can_resume() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    let welcome = page.received[0].clone();
    for (principal, avatar) in [("eve", "model"), ("ada", "rules")] {
        let (mut wire, answer) = site.greet(principal, avatar, Some(&welcome)).await;
        assert_eq!(answer["welcome"]["resumed"], false);
        assert_ne!(answer["welcome"]["session"], welcome["welcome"]["session"]);
        assert_eq!(wire.drain().await, [(); 0].map(|()| Value::Null));
        let confirm = json!({ "actionId": page.flow().action_id, "revision": page.flow().revision });
        assert_eq!(wire.ask(json!({ "confirm": confirm })).await["error"]["code"], "INVALID_INPUT");
    }
    page.confirm().await;
    assert_eq!(page.runs, [details()]);
}

#[tokio::test(start_paused = true)]
async fn nothing_is_heard_before_a_hello() {
    let site = Site::start().await;
    for (first, cause) in [
        (json!({ "turn": { "number": 1, "text": "hi", "heard": 0 } }), "must be `hello`"),
        (json!("hello"), "one key"),
        (json!({ "hello": { "token": sign(claims(), SECRET) } }), "`version`"),
    ] {
        let mut wire = Wire::open(&site.url(), None).await;
        assert!(wire.ask(first).await["refused"]["reason"].as_str().unwrap().contains(cause));
        assert_eq!(wire.receive().await, Value::Null);
    }
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_says_nothing_is_closed() {
    let site = Site::start().await;
    let mut silent = Wire::open(&site.url(), None).await;
    site.greet("ada", "rules", None).await;
    tokio::time::advance(seconds(6)).await;
    assert_eq!(silent.receive().await["refused"]["reason"], "no `hello` came within 5 seconds");
}

#[tokio::test(start_paused = true)]
async fn site_actions_are_off_by_default_with_one_warning() {
    let site = Site::start().await;
    let mut page = site.booking_page("mute", booked());
    page.say(REQUEST).await;
    page.say("yes").await;
    assert_eq!(page.warnings.len(), 1, "{:?}", page.warnings);
    assert!(page.warnings[0].contains("not granted"));
    assert!(page.reports.is_empty() && page.runs.is_empty());
}
