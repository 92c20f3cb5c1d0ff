//! One conversation as the agent knows it, and the input of each of its runs.

use std::iter::once;

use avatar_actions_core::{
    assistant::model::{Call, Entry, Message, Request, Resume, Tool},
    wire::ContextEntry,
};
use serde_json::{Value, json};

use super::decoder::{Decoder, Seal};

pub(super) struct Thread {
    /// Keeps this conversation's ids apart from those of any other on the app's thread.
    prefix: String,
    /// The app's thread id.
    given: Option<String>,
    /// How many runs have not finished, counting the one under way.
    unfinished: u32,
    /// Whether the last run ended on an interrupt.
    is_interrupted: bool,
    seals: Vec<Seal>,
}

impl Thread {
    pub fn new(random: [u64; 2], given: Option<String>) -> Self {
        Self {
            prefix: format!("{:016x}{:016x}", random[0], random[1]),
            given,
            unfinished: 0,
            is_interrupted: false,
            seals: Vec::new(),
        }
    }

    /// The `RunAgentInput` for a request, and the decoder of its answer.
    pub fn start(&mut self, request: &Request) -> (Value, Decoder) {
        self.seals.retain(|seal| calls(request).any(|call| call.id == seal.call_id));
        self.unfinished += u32::from(std::mem::take(&mut self.is_interrupted) && request.resumes.is_empty());
        let instructions = json!({ "description": "Instructions", "value": request.instructions });
        let mut input = json!({
            "protocolVersion": "1.0",
            "threadId": self.id(),
            "runId": format!("{}-run-{}", self.prefix, request.id),
            "messages": request.history.iter().flat_map(|entry| self.messages(entry)).collect::<Value>(),
            "tools": request.tools.iter().map(tool).collect::<Value>(),
            "context": once(instructions).chain(request.context.iter().map(context)).collect::<Value>(),
            // Servers from before 1.0 require these two.
            "state": {},
            "forwardedProps": {},
        });
        if !request.resumes.is_empty() {
            input["resume"] = request.resumes.iter().map(resume).collect();
        }
        self.unfinished += 1;
        let resumed = calls(request).filter(|call| call.result.is_none()).map(|call| call.id.clone());
        (input, Decoder::resuming(resumed.collect()))
    }

    pub fn finish(&mut self, decoder: Decoder) {
        self.unfinished = self.unfinished.saturating_sub(1);
        self.is_interrupted = decoder.is_interrupted;
        self.seals.extend(decoder.seals);
    }

    /// A run that did not finish may leave its thread busy, or waiting on an interrupt that was not answered. Each
    /// input holds the whole history, so a new thread goes on from there.
    fn id(&self) -> String {
        self.given.clone().unwrap_or_else(|| format!("{}-{}", self.prefix, self.unfinished))
    }

    fn messages(&self, entry: &Entry) -> Vec<Value> {
        let id = format!("{}-message-{}", self.prefix, entry.id);
        let (text, calls) = match &entry.message {
            Message::User(text) | Message::Note(text) => {
                return vec![json!({ "id": id, "role": "user", "content": text })];
            }
            Message::Assistant { text, calls } => (text, calls),
        };
        let mut message = json!({ "id": id, "role": "assistant" });
        if !text.is_empty() {
            message["content"] = text.as_str().into();
        }
        if !calls.is_empty() {
            message["toolCalls"] = calls.iter().map(|call| self.call(call)).collect();
        }
        // A failure too goes in `content`: agents do not show `error` to their models.
        let results = calls.iter().enumerate().filter_map(|(at, call)| {
            let content = call.result.as_ref()?;
            Some(json!({ "id": format!("{id}-{at}"), "role": "tool", "toolCallId": call.id, "content": content }))
        });
        once(message).chain(results).collect()
    }

    fn call(&self, call: &Call) -> Value {
        let arguments = if call.arguments.is_empty() { "{}" } else { &call.arguments };
        let function = json!({ "name": call.name, "arguments": arguments });
        let mut json = json!({ "id": call.id, "type": "function", "function": function });
        if let Some(seal) = self.seals.iter().find(|seal| seal.call_id == call.id) {
            json["encryptedValue"] = seal.value.as_str().into();
        }
        json
    }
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

fn resume(Resume { interrupt_id, approved }: &Resume) -> Value {
    json!({ "interruptId": interrupt_id, "status": "resolved", "payload": { "approved": approved } })
}
