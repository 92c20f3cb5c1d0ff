//! Whatever breaks, nothing runs by itself and the next message works.

use avatar_actions_core::{ActionError, Args, Check, Field, Stage, client::Input, testing::StandIn};
use serde_json::json;

use crate::harness::{
    model::{Then, call, finish, text},
    *,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum At {
    Thinking,
    Collecting,
    Checking,
    Review,
    Running,
    Done,
}

const STAGES: [At; 6] = [At::Thinking, At::Collecting, At::Checking, At::Review, At::Running, At::Done];

async fn page_at(site: &Site, at: At) -> Page {
    let mut page = site.page("model");
    let action = booking(if at == At::Running { StandIn::new().hangs() } else { booked() });
    page.register(action.check(Field::<String>::new("name"), move |_: String, _: Args| async move {
        if at == At::Checking {
            std::future::pending::<()>().await;
        }
        Ok(Check::pass())
    }));
    match at {
        At::Thinking => site.model.streams(&[text("One")], Then::Hang),
        At::Collecting => site.model.calls("book_demo", json!({})),
        _ => site.model.calls("book_demo", details()),
    }
    page.step(Input::Send(REQUEST.into()));
    page.exchange().await;
    let sign = match at {
        At::Thinking => "delta",
        At::Checking => "check",
        _ => "line",
    };
    while page.got(sign).is_empty() {
        page.hear().await;
    }
    if matches!(at, At::Running | At::Done) {
        page.confirm().await;
    }
    page
}

async fn assert_goes_on(site: &Site, page: &mut Page, runs: usize, at: At) {
    page.wait(seconds(15)).await;
    site.model.says("Hello again.");
    page.say("Are you there?").await;
    assert!(page.said.contains(&"Hello again.".into()), "{at:?}: {:?}", page.said);
    assert_eq!(page.runs.len(), runs, "{at:?}");
    assert_ne!(page.stage(), Some(Stage::Running), "{at:?}");
    site.model.requests();
}

fn runs_at(at: At) -> usize {
    matches!(at, At::Running | At::Done).into()
}

#[tokio::test(start_paused = true)]
async fn a_disconnect_in_any_stage_is_resumed() {
    for at in STAGES {
        let site = Site::start().await;
        let mut page = page_at(&site, at).await;
        page.cut();
        page.reconnect().await;
        assert_eq!(page.got("welcome")[1]["resumed"], true);
        assert_goes_on(&site, &mut page, runs_at(at), at).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_that_lands_on_another_instance_recovers_in_any_stage() {
    for at in STAGES {
        let (site, other) = (Site::start().await, Site::start().await);
        let mut page = page_at(&site, at).await;
        if matches!(at, At::Thinking | At::Checking) {
            // The turn has had no answer, so the client sends it again.
            other.model.says("Which day?");
        }
        page.url = other.url();
        page.cut();
        page.reconnect().await;
        assert_eq!(page.got("welcome")[1]["resumed"], false);
        assert!(!page.stage().is_some_and(Stage::is_open), "{at:?}");
        assert_goes_on(&other, &mut page, runs_at(at), at).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_reload_in_any_stage_starts_afresh() {
    for at in STAGES {
        let site = Site::start().await;
        drop(page_at(&site, at).await);
        let mut page = site.booking_page("model", booked());
        site.model.calls("confirm_action", json!({}));
        page.say("yes").await;
        assert_goes_on(&site, &mut page, 0, at).await;
    }
}

#[tokio::test(start_paused = true)]
async fn an_unmount_in_any_stage_leaves_nothing_open() {
    for at in STAGES {
        let site = Site::start().await;
        let mut page = page_at(&site, at).await;
        page.step(Input::Unregister(1));
        assert_goes_on(&site, &mut page, runs_at(at), at).await;
        assert!(!page.stage().is_some_and(Stage::is_open), "{at:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_review_can_be_confirmed_after_a_resume() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.cut();
    page.reconnect().await;
    page.say("yes").await;
    assert_eq!((&page.runs, page.last_said()), (&vec![details()], "Booked."));
}

#[tokio::test(start_paused = true)]
async fn a_run_that_never_reached_the_page_is_not_sent_again() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.step(Input::Confirm(None));
    page.work().await;
    site.greet("another", "rules", None).await;
    page.cut();
    page.reconnect().await;
    assert!(page.runs.is_empty());
    assert_eq!(page.outcome().code.as_deref(), Some("result.not_started"));
}

#[tokio::test(start_paused = true)]
async fn a_change_in_place_of_an_answer_leaves_no_call_without_a_result() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    site.model.calls("book_demo", json!({ "slot": "2026-06-03T15:00:00" }));
    page.say("make it 3pm").await;
    assert_eq!(site.model.results()[0]["status"], "awaiting_yes");
    page.say("yes").await;
    assert_eq!(page.runs.iter().map(|args| &args["slot"]).collect::<Vec<_>>(), ["2026-06-03T15:00:00"]);
}

#[tokio::test(start_paused = true)]
async fn a_slow_yes_leaves_the_handler_its_full_time() {
    let site = Site::start().await;
    let mut page = site.in_review(StandIn::new().hangs()).await;
    page.wait(seconds(90)).await;
    page.confirm().await;
    page.wait(seconds(11)).await;
    assert_eq!(page.stage(), Some(Stage::Running));
    page.wait(seconds(2)).await;
    assert_eq!(page.outcome().code.as_deref(), Some("result.timed_out"));
}

#[tokio::test(start_paused = true)]
async fn the_user_hears_of_a_failure_and_not_the_models_claim() {
    let site = Site::start().await;
    let mut page = site.in_review(StandIn::new().fails(ActionError::new("that slot has gone"))).await;
    site.model.streams(&[text("Booked!"), call(0, "confirm_action", "{}"), finish("tool_calls")], Then::End);
    page.say("Yes. Will I get an invite?").await;
    assert_eq!(page.last_said(), "That didn't work: that slot has gone.");
    assert!(!json!(page.received).to_string().contains("Booked!"));
}
