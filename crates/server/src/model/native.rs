//! Anthropic's, Gemini's and OpenAI's own APIs, through the crate `genai`.

use std::time::SystemTime;

use avatar_actions_core::assistant::model::{Call, Request};
use futures_util::StreamExt;
use genai::{
    Client, Error, Headers, ModelIden, ServiceTarget,
    adapter::AdapterKind,
    chat::{
        ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, ContentPart, MessageContent, StopReason,
        StreamEnd, Tool, ToolCall, ToolResponse,
    },
    resolver::{AuthData, Endpoint},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Api, Model,
    call::{REASONING_BYTES, Receiver},
    dialogue::{self, Turn},
};
use crate::failure::Failure;

/// The field of an answer's `extra` that holds its reasoning and signatures, in the order that they came in.
const PARTS: &str = "parts";
const ANSWER_BYTES: usize = 4 * REASONING_BYTES;

pub(super) async fn ask(model: &Model, request: &Request, receiver: &mut Receiver) -> Result<(), Failure> {
    let now = receiver.now();
    let failed = |error| failure(&error, now);
    let client = Client::builder().with_reqwest(model.endpoint.client.clone()).build().map_err(failed)?;
    let response = client.exec_chat_stream(target(model), chat(request), Some(&options(model))).await;
    let (mut events, mut bytes) = (response.map_err(failed)?.stream, 0);
    while let Some(event) = events.next().await.filter(|_| bytes <= ANSWER_BYTES) {
        match event.map_err(failed)? {
            ChatStreamEvent::Chunk(chunk) => {
                bytes += chunk.content.len();
                receiver.write(chunk.content).await;
            }
            ChatStreamEvent::ReasoningChunk(chunk) => bytes += chunk.content.len(),
            ChatStreamEvent::End(end) => return finish(end, receiver).await,
            _ => {}
        }
    }
    Err("the model's answer was cut off, or is over 1 MB".into())
}

fn target(model: &Model) -> ServiceTarget {
    let kind = match model.api {
        Api::Anthropic => AdapterKind::Anthropic,
        Api::Gemini => AdapterKind::Gemini,
        Api::Responses | Api::Chat => AdapterKind::OpenAIResp,
    };
    ServiceTarget {
        endpoint: Endpoint::from_owned(model.endpoint.url("/").to_string()),
        auth: AuthData::from_single(model.endpoint.key.clone().unwrap_or_default()),
        model: ModelIden::new(kind, model.name.clone()),
    }
}

fn options(model: &Model) -> ChatOptions {
    let options = ChatOptions::default()
        .with_capture_usage(true)
        .with_capture_tool_calls(true)
        .with_capture_reasoning_content(true)
        .with_extra_body(model.options.clone().into());
    let header =
        model.endpoint.own_header().map(|(name, key)| Headers::from((name.to_owned(), key.to_owned())));
    header.into_iter().fold(options, ChatOptions::with_extra_headers)
}

fn chat(request: &Request) -> ChatRequest {
    let mut messages = Vec::new();
    for turn in dialogue::turns(request) {
        match turn {
            Turn::User(text) => messages.push(ChatMessage::user(text)),
            Turn::Assistant { text, calls, extra } => {
                let mut parts =
                    extra.and_then(|it| Vec::<ContentPart>::deserialize(&it[PARTS]).ok()).unwrap_or_default();
                parts.extend((!text.is_empty()).then_some(ContentPart::Text(text)));
                let made: Vec<_> = calls.iter().map(tool_call).collect();
                let result = |(made, call): (_, &Call)| {
                    ToolResponse::from_tool_call(made, call.result.clone().unwrap_or_default()).into()
                };
                let results: Vec<ContentPart> = made.iter().zip(calls).map(result).collect();
                parts.extend(made.into_iter().map(ContentPart::ToolCall));
                messages.push(ChatMessage::assistant(MessageContent::from_parts(parts)));
                messages.extend(
                    (!results.is_empty()).then(|| ChatMessage::tool(MessageContent::from_parts(results))),
                );
            }
        }
    }
    let tools = (request.tools.iter()).map(|tool| {
        Tool::new(tool.name.clone()).with_description(&tool.description).with_schema(tool.parameters.clone())
    });
    let chat = ChatRequest::new(messages).with_system(request.system_prompt());
    if request.tools.is_empty() { chat } else { chat.with_tools(tools) }
}

fn tool_call(call: &Call) -> ToolCall {
    ToolCall {
        call_id: call.id.clone(),
        fn_name: dialogue::name_of(call).to_owned(),
        fn_arguments: serde_json::from_str(&call.arguments).unwrap_or_else(|_| json!({})),
        thought_signatures: call.extra.as_ref().and_then(|extra| Vec::deserialize(extra).ok()),
    }
}

async fn finish(end: StreamEnd, receiver: &mut Receiver) -> Result<(), Failure> {
    let count = |tokens: Option<i32>| tokens.and_then(|tokens| tokens.try_into().ok());
    let usage = end.captured_usage.unwrap_or_default();
    receiver.tokens = (count(usage.prompt_tokens), count(usage.completion_tokens));
    let (mut calls, mut reasoning) = (Vec::new(), Vec::new());
    for part in end.captured_content.into_iter().flatten() {
        match part {
            ContentPart::ToolCall(ToolCall {
                call_id: id,
                fn_name: name,
                fn_arguments,
                thought_signatures,
            }) => {
                let extra = thought_signatures.map(Value::from);
                calls.push(Call { id, name, arguments: fn_arguments.to_string(), result: None, extra });
            }
            ContentPart::Text(_) => {}
            other => reasoning.push(other),
        }
    }
    // An answer that was cut has no calls, since `10` may be half of `1000`.
    match end.captured_stop_reason {
        None => Err("the model's answer was cut off".into()),
        Some(StopReason::MaxTokens(_) | StopReason::ContentFilter(_) | StopReason::Other(_))
            if !calls.is_empty() =>
        {
            Err("the model was stopped in the middle of its tool calls".into())
        }
        Some(_) => receiver.finish(calls, (!reasoning.is_empty()).then(|| json!({ PARTS: reasoning }))).await,
    }
}

/// The crate's own messages quote requests and answers.
fn failure(error: &Error, now: SystemTime) -> Failure {
    match error {
        Error::HttpError { status, headers, body, .. } => {
            Failure::of_status(*status, headers, body.as_bytes(), now)
        }
        Error::ChatResponse { body, .. } => Failure::in_stream(body),
        Error::WebStream { error, .. } => {
            match (error.downcast_ref::<Error>(), error.downcast_ref::<reqwest::Error>()) {
                (Some(inner), _) => failure(inner, now),
                (_, Some(inner)) if inner.is_request() => Failure::unreachable(inner),
                _ => "the model's answer was cut off".into(),
            }
        }
        _ => "the model's answer cannot be read: check its API".into(),
    }
}
