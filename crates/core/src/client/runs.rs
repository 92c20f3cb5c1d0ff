//! Runs: each starts at most once, and ends in exactly one answer.

use std::{collections::VecDeque, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Client, Effect, Input, Reviewed, Task, Trace, queries::Kept, registry::Entry};
use crate::{
    ActionContext, Consent, Outcome,
    declaration::{Declaration, Kind, Place},
    language::Phrase,
    limits,
    time::{Moment, earliest},
    wire::{ClientMessage, Ending, Run, RunResult, ability},
};

/// How many call ids are remembered. A session never repeats one, so this is a second line of defence.
const REMEMBERED: usize = 256;

struct Call {
    id: String,
    action_id: String,
    name: String,
    gated: bool,
    /// The action's title, if the run is in the background.
    background: Option<String>,
    started: Moment,
    state: CallState,
    asker: Asker,
}

/// A run that was agreed to, and whose result no session has taken.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SavedCall {
    id: String,
    action_id: String,
    name: String,
    background: Option<String>,
    result: RunResult,
    /// Its session was gone, so the next page must tell of it.
    #[serde(default)]
    is_orphan: bool,
}

/// A run, as a panel shows it while it lasts.
pub struct Started {
    pub action_id: String,
    pub name: String,
    pub title: String,
    pub is_background: bool,
    pub context: ActionContext,
}

/// What has become of the session that asked for a run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Asker {
    Present,
    /// The client tells the outcome itself.
    Gone,
    /// The conversation was reset, and the outcome may be another user's.
    Forgotten,
}

enum CallState {
    Running { deadline: Moment, context: ActionContext },
    Answered { result: RunResult },
    Acknowledged { timed_out: bool },
}

#[derive(Default)]
pub(super) struct Runs {
    calls: VecDeque<Call>,
    /// The action id and the data of the last run that had any, until its flow has it.
    data: Option<(String, Value)>,
}

impl Call {
    fn is_running(&self) -> bool {
        matches!(self.state, CallState::Running { .. })
    }

    fn is_orphan(&self) -> bool {
        self.gated && self.is_running() && self.asker == Asker::Gone
    }

    fn is_unacknowledged(&self) -> bool {
        self.asker == Asker::Present && !matches!(self.state, CallState::Acknowledged { .. })
    }

    fn result(&self) -> Option<&RunResult> {
        if let CallState::Answered { result } = &self.state { Some(result) } else { None }
    }

    fn has_timed_out(&self) -> bool {
        matches!(self.state, CallState::Acknowledged { timed_out: true })
            || self.result().is_some_and(|result| result.ending == Ending::TimedOut)
    }

    fn acknowledge(&mut self) {
        if self.result().is_some() {
            self.state = CallState::Acknowledged { timed_out: self.has_timed_out() };
        }
    }
}

impl Runs {
    pub fn deadline(&self) -> Option<Moment> {
        earliest(self.calls.iter().map(|call| match call.state {
            CallState::Running { deadline, .. } => Some(deadline),
            _ => None,
        }))
    }

    fn of_action(&self, action_id: &str) -> Option<&Call> {
        self.calls.iter().rev().find(|call| call.action_id == action_id)
    }

    pub fn is_running(&self, action_id: &str) -> bool {
        self.of_action(action_id).is_some_and(Call::is_running)
    }

    pub fn is_in_background(&self, action_id: &str) -> bool {
        self.of_action(action_id).is_some_and(|call| call.background.is_some())
    }

    pub fn take_data(&mut self, action_id: &str) -> Option<Value> {
        self.data.take_if(|(id, _)| id == action_id).map(|(_, data)| data)
    }

    /// The title and the outcome of each run in the background whose result no session has taken.
    pub fn untold_from_background(&self) -> Vec<(String, Outcome)> {
        let untold = |call: &Call| Some((call.background.clone()?, Outcome::of(call.result()?, call.gated)));
        self.calls.iter().filter_map(untold).collect()
    }

    /// Whether this action needed a yes and is running in the gate.
    pub fn is_gated(&self, action_id: &str) -> bool {
        self.of_action(action_id)
            .is_some_and(|call| call.gated && call.is_running() && call.background.is_none())
    }

    /// The actions that are still running although their session is gone.
    pub fn orphans(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().filter(|call| call.is_orphan()).map(|call| call.name.as_str())
    }

    /// The actions that needed a yes and are running for this user.
    pub fn under_way(&self) -> impl Iterator<Item = &str> {
        let is_it = |call: &&Call| call.gated && call.is_running() && call.asker != Asker::Forgotten;
        self.calls.iter().filter(is_it).map(|call| call.name.as_str())
    }

    /// A handler does not outlast its page, so one that is running now will have given no answer.
    pub fn save(&self) -> Vec<SavedCall> {
        let saved = |call: &Call| SavedCall {
            id: call.id.clone(),
            action_id: call.action_id.clone(),
            name: call.name.clone(),
            background: call.background.clone(),
            result: call.result().cloned().unwrap_or_else(|| Ending::Lost.into()),
            is_orphan: call.is_orphan(),
        };
        self.calls
            .iter()
            .filter(|call| call.gated && call.is_unacknowledged() || call.is_orphan())
            .map(saved)
            .collect()
    }

    pub fn outcome_of(&self, action_id: &str) -> Option<Outcome> {
        let call = self.of_action(action_id)?;
        Some(Outcome::of(call.result()?, call.gated))
    }

    pub fn unacknowledged(&self) -> Vec<String> {
        self.calls.iter().filter(|call| call.is_unacknowledged()).map(|call| call.id.clone()).collect()
    }

    pub fn unacknowledged_results(&self) -> Vec<ClientMessage> {
        let message = |call: &Call| {
            Some(ClientMessage::Result { call_id: call.id.clone(), result: call.result()?.clone() })
        };
        self.calls.iter().filter_map(message).collect()
    }

    pub fn acknowledge(&mut self, call_id: &str) {
        self.calls.iter_mut().filter(|call| call.id == call_id).for_each(Call::acknowledge);
    }

    /// No session will ask about these any more. Those that are running go on.
    pub fn disown(&mut self, asker: Asker) {
        for call in &mut self.calls {
            call.asker = call.asker.max(asker);
            call.acknowledge();
        }
    }
}

impl Client {
    pub(super) fn restore_run(&mut self, saved: SavedCall) {
        let SavedCall { id, action_id, name, background, result, is_orphan } = saved;
        if is_orphan {
            self.conversation.flow.take_if(|flow| flow.action_id == action_id);
            return self.tell_outcome(background.as_deref(), &Outcome::of(&result, true));
        }
        let (started, state, asker) = (self.now, CallState::Answered { result }, Asker::Present);
        self.runs.calls.push_back(Call {
            id,
            action_id,
            name,
            gated: true,
            background,
            started,
            state,
            asker,
        });
    }

    /// The only place where a handler is called.
    pub(super) fn start_run(&mut self, run: Run) {
        if self.runs.calls.iter().any(|call| call.id == run.call_id) {
            return;
        }
        if self.runs.calls.len() >= REMEMBERED
            && let Some(oldest) = self.runs.calls.iter().position(|call| !call.is_running())
        {
            self.runs.calls.remove(oldest);
        }
        // Taking the review means that one yes can never serve two runs, whatever their call ids.
        let reviewed = self.conversation.reviewed.take_if(|reviewed| reviewed.action_id == run.action_id);
        let gated = reviewed.is_some();
        let kept = self.queries.kept.take_if(|kept| gated && kept.serial == run.serial);
        let prepared = kept.as_ref().map(|kept| kept.prepared.value.clone());
        let context =
            ActionContext::new(&run.call_id, run.receipt.clone(), self.settings.renderer(), prepared);
        let admitted = self
            .admit(&run, reviewed, kept)
            .and_then(
                |entry| if !gated || self.claim(&run.action_id) { Ok(entry) } else { Err(Ending::Elsewhere) },
            )
            .map(|entry| (entry.owner, entry.definition.handler.clone(), entry.declaration.clone()));
        let declaration = admitted.as_ref().ok().map(|(.., declaration)| declaration);
        let longest = declaration.map_or(limits::LONGEST_RUN_TIME, Declaration::longest_run_time);
        let background = declaration.filter(|it| it.background).map(|it| it.title.clone());

        if let Some(flow) = self.conversation.flow.as_ref().filter(|_| gated) {
            self.conversation.last_run = flow.revision;
        }

        let Run { call_id, action_id, name, args, timeout_ms, serial, .. } = run;
        let resolved = self.conversation.resolved.iter().find(|resolved| resolved.serial == serial);
        let place = Place(&self.settings.offsets, self.now);
        let args = resolved.map(|resolved| resolved.action.for_handler(&args, place)).unwrap_or(args);
        self.effects.push(Effect::Trace(Trace::Invoked {
            name: name.clone(),
            call_id: call_id.clone(),
            args: args.clone(),
        }));
        let deadline = self.now + Duration::from_millis(timeout_ms).min(longest);
        let state = CallState::Running { deadline, context: context.clone() };
        let call = Call {
            id: call_id.clone(),
            action_id: action_id.clone(),
            name: name.clone(),
            gated,
            background,
            started: self.now,
            state,
            asker: Asker::Present,
        };
        self.runs.calls.push_back(call);
        match admitted {
            Ok((owner, handler, Declaration { title, kind, background: is_background, .. })) => {
                if kind != Kind::Lookup {
                    self.set_retry(None);
                }
                let started = Started { action_id, name, title, is_background, context: context.clone() };
                self.effects.push(Effect::Started(started));
                let running = handler(args, context);
                let on_panic = Input::Ran { call_id: call_id.clone(), result: Ending::Failed.into() };
                let future = Box::pin(async { Input::Ran { result: running.await, call_id } });
                self.effects.push(Effect::Spawn(owner, Task { future, on_panic }));
            }
            Err(ending) => self.finish_run(&call_id, ending.into()),
        }
    }

    /// Checks a run again, against what is registered now and what this page showed for review.
    fn admit(&self, run: &Run, reviewed: Option<Reviewed>, kept: Option<Kept>) -> Result<&Entry, Ending> {
        let grants = self.grants().unwrap_or_default();
        let entry = self.registry.find(&run.name).filter(|entry| entry.is_granted(grants));
        let entry = entry.ok_or(Ending::Unavailable)?;
        let resolved = self.conversation.resolved.iter().find(|resolved| resolved.serial == entry.serial);
        let declaration = match resolved {
            Some(resolved) => Some(&resolved.action),
            None if !entry.is_handler() => Some(&entry.declaration),
            None if self.conversation.can(ability::RESOLVED) => return Err(Ending::Unavailable),
            // A session of the first release does not say what its project holds.
            None => None,
        };
        let is_agreed = match reviewed {
            Some(Reviewed { name, args, rows, is_confirmed, .. }) => {
                let is_prepared = match kept {
                    Some(kept) => {
                        (kept.serial, &kept.args, &kept.prepared.rows) == (run.serial, &args, &rows)
                    }
                    None => !entry.declaration.prepare && rows.is_empty(),
                };
                let needs_press = declaration.is_some_and(|it| it.consent == Consent::Button);
                (name, args) == (run.name.clone(), run.args.clone())
                    && (is_confirmed || !needs_press)
                    && is_prepared
            }
            None => declaration.is_none_or(|it| !it.needs_yes()),
        };
        let fits = declaration.is_none_or(|it| {
            it.accept(&run.args).is_ok_and(|clean| clean == run.args)
                && it.missing(&run.args).next().is_none()
        });
        let is_found = |param: &String| {
            run.args.text(param).is_none_or(|id| self.queries.records.find(&run.name, param, id).is_some())
        };
        if !(fits && is_agreed && entry.definition.searches.keys().all(is_found)) {
            return Err(Ending::Mismatch);
        }
        if entry.serial == run.serial { Ok(entry) } else { Err(Ending::Unavailable) }
    }

    pub(super) fn finish_run(&mut self, call_id: &str, mut result: RunResult) {
        // The page's own views get all of the data, and the session only what fits a message.
        let data = result.data.clone();
        result.data.take_if(|data| !limits::fits_data(data));
        let Some(call) = self.runs.calls.iter_mut().find(|call| call.id == call_id) else { return };
        let call_id = call_id.to_owned();
        let message = if call.is_running() {
            ClientMessage::Result { call_id: call_id.clone(), result: result.clone() }
        } else if call.gated && call.has_timed_out() && result.ending == Ending::Done {
            // An error after the abort proves nothing, so only a success corrects the doubt.
            ClientMessage::Correction { call_id: call_id.clone(), result: result.clone() }
        } else {
            return;
        };
        let outcome = Outcome::of(&result, call.gated);
        self.effects.push(Effect::Finished(call_id.clone()));
        if let Some(data) = data.filter(|_| outcome.ok && call.asker != Asker::Forgotten) {
            self.effects.push(Effect::Result { name: call.name.clone(), data: data.clone() });
            self.runs.data = Some((call.action_id.clone(), data));
        }
        self.effects.push(Effect::Trace(Trace::Ran {
            name: call.name.clone(),
            call_id,
            outcome: outcome.clone(),
            data: result.data.clone(),
            took_ms: call.started.millis_until(self.now),
        }));
        call.state = CallState::Answered { result };
        if call.asker != Asker::Present {
            call.acknowledge();
        }
        let (action_id, name) = (call.action_id.clone(), call.name.clone());
        let (asker, background) = (call.asker, call.background.clone());
        let is_users = call.gated && asker != Asker::Forgotten;
        if is_users {
            self.note_doubt(&name, &outcome);
        }
        // A review that began while this run was in doubt would now do it twice, even if its yes is on the way.
        let has_succeeded = outcome.ok && is_users;
        self.conversation.reviewed.take_if(|reviewed| has_succeeded && reviewed.name == name);
        match asker {
            Asker::Present if self.connection.is_live() => self.outbox.push(message),
            Asker::Present => self.show_outcome(&action_id, outcome),
            Asker::Gone => {
                // The card may show a newer action by now, and the user must still hear of this one.
                self.owes_greeting |= outcome.uncertain;
                self.tell_outcome(background.as_deref(), &outcome);
                self.show_outcome(&action_id, outcome);
                self.conversation.untold = None;
                let retry =
                    self.conversation.flow.as_ref().filter(|flow| flow.name == name && flow.stage.is_open());
                if has_succeeded && retry.is_some() && self.cancel(None).is_ok() {
                    self.tell(&Phrase::new("outcome.second_try"));
                }
            }
            Asker::Forgotten => {}
        }
    }

    pub(super) fn time_out_runs(&mut self) {
        let now = self.now;
        let overdue = |call: &Call| match &call.state {
            CallState::Running { deadline, context } if *deadline <= now => Some(context.clone()),
            _ => None,
        };
        while let Some(context) = self.runs.calls.iter().find_map(overdue) {
            self.finish_run(context.call_id(), Ending::TimedOut.into());
            self.effects.push(Effect::Abort(context));
        }
    }
}
