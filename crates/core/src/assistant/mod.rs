//! Assistants propose. They see the session only through an [`AssistantView`].

pub mod model;

use crate::{Args, dialogue::AssistantView, gate::Ended, reader::Stance};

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
}
