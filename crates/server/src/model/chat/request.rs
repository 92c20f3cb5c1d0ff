//! A session's request as the body of a chat completion.

use avatar_actions_core::assistant::model::{Call, Request, Tool};
use serde_json::{Value, json};

use super::reasoning;
use crate::model::{
    Model,
    dialogue::{self, Turn},
};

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
    for turn in dialogue::turns(request) {
        match turn {
            Turn::User(text) => messages.push(json!({ "role": "user", "content": text })),
            Turn::Assistant { text, calls, extra } => {
                let mut message = json!({ "role": "assistant", "content": text });
                if !calls.is_empty() {
                    message["tool_calls"] = calls.iter().map(call).collect();
                }
                for (name, value) in
                    reasoning::FIELDS.into_iter().filter_map(|name| Some((name, extra?.get(name)?)))
                {
                    message[name] = value.clone();
                }
                messages.push(message);
                messages.extend(calls.iter().map(|call| {
                    json!({ "role": "tool", "tool_call_id": call.id, "content": call.result.as_deref().unwrap_or_default() })
                }));
            }
        }
    }
    messages
}

fn call(call: &Call) -> Value {
    let function = json!({ "name": dialogue::name_of(call), "arguments": call.arguments });
    let mut json = json!({ "id": call.id, "type": "function", "function": function });
    if let Some(extra) = &call.extra {
        json["extra_content"] = extra.clone();
    }
    json
}

fn tool(Tool { name, description, parameters }: &Tool) -> Value {
    json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
}
