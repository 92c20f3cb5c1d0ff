//! A chat endpoint that answers from a script, and refuses whatever OpenAI, Azure, Mistral, Gemini or DeepSeek would.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::post,
};
use futures_util::{StreamExt, stream};
use serde_json::{Map, Value, json};
use tokio::time::Instant;

pub const KEY: &str = "sk-scripted-key";

pub enum Answer {
    /// Pieces of the body, each sent as one HTTP chunk, and what follows them.
    Stream(Vec<Vec<u8>>, Then),
    /// A status and its `Retry-After`.
    Status(u16, Option<&'static str>),
    /// A 400 with this `error`.
    Error(Value),
}

pub enum Then {
    End,
    Break,
    Hang,
}

#[derive(Clone, Default)]
pub struct Script(Arc<Mutex<Log>>);

#[derive(Default)]
struct Log {
    answers: VecDeque<Answer>,
    requests: Vec<(Instant, Value)>,
    faults: Vec<String>,
}

pub fn event(delta: Value) -> String {
    format!("data: {}\n\n", json!({ "choices": [{ "index": 0, "delta": delta }] }))
}

pub fn text(text: &str) -> String {
    event(json!({ "content": text }))
}

pub fn piece(piece: Value) -> String {
    event(json!({ "tool_calls": [piece] }))
}

pub fn call(index: usize, name: &str, arguments: &str) -> String {
    piece(
        json!({ "index": index, "id": format!("c{index}"), "function": { "name": name, "arguments": arguments } }),
    )
}

pub fn more(index: usize, arguments: &str) -> String {
    piece(json!({ "index": index, "function": { "arguments": arguments } }))
}

pub fn finish(reason: &str) -> String {
    let last = json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": reason }] });
    let usage = json!({ "choices": [], "usage": { "prompt_tokens": 120, "completion_tokens": 30 } });
    format!("data: {last}\n\ndata: {usage}\n\ndata: [DONE]\n\n")
}

impl Script {
    pub fn router(&self) -> Router {
        Router::new().route("/v1/chat/completions", post(complete)).with_state(self.clone())
    }

    pub fn answers(&self, answer: Answer) {
        self.0.lock().unwrap().answers.push_back(answer);
    }

    pub fn streams(&self, events: &[String], then: Then) {
        self.answers(Answer::Stream(events.iter().map(|event| event.clone().into_bytes()).collect(), then));
    }

    pub fn says(&self, words: &str) {
        self.streams(&[text(words), finish("stop")], Then::End);
    }

    pub fn calls(&self, name: &str, arguments: Value) {
        self.streams(&[call(0, name, &arguments.to_string()), finish("tool_calls")], Then::End);
    }

    /// All the requests so far, none of which may have been malformed.
    pub fn requests(&self) -> Vec<Value> {
        let log = self.0.lock().unwrap();
        assert_eq!(log.faults, [""; 0]);
        log.requests.iter().map(|(_, request)| request.clone()).collect()
    }

    pub fn times(&self) -> Vec<Instant> {
        self.0.lock().unwrap().requests.iter().map(|(time, _)| *time).collect()
    }

    pub fn last_messages(&self) -> Vec<Value> {
        self.requests().last().unwrap()["messages"].as_array().unwrap().clone()
    }

    /// The tool results in the last request.
    pub fn results(&self) -> Vec<Value> {
        let results = self.last_messages().into_iter().filter(|message| message["role"] == "tool");
        results.map(|message| serde_json::from_str(message["content"].as_str().unwrap()).unwrap()).collect()
    }
}

async fn complete(State(script): State<Script>, headers: HeaderMap, body: String) -> Response {
    let request: Value = serde_json::from_str(&body).unwrap();
    let mut log = script.0.lock().unwrap();
    log.requests.push((Instant::now(), request.clone()));
    // Azure takes either, and refuses both at once.
    let has = |name, value: &str| headers.get(name).is_some_and(|given| given == value);
    if has("authorization", &format!("Bearer {KEY}")) == has("api-key", KEY) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    if let Some(fault) = fault(&request) {
        log.faults.push(format!("{fault}: {body}"));
        return StatusCode::BAD_REQUEST.into_response();
    }
    match log.answers.pop_front().unwrap_or(Answer::Status(418, None)) {
        Answer::Status(status, wait) => {
            // As some endpoints do, it quotes the request and the key in its error.
            let headers = wait.map(|wait| [("retry-after", wait)]);
            (StatusCode::from_u16(status).unwrap(), headers, format!("{KEY} {body}")).into_response()
        }
        Answer::Error(error) => {
            (StatusCode::BAD_REQUEST, json!({ "error": error }).to_string()).into_response()
        }
        Answer::Stream(pieces, then) => {
            let ending = stream::once(async move {
                // Lets the pieces go out first.
                tokio::task::yield_now().await;
                match then {
                    Then::End => Ok(Vec::new()),
                    Then::Break => Err(io::Error::other("cut")),
                    Then::Hang => std::future::pending().await,
                }
            });
            let body = Body::from_stream(stream::iter(pieces).map(Ok).chain(ending));
            ([("content-type", "text/event-stream")], body).into_response()
        }
    }
}

fn fault(request: &Value) -> Option<&'static str> {
    let messages = request["messages"].as_array()?;
    let mut unanswered = VecDeque::new();
    for message in messages {
        if message["role"] == "tool" {
            if unanswered.pop_front() != Some(&message["tool_call_id"]) || message["content"] == "" {
                return Some("a result answers no call");
            }
            continue;
        }
        if !unanswered.is_empty() {
            return Some("a call has no result");
        }
        for call in message["tool_calls"].as_array().into_iter().flatten() {
            let (name, arguments) =
                (call["function"]["name"].as_str()?, call["function"]["arguments"].as_str()?);
            let is_name =
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
            if call["id"] == "" || !is_name || serde_json::from_str::<Map<_, _>>(arguments).is_err() {
                return Some("a call is malformed");
            }
            unanswered.push_back(&call["id"]);
        }
    }
    let roles: Vec<_> = messages.iter().filter_map(|message| message["role"].as_str()).collect();
    if roles.get(1) != Some(&"user")
        || roles.windows(2).any(|pair| pair == ["tool", "user"] || pair[0] == pair[1] && pair[0] != "tool")
    {
        return Some("the roles are out of order");
    }
    for function in request["tools"].as_array().into_iter().flatten().map(|tool| &tool["function"]) {
        let is_combined =
            ["anyOf", "oneOf", "allOf", "not"].iter().any(|it| function["parameters"].get(it).is_some());
        if is_combined || function["description"].as_str()?.chars().count() > 1024 {
            return Some("a tool is refused");
        }
    }
    if messages.last()?["role"] == "assistant" {
        return Some("the last message is the assistant's");
    }
    (request["tools"] == json!([])).then_some("the list of tools is empty")
}
