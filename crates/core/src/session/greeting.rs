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

/// The texts that are within the limits, in a list with no room to spare.
fn bounded(texts: &[String]) -> Vec<String> {
    let fitting = texts.iter().filter(|text| !limits::exceeds(text, limits::PHRASE_CHARS));
    fitting.take(limits::PHRASES).cloned().collect()
}

impl Session {
    /// Takes what can change in a conversation. Its mode and zone cannot.
    pub(super) fn take_greeting(&mut self, hello: Hello) {
        let known = &mut self.desk.hello;
        (known.language, known.locale) = (tag(&hello.language), tag(&hello.locale));
        (known.yes_phrases, known.no_phrases) = (bounded(&hello.yes_phrases), bounded(&hello.no_phrases));
        if known.yes_phrases != hello.yes_phrases || known.no_phrases != hello.no_phrases {
            let message =
                "some yes-phrases or no-phrases were left out: 64 of each fit, of 64 characters".into();
            self.desk.send(SessionMessage::Warning { message });
        }
        bounded(&hello.uncertain).iter().for_each(|name| self.desk.gate.doubt(name));
    }

    pub(super) fn welcome(&mut self, resumed: bool) {
        let (session, grants, last_turn) = (self.id.clone(), self.grants, self.last_turn);
        let abilities = wire::ability::ALL.map(str::to_owned).into();
        let welcome = Welcome { version: wire::VERSION, session, resumed, grants, last_turn, abilities };
        self.desk.send(SessionMessage::Welcome(welcome));
    }

    /// Brings a returning client up to date. A run is never sent twice: one that it never got has not happened.
    pub(super) fn resume(&mut self, mut hello: Hello) {
        let Resume { heard, calls, requests, .. } = hello.resume.take().unwrap_or_default();
        // What time did while the client was away is in the messages below.
        self.desk.outputs.retain(|output| !matches!(output, Output::Send(_)));
        self.welcome(true);
        self.take_greeting(hello);
        let desk = &mut self.desk;
        desk.gate.repeat_report();
        let missed: Vec<_> =
            desk.lines.iter().filter(|(id, _)| *id > heard).filter_map(|(_, line)| line.unpack()).collect();
        missed.into_iter().for_each(|line| desk.send(SessionMessage::Line(line)));
        desk.send(SessionMessage::Thinking { on: self.is_thinking });
        for request in requests.into_iter().take(limits::QUEUED_MESSAGES) {
            if !desk.gate.is_awaited_by(request) {
                let kept = self.settled.iter().find(|(id, _)| *id == request).and_then(|(_, it)| it.unpack());
                desk.send(SessionMessage::Settled(kept.unwrap_or_else(|| Settled::lost(request))));
            }
        }
        // A change may have been lost on the way, so the user hears the details as they stand.
        desk.gate.read_out_again();
        desk.gate.fail_running(Ending::NotStarted, |attempt, call_id| {
            !attempt.offer.is_agents() && !calls.iter().any(|known| known == call_id)
        });
    }
}
