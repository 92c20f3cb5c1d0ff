//! How attempts end.

use std::sync::Arc;

use serde_json::Value;

use super::{Attempt, Gate, Happening, Step};
use crate::{
    ActionFlow, Outcome, Stage,
    language::Phrase,
    limits,
    session::offers::Offer,
    wire::{Ending, RunResult, SessionMessage, Settled},
};

pub struct Ended {
    pub action_id: String,
    pub offer: Arc<Offer>,
    pub stage: Stage,
    pub outcome: Option<Outcome>,
    pub data: Option<Value>,
    /// Another action took its place, which needs no telling.
    pub is_replaced: bool,
}

impl Attempt {
    fn call_id(&self) -> Option<&str> {
        if let Step::Running { call_id, .. } = &self.step { Some(call_id) } else { None }
    }
}

impl Gate {
    /// Takes a run's result. A repeated one matches nothing.
    pub fn take_result(&mut self, call_id: &str, result: RunResult) {
        let is_it = |attempt: &mut Attempt| attempt.call_id() == Some(call_id) && !attempt.offer.is_agents();
        if let Some(attempt) = self.take_running(is_it) {
            self.finish(attempt, result);
        } else if !Outcome::of(&result, true).uncertain
            && let Some(mut attempt) = self.doubtful.take_if(is_it)
        {
            self.uncertain.retain(|name| name != attempt.name());
            attempt.has_flow = self.reported.as_ref().is_some_and(|shown| shown.action_id == attempt.id);
            let late = Phrase::new("outcome.late").with("title", attempt.offer.declaration.title.as_str());
            self.happenings.push_back(Happening::Say(vec![late]));
            self.finish(attempt, result);
        }
    }

    /// Takes what an agent says of the tool that it was approved to run.
    pub fn take_agent_result(&mut self, result: RunResult) {
        if let Some(attempt) = self.take_running(|attempt| attempt.offer.is_agents()) {
            self.finish(attempt, result);
        }
    }

    /// Ends each run that `is_meant` picks by its attempt and call id.
    pub fn fail_running(&mut self, ending: Ending, is_meant: impl Fn(&Attempt, &str) -> bool) {
        while let Some(attempt) =
            self.take_running(|attempt| attempt.call_id().is_some_and(|id| is_meant(attempt, id)))
        {
            self.finish(attempt, ending.into());
        }
    }

    fn take_running(&mut self, is_it: impl Fn(&mut Attempt) -> bool) -> Option<Attempt> {
        let is_it = |attempt: &mut Attempt| !attempt.is_open() && is_it(attempt);
        self.action
            .take_if(is_it)
            .or_else(|| self.errands.front_mut().is_some_and(is_it).then(|| self.errands.pop_front())?)
    }

    pub(super) fn finish(&mut self, attempt: Attempt, result: RunResult) {
        self.end(attempt, Stage::Done, Some(result), false);
    }

    pub(super) fn end(
        &mut self,
        mut attempt: Attempt,
        stage: Stage,
        result: Option<RunResult>,
        is_replaced: bool,
    ) {
        let outcome =
            result.as_ref().map(|result| Outcome::of(result, attempt.offer.declaration.needs_yes()));
        let data = result.and_then(|result| result.data).filter(limits::fits_data);
        if attempt.has_flow {
            self.report(ActionFlow { outcome: outcome.clone(), ..attempt.flow(false).at(stage) });
        }
        for request in attempt.requests.drain(..) {
            let settled = Settled {
                request,
                stage,
                args: attempt.args.clone(),
                outcome: outcome.clone(),
                data: data.clone(),
            };
            self.happenings.push_back(Happening::Send(SessionMessage::Settled(settled)));
        }
        let is_uncertain = outcome.as_ref().is_some_and(|outcome| outcome.uncertain);
        let (action_id, offer) = (attempt.id.clone(), attempt.offer.clone());
        self.happenings.push_back(Happening::Ended(Ended {
            action_id,
            offer,
            stage,
            outcome,
            data,
            is_replaced,
        }));
        if is_uncertain {
            if self.uncertain.len() >= limits::PROJECT_ACTIONS {
                self.uncertain.remove(0);
            }
            self.uncertain.push(attempt.name().to_owned());
            self.doubtful = Some(attempt);
        }
    }
}
