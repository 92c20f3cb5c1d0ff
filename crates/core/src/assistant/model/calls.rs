//! A model's tool calls, taken in order. Each gets one truthful result.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::{
    Call, ModelAssistant, Work, briefing,
    turn::{Further, Response},
};
use crate::{
    Args,
    declaration::{CANCEL_TOOL, CONFIRM_TOOL, Declaration},
    dialogue::AssistantView,
    gate::Ended,
    limits,
    reader::Stance,
};

#[derive(Default)]
pub(super) struct Batch {
    waiting: VecDeque<Call>,
    pub current: Option<Current>,
    /// The calls of actions that need a yes, as their names and details. Each after the first must wait.
    proposed: Vec<(String, Args)>,
    /// Whether a result came that the model should speak about or act on.
    pub wants_follow_up: bool,
}

impl Batch {
    pub fn of(calls: Vec<Call>, wants_follow_up: bool) -> Self {
        Self { waiting: calls.into(), wants_follow_up, ..Self::default() }
    }
}

/// A call whose checks or run are under way.
pub(super) struct Current {
    call_id: String,
    pub action_id: String,
    dropped: Vec<String>,
}

fn not_run(reason: &str) -> Value {
    json!({ "status": "not_run", "reason": reason })
}

/// How an action ended, for the model.
pub(super) fn ending(ended: &Ended) -> Value {
    let Some(outcome) = &ended.outcome else { return not_run("it was cancelled or has expired") };
    let status = match (outcome.ok, outcome.uncertain) {
        (true, _) => "done",
        (false, true) => "unknown: it may have gone through",
        (false, false) => "failed",
    };
    let mut result =
        json!({ "action": ended.offer.declaration.name, "status": status, "message": outcome.message });
    if let Some(data) = &ended.data {
        result["data"] = data.clone();
    }
    result
}

impl ModelAssistant {
    /// Takes the next step of a batch, unless a check or a run must end first.
    pub(super) fn work_on(&mut self, mut batch: Batch, view: &mut AssistantView) -> bool {
        let is_confirmed = batch
            .current
            .as_ref()
            .is_some_and(|current| self.turn.confirmed.as_ref() == Some(&current.action_id));
        if view.gate.is_working() || (is_confirmed && view.is_running()) {
            self.work = Work::Calling(batch);
            return false;
        }
        if let Some(current) = batch.current.take() {
            let status = briefing::status(view, &current.action_id);
            self.answer(current, status);
        }
        match batch.waiting.pop_front() {
            Some(call) => {
                match self.begin(&call, &mut batch, view) {
                    Ok(current) => {
                        batch.current = Some(current);
                        self.turn.leave(Response::Owed);
                    }
                    Err(result) => self.history.answer(&call.id, result.to_string()),
                }
                self.work = Work::Calling(batch);
            }
            None if batch.wants_follow_up => self.want_answer(),
            None => {}
        }
        true
    }

    /// Starts what a call asks for, or gives its result at once.
    fn begin(&mut self, call: &Call, batch: &mut Batch, view: &mut AssistantView) -> Result<Current, Value> {
        let current = |action_id, dropped| Current { call_id: call.id.clone(), action_id, dropped };
        match call.name.as_str() {
            CONFIRM_TOOL => {
                let action_id = view
                    .confirm()
                    .ok_or_else(|| not_run("the user has not agreed to a read-back; the app will ask"))?;
                self.turn.confirmed = Some(action_id.clone());
                return Ok(current(action_id, Vec::new()));
            }
            CANCEL_TOOL => {
                match call
                    .args()
                    .and_then(|args| args.get(briefing::WAITING).filter(|id| !id.is_null()).cloned())
                {
                    Some(id) if id.as_u64().is_some_and(|id| view.drop_request(id)) => {}
                    Some(_) => return Err(not_run("no request with that id is waiting")),
                    None if view.cancel() => {}
                    None => return Err(not_run("no action is open")),
                }
                self.turn.leave(Response::Owed);
                return Err(json!({ "status": "cancelled" }));
            }
            _ => {}
        }
        // A mistake that the model can mend earns it another try.
        let mistake = |batch: &mut Batch, reason: &str| {
            batch.wants_follow_up = true;
            not_run(reason)
        };
        let offer = view.offers().find(|offer| offer.declaration.name == call.name).cloned();
        let offer = offer.ok_or_else(|| mistake(batch, "no such action is available right now"))?;
        let proposed = call.args().ok_or_else(|| {
            mistake(batch, &format!("the arguments are not a JSON object, or are {}", limits::OVERSIZED))
        })?;
        let must_wait =
            offer.declaration.needs_yes() && self.must_wait(&offer.declaration, &proposed, batch, view)?;
        let held = if must_wait {
            None
        } else {
            view.gate.action().filter(|it| it.is_open() && it.name() == call.name)
        };
        let sifted = self.evidence.sift(&offer, &proposed, held, self.settings.grounds_details, view);
        if must_wait {
            // Small models call an action again to add a detail that they have made up.
            let adds_nothing = |open: Args| {
                offer.declaration.could_be_same(&proposed, &open)
                    && sifted.args.iter().all(|(name, _)| open.get(name).is_some())
            };
            let open = view.gate.action().filter(|it| it.name() == call.name);
            if self.turn.further == Further::None && open.is_some_and(|it| adds_nothing(it.labelled_args())) {
                return Err(not_run("it adds nothing that the user has said to the action in progress"));
            }
            self.turn.leave(Response::Owed);
            view.enqueue(&call.name, &sifted.args).map_err(|why| not_run(&why))?;
            let next = "Nothing has run. The app starts it when the action in progress has ended, and asks for its own yes.";
            return Err(json!({ "status": "waiting", "next": next, "left_out": sifted.dropped }));
        }
        // Without a read-back, the user would not see that a detail was left out.
        if !offer.declaration.needs_yes() && !sifted.dropped.is_empty() {
            return Err(mistake(batch, &sifted.dropped.join("; ")));
        }
        let before = view.action().map(|open| open.args.clone());
        let action_id = view.propose(&call.name, &sifted.args).map_err(|why| mistake(batch, &why))?;
        if !sifted.misfits.is_empty() {
            view.say(sifted.misfits);
        }
        // The user asked for a change and none was made, so the old values must not stand as if they were new.
        let is_unchanged = view.action().is_some_and(|open| Some(open.args) == before.as_ref());
        if self.turn.stance == Some(Stance::Change) && is_unchanged {
            sifted.unusable.iter().for_each(|param| view.forget(param));
        }
        Ok(current(action_id, sifted.dropped))
    }

    /// Whether a call of an action that needs a yes is for after the one in progress.
    fn must_wait(
        &self,
        action: &Declaration,
        args: &Args,
        batch: &mut Batch,
        view: &AssistantView,
    ) -> Result<bool, Value> {
        let name = action.name.as_str();
        if batch.proposed.iter().any(|(called, earlier)| called == name && action.repeats(args, earlier)) {
            return Err(not_run("the same call has just been made"));
        }
        // Models repeat the call that the user has agreed to, and its run may have ended by now.
        let has_agreed = matches!(self.turn.stance, Some(Stance::Yes(_)));
        if has_agreed && view.recent().is_some_and(|recent| recent.is_repeated_by(name, args)) {
            return Err(not_run("it has just run"));
        }
        batch.proposed.push((name.to_owned(), args.clone()));
        let Some(in_progress) = view.gate.action() else { return Ok(batch.proposed.len() > 1) };
        let is_further = batch.proposed.len() > 1 || self.turn.further == Further::All;
        if in_progress.name() != name {
            return Ok(is_further || self.turn.further != Further::None || !in_progress.is_open());
        }
        let is_repeat = action.repeats(args, &in_progress.labelled_args());
        // It would be a change that comes too late, or the same deed twice.
        if !in_progress.is_open() && (!is_further || is_repeat) {
            return Err(not_run("an action is running, and cannot be replaced"));
        }
        Ok(is_further && !is_repeat)
    }

    pub(super) fn answer(&mut self, current: Current, mut result: Value) {
        if !current.dropped.is_empty() {
            result["left_out"] = json!(current.dropped);
        }
        self.history.answer(&current.call_id, result.to_string());
    }

    /// Answers the calls of a batch that the user has spoken over. A request that was to wait in any case still does.
    pub(super) fn abandon(&mut self, mut batch: Batch, view: &mut AssistantView) {
        if let Some(current) = batch.current.take() {
            self.answer(current, briefing::under_way());
        }
        while let Some(call) = batch.waiting.pop_front() {
            let is_request = view.offers.find(&call.name).is_some_and(|offer| offer.declaration.needs_yes());
            let follows_another =
                batch.proposed.iter().any(|(name, _)| view.gate.action().is_some_and(|it| it.name() == name));
            let result =
                if is_request && follows_another { self.begin(&call, &mut batch, view).err() } else { None };
            self.history
                .answer(&call.id, result.unwrap_or_else(|| not_run("the user spoke first")).to_string());
        }
    }
}
