//! Anthropic, Gemini and OpenAI's Responses, on the streams that the crate `genai` has recorded of them.

use std::{
    collections::VecDeque,
    fs,
    path::PathBuf,
    process::Command,
    sync::{Arc, LazyLock, Mutex},
};

use avatar_actions_core::{Param, ParamType, client::Input, testing::StandIn};
use avatar_actions_server::{Api, Avatar, Model};
use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
};
use serde_json::{Value, json};

use crate::harness::{model::KEY, *};

/// They are read where cargo has unpacked the crate.
static RECORDINGS: LazyLock<PathBuf> = LazyLock::new(|| {
    let arguments = ["metadata", "--format-version=1", "--offline", "--filter-platform=host-tuple"];
    let mut command = Command::new(env!("CARGO"));
    let metadata: Value = serde_json::from_slice(&command.args(arguments).output().unwrap().stdout).unwrap();
    let genai = metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == "genai").unwrap();
    PathBuf::from(genai["manifest_path"].as_str().unwrap()).with_file_name("tests/data/yakbak")
});

fn recording(name: &str) -> (u16, String) {
    (200, fs::read_to_string(RECORDINGS.join(format!("{name}.txt"))).unwrap())
}

struct Seen {
    path: String,
    headers: HeaderMap,
    body: Value,
}

/// Asks for the weather after a greeting of the app's, of an endpoint that gives these answers.
async fn ask(api: Api, answers: impl Into<VecDeque<(u16, String)>>) -> (Site, Page, Vec<Seen>) {
    let (answers, seen) = (Arc::new(Mutex::new(answers.into())), Arc::<Mutex<Vec<_>>>::default());
    let noted = seen.clone();
    let answer = async move |uri: Uri, headers: HeaderMap, body: String| {
        noted.lock().unwrap().push(Seen {
            path: uri.to_string(),
            headers,
            body: serde_json::from_str(&body).unwrap(),
        });
        let (status, body) = answers.lock().unwrap().pop_front().unwrap_or((418, String::new()));
        (StatusCode::from_u16(status).unwrap(), [("content-type", "text/event-stream")], body)
    };
    let url = format!("http://{}/v1", serve(Router::new().fallback(answer)).await);
    let model = Model::new(&url, "recorded").unwrap().key(KEY).unwrap().api(api).option("top_k", 3);
    let site =
        Site::with(|builder, _| builder.avatar(Avatar::new("native").site_actions(true).model(model))).await;
    let mut page = site.page("native");
    let weather = StandIn::new().answers("Sunny.").lookup("get_weather", "Tell the weather.");
    let params = ["city", "country", "unit"].map(|name| Param::new(name, ParamType::String).optional());
    page.register(params.into_iter().fold(weather, |weather, param| weather.param(param)));
    page.act(Input::Say("Welcome.".into())).await;
    page.step(Input::Send("The weather in Paris?".into()));
    page.exchange().await;
    while page.is_thinking {
        page.wait(seconds(1) / 10).await;
    }
    let seen = std::mem::take(&mut *seen.lock().unwrap());
    (site, page, seen)
}

/// The longest value of a field with this name in a recorded stream.
fn signature(stream: &str, field: &str) -> String {
    let key = format!("\"{field}\":");
    let values = stream.split(&key).skip(1).filter_map(|rest| rest.split('"').nth(1));
    values.max_by_key(|value| value.len()).filter(|value| !value.is_empty()).unwrap().to_owned()
}

#[tokio::test(start_paused = true)]
async fn each_api_runs_a_lookup_gets_its_reasoning_back_and_answers() {
    for (api, calling, speaking, field, (path, header, list)) in [
        (
            Api::Anthropic,
            "anthropic/thinking_tool_stream/response_000",
            "anthropic/ping_stream/response_000",
            "signature",
            ("/v1/messages", "x-api-key", "messages"),
        ),
        (
            Api::Gemini,
            "gemini/tool_stream/response_000",
            "gemini/thinking_stream/response_000",
            "thoughtSignature",
            ("/v1/models/recorded:streamGenerateContent?alt=sse", "x-goog-api-key", "contents"),
        ),
        (
            Api::Responses,
            "openai_resp/reasoning_stream_tools/response_000",
            "openai_resp/reasoning_stream/response_000",
            "encrypted_content",
            ("/v1/responses", "authorization", "input"),
        ),
    ] {
        let (site, page, seen) = ask(api, [recording(calling), recording(speaking)]).await;
        assert!(
            page.errors.is_empty() && page.runs.len() == 1 && page.said.len() > 1,
            "{api:?}: {:?}",
            page.errors
        );
        let Seen { path: asked, headers, body } = &seen[1];
        assert_eq!((asked.as_str(), &body["top_k"]), (path, &json!(3)));
        assert!(headers[header].to_str().unwrap().ends_with(KEY));
        assert_eq!(
            body[list].as_array().unwrap().iter().find(|it| it["role"] != "system").unwrap()["role"],
            "user"
        );
        let sent = body.to_string();
        let start_of_signature = &signature(&recording(calling).1, field)[..12];
        assert!(sent.contains(start_of_signature) && sent.contains("Sunny."), "{api:?}: {sent}");
        assert!(
            site.usage.lock().unwrap().iter().all(|usage| usage.is_complete && usage.output_tokens > Some(0))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_answer_that_is_cut_or_fails_runs_nothing() {
    let cut = |name, before: &str| (200, recording(name).1.rsplit_once(before).unwrap().0.to_owned());
    for (api, answer) in [
        (
            Api::Anthropic,
            (
                200,
                recording("anthropic/max_tokens_tool_regression/response_000")
                    .1
                    .replace("write_result", "get_weather"),
            ),
        ),
        (Api::Anthropic, cut("anthropic/tool_stream/response_000", "event: message_delta")),
        (
            Api::Responses,
            (
                200,
                recording("openai_resp/incomplete_tool_regression/response_000")
                    .1
                    .replace("write_result", "get_weather"),
            ),
        ),
        (Api::Responses, cut("openai_resp/reasoning_stream_tools/response_000", "event: response.completed")),
        (Api::Responses, recording("openai_resp/stream_error_after_delta/response_000")),
        (
            Api::Gemini,
            (400, json!([{ "error": { "status": "INVALID_ARGUMENT", "message": "Paris" } }]).to_string()),
        ),
    ] {
        let (_, page, seen) = ask(api, [answer]).await;
        assert!(page.runs.is_empty() && seen.len() == 1, "{api:?}: {:?}", page.said);
        assert!(
            matches!(&page.errors[..], [error] if !error.message.contains("Paris")),
            "{api:?}: {:?}",
            page.errors
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_overloaded_provider_is_asked_again() {
    let (_, page, seen) =
        ask(Api::Anthropic, [(529, String::new()), recording("anthropic/ping_stream/response_000")]).await;
    assert_eq!((page.errors.len(), seen.len()), (0, 2));
}
