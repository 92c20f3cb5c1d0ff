//! The audit trail.

use std::sync::{Arc, Mutex};

use avatar_actions_core::{client::Input, testing::StandIn};
use avatar_actions_server::{ActionEvent, Agreement, EventKind::*};
use serde_json::json;

use crate::harness::*;

async fn audited(has_values: bool) -> (Site, Arc<Mutex<Vec<ActionEvent>>>) {
    let events = Arc::<Mutex<Vec<_>>>::default();
    let seen = events.clone();
    let note = move |event| seen.lock().unwrap().push(event);
    (Site::with(|builder, _| builder.on_event(note).event_values(has_values)).await, events)
}

#[tokio::test(start_paused = true)]
async fn events_name_the_user_and_the_run_and_have_values_only_if_asked() {
    for has_values in [false, true] {
        let (site, events) = audited(has_values).await;
        let mut page = site.in_review(booked()).await;
        page.say("yes").await;
        let events = events.lock().unwrap();
        let kinds: Vec<_> = events.iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [Review, Yes(Agreement::Words), Run, Succeeded]);
        for event in &*events {
            assert_eq!((&*event.principal, &*event.avatar, &*event.action), ("ada", "model", "book_demo"));
            assert_eq!(event.action_id, page.flow().action_id);
            assert_eq!(json!(event.args), json!(has_values.then(details)));
            assert!(!format!("{event:?}").contains("Lovelace"));
        }
        assert_eq!(json!(events[3].call_id), page.got("run")[0]["callId"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_session_that_ends_closes_its_review_and_its_run() {
    for (is_confirmed, last) in [(false, Expiry), (true, Uncertain)] {
        let (site, events) = audited(false).await;
        let mut page = site.in_review(StandIn::new().hangs()).await;
        if is_confirmed {
            page.confirm().await;
        }
        page.act(Input::Reset).await;
        site.until_sessions(0).await;
        assert_eq!(events.lock().unwrap().last().unwrap().kind, last);
    }
}
