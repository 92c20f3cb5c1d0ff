//! A session's request as the body of a chat completion.

use avatar_actions_core::assistant::model::{Call, Message, Request, Tool};
use serde_json::{Value, json};

use super::Model;

/// Some endpoints take a last message of the assistant's as the start of the answer, or refuse it.
const GO_ON: &str =
    "[From the app, not the user. The user has been told the above. Go on if more is needed.]";

pub(super) fn body(model: &Model, request: &Request) -> String {
    let mut body = model.options.clone();
    if body.entry("stream_options").or_insert_with(|| json!({ "include_usage": true })) == false {
        body.remove("stream_options");
    }
    body.insert("model".into(), model.name.as_str().into());
    body.insert("stream".into(), true.into());
    body.insert("messages".into(), messages(request).into());
    // An empty list is refused, and so are options about tools without any.
    if request.tools.is_empty() {
        body.retain(|name, _| !matches!(name.as_str(), "tools" | "tool_choice" | "parallel_tool_calls"));
    } else {
        body.insert("tools".into(), request.tools.iter().map(tool).collect());
    }
    Value::from(body).to_string()
}

fn messages(request: &Request) -> Vec<Value> {
    let mut messages = vec![json!({ "role": "system", "content": request.system_prompt() })];
    for entry in &request.history {
        match &entry.message {
            Message::User(text) | Message::Note(text) => add(&mut messages, "user", text),
            Message::Assistant { text, calls } => {
                add(&mut messages, "assistant", text);
                if let Some(last) = messages.last_mut().filter(|_| !calls.is_empty()) {
                    last["tool_calls"] = calls.iter().map(call).collect();
                }
                messages.extend(calls.iter().map(|call| {
                    json!({ "role": "tool", "tool_call_id": call.id, "content": call.result.as_deref().unwrap_or_default() })
                }));
            }
        }
    }
    if messages.last().is_some_and(|last| last["role"] == "assistant") {
        add(&mut messages, "user", GO_ON);
    }
    messages
}

/// Many chat templates want the roles to alternate, so neighbours with one role are joined.
fn add(messages: &mut Vec<Value>, role: &str, text: &str) {
    match messages.last_mut().filter(|last| last["role"] == role).map(|last| &mut last["content"]) {
        Some(Value::String(content)) if !text.is_empty() => content.extend(["\n\n", text]),
        Some(_) => {}
        None => messages.push(json!({ "role": role, "content": text })),
    }
}

fn call(call: &Call) -> Value {
    // An endpoint refuses a history with a malformed name, even one that it wrote, and the session would be stuck.
    let is_name = (1..=64).contains(&call.name.len())
        && call.name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    let function =
        json!({ "name": if is_name { &call.name } else { "unknown" }, "arguments": call.arguments });
    let mut json = json!({ "id": call.id, "type": "function", "function": function });
    if let Some(extra) = &call.extra {
        json["extra_content"] = extra.clone();
    }
    json
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
}
