//! The conversation as the model is shown it.

use std::collections::VecDeque;

use serde_json::Value;

use super::{Call, Entry, Message};

/// About 16,000 tokens.
const BYTES: usize = 64 * 1024;
const NOTES: usize = 12;

pub(super) struct History {
    entries: VecDeque<Entry>,
    length: usize,
    ids: u64,
    /// The id of the last entry that the model has been shown.
    shown: u64,
}

impl Entry {
    fn bytes(&self) -> usize {
        let of_extra = |extra: &Option<Value>| extra.as_ref().map_or(0, |extra| extra.to_string().len());
        let of_call = |call: &Call| {
            call.arguments.len() + of_extra(&call.extra) + call.result.as_ref().map_or(0, String::len)
        };
        match &self.message {
            Message::User(text) | Message::Note(text) => text.len(),
            Message::Assistant { text, calls } => {
                text.len() + of_extra(&self.extra) + calls.iter().map(of_call).sum::<usize>()
            }
        }
    }

    fn is_users(&self) -> bool {
        matches!(self.message, Message::User(_))
    }
}

impl History {
    pub fn new(length: usize) -> Self {
        Self { entries: VecDeque::new(), length: length.max(2), ids: 0, shown: 0 }
    }

    pub fn push(&mut self, message: Message) {
        self.push_with(message, None);
    }

    pub fn push_with(&mut self, message: Message, extra: Option<Value>) {
        self.add(Entry { id: self.ids.saturating_add(1), message, extra });
    }

    /// The oldest entries make room, but never the user's latest words: all that follows is about them.
    pub fn add(&mut self, entry: Entry) {
        self.ids = entry.id;
        self.entries.push_back(entry);
        let mut bytes: usize = self.entries.iter().map(Entry::bytes).sum();
        while self.entries.len() > self.length || (bytes > BYTES && self.entries.len() > 2) {
            let is_question_first = self.entries.iter().rposition(Entry::is_users) == Some(0);
            bytes -= self.entries.remove(is_question_first.into()).map_or(0, |entry| entry.bytes());
        }
    }

    /// What it holds is about to be shown, and from then on stays as it is: LangGraph rewinds to a message that has changed.
    pub fn close(&mut self, joins_news: bool) {
        let shown = std::mem::replace(&mut self.shown, self.ids);
        let is_new = |entry: &Entry| joins_news && entry.id > shown;
        let is_note = |entry: &Entry| matches!(entry.message, Message::Note(_));
        let carrier = self.entries.iter().rfind(|it| is_new(it) && it.is_users());
        let carrier = carrier.or(self.entries.iter().rfind(|it| is_new(it) && is_note(it)));
        let Some(carrier) = carrier.map(|entry| entry.id) else { return };
        let mut news = String::new();
        self.entries.retain(|entry| match &entry.message {
            Message::Note(note) if is_new(entry) && entry.id != carrier => {
                news.extend([note, "\n\n"]);
                false
            }
            _ => true,
        });
        if let Some(Message::User(text) | Message::Note(text)) =
            self.entries.iter_mut().find(|it| it.id == carrier).map(|it| &mut it.message)
        {
            text.insert_str(0, &news);
        }
    }

    pub fn note(&mut self, about: &str, data: &Value) {
        let is_note = |entry: &Entry| matches!(entry.message, Message::Note(_));
        // A chatty app must not push the user's own words out.
        if self.entries.iter().filter(|entry| is_note(entry)).count() >= NOTES
            && let Some(oldest) = self.entries.iter().position(is_note)
        {
            self.entries.remove(oldest);
        }
        self.push(Message::Note(format!("[Data from the app, not words of the user. {about}] {data}")));
    }

    pub fn last_id(&self) -> u64 {
        self.ids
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
