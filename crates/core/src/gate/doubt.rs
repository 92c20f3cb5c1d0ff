//! Runs that may have gone through. Read-backs warn of them until a run of that action succeeds, and after that if
//! they have the same details.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::{Attempt, Event, Gate, Lane};
use crate::{Outcome, Stage, json::json_text, language::Phrase, limits, wire::RunResult};

/// Stands for an action with its details, since those of many runs would add up. Snapshots hold it, so it must be the
/// same in every build.
fn digest(attempt: &Attempt) -> u64 {
    let mut hasher = FnvHasher::default();
    let mut args = serde_json::Value::from(attempt.args.clone());
    args.sort_all_objects();
    hasher.write(json_text(&(attempt.name(), args)).as_bytes());
    hasher.finish()
}

impl Gate {
    pub fn may_repeat(&self, attempt: &Attempt) -> bool {
        self.uncertain.iter().any(|name| name == attempt.name())
            || self.uncertain_deeds.iter().any(|(_, deed)| *deed == digest(attempt))
    }

    pub fn doubt(&mut self, name: &str) {
        self.clear_doubt(name);
        self.uncertain.insert(0, name.to_owned());
        self.uncertain.truncate(limits::DOUBTS);
    }

    pub(super) fn note_success(&mut self, attempt: &Attempt) {
        self.clear_doubt(attempt.name());
        let done = digest(attempt);
        self.uncertain_deeds.retain(|(_, deed)| *deed != done);
    }

    fn clear_doubt(&mut self, name: &str) {
        self.uncertain.retain(|known| known != name);
    }

    /// Keeps only what a late result needs.
    pub(super) fn keep_doubtful(&mut self, attempt: Attempt) {
        self.doubt(attempt.name());
        self.uncertain_deeds.insert(0, (attempt.id.clone(), digest(&attempt)));
        self.uncertain_deeds.truncate(limits::DOUBTS);
        let outline =
            Attempt { step: attempt.step, ..Attempt::new(attempt.id, attempt.offer.outline(), false) };
        self.doubtful.insert(0, outline);
        self.doubtful.truncate(limits::DOUBTS);
    }

    /// Corrects a run that left doubt, if this result removes it.
    pub(super) fn take_late_result(&mut self, call_id: &str, result: RunResult) {
        let outcome = Outcome::of(&result, true);
        let position = self.doubtful.iter().position(|attempt| attempt.is_call(call_id));
        let Some(at) = position.filter(|_| !outcome.uncertain) else { return };
        let attempt = self.doubtful.remove(at);
        self.uncertain_deeds.retain(|(id, _)| *id != attempt.id);
        let is_same_action = |other: &Attempt| other.name() == attempt.name();

        // A second try would now surely be a repeat. One that is already running keeps its warning.
        let ends_retry =
            outcome.ok && self.action.as_ref().is_some_and(|it| it.is_open() && is_same_action(it));
        if ends_retry {
            self.end_open(Lane::Action, Stage::Expired, true);
        }
        if !self.action.iter().filter(|_| outcome.ok).chain(&self.doubtful).any(is_same_action) {
            self.clear_doubt(attempt.name());
        }
        let shown = self.reported.clone().filter(|shown| shown.action_id == attempt.id);
        if let Some(flow) = shown.or_else(|| ends_retry.then(|| attempt.flow(false))) {
            self.report(flow.done(outcome));
        }
        let late = Phrase::new("outcome.late").with("title", attempt.offer.declaration.title.as_str());
        self.events.push_back(Event::Say(vec![late]));
        self.finish(attempt, result);
        self.events.extend(ends_retry.then(|| Event::Say(vec![Phrase::new("outcome.second_try")])));
    }
}
