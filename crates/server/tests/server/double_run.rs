//! One yes, one run.

use avatar_actions_core::{ActionDefinition, Args, Stage, client::Input, testing::StandIn};
use avatar_actions_server::{Avatar, Project};
use serde_json::json;

use crate::harness::{
    model::{Answer, Then, text},
    *,
};

#[tokio::test(start_paused = true)]
async fn a_confirm_and_a_result_that_arrive_three_times_count_once() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.step(Input::Confirm(None));
    page.work().await;
    let confirm = page.sent.last().unwrap().clone();
    page.inject(confirm.clone()).await;
    page.inject(confirm).await;
    let result = page.sent.iter().find(|message| message.get("result").is_some()).unwrap().clone();
    page.inject(result.clone()).await;
    page.inject(result).await;
    assert_eq!(page.runs, [details()]);
    assert_eq!(page.said.iter().filter(|line| *line == "Booked.").count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_run_that_arrives_three_times_has_one_result() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.confirm().await;
    let run = json!({ "run": page.got("run")[0] });
    for _ in 0..2 {
        page.act(Input::Received(serde_json::from_value(run.clone()).unwrap())).await;
    }
    assert_eq!(page.sent.iter().filter(|message| message.get("result").is_some()).count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_success_stands_when_every_model_request_then_fails() {
    let project = r#"
        format = 1
        actions = [{ key = "archive", version = 1, intent = "edit", description = "Archive the report." }]"#;
    let avatar = Avatar::new("app").site_actions(true).project(Project::from_toml(project).unwrap());
    let site = Site::with(|builder, model| builder.avatar(avatar.model(model))).await;
    let mut page = site.page("app");
    page.register(ActionDefinition::for_project_sync("archive", 1, |_: Args| Ok(json!({ "id": 7 }))));
    site.model.calls("archive", json!({}));
    (0..9).for_each(|_| site.model.answers(Answer::Status(500, None)));
    page.say("Archive it").await;

    page.step(Input::Confirm(None));
    page.wait(seconds(20)).await;
    assert_eq!((page.runs.len(), page.outcome().ok, page.is_thinking), (1, true, false));
    assert!(page.said.contains(&"Done.".into()));
    assert_eq!(site.model.requests().len(), 1 + 3);
}

#[tokio::test(start_paused = true)]
async fn the_same_booking_proposed_again_needs_a_new_yes() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.say("yes").await;
    site.model.streams(&[text("Your demo is")], Then::Hang);
    page.step(Input::Send("and then?".into()));
    page.exchange().await;
    while page.got("delta").is_empty() {
        page.hear().await;
    }

    let (again, confirm) =
        (model::call(0, "book_demo", &details().to_string()), model::call(1, "confirm_action", ""));
    site.model.streams(&[again, confirm, model::finish("tool_calls")], Then::End);
    page.say("yes yes").await;
    assert_eq!((page.runs.len(), page.stage()), (1, Some(Stage::Review)));
}

#[tokio::test(start_paused = true)]
async fn after_a_timeout_the_read_back_warns_of_a_second_booking() {
    let site = Site::start().await;
    let mut page = site.in_review(StandIn::new().hangs()).await;
    page.confirm().await;
    page.wait(seconds(13)).await;
    assert!(page.outcome().uncertain);
    site.model.calls("book_demo", details());
    page.say("Try again").await;
    assert!(page.last_said().contains("may have gone through"));
    assert_eq!(page.runs.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_lost_result_leaves_doubt_until_it_is_sent_again() {
    let site = Site::start().await;
    let mut page = site.in_review(booked()).await;
    page.step(Input::Confirm(None));
    page.work().await;
    page.is_muted = true;
    page.wait(seconds(14)).await;
    page.wait(seconds(1)).await;
    assert!(page.outcome().uncertain);

    page.cut();
    page.reconnect().await;
    assert_eq!((page.runs.len(), page.outcome().ok), (1, true));
}
