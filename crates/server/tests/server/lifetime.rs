//! How long sessions and connections last.

use avatar_actions_core::{Connection, Language, Stage, client::Input, testing::StandIn};
use avatar_actions_server::Limits;
use futures_util::FutureExt;
use serde_json::{Value, json};

use crate::harness::*;

async fn health(site: &Site) -> u16 {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    client.get(format!("http://{}/avatar/health", site.address)).send().await.unwrap().status().as_u16()
}

#[tokio::test(start_paused = true)]
async fn bye_drops_the_session() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    assert_eq!(site.server.sessions(), 1);
    page.act(Input::Reset).await;
    site.until_sessions(0).await;
}

#[tokio::test(start_paused = true)]
async fn a_session_waits_two_minutes_for_its_client() {
    let site = Site::start().await;
    let (_, welcome) = site.greet("ada", "rules", None).await;
    for (wait, is_resumed) in [(119, true), (121, false)] {
        health(&site).await;
        tokio::time::advance(seconds(wait)).await;
        assert_eq!(site.greet("ada", "rules", Some(&welcome)).await.1["welcome"]["resumed"], is_resumed);
    }
    assert_eq!(site.server.sessions(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_resume_takes_the_session_from_a_connection_that_seems_alive() {
    let site = Site::start().await;
    let (mut old, welcome) = site.greet("ada", "rules", None).await;
    let (mut new, answer) = site.greet("ada", "rules", Some(&welcome)).await;
    assert_eq!(answer["welcome"]["resumed"], true);
    assert_eq!(old.receive().await["refused"]["retry"], false);
    assert_eq!(old.receive().await, Value::Null);
    new.drain().await;
    assert_eq!(new.ask(json!({ "say": { "text": "Hi" } })).await["line"]["text"], "Hi");
}

#[tokio::test(start_paused = true)]
async fn a_silent_connection_is_closed() {
    let site = Site::start().await;
    let (mut wire, _) = site.greet("ada", "rules", None).await;
    tokio::time::advance(seconds(151)).await;
    assert!(wire.receive().await["refused"]["reason"].as_str().unwrap().contains("silent"));
    tokio::time::advance(seconds(121)).await;
    site.until_sessions(0).await;
}

#[tokio::test(start_paused = true)]
async fn after_an_hour_the_client_shows_a_fresh_token_and_goes_on() {
    let site = Site::start().await;
    let mut page = site.booking_page("rules", booked());
    for _ in 0..13 {
        page.say("A demo, please").await;
        page.wait(seconds(300)).await;
    }
    assert_eq!(page.got("refused"), [&json!({ "reason": "a fresh token is due", "retry": true })]);
    assert_eq!((&page.got("welcome")[1]["resumed"], page.connection), (&json!(true), Connection::Connected));
}

#[tokio::test(start_paused = true)]
async fn a_review_expires_on_the_servers_clock() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    tokio::time::advance(seconds(121)).await;
    while page.stage() == Some(Stage::Review) {
        page.hear().await;
    }
    assert_eq!(page.stage(), Some(Stage::Expired));
}

#[tokio::test(start_paused = true)]
async fn a_later_hello_changes_the_language() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.act(Input::Speak(Language::german(), "de-DE".into())).await;
    page.say("ja").await;
    assert_eq!((page.runs.len(), page.got("welcome").len()), (1, 1));
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_admits_no_one_waits_for_a_run_and_sends_clients_elsewhere() {
    let (site, other) = (Site::start().await, Site::start().await);
    let (mut idle, _) = site.greet("bob", "rules", None).await;
    let mut page = site.in_review(StandIn::new().hangs()).await;
    page.confirm().await;
    assert_eq!(health(&site).await, 200);

    let server = site.server.clone();
    let shutdown = tokio::spawn(async move { server.shutdown().await });
    let refusal = json!({ "refused": { "reason": "the server is shutting down", "retry": true } });
    assert_eq!((idle.receive().await, idle.receive().await), (refusal.clone(), Value::Null));
    assert_eq!((health(&site).await, site.greet("cy", "rules", None).await.1), (503, refusal));
    page.wait(seconds(5)).await;
    assert!(!shutdown.is_finished());

    page.url = other.url();
    let call_id = page.got("run")[0]["callId"].as_str().unwrap().into();
    page.act(Input::Ran { call_id, result: avatar_actions_core::wire::Ending::Done.into() }).await;
    assert!(page.outcome().ok);
    page.wait(seconds(3)).await;
    assert!(shutdown.is_finished());
    assert_eq!((page.connection, other.server.sessions(), page.runs.len()), (Connection::Connected, 1, 1));
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_waits_for_a_run_that_a_lookup_has_overtaken() {
    let site = Site::start().await;
    let mut page = site.in_review(StandIn::new().hangs()).await;
    page.register(StandIn::new().lookup("balance", "Tell the balance."));
    page.confirm().await;
    page.fill("balance", json!({})).await;
    assert_eq!(page.got("ack").len(), 1);

    let server = site.server.clone();
    let shutdown = tokio::spawn(async move { server.shutdown().await });
    page.wait(seconds(5)).await;
    assert!(page.got("refused").is_empty() && !shutdown.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_does_not_wait_for_ever() {
    let site = Site::start().await;
    site.model.streams(&[], model::Then::Hang);
    let (mut wire, _) = site.greet("ada", "model", None).await;
    wire.ask(json!({ "turn": { "number": 1, "text": "Hi", "heard": 0 } })).await;
    let server = site.server.clone();
    let shutdown = tokio::spawn(async move { server.shutdown().await });
    health(&site).await;
    assert!(!shutdown.is_finished());
    tokio::time::advance(seconds(10) + seconds(1) / 10).await;
    // The client hears that it must go, but never closes its end.
    while wire.receive().await.get("refused").is_none() {}
    health(&site).await;
    assert!(!shutdown.is_finished());
    tokio::time::advance(seconds(2) + seconds(1) / 10).await;
    until(|| shutdown.is_finished()).await;
}

#[tokio::test(start_paused = true)]
async fn a_confirm_during_a_shutdown_starts_nothing() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.register(StandIn::new().hangs().lookup("balance", "Tell the balance."));
    page.fill("balance", json!({})).await;
    let server = site.server.clone();
    tokio::spawn(async move { server.shutdown().await });
    page.wait(seconds(9)).await;
    page.confirm().await;
    assert_eq!((page.runs.len(), page.stage()), (1, Some(Stage::Expired)));
    assert!(page.last_said().contains("haven't started"), "{}", page.last_said());
}

#[tokio::test(start_paused = true)]
async fn a_resume_does_not_wait_for_a_client_that_reads_nothing() {
    let limits = Limits::default().messages_per_minute(100_000);
    let site = Site::with(|builder, _| builder.limits(limits)).await;
    let (mut deaf, welcome) = site.greet("ada", "rules", None).await;
    // Each is echoed, until the server's write blocks, and then ours.
    let say = json!({ "say": { "text": "🙂".repeat(4000) } }).to_string();
    let mut stalls = 0;
    while stalls < 200 {
        stalls = if deaf.send(say.as_str()).now_or_never().is_some() { 0 } else { stalls + 1 };
        tokio::task::yield_now().await;
    }
    assert_eq!(site.greet("ada", "rules", Some(&welcome)).await.1["welcome"]["resumed"], true);
}
