//! Greetings: the first one, a later one with news, and one that resumes.

use super::{Backlog, Output, Session};
use crate::{
    limits,
    wire::{self, Ending, Hello, Resume, SessionMessage, Settled, Welcome},
};

impl Session {
    /// Takes what can change in a conversation. Its mode and zone cannot.
    pub(super) fn take_greeting(&mut self, hello: Hello) {
        if !self.dialogue.user.update(&hello) {
            let message =
                "some yes-phrases or no-phrases were left out: 64 of each fit, of 64 characters".into();
            self.dialogue.gate.send(SessionMessage::Warning { message });
        }
        let names = hello.uncertain.iter().filter(|name| !limits::exceeds(name, limits::ACTION_NAME_CHARS));
        names.take(limits::DOUBTS).for_each(|name| self.dialogue.gate.doubt(name));
    }

    pub(super) fn welcome(&mut self, resumed: bool) {
        let (session, grants, last_turn) = (self.id().to_owned(), self.grants, self.last_turn);
        let (abilities, in_hand) = (wire::ability::all(), resumed.then(|| self.dialogue.gate.in_hand()));
        let welcome =
            Welcome { version: wire::VERSION, session, resumed, grants, last_turn, in_hand, abilities };
        self.dialogue.outputs.insert(0, Output::Send(SessionMessage::Welcome(welcome)));
    }

    /// Brings a returning client up to date. A run is never sent twice: one that it does not list ends as `unlisted`.
    pub(super) fn resume(&mut self, mut hello: Hello, unlisted: Ending) {
        let Resume { heard, calls, requests, turns, .. } = hello.resume.take().unwrap_or_default();
        self.backlog = Backlog::until(turns);
        // What time did while the client was away is in the messages below.
        self.dialogue.outputs.retain(|output| !matches!(output, Output::Send(_)));
        self.welcome(true);
        self.take_greeting(hello);
        let dialogue = &mut self.dialogue;
        dialogue.gate.repeat_report();
        for line in dialogue.transcript.since(heard) {
            dialogue.gate.send(SessionMessage::Line(line));
        }
        dialogue.gate.send(dialogue.queue.report());
        dialogue.gate.send(SessionMessage::Thinking { on: self.is_thinking });
        for request in requests.into_iter().take(limits::QUEUED_MESSAGES) {
            if !dialogue.gate.is_awaited_by(request) {
                let kept = self.settled.iter().find(|(id, _)| *id == request).and_then(|(_, it)| it.unpack());
                dialogue.gate.send(SessionMessage::Settled(kept.unwrap_or_else(|| Settled::lost(request))));
            }
        }
        // A change may have been lost on the way, so the user hears the details as they stand.
        dialogue.gate.read_out_again();
        dialogue.gate.fail_running(unlisted, |attempt, call_id| {
            !attempt.offer.is_agents() && !calls.iter().any(|known| known == call_id)
        });
    }
}
