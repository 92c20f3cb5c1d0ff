//! What providers of chat completions demand and send, beyond OpenAI's own format.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use avatar_actions_core::{ActionDefinition, ActionOutput, Args, Stage, client::Input, testing::StandIn};
use avatar_actions_server::{Avatar, Intent, Project, ProjectAction};
use serde_json::{Value, json};

use crate::{
    binary::{command, save},
    harness::{model::*, *},
};

fn with_lookup(site: &Site, data: Value) -> Page {
    let mut page = site.booking_page("model", booked());
    page.register(
        StandIn::new().answers(ActionOutput::words("Found.").with_data(data)).lookup("look", "Look it up."),
    );
    page
}

#[tokio::test(start_paused = true)]
async fn the_user_speaks_first_after_a_greeting_a_card_and_many_turns() {
    let site = Site::start().await;
    let mut page = site.booking_page("model", booked());
    page.act(Input::Say("Welcome.".into())).await;
    page.fill("book_demo", json!({ "name": "Ada Lovelace" })).await;
    for _ in 0..25 {
        site.model.says("Half an hour.");
        page.say("How long does it take?").await;
    }
    assert_eq!((site.model.requests().len(), page.errors.len()), (25, 0));
}

#[tokio::test(start_paused = true)]
async fn large_results_do_not_push_the_question_out() {
    let site = Site::start().await;
    let mut page = with_lookup(&site, json!("x".repeat(16_000)));
    let looks: Vec<_> = (0..2).map(|at| call(at, "look", "{}")).chain([finish("tool_calls")]).collect();
    (0..3).for_each(|_| site.model.streams(&looks, Then::End));
    site.model.says("The second.");
    page.say("Which is cheapest?").await;
    assert_eq!(
        (&site.model.last_messages()[1]["content"], page.last_said()),
        (&json!("Which is cheapest?"), "The second.")
    );
    // Mistral's form, for the calls whose ids were repeats.
    let id = site.model.last_messages().last().unwrap()["tool_call_id"].as_str().unwrap().to_owned();
    assert!(id.len() == 9 && id.chars().all(|c| c.is_ascii_alphanumeric()), "{id}");
}

#[tokio::test(start_paused = true)]
async fn reasoning_goes_back_with_its_call_and_is_never_shown() {
    let site = Site::start().await;
    let mut page = with_lookup(&site, json!(1));
    let detail = |fields: Value| event(json!({ "reasoning": "Hm", "reasoning_details": [fields] }));
    let events = [
        event(json!({ "reasoning_content": "I should " })),
        event(json!({ "reasoning_content": "look." })),
        detail(json!({ "type": "reasoning.text", "index": 0, "text": "Look " })),
        detail(json!({ "type": "reasoning.text", "index": 0, "text": "first." })),
        detail(json!({ "type": "reasoning.text", "index": 0, "text": "", "signature": "signed" })),
        detail(json!({ "type": "reasoning.encrypted", "index": 0, "data": "sealed" })),
        call(0, "look", "{}"),
        finish("tool_calls"),
    ];
    site.model.streams(&events, Then::End);
    site.model.says("One.");
    page.say("How many?").await;
    let sent_back = &site.model.last_messages()[2];
    assert_eq!(
        (&sent_back["reasoning_content"], &page.said[..]),
        (&json!("I should look."), &["One.".to_owned()][..])
    );
    let text = json!({ "type": "reasoning.text", "index": 0, "text": "Look first.", "signature": "signed" });
    assert_eq!(
        sent_back["reasoning_details"],
        json!([text, { "type": "reasoning.encrypted", "index": 0, "data": "sealed" }])
    );
}

#[tokio::test(start_paused = true)]
async fn a_thought_in_the_text_is_left_out_wherever_the_stream_is_cut() {
    let site = Site::with(|builder, _| {
        builder.limits(avatar_actions_server::Limits::default().turns_per_minute(999))
    })
    .await;
    let mut page = site.page("model");
    for (written, shown) in
        [("\n<think>a < b </thin</think>\n\nYes <b>.", "Yes <b>."), ("<thin ice>", "<thin ice>"), ("<", "<")]
    {
        for at in 0..=written.len() {
            site.model.streams(&[text(&written[..at]), text(&written[at..]), finish("stop")], Then::End);
            page.say("Is it?").await;
            assert_eq!(page.last_said(), shown);
        }
    }
    assert!(page.got("delta").iter().all(|delta| !delta["text"].as_str().unwrap().contains("a <")));
}

#[tokio::test(start_paused = true)]
async fn a_ping_is_passed_over_and_content_may_be_a_list() {
    let site = Site::start().await;
    let mut page = site.page("model");
    let parts = json!([{ "type": "thinking", "thinking": [{ "type": "text", "text": "Hm." }] }, { "type": "text", "text": "Yes." }]);
    site.model.streams(
        &["event: ping\ndata: keep-alive\n\n".into(), event(json!({ "content": parts })), finish("stop")],
        Then::End,
    );
    page.say("Is it?").await;
    assert_eq!(page.said, ["Yes."]);
}

#[tokio::test(start_paused = true)]
async fn pieces_of_calls_that_share_an_index_go_by_their_ids() {
    let site = Site::start().await;
    let mut page = with_lookup(&site, json!(1));
    let part = |id: Option<&str>, name: Option<&str>, arguments: &str| {
        piece(json!({ "index": 0, "id": id, "function": { "name": name, "arguments": arguments } }))
    };
    let events = [
        part(Some("a"), Some("book_demo"), r#"{"name":"#),
        part(Some("b"), Some("look"), "{"),
        part(Some("a"), None, r#""Ada "#),
        part(None, None, r#"Lovelace"}"#),
        part(Some("b"), None, "}"),
        finish("tool_calls"),
    ];
    site.model.streams(&events, Then::End);
    site.model.says("One.");
    page.say("Look, and book for Ada Lovelace").await;
    assert_eq!((json!(page.flow().args), page.runs.len()), (json!({ "name": "Ada Lovelace" }), 1));
}

#[tokio::test(start_paused = true)]
async fn a_call_that_groq_could_not_parse_is_asked_for_again() {
    let site = Site::start().await;
    let mut page = site.booking_page("model", booked());
    let error = json!({ "code": "tool_use_failed", "type": "invalid_request_error", "failed_generation": "<function" });
    site.model.answers(Answer::Error(error.clone()));
    site.model.streams(&[format!("event: error\ndata: {}\n\n", json!({ "error": error }))], Then::End);
    site.model.calls("book_demo", details());
    page.step(Input::Send(REQUEST.into()));
    while page.stage() != Some(Stage::Review) && page.errors.is_empty() {
        page.wait(seconds(1)).await;
    }
    assert_eq!((site.model.requests().len(), page.errors.len()), (3, 0));
}

#[tokio::test(start_paused = true)]
async fn a_combined_schema_and_a_long_description_reach_the_model_and_still_hold() {
    let properties = json!({ "day": { "type": "string", "format": "date" }, "id": { "type": "integer" } });
    let schema =
        json!({ "properties": properties, "oneOf": [{ "required": ["day"] }, { "required": ["id"] }] });
    let action = ProjectAction::new("find", 1, Intent::Read, &"Find it. ".repeat(111)).schema(schema);
    let avatar =
        Avatar::new("app").site_actions(true).project(Project::builder().action(action).build().unwrap());
    let site = Site::with(|builder, model| builder.avatar(avatar.model(model))).await;
    let mut page = site.page("app");
    page.register(ActionDefinition::for_project_sync("find", 1, |_: Args| Ok("Found.")));
    site.model.calls("find", json!({ "day": "2026-06-03", "id": 7 }));
    site.model.says("Which do you mean?");
    page.say("Find 7 of tomorrow").await;
    let parameters = &site.model.requests()[0]["tools"][0]["function"]["parameters"];
    assert!(
        page.runs.is_empty() && parameters["description"].as_str().unwrap().contains("June 2, 2026"),
        "{parameters}"
    );
}

/// The log's line for a call that fails, in a binary whose model these variables describe.
async fn failure_with(variables: &[(&str, &str)]) -> String {
    let config = "format = 1\nlisten = '127.0.0.1:0'\nsame_origin = true\navatars = [{ id = 'a' }]";
    let mut command = command("serve", &save(&format!("failure-{}", variables.len()), "server.toml", config));
    command.env("AVATAR_MODEL", "any").env("AVATAR_MODEL_KEY", KEY).envs(variables.iter().copied());
    let mut server = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = log.next().unwrap().split_once("listening on ").unwrap().1.to_owned();
    let mut wire = Wire::open(&format!("ws://{address}/session"), None).await;
    let token = avatar_actions_server::TokenKey::new(SECRET).unwrap().mint("ada", "a");
    wire.ask(json!({ "hello": { "version": 1, "token": token, "zone": "UTC" } })).await;
    wire.send(json!({ "turn": { "number": 1, "text": "I am Zed", "heard": 0 } }).to_string()).await;
    while wire.receive().await.get("error").is_none() {}
    log.find(|line| line.contains("model call failed")).unwrap()
}

#[tokio::test]
async fn the_environment_sets_options_and_the_keys_header_and_the_log_has_the_providers_code() {
    let script = Script::default();
    let message = "Function tools with reasoning_effort are not supported for: I am Zed";
    script.answers(Answer::Error(
        json!({ "message": message, "type": "invalid_request_error", "param": "reasoning_effort" }),
    ));
    let url = format!("http://{}/v1?api-version=1", serve(script.router()).await);
    let options = r#"{"reasoning_effort": "low"}"#;
    let line = failure_with(&[
        ("AVATAR_MODEL_URL", &url),
        ("AVATAR_MODEL_KEY_HEADER", "api-key"),
        ("AVATAR_MODEL_OPTIONS", options),
    ])
    .await;
    assert_eq!(script.requests()[0]["reasoning_effort"], "low");
    assert!(
        line.contains("type=invalid_request_error param=reasoning_effort")
            && line.contains("none")
            && !line.contains("Zed"),
        "{line}"
    );
}

#[tokio::test]
async fn the_log_names_a_certificate_that_is_not_trusted() {
    // Any server will do that has a certificate of its own.
    let redis = Redis::with_tls();
    let line = failure_with(&[("AVATAR_MODEL_URL", &format!("https://127.0.0.1:{}/v1", redis.port))]).await;
    assert!(line.contains("UnknownIssuer"), "{line}");
}
