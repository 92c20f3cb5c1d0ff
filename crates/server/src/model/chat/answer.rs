//! Puts an answer together from its chunks.
//!
//! Compatible servers differ: they leave out `index` or `id`, give every call index 0, repeat the name, send
//! arguments whole, in pieces or as an object, and have finish reasons of their own.

use avatar_actions_core::{assistant::model::Call, limits};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::reasoning::{Reasoning, Thought};
use crate::failure::Failure;

const CALLS: usize = 64;
const ID_CHARS: usize = 256;

#[derive(Default)]
pub(super) struct Answer {
    calls: Vec<(Option<u64>, Call)>,
    is_finished: bool,
    is_truncated: bool,
    /// The call that the last piece was for.
    current: usize,
    pub reasoning: Reasoning,
    pub thought: Thought,
    pub has_ended: bool,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

impl Answer {
    /// Takes the data of one event, and returns its text.
    pub fn add(&mut self, data: &str) -> Result<String, Failure> {
        match data {
            "" => return Ok(String::new()),
            "[DONE]" => {
                self.has_ended = true;
                return Ok(String::new());
            }
            _ => {}
        }
        let chunk: Value =
            serde_json::from_str(data).map_err(|_| "the model sent an event that is not JSON")?;
        let choice = &chunk["choices"][0];
        let reason = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty());
        if !chunk["error"].is_null() || reason == Some("error") {
            return Err(Failure::in_stream(&chunk));
        }
        self.input_tokens = chunk["usage"]["prompt_tokens"].as_u64().or(self.input_tokens);
        self.output_tokens = chunk["usage"]["completion_tokens"].as_u64().or(self.output_tokens);
        self.is_finished |= reason.is_some();
        self.is_truncated |= matches!(reason, Some("length" | "content_filter"));
        let delta = &choice["delta"];
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            self.add_piece(piece)?;
        }
        self.reasoning.add(delta);
        // Mistral's content is a list, in which only some parts are for the user.
        let parts = delta["content"].as_array().into_iter().flatten().filter(|part| part["type"] == "text");
        let texts = parts.map(|part| &part["text"]).chain([&delta["content"], &delta["refusal"]]);
        Ok(self.thought.pass(&texts.filter_map(Value::as_str).collect::<String>()))
    }

    fn add_piece(&mut self, piece: &Value) -> Result<(), &'static str> {
        let text = |value: &Value| limits::clip(value.as_str().unwrap_or_default(), ID_CHARS).to_owned();
        let (index, id, name) =
            (piece["index"].as_u64(), text(&piece["id"]), text(&piece["function"]["name"]));
        let arguments = match &piece["function"]["arguments"] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            whole => whole.to_string(),
        };
        // Gemini refuses the next request unless it gets this back.
        let extra = piece.get("extra_content").filter(|extra| extra.is_object()).cloned();
        // Calls may share an index, so an id counts first, and then which of them had the last piece.
        let has_index =
            |(at, _): &(Option<u64>, Call)| if index.is_some() { *at == index } else { id.is_empty() };
        let is_named =
            |it: &(Option<u64>, Call)| !id.is_empty() && it.1.id == id && (index.is_none() || has_index(it));
        let place = (self.calls.iter().rposition(is_named))
            .or(self.calls.get(self.current).is_some_and(has_index).then_some(self.current))
            .or(self.calls.iter().rposition(has_index));
        // Only a piece with a name can start a call.
        let starts_another = |call: &Call| {
            let is_other = |old: &str, new: &str| !old.is_empty() && !new.is_empty() && old != new;
            let is_whole = || serde_json::from_str::<IgnoredAny>(&call.arguments).is_ok();
            let has_same_id = !id.is_empty() && id == call.id;
            !name.is_empty()
                && (is_other(&call.id, &id)
                    || is_other(&call.name, &name)
                    || ((!has_same_id || !arguments.trim().is_empty())
                        && !call.name.is_empty()
                        && is_whole()))
        };
        let is_full = self.calls.len() >= CALLS;
        self.current = place.filter(|at| !starts_another(&self.calls[*at].1)).unwrap_or(self.calls.len());
        match self.calls.get_mut(self.current) {
            Some((_, call)) => {
                if call.id.is_empty() {
                    call.id = id;
                }
                if call.name.is_empty() {
                    call.name = name;
                }
                call.arguments.push_str(&arguments);
                call.extra = call.extra.take().or(extra);
                require_fit(call)
            }
            None if is_full => Err("the model made over 64 tool calls in one answer"),
            None => {
                let call = Call { id, name, arguments, extra, result: None };
                require_fit(&call)?;
                self.calls.push((index, call));
                Ok(())
            }
        }
    }

    /// The calls, once the stream is over. An answer that was cut has none, since `10` may be half of `1000`.
    pub fn take_calls(&mut self) -> Result<Vec<Call>, &'static str> {
        if !(self.is_finished || self.has_ended) {
            Err("the model's answer was cut off, or is not an event stream")
        } else if self.is_truncated && !self.calls.is_empty() {
            Err("the model was stopped in the middle of its tool calls")
        } else {
            Ok(self.calls.drain(..).map(|(_, call)| call).collect())
        }
    }
}

/// The session refuses smaller ones than this, in words that the model can act on.
fn require_fit(call: &Call) -> Result<(), &'static str> {
    let fits = call.arguments.len() + call.extra.as_ref().map_or(0, |extra| extra.to_string().len())
        <= 4 * limits::DATA_BYTES;
    if fits { Ok(()) } else { Err("the model's tool call is over 64 KB") }
}
