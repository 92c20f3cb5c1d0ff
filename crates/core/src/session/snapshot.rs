//! A session's state apart from its services, so that it can go on in another page load or on another server.
//!
//! Stored snapshots must open in every later release. A field may be added with a default. Any other change, in any
//! of the types that it holds, needs the next format and a migration.

use serde::{Deserialize, Serialize};

use super::{Config, Input, Output, Session};
use crate::{
    assistant::Memory,
    audit::{Audit, EventKind},
    dialogue::SavedDialogue,
    json::json_text,
    language::Phrase,
    limits,
    time::Moment,
    wire::{Ending, Hello, SessionMessage},
};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Snapshot {
    format: u32,
    session: String,
    epoch: String,
    last_turn: u64,
    /// Whether a model or the app was still at work on that turn.
    is_mid_turn: bool,
    dialogue: SavedDialogue,
    memory: Memory,
}

impl Snapshot {
    pub fn to_json(&self) -> String {
        json_text(self)
    }

    /// The error holds nothing of the conversation.
    pub fn from_json(json: &str) -> Result<Self, &'static str> {
        match serde_json::from_str::<Self>(json) {
            Ok(snapshot) if snapshot.format == FORMAT => Ok(snapshot),
            Ok(snapshot) if snapshot.format > FORMAT => Err("the snapshot is from a later release"),
            _ => Err("the snapshot is damaged"),
        }
    }

    /// Whether the page of this greeting may go on from here. It may not if it has seen a run start or end that the
    /// snapshot has missed, since the session would then offer it again, or tell it wrongly.
    pub fn admits(&self, hello: &Hello) -> bool {
        let Some(page) = hello.resume.as_ref().filter(|page| page.session == self.session) else {
            return false;
        };
        let gate = &self.dialogue.gate;
        let has_heard_more = page.heard > self.dialogue.transcript.last_id();
        let has_missed_run = if hello.epoch.is_empty() {
            // A page of the first release does not tell of its last run, so any news might be one.
            has_heard_more || page.calls.iter().any(|call| gate.calls().all(|known| known != call))
        } else {
            page.last_run > gate.revision
                || (has_heard_more && gate.calls().any(|call| !page.calls.contains(call)))
        };
        is_latest_page(&self.epoch, hello) && !has_missed_run
    }
}

/// A page that a copy of it has taken over from has turns and runs that the session no longer counts.
fn is_latest_page(epoch: &str, hello: &Hello) -> bool {
    epoch == limits::printable(&hello.epoch)
        || hello.resume.as_ref().is_some_and(|it| it.reloaded_after.is_some())
}

impl Session {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            format: FORMAT,
            session: self.id().to_owned(),
            epoch: self.epoch.clone(),
            last_turn: self.last_turn,
            is_mid_turn: self.is_in_turn,
            dialogue: self.dialogue.save(),
            memory: self.assistant.memory(),
        }
    }

    /// The session of a snapshot that [admits](Snapshot::admits) this greeting, and its welcome. Its new action and
    /// call ids come from `config`, so an older snapshot cannot repeat any.
    #[must_use]
    pub fn restore(now: Moment, mut snapshot: Snapshot, hello: Hello, config: Config) -> (Self, Vec<Output>) {
        let mut session = Self::blank(&hello, config);
        session.assistant.recall(std::mem::take(&mut snapshot.memory));
        session.go_on_from(snapshot, now, hello);
        let outputs = session.handle(now, Input::Tick);
        (session, outputs)
    }

    /// Whether the page of this greeting may resume it.
    pub fn admits(&self, hello: &Hello) -> bool {
        is_latest_page(&self.epoch, hello)
    }

    /// Whether a snapshot must be stored before these outputs are carried out. The steps inside a turn need none,
    /// since the page sends a turn again that a restored session has not had.
    pub fn must_store(&self, outputs: &[Output]) -> bool {
        let is_quiet = !self.assistant.is_busy() && !self.dialogue.gate.is_working();
        outputs.iter().any(|output| match output {
            Output::Audit(Audit { kind, is_lookup, .. }) => !is_lookup && *kind != EventKind::Review,
            Output::Send(SessionMessage::Welcome(_)) => true,
            Output::Send(
                SessionMessage::Flow(_)
                | SessionMessage::Line(_)
                | SessionMessage::Waiting { .. }
                | SessionMessage::Thinking { on: false },
            ) => is_quiet || self.epoch.is_empty(),
            _ => false,
        })
    }

    pub(super) fn is_reload(&self, hello: &Hello) -> bool {
        self.epoch != limits::printable(&hello.epoch)
    }

    /// The page has lost all that it was at work on, so a live session is left with no more than a restored one.
    pub(super) fn reload(&mut self, now: Moment, hello: Hello) {
        let is_mid_turn = self.is_in_turn;
        self.assistant.interrupt(&mut self.dialogue.view());
        self.settle();
        self.go_on_from(Snapshot { is_mid_turn, ..self.snapshot() }, now, hello);
    }

    fn go_on_from(&mut self, snapshot: Snapshot, now: Moment, hello: Hello) {
        let Snapshot { session, epoch, last_turn, is_mid_turn, mut dialogue, .. } = snapshot;
        let page = hello.resume.clone().unwrap_or_default();
        self.epoch = limits::printable(&hello.epoch);
        let is_reload = self.epoch != epoch;
        if is_reload {
            dialogue.gate.forget_requests();
        }
        (self.dialogue.session, self.last_turn) = (session, if is_reload { 0 } else { last_turn });
        (self.settled, self.is_in_turn, self.is_thinking) = Default::default();
        self.dialogue.restore(dialogue, now, &page);
        // A new page cannot know that a run never reached the one before it.
        self.resume(hello, if is_reload { Ending::Lost } else { Ending::NotStarted });
        if is_mid_turn || (is_reload && page.reloaded_after > Some(last_turn)) {
            self.dialogue.say(vec![Phrase::new("talk.cut_off")]);
        }
    }
}
