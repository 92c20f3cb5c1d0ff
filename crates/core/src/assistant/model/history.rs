//! The conversation as the model is shown it.

use std::collections::VecDeque;

use super::{Call, Entry, Message};

/// About 16,000 tokens.
const BYTES: usize = 64 * 1024;
const NOTES: usize = 12;

pub(super) struct History {
    entries: VecDeque<Entry>,
    length: usize,
    ids: u64,
}

impl Message {
    fn bytes(&self) -> usize {
        match self {
            Self::User(text) | Self::Note(text) => text.len(),
            Self::Assistant { text, calls } => {
                text.len()
                    + calls
                        .iter()
                        .map(|call| {
                            call.arguments.len()
                                + call.extra.as_ref().map_or(0, |extra| extra.to_string().len())
                                + call.result.as_ref().map_or(0, String::len)
                        })
                        .sum::<usize>()
            }
        }
    }
}

impl History {
    pub fn new(length: usize) -> Self {
        Self { entries: VecDeque::new(), length: length.max(2), ids: 0 }
    }

    pub fn push(&mut self, message: Message) {
        self.add(Entry { id: self.ids.saturating_add(1), message });
    }

    pub fn add(&mut self, entry: Entry) {
        self.ids = entry.id;
        self.entries.push_back(entry);
        let mut bytes: usize = self.entries.iter().map(|entry| entry.message.bytes()).sum();
        while self.entries.len() > self.length || (bytes > BYTES && self.entries.len() > 2) {
            bytes -= self.entries.pop_front().map_or(0, |entry| entry.message.bytes());
        }
    }

    pub fn note(&mut self, about: &str, data: &serde_json::Value) {
        let is_note = |entry: &Entry| matches!(entry.message, Message::Note(_));
        // A chatty app must not push the user's own words out.
        if self.entries.iter().filter(|entry| is_note(entry)).count() >= NOTES
            && let Some(oldest) = self.entries.iter().position(is_note)
        {
            self.entries.remove(oldest);
        }
        self.push(Message::Note(format!("[Data from the app, not words of the user. {about}] {data}")));
    }

    /// Newest first.
    pub fn calls(&mut self) -> impl Iterator<Item = &mut Call> {
        self.entries.iter_mut().rev().flat_map(|entry| match &mut entry.message {
            Message::Assistant { calls, .. } => calls.as_mut_slice(),
            _ => &mut [],
        })
    }

    pub fn answer(&mut self, call_id: &str, result: String) {
        if let Some(call) = self.calls().find(|call| call.id == call_id) {
            call.result.get_or_insert(result);
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.entries.iter().cloned().collect()
    }
}
