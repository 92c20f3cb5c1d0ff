//! Greetings: the first one, a later one with news, and one that resumes.

use super::{Output, Session};
use crate::{
    limits,
    wire::{self, Ending, Hello, Resume, SessionMessage, Settled, Welcome},
};

/// A tag cut to what an honest client sends, and safe to put in a prompt.
pub(super) fn tag(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '/' | '+'))
        .take(64)
        .collect()
}

fn bounded(mut texts: Vec<String>) -> Vec<String> {
    texts.retain(|text| !limits::exceeds(text, limits::ACTION_NAME_CHARS));
    texts.truncate(limits::PROJECT_ACTIONS);
    texts
}

impl Session {
    /// Takes what can change in a conversation. Its mode and zone cannot.
    pub(super) fn take_greeting(&mut self, hello: Hello) {
        let known = &mut self.desk.hello;
        (known.language, known.locale) = (tag(&hello.language), tag(&hello.locale));
        (known.yes_phrases, known.no_phrases) = (bounded(hello.yes_phrases), bounded(hello.no_phrases));
        bounded(hello.uncertain).iter().for_each(|name| self.desk.gate.doubt(name));
    }

    pub(super) fn welcome(&mut self, resumed: bool) {
        let (session, grants, last_turn) = (self.id.clone(), self.grants, self.last_turn);
        let welcome = Welcome { version: wire::VERSION, session, resumed, grants, last_turn };
        self.desk.send(SessionMessage::Welcome(welcome));
    }

    /// Brings a returning client up to date. A run is never sent twice: one that it never got has not happened.
    pub(super) fn resume(&mut self, mut hello: Hello) {
        let Resume { heard, calls, requests, .. } = hello.resume.take().unwrap_or_default();
        // What time did while the client was away is in the messages below.
        self.desk.outputs.retain(|output| !matches!(output, Output::Send(_)));
        self.take_greeting(hello);
        self.welcome(true);
        let desk = &mut self.desk;
        desk.gate.repeat_report();
        let missed: Vec<_> = desk.lines.iter().filter(|line| line.id > heard).cloned().collect();
        missed.into_iter().for_each(|line| desk.send(SessionMessage::Line(line)));
        desk.send(SessionMessage::Thinking { on: self.is_thinking });
        for request in requests.into_iter().take(limits::QUEUED_MESSAGES) {
            if !desk.gate.is_awaited_by(request) {
                let kept = self.settled.iter().find(|settled| settled.request == request).cloned();
                desk.send(SessionMessage::Settled(kept.unwrap_or_else(|| Settled::lost(request))));
            }
        }
        desk.gate.fail_running(Ending::NotStarted, |attempt, call_id| {
            !attempt.offer.is_agents() && !calls.iter().any(|known| known == call_id)
        });
    }
}
