//! Instances that share a real Redis.

use avatar_actions_core::{Check, Connection, Field, Stage, client::Input};
use avatar_actions_server::Limits;
use serde_json::{Value, json};

use crate::harness::*;

async fn two_sites(redis: &Redis, limits: Limits) -> [Site; 2] {
    let site = async || Site::with(|builder, _| builder.store(redis.store()).limits(limits.clone())).await;
    [site().await, site().await]
}

fn sessions_in(redis: &Redis) -> Vec<String> {
    redis.ask("KEYS avatar-actions:session:*:ada")
}

#[tokio::test(start_paused = true)]
async fn another_instance_resumes_a_review_with_the_models_history() {
    let redis = Redis::started();
    let [first, second] = two_sites(&redis, Limits::default()).await;
    let mut page = first.in_review(booked()).await;
    page.url = second.url();
    page.cut();
    page.reconnect().await;
    second.model.says("Half an hour.");
    page.say("How long is it?").await;
    assert!(json!(second.model.requests()).to_string().contains(REQUEST));
    page.say("yes").await;
    assert_eq!((page.last_said(), &page.runs[..]), ("Booked.", &[details()][..]));
}

#[tokio::test(start_paused = true)]
async fn a_reload_keeps_the_review_with_a_store_and_without() {
    let redis = Redis::started();
    for site in [Site::start().await, Site::with(|builder, _| builder.store(redis.store())).await] {
        let mut page = site.in_review(booked()).await;
        page.reload(booking(booked())).await;
        assert!(page.runs.is_empty() && page.last_said().contains("Ada Lovelace"), "{:?}", page.said);
        page.say("yes").await;
        assert_eq!(page.runs, [details()]);
        site.until_sessions(1).await;
    }
}

#[tokio::test(start_paused = true)]
async fn two_instances_that_hold_one_session_start_one_run() {
    let redis = Redis::started();
    let sites = two_sites(&redis, Limits::default()).await;
    let declare =
        json!({ "declare": { "actions": [{ "serial": 1, "action": booking(booked()).declaration() }] } });
    let confirm_of = |messages: Vec<Value>| {
        let flow = messages.iter().rev().find_map(|message| message.get("flow")).unwrap();
        json!({ "confirm": { "actionId": flow["actionId"], "revision": flow["revision"] } })
    };
    let (mut first, welcome) = sites[0].greet("ada", "rules", None).await;
    first.send(declare.to_string()).await;
    first.send(json!({ "input": { "action": "book_demo", "args": details() } }).to_string()).await;
    let first_confirm = confirm_of(first.drain().await);
    let (mut second, _) = sites[1].greet("ada", "rules", Some(&welcome)).await;
    second.send(declare.to_string()).await;
    let second_confirm = confirm_of(second.drain().await);

    first.send(first_confirm.to_string()).await;
    second.send(second_confirm.to_string()).await;
    let (lost, won) = (first.drain().await, second.drain().await);
    assert_eq!(lost, [json!({ "refused": { "reason": "the stored session has changed", "retry": true } })]);
    assert_eq!(won.iter().filter(|message| message.get("run").is_some()).count(), 1);
}

#[tokio::test(start_paused = true)]
async fn only_its_own_principal_and_avatar_resume_a_stored_session() {
    let redis = Redis::started();
    let [first, second] = two_sites(&redis, Limits::default()).await;
    let (_wire, welcome) = first.greet("ada", "rules", None).await;
    for (principal, avatar, is_resumed) in
        [("eve", "rules", false), ("ada", "model", false), ("ada", "rules", true)]
    {
        assert_eq!(second.greet(principal, avatar, Some(&welcome)).await.1["welcome"]["resumed"], is_resumed);
    }
}

#[tokio::test(start_paused = true)]
async fn rates_and_seats_count_across_instances() {
    let redis = Redis::started();
    let limits = Limits::default().turns_per_minute(2).sessions_per_principal(2).sessions(3);
    let [first, second] = two_sites(&redis, limits).await;
    let (mut here, mut there) = (first.page("rules"), second.page("rules"));
    here.say("hello").await;
    here.say("hello").await;
    there.say("hello").await;
    assert!(there.last_said().contains("Please wait"), "{:?}", there.said);

    assert_eq!(second.greet("ada", "rules", None).await.1["refused"]["retry"], false);
    here.cut();
    until(|| redis.ask::<bool>("EXISTS avatar-actions:abandoned:ada")).await;
    let (_ada, ada) = second.greet("ada", "rules", None).await;
    let (_bob, bob) = first.greet("bob", "rules", None).await;
    assert!(ada.get("welcome").and(bob.get("welcome")).is_some());
    assert_eq!(
        first.greet("eve", "rules", None).await.1["refused"]["reason"],
        "the server has no room for another session"
    );
}

#[tokio::test(start_paused = true)]
async fn every_entry_expires_and_bye_deletes_the_session() {
    let redis = Redis::started();
    let [site, _] = two_sites(&redis, Limits::default()).await;
    let mut page = site.in_review(booked()).await;
    for key in redis.ask::<Vec<String>>("KEYS *") {
        // A meter can run down meanwhile. A key that never expires gives -1.
        assert!(matches!(redis.ask::<i64>(&format!("TTL {key}")), -2 | 0..=330), "{key}");
    }
    assert_eq!(sessions_in(&redis).len(), 1);
    page.act(Input::Reset).await;
    site.until_sessions(0).await;
    assert!(sessions_in(&redis).is_empty() && !redis.ask::<bool>("EXISTS avatar-actions:seats"));
}

#[tokio::test(start_paused = true)]
async fn a_turn_costs_one_round_trip_with_its_model_call_and_its_checks() {
    let redis = Redis::started();
    let [site, _] = two_sites(&redis, Limits::default()).await;
    let calls = || {
        let statistics: String = redis.ask("INFO commandstats");
        statistics.split_once("evalsha:calls=").unwrap().1.split(',').next().unwrap().parse::<u32>().unwrap()
    };
    let mut page = site.page("model");
    page.register(booking(booked()).check(Field::untyped("slot"), |_: Value, _| async { Ok(Check::pass()) }));
    page.act(Input::Wake).await;
    let before = calls();
    site.model.calls("book_demo", details());
    page.say(REQUEST).await;
    assert_eq!((page.stage(), calls() - before), (Some(Stage::Review), 1));
}

#[tokio::test(start_paused = true)]
async fn while_the_store_is_down_nothing_runs_and_the_user_and_health_say_so() {
    let mut redis = Redis::started();
    let [site, _] = two_sites(&redis, Limits::default()).await;
    let health = async || get(&format!("http://{}/avatar/health", site.address)).await;
    let mut page = site.in_review(booked()).await;
    assert_eq!(health().await.0, 200);
    redis.kill();
    page.confirm().await;
    page.wait(seconds(5)).await;
    assert_eq!(page.said.iter().filter(|line| line.starts_with("I can't save our conversation")).count(), 1);
    assert_eq!((page.runs.len(), health().await), (0, (503, "the store is down\n".into())));

    redis.start(&[]);
    page.wait(seconds(10)).await;
    assert_eq!(
        (page.connection, page.stage(), health().await.0),
        (Connection::Connected, Some(Stage::Review), 200)
    );
    assert!(page.runs.is_empty());
    page.confirm().await;
    assert_eq!(page.runs, [details()]);
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_leaves_the_session_for_the_next_instance() {
    let redis = Redis::started();
    let [first, second] = two_sites(&redis, Limits::default()).await;
    let mut page = first.in_review(booked()).await;
    page.url = second.url();
    tokio::join!(first.server.shutdown(), page.wait(seconds(5)));
    assert_eq!(second.server.sessions(), 1);
    page.confirm().await;
    assert_eq!(page.runs, [details()]);
}
