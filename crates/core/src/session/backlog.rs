//! The turns that a returning client sends again. They come all at once, and each must wait for the work before it,
//! as it did when the user gave it: an answer means nothing while a check still holds up its question.

use std::collections::VecDeque;

use crate::{dialogue::Packed, limits, wire::ClientMessage};

#[derive(Default)]
pub(super) struct Backlog {
    last_repeated: u64,
    messages: VecDeque<Packed<ClientMessage>>,
}

impl Backlog {
    pub fn until(last_repeated: u64) -> Self {
        Self { last_repeated, messages: VecDeque::new() }
    }

    /// Returns whether it has kept the message.
    pub fn keeps(&mut self, message: &ClientMessage) -> bool {
        let is_repeated = message.number().is_some_and(|number| number <= self.last_repeated);
        let fits = match message {
            ClientMessage::Turn { text, .. } => !limits::exceeds(text, limits::TURN_CHARS),
            ClientMessage::Input { action, args, .. } => {
                !args.is_oversized() && !limits::exceeds(action, limits::ACTION_NAME_CHARS)
            }
            ClientMessage::Cancel { action_id, .. } => !limits::exceeds(action_id, limits::LABEL_CHARS),
            _ => false,
        };
        let is_kept = fits && is_repeated && self.messages.len() < limits::QUEUED_MESSAGES;
        self.messages.extend(is_kept.then(|| Packed::new(message)));
        is_kept
    }

    pub fn next(&mut self) -> Option<ClientMessage> {
        self.messages.pop_front()?.unpack()
    }
}
