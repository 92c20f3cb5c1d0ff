//! What the client takes from one load of its page to the next.

use serde::{Deserialize, Serialize};

use super::{Client, Conversation, Effect, Input, records::Records, runs::SavedCall};
use crate::{ActionFlow, Outcome, language::Phrase, limits, time::Moment, wire::ClientMessage};

/// Marks an action id as run for all tabs, and returns whether it was not yet.
pub(super) type Claim = Box<dyn Fn(&str) -> bool>;

/// Like a snapshot, it must open in every later release.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedClient {
    session: Option<String>,
    heard: u64,
    /// The number of the last turn for this session.
    turns: u64,
    last_run: u64,
    /// It is never shown again. It tells what is lost if the session is gone.
    flow: Option<ActionFlow>,
    waiting: Vec<String>,
    untold: Option<Phrase>,
    calls: Vec<SavedCall>,
    records: Records,
}

impl SavedClient {
    pub fn has_flow(&self) -> bool {
        self.flow.is_some()
    }
}

impl Client {
    /// The actions that would be left in doubt if the page went away now.
    pub fn doubts(&self) -> Vec<String> {
        let running = self.runs.under_way().filter(|name| !self.uncertain.iter().any(|known| known == name));
        running.map(str::to_owned).chain(self.uncertain.clone()).collect()
    }

    pub(super) fn take_doubts(&mut self, names: Vec<String>) {
        for name in names.iter().take(limits::DOUBTS).rev() {
            self.note_doubt(name, &Outcome::uncertain(""));
            self.owes_greeting = true;
        }
    }

    /// Has each run that was agreed to claimed first, since a duplicated tab has the same reviews.
    pub fn claim_runs(&mut self, claim: impl Fn(&str) -> bool + 'static) {
        self.claim = Some(Box::new(claim));
    }

    pub(super) fn claim(&self, action_id: &str) -> bool {
        self.claim.as_ref().is_none_or(|claim| claim(action_id))
    }

    pub fn save(&self) -> SavedClient {
        let Conversation { session, heard, sent, last_run, reloaded_after, flow, waiting, untold, .. } =
            &self.conversation;
        SavedClient {
            session: session.clone(),
            heard: *heard,
            turns: sent
                .iter()
                .chain(&self.outbox)
                .filter_map(ClientMessage::number)
                .max()
                .or(*reloaded_after)
                .unwrap_or_default(),
            last_run: *last_run,
            flow: flow.clone(),
            waiting: waiting.clone(),
            untold: untold.clone(),
            calls: self.runs.save(),
            records: flow.as_ref().map(|flow| self.queries.records.held_by(&flow.args)).unwrap_or_default(),
        }
    }

    /// Goes on with the conversation of an earlier load. `None` if the user has already begun another.
    #[must_use]
    pub fn restore(&mut self, now: Moment, saved: SavedClient) -> Option<Vec<Effect>> {
        if !self.conversation.sent.is_empty() {
            return None;
        }
        let SavedClient { session, heard, turns, last_run, flow, waiting, untold, calls, records } = saved;
        let wakes = session.is_some() || !self.settings.remote || !self.outbox.is_empty();
        self.hang_up();
        self.conversation = Conversation {
            session,
            heard,
            last_run,
            flow,
            waiting,
            untold,
            reloaded_after: Some(turns),
            // What the app has asked for since this load is still in the outbox.
            turns: self.conversation.turns,
            requests: std::mem::take(&mut self.conversation.requests),
            delivery: self.conversation.delivery,
            ..Conversation::default()
        };
        calls.into_iter().for_each(|call| self.restore_run(call));
        self.queries.records = records;
        self.effects.push(Effect::Connection(self.connection.status()));
        Some(self.handle(now, if wakes { Input::Wake } else { Input::Tick }))
    }
}
