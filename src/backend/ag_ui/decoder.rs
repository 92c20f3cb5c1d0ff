//! One run's stream, read into replies.

use avatar_actions_core::{assistant::model::Reply, declaration::is_identifier, limits};
use serde_json::Value;

use super::{
    Fault,
    calls::{CALLS, Calls},
    sse::Events,
};

/// What a model's provider wants back with a tool call, such as Gemini's thought signature.
pub(super) struct Seal {
    pub call_id: String,
    pub value: String,
}

#[derive(Default)]
pub(super) struct Decoder {
    events: Events,
    calls: Calls,
    /// The last message that was not the assistant's.
    foreign: Option<String>,
    /// The message that a chunk with no id continues.
    chunked: String,
    /// The message that the text so far ends with.
    written: Option<String>,
    has_events: bool,
    pub is_interrupted: bool,
    pub seals: Vec<Seal>,
}

impl Decoder {
    /// For a run that answers the interrupts of these calls.
    pub fn resuming(call_ids: Vec<String>) -> Self {
        Self { calls: Calls::resuming(call_ids), ..Self::default() }
    }

    /// Reads more of the stream, and tells what need not wait. Once the run has finished it returns the rest, which
    /// ends in `Done`. The stream ends with that or with a fault.
    pub fn read(&mut self, bytes: &[u8], mut tell: impl FnMut(Reply)) -> Result<Option<Vec<Reply>>, Fault> {
        for byte in bytes {
            let Some(data) = self.events.push(*byte)? else { continue };
            self.has_events = true;
            // To pass over what cannot be read might take two digits out of an amount.
            let event: Value = serde_json::from_slice(&data).map_err(|_| Fault::Malformed)?;
            if event["type"] == "RUN_FINISHED" {
                return self.finish(&event["outcome"]).map(Some);
            }
            self.take(&event)?.map(&mut tell);
        }
        Ok(None)
    }

    /// What it means if the stream ends here.
    pub fn cut(&self) -> Fault {
        if self.has_events { Fault::Cut } else { Fault::NoEvents }
    }

    fn take(&mut self, event: &Value) -> Result<Option<Reply>, Fault> {
        let needed = |key: &str| event[key].as_str().ok_or(Fault::Malformed);
        let optional = |key: &str| if event[key].is_null() { Ok(None) } else { needed(key).map(Some) };
        match needed("type")? {
            "TEXT_MESSAGE_START" => self.open(needed("messageId")?, optional("role")?),
            "TEXT_MESSAGE_CONTENT" => return Ok(self.write(needed("messageId")?, needed("delta")?)),
            "TEXT_MESSAGE_CHUNK" => {
                let id = optional("messageId")?.map_or_else(|| self.chunked.clone(), str::to_owned);
                self.open(&id, optional("role")?);
                self.chunked.clone_from(&id);
                return Ok(self.write(&id, optional("delta")?.unwrap_or_default()));
            }
            "TOOL_CALL_START" => self.calls.start(needed("toolCallId")?, needed("toolCallName")?)?,
            "TOOL_CALL_ARGS" => self.calls.extend(needed("toolCallId")?, needed("delta")?)?,
            "TOOL_CALL_END" => self.calls.end(needed("toolCallId")?),
            "TOOL_CALL_CHUNK" => {
                let delta = optional("delta")?.unwrap_or_default();
                self.calls.chunk(optional("toolCallId")?, optional("toolCallName")?, delta)?;
            }
            "TOOL_CALL_RESULT" => return self.calls.serve(needed("toolCallId")?, text_of(&event["content"])),
            "REASONING_ENCRYPTED_VALUE" if event["subtype"] == "tool-call" && self.seals.len() < CALLS => {
                let (call_id, value) = (needed("entityId")?, needed("encryptedValue")?);
                self.calls.spend(call_id.len() + value.len())?;
                self.seals.push(Seal { call_id: call_id.into(), value: value.into() });
            }
            "RUN_ERROR" => {
                let code =
                    event["code"].as_str().filter(|code| is_identifier(code, limits::ACTION_NAME_CHARS));
                return Err(Fault::Reported { code: code.map(str::to_owned) });
            }
            _ => {}
        }
        Ok(None)
    }

    fn open(&mut self, message_id: &str, role: Option<&str>) {
        if role.is_some_and(|role| role != "assistant") {
            self.foreign = Some(message_id.into());
        }
    }

    /// A run's messages make one line of the transcript, a paragraph each.
    fn write(&mut self, message_id: &str, delta: &str) -> Option<Reply> {
        if delta.is_empty() || self.foreign.as_deref() == Some(message_id) {
            return None;
        }
        let is_next = self.written.replace(message_id.into()).is_some_and(|last| last != message_id);
        Some(Reply::Text([if is_next { "\n\n" } else { "" }, delta].concat()))
    }

    fn finish(&mut self, outcome: &Value) -> Result<Vec<Reply>, Fault> {
        if outcome["type"] == "cancelled" {
            return Err(Fault::Cancelled);
        }
        let mut replies = self.calls.finish()?;
        for interrupt in items(&outcome["interrupts"]) {
            replies.push(Reply::Interrupt {
                id: interrupt["id"].as_str().ok_or(Fault::Malformed)?.into(),
                call_id: interrupt["toolCallId"]
                    .as_str()
                    .filter(|_| is_approval(interrupt))
                    .map(str::to_owned),
                message: interrupt["message"].as_str().unwrap_or_default().into(),
                takes_no: reads_approved(interrupt),
            });
            self.is_interrupted = true;
        }
        replies.push(Reply::Done);
        Ok(replies)
    }
}

/// Whether `{"approved": true}` lets an interrupt go on.
fn is_approval(interrupt: &Value) -> bool {
    reads_approved(interrupt) || interrupt["responseSchema"].is_null() && interrupt["reason"] == "tool_call"
}

/// Whether the interrupt asks for `{"approved": bool}` and nothing more. Without that, an agent may test only whether
/// an answer came: LangGraph's `if interrupt(..)` takes a refusal and a cancellation for a yes.
fn reads_approved(interrupt: &Value) -> bool {
    let schema = &interrupt["responseSchema"];
    !schema["properties"]["approved"].is_null() && items(&schema["required"]).all(|name| name == "approved")
}

/// A result is text, or parts of which only the text is kept.
fn text_of(content: &Value) -> String {
    let parts = items(content).filter_map(|part| part["text"].as_str());
    content.as_str().into_iter().chain(parts).collect::<Vec<_>>().join("\n")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
