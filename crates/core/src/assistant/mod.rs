//! Assistants propose. They see the session only through an [`AssistantView`].

pub mod model;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Args, dialogue::AssistantView, exchange::Entry, gate::Ended, reader::Stance};

#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub text: &'a str,
    /// The byte at which it goes on to ask for something more, which must wait for the action in progress.
    pub further: Option<usize>,
    /// What it says to the action in review, if there was one.
    pub stance: Option<Stance>,
    /// It was a plain yes, no or request for more time, and the session has acted on it.
    pub is_settled: bool,
}

/// What an assistant keeps in a snapshot. It takes what it knows of one that another kind of assistant has left.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The conversation, as a model is shown it.
    pub history: Vec<Entry>,
    /// What may bear out a model's details.
    pub evidence: Vec<String>,
    /// The built-in assistant's parts of values, such as a day that lacks its time.
    pub parts: Value,
}

/// Only `hear` is needed by an assistant that answers at once.
pub trait Assistant: Send {
    fn hear(&mut self, turn: Turn, view: &mut AssistantView);

    /// The user speaks again, so any answer under way is out of date.
    fn interrupt(&mut self, _view: &mut AssistantView) {}

    /// The session or the app has said this.
    fn overhear(&mut self, _line: &str) {}

    /// The user or the app has given these details through `input`.
    fn see_input(&mut self, _args: &Args) {}

    fn notify(&mut self, _text: &str) {}

    fn reply(&mut self, _request: u64, _reply: model::Reply, _view: &mut AssistantView) {}

    /// The user has agreed to the agent's own tool.
    fn approved(&mut self, _view: &mut AssistantView) {}

    /// An action has ended. Returns whether the assistant will tell the user, in place of the session.
    fn tells(&mut self, _ended: &Ended, _view: &mut AssistantView) -> bool {
        false
    }

    /// Does the next step of its work, if it can. Returns whether it did.
    fn advance(&mut self, _view: &mut AssistantView) -> bool {
        false
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn memory(&self) -> Memory {
        Memory::default()
    }

    /// It is called before anything else, on an assistant that takes a conversation over.
    fn recall(&mut self, _memory: Memory) {}
}
