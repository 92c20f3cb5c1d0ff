//! One run's stream, read into replies.

use avatar_actions_core::{assistant::model::Reply, declaration::is_identifier, limits};
use serde_json::{Value, json};

use super::{
    Fault,
    calls::{CALLS, Calls},
    interrupts::{Answer, Interrupt},
    items,
    sse::Events,
};

/// The fields that are kept with a message or a call, to be sent back. An agent that has its own copy of the thread
/// knows a message by its id, and would take one with another id for new.
pub(super) const MESSAGE_ID: &str = "messageId";
pub(super) const RESULT_ID: &str = "resultId";
/// What a model's provider wants back with a tool call, such as Gemini's thought signature.
pub(super) const SEAL: &str = "encryptedValue";

#[derive(Default)]
pub(super) struct Decoder {
    events: Events,
    calls: Calls,
    /// The ids of the messages in the run's input.
    given: Vec<Value>,
    /// The last message that was not the assistant's.
    foreign: Option<String>,
    /// The message that a chunk with no id continues.
    chunked: String,
    /// The message that the text so far ends with, and as much of that text as a line can hold.
    written: Option<String>,
    text: String,
    /// The id of the assistant's last message.
    message_id: Option<String>,
    extras: Vec<Reply>,
    /// The latest `MESSAGES_SNAPSHOT`.
    snapshot: Value,
    custom_interrupts: Vec<Value>,
    has_events: bool,
    /// The id of each interrupt that the run has ended on, and the answer that it takes.
    pub interrupts: Vec<(String, Answer)>,
}

impl Decoder {
    /// For a run that is `given` the messages with these ids, and answers the interrupts of the `resumed` calls.
    pub fn new(given: Vec<Value>, resumed: Vec<String>) -> Self {
        Self { calls: Calls::resuming(resumed), given, ..Self::default() }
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
            "TOOL_CALL_START" => {
                self.message_id = optional("parentMessageId")?.map(str::to_owned).or(self.message_id.take());
                self.calls.start(needed("toolCallId")?, needed("toolCallName")?)?;
            }
            "TOOL_CALL_ARGS" => self.calls.extend(needed("toolCallId")?, needed("delta")?)?,
            "TOOL_CALL_END" => self.calls.end(needed("toolCallId")?),
            "TOOL_CALL_CHUNK" => {
                self.message_id = optional("parentMessageId")?.map(str::to_owned).or(self.message_id.take());
                let delta = optional("delta")?.unwrap_or_default();
                self.calls.chunk(optional("toolCallId")?, optional("toolCallName")?, delta)?;
            }
            "TOOL_CALL_RESULT" => {
                return self.serve(needed("toolCallId")?, &event["messageId"], &event["content"]);
            }
            "REASONING_ENCRYPTED_VALUE" if event["subtype"] == "tool-call" => {
                self.keep(needed("entityId")?, SEAL, needed("encryptedValue")?)?;
            }
            "MESSAGES_SNAPSHOT" => self.snapshot = event["messages"].clone(),
            "CUSTOM" if event["name"] == "on_interrupt" => {
                self.calls.spend(event.to_string().len())?;
                self.custom_interrupts.push(event.clone());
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
        self.message_id = Some(message_id.into());
        if self.text.len() < 4 * limits::TURN_CHARS {
            self.text.push_str(delta);
        }
        let is_next = self.written.replace(message_id.into()).is_some_and(|last| last != message_id);
        Some(Reply::Text([if is_next { "\n\n" } else { "" }, delta].concat()))
    }

    fn serve(&mut self, call_id: &str, message_id: &Value, content: &Value) -> Result<Option<Reply>, Fault> {
        message_id.as_str().map(|id| self.keep(call_id, RESULT_ID, id)).transpose()?;
        self.calls.serve(call_id, text_of(content))
    }

    fn keep(&mut self, call_id: &str, field: &str, value: &str) -> Result<(), Fault> {
        self.calls.spend(call_id.len() + value.len())?;
        let extra = Reply::Extra { call_id: Some(call_id.into()), fields: json!({ field: value }) };
        self.extras.extend((self.extras.len() < 4 * CALLS).then_some(extra));
        Ok(())
    }

    /// Takes what the snapshot has after the last message of the input. Some replies are never streamed.
    fn take_snapshot(&mut self) -> Result<Vec<Reply>, Fault> {
        let (snapshot, mut replies) = (self.snapshot.take(), Vec::new());
        let messages = snapshot.as_array().map_or(&[][..], Vec::as_slice);
        let Some(last_given) = messages.iter().rposition(|it| self.given.contains(&it["id"])) else {
            return Ok(replies);
        };
        for message in &messages[last_given + 1..] {
            let (id, text) = (message["id"].as_str().unwrap_or_default(), text_of(&message["content"]));
            if let Some(call_id) = message["toolCallId"].as_str() {
                replies.extend(self.serve(call_id, &message["id"], &message["content"])?);
            } else if message["role"] == "assistant" {
                replies.extend((!self.text.contains(text.trim())).then(|| self.write(id, &text)).flatten());
                self.message_id = Some(id.to_owned()).filter(|id| !id.is_empty());
                for call in items(&message["toolCalls"]) {
                    let [id, name, arguments] =
                        [&call["id"], &call["function"]["name"], &call["function"]["arguments"]]
                            .map(|text| text.as_str().ok_or(Fault::Malformed));
                    self.calls.add_whole(id?, name?, arguments?)?;
                }
            }
        }
        Ok(replies)
    }

    fn finish(&mut self, outcome: &Value) -> Result<Vec<Reply>, Fault> {
        if outcome["type"] == "cancelled" {
            return Err(Fault::Cancelled);
        }
        let mut replies = self.take_snapshot()?;
        let interrupts: Result<Vec<_>, _> = match outcome["interrupts"].as_array() {
            Some(standard) => standard.iter().map(|it| Interrupt::standard(it, &mut self.calls)).collect(),
            None => self.custom_interrupts.iter().map(|it| Interrupt::custom(it, &self.calls)).collect(),
        };
        replies.extend(self.calls.finish()?);
        replies.append(&mut self.extras);
        replies.extend(
            self.message_id
                .take()
                .map(|id| Reply::Extra { call_id: None, fields: json!({ MESSAGE_ID: id }) }),
        );
        for Interrupt { id, call_id, message, answer } in interrupts? {
            self.interrupts.push((id.clone(), answer));
            replies.push(Reply::Interrupt { id, call_id, message, takes_no: answer != Answer::Any });
        }
        replies.push(Reply::Done);
        Ok(replies)
    }
}

/// A result is text, or parts of which only the text is kept.
fn text_of(content: &Value) -> String {
    let parts = items(content).filter_map(|part| part["text"].as_str());
    content.as_str().into_iter().chain(parts).collect::<Vec<_>>().join("\n")
}
