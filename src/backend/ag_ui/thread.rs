//! One conversation as the agent knows it, and the input of each of its runs.

use std::iter::once;

use avatar_actions_core::{
    assistant::model::{Call, Entry, Message, Request, Resume, Tool},
    wire::ContextEntry,
};
use serde_json::{Value, json};

use super::{
    decoder::{Decoder, MESSAGE_ID, RESULT_ID, SEAL},
    interrupts::Answer,
    items,
};

/// LangGraph can take a run that ends on a line of the session's for a request to rewind, and ADK passes it over.
const GO_ON: &str =
    "[From the app, not the user. The user has been told the above. Go on if more is needed.]";

pub(super) struct Thread {
    /// Keeps this page's threads and runs apart from any other's.
    prefix: String,
    /// The app's thread id.
    given: Option<String>,
    /// How many runs have not finished, counting the one under way.
    unfinished: u32,
    /// Those that the last run ended on.
    interrupts: Vec<(String, Answer)>,
}

impl Thread {
    pub fn new(random: [u64; 2], given: Option<String>) -> Self {
        Self {
            prefix: format!("{:016x}{:016x}", random[0], random[1]),
            given,
            unfinished: 0,
            interrupts: Vec::new(),
        }
    }

    /// The `RunAgentInput` for a request, and the decoder of its answer.
    pub fn start(&mut self, request: &Request) -> (Value, Decoder) {
        let interrupts = std::mem::take(&mut self.interrupts);
        self.unfinished += u32::from(!interrupts.is_empty() && request.resumes.is_empty());
        let instructions = json!({ "description": "Instructions", "value": request.instructions });
        let mut input = json!({
            "protocolVersion": "1.0",
            "threadId": self.id(),
            "runId": format!("{}-run-{}", self.prefix, request.id),
            "messages": history(request),
            "tools": request.tools.iter().map(tool).collect::<Value>(),
            "context": once(instructions).chain(request.context.iter().map(context)).collect::<Value>(),
            // Servers from before 1.0 require these two.
            "state": {},
            "forwardedProps": {},
        });
        if !request.resumes.is_empty() {
            let answer = |resume: &Resume| {
                interrupts.iter().find(|(id, _)| *id == resume.interrupt_id).map_or(Answer::Any, |it| it.1)
            };
            input["resume"] = request.resumes.iter().map(|resume| answer(resume).entry(resume)).collect();
        }
        self.unfinished += 1;
        let resumed = calls(request).filter(|call| call.result.is_none()).map(|call| call.id.clone());
        let decoder =
            Decoder::new(items(&input["messages"]).map(|it| it["id"].clone()).collect(), resumed.collect());
        (input, decoder)
    }

    pub fn finish(&mut self, decoder: Decoder) {
        self.unfinished = self.unfinished.saturating_sub(1);
        self.interrupts = decoder.interrupts;
    }

    /// A run that did not finish may leave its thread busy, or waiting on an interrupt that was not answered. Each
    /// input holds the whole history, so a new thread goes on from there.
    fn id(&self) -> String {
        self.given.clone().unwrap_or_else(|| format!("{}-{}", self.prefix, self.unfinished))
    }
}

fn history(request: &Request) -> Vec<Value> {
    let mut all: Vec<_> =
        request.history.iter().flat_map(|entry| messages(entry, &request.conversation)).collect();
    if let Some(last) = all.last().filter(|last| last["role"] == "assistant" && request.resumes.is_empty()) {
        let id = format!("{}-go-on", last["id"].as_str().unwrap_or_default());
        all.push(json!({ "id": id, "role": "user", "content": GO_ON }));
    }
    all
}

fn kept<'a>(extra: &'a Option<Value>, field: &str) -> Option<&'a str> {
    extra.as_ref()?[field].as_str()
}

fn messages(entry: &Entry, conversation: &str) -> Vec<Value> {
    let id = format!("{conversation}-message-{}", entry.id);
    let (text, calls) = match &entry.message {
        Message::User(text) | Message::Note(text) => {
            return vec![json!({ "id": id, "role": "user", "content": text })];
        }
        Message::Assistant { text, calls } => (text, calls),
    };
    let mut message = json!({ "id": kept(&entry.extra, MESSAGE_ID).unwrap_or(&id), "role": "assistant" });
    if !text.is_empty() {
        message["content"] = text.as_str().into();
    }
    if !calls.is_empty() {
        message["toolCalls"] = calls.iter().map(call).collect();
    }
    // A failure too goes in `content`: agents do not show `error` to their models.
    let results = calls.iter().enumerate().filter_map(|(at, call)| {
        let id = kept(&call.extra, RESULT_ID).map_or_else(|| format!("{id}-{at}"), str::to_owned);
        Some(json!({ "id": id, "role": "tool", "toolCallId": call.id, "content": call.result.as_ref()? }))
    });
    once(message).chain(results).collect()
}

fn call(call: &Call) -> Value {
    let arguments = if call.arguments.is_empty() { "{}" } else { &call.arguments };
    let mut json = json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": arguments } });
    if let Some(seal) = kept(&call.extra, SEAL) {
        json[SEAL] = seal.into();
    }
    json
}

fn calls(request: &Request) -> impl Iterator<Item = &Call> {
    request.history.iter().flat_map(|entry| match &entry.message {
        Message::Assistant { calls, .. } => calls.as_slice(),
        _ => &[],
    })
}

fn tool(tool: &Tool) -> Value {
    json!({ "name": tool.name, "description": tool.description, "parameters": tool.parameters })
}

/// Agents paste context into their prompts. Quoted, it cannot pass for an entry of instructions.
fn context(ContextEntry { name, text }: &ContextEntry) -> Value {
    json!({ "description": format!("App data: {name}"), "value": Value::from(text.as_str()).to_string() })
}
