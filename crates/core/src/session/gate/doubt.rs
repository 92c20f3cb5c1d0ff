//! Runs that may have gone through. Read-backs warn of them until a run of that action succeeds.

use super::{Attempt, Gate, Happening};
use crate::{Outcome, language::Phrase, limits, wire::RunResult};

impl Gate {
    pub fn may_repeat(&self, attempt: &Attempt) -> bool {
        self.uncertain.iter().any(|name| name == attempt.name())
    }

    pub fn doubt(&mut self, name: &str) {
        self.clear_doubt(name);
        self.uncertain.insert(0, name.to_owned());
        self.uncertain.truncate(limits::DOUBTS);
    }

    pub(super) fn clear_doubt(&mut self, name: &str) {
        self.uncertain.retain(|known| known != name);
    }

    pub(super) fn keep_doubtful(&mut self, attempt: Attempt) {
        self.doubt(attempt.name());
        self.doubtful.insert(0, attempt);
        self.doubtful.truncate(limits::DOUBTS);
    }

    /// Corrects a run that left doubt, if this result removes it.
    pub(super) fn take_late_result(&mut self, call_id: &str, result: RunResult) {
        let outcome = Outcome::of(&result, true);
        let position = self.doubtful.iter().position(|attempt| attempt.is_call(call_id));
        let Some(at) = position.filter(|_| !outcome.uncertain) else { return };
        let mut attempt = self.doubtful.remove(at);

        // A second try that has begun would now surely be a repeat, so it keeps its warning.
        let retry = self.action.iter().filter(|_| outcome.ok);
        if !retry.chain(&self.doubtful).any(|other| other.name() == attempt.name()) {
            self.clear_doubt(attempt.name());
        }
        attempt.has_flow = self.reported.as_ref().is_some_and(|shown| shown.action_id == attempt.id);
        let late = Phrase::new("outcome.late").with("title", attempt.offer.declaration.title.as_str());
        self.happenings.push_back(Happening::Say(vec![late]));
        self.finish(attempt, result);
    }
}
