//! How attempts end.

use std::sync::Arc;

use serde_json::Value;

use super::{Attempt, Event, Gate, Step};
use crate::{
    ActionFlow, Args, Outcome, Stage,
    audit::EventKind,
    limits,
    offers::Offer,
    wire::{Ending, RunResult, SessionMessage, Settled},
};

pub struct Ended {
    pub action_id: String,
    pub offer: Arc<Offer>,
    pub args: Args,
    pub shown: Args,
    pub stage: Stage,
    pub outcome: Option<Outcome>,
    pub data: Option<Value>,
    /// Another action took its place, which needs no telling.
    pub is_replaced: bool,
    /// It had left the gate, so other things have been talked of since.
    pub was_in_background: bool,
    /// A request has waited for it, and has had its data.
    pub is_requested: bool,
}

impl Attempt {
    pub(super) fn call_id(&self) -> Option<&str> {
        if let Step::Running { call_id, .. } = &self.step { Some(call_id) } else { None }
    }

    /// Whether the page runs it under this id.
    pub(super) fn is_call(&self, call_id: &str) -> bool {
        self.call_id() == Some(call_id) && !self.offer.is_agents()
    }
}

impl Gate {
    /// Takes a run's result. A repeated one matches nothing.
    pub fn take_result(&mut self, call_id: &str, result: RunResult) {
        match self.take_running(|attempt| attempt.is_call(call_id)) {
            Some(attempt) => self.finish_run(attempt, result),
            None => self.take_late_result(call_id, result),
        }
    }

    /// Takes what an agent says of the tool that it was approved to run.
    pub fn take_agent_result(&mut self, result: RunResult) {
        if let Some(attempt) = self.take_running(|attempt| attempt.offer.is_agents()) {
            self.finish_run(attempt, result);
        }
    }

    fn finish_run(&mut self, attempt: Attempt, result: RunResult) {
        if result.ending == Ending::Done {
            self.note_success(&attempt);
        }
        self.finish(attempt, result);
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
            .or_else(|| self.queue.front_mut().is_some_and(is_it).then(|| self.queue.pop_front())?)
            .or_else(|| self.background.extract_if(.., is_it).next())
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
            result.as_ref().map(|result| Outcome::of(result, attempt.offer.declaration.has_effects()));
        let kind = match &outcome {
            Some(Outcome { ok: true, .. }) => EventKind::Succeeded,
            Some(Outcome { uncertain: true, .. }) => EventKind::Uncertain,
            Some(_) => EventKind::Failed,
            None if stage == Stage::Cancelled => EventKind::Cancel,
            None => EventKind::Expiry,
        };
        self.audit(&attempt, kind);
        let data = result.and_then(|result| result.data).filter(limits::fits_data);
        let was_in_background = attempt.offer.declaration.background && !attempt.is_open();
        // Such a run's card is brought up to date only while no other has taken its place.
        let shown = self.reported.clone().filter(|shown| was_in_background && shown.action_id == attempt.id);
        if let Some(flow) =
            shown.or_else(|| (attempt.has_flow && !was_in_background).then(|| attempt.flow(false)))
        {
            self.report(ActionFlow { outcome: outcome.clone(), ..flow.at(stage) });
        }
        let is_requested = !attempt.requests.is_empty();
        for request in std::mem::take(&mut attempt.requests) {
            let settled = Settled {
                request,
                stage,
                args: attempt.labelled_args(),
                outcome: outcome.clone(),
                data: data.clone(),
            };
            self.events.push_back(Event::Send(SessionMessage::Settled(settled)));
        }
        let (action_id, offer) = (attempt.id.clone(), attempt.offer.clone());
        self.events.push_back(Event::Ended(Ended {
            action_id,
            offer,
            args: attempt.args.clone(),
            shown: attempt.shown(),
            stage,
            outcome,
            data,
            is_replaced,
            was_in_background,
            is_requested,
        }));
        if kind == EventKind::Uncertain {
            self.keep_doubtful(attempt);
        }
    }
}
