//! The gate in a snapshot. Only details and runs are kept: no check, quote, review or yes outlasts a restore.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Attempt, Gate, Lane, Step};
use crate::{
    ActionFlow, Args, Stage,
    declaration::{Declaration, Kind},
    limits,
    offers::{Offer, Offers},
    time::Moment,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedGate {
    pub revision: u64,
    attempts: Vec<SavedAttempt>,
    /// The last report, unless its action is open and so is reported anew.
    reported: Option<ActionFlow>,
    doubtful: Vec<SavedAttempt>,
    uncertain: Vec<String>,
    uncertain_deeds: Vec<(String, u64)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SavedAttempt {
    id: String,
    action: Declaration,
    args: Args,
    labels: Args,
    spoken: Vec<String>,
    half: Option<(String, Value)>,
    requests: Vec<u64>,
    has_flow: bool,
    /// From the start of its run.
    call_id: Option<String>,
    /// That of its review or its run.
    deadline: Option<Moment>,
}

/// The restored attempts that have not run. They wait for the page to offer their actions again.
pub(super) struct Held {
    pub attempts: Vec<Attempt>,
    pub until: Moment,
}

impl SavedAttempt {
    fn of(attempt: &Attempt) -> Self {
        Self {
            id: attempt.id.clone(),
            action: attempt.offer.declaration.clone(),
            args: attempt.args.clone(),
            // The page must know a record to run with it, so an open action searches for it again.
            labels: if attempt.is_open() { Args::new() } else { attempt.labels.clone() },
            spoken: attempt.spoken.iter().filter(|it| attempt.labels.get(it).is_none()).cloned().collect(),
            half: attempt.half.clone(),
            requests: attempt.requests.clone(),
            has_flow: attempt.has_flow,
            call_id: attempt.call_id().map(str::to_owned),
            deadline: attempt.step.deadline().filter(|_| attempt.query().is_none()),
        }
    }

    fn restore(self) -> Attempt {
        let Self { id, action, args, labels, spoken, half, requests, has_flow, call_id, deadline } = self;
        let running = |call_id| Step::Running { call_id, deadline: deadline.unwrap_or_default() };
        let step = call_id.map_or(Step::Asking, running);
        Attempt {
            args,
            labels,
            spoken,
            half,
            requests,
            step,
            ..Attempt::new(id, Offer::restored(action), has_flow)
        }
    }
}

impl SavedGate {
    /// The call ids of the runs under way that must not be repeated.
    pub fn calls(&self) -> impl Iterator<Item = &String> {
        self.attempts.iter().filter(|it| it.action.kind != Kind::Lookup).filter_map(|it| it.call_id.as_ref())
    }

    /// Those who waited were in a page that is gone, and the next page numbers its own from the start.
    pub fn forget_requests(&mut self) {
        self.attempts.iter_mut().for_each(|attempt| attempt.requests.clear());
    }
}

impl Gate {
    pub fn save(&self) -> SavedGate {
        let is_waiting_its_turn =
            |it: &Attempt| it.is_open() && self.queue.iter().any(|queued| queued.id == it.id);
        SavedGate {
            revision: self.revision,
            attempts: self.attempts().filter(|it| !is_waiting_its_turn(it)).map(SavedAttempt::of).collect(),
            reported: self.reported.as_ref().filter(|flow| !flow.stage.is_open()).cloned(),
            doubtful: self.doubtful.iter().map(SavedAttempt::of).collect(),
            uncertain: self.uncertain.clone(),
            uncertain_deeds: self.uncertain_deeds.clone(),
        }
    }

    /// Takes `saved` in place of all that it holds. Its next report comes after `seen`, even if `saved` is older.
    pub fn restore(&mut self, saved: SavedGate, seen: u64) {
        let SavedGate { revision, attempts, reported, doubtful, uncertain, uncertain_deeds } = saved;
        *self = Self {
            doubtful: doubtful.into_iter().map(SavedAttempt::restore).collect(),
            uncertain,
            uncertain_deeds,
            reported,
            revision: limits::count(revision.max(seen)),
            is_closed: self.is_closed,
            id_prefix: std::mem::take(&mut self.id_prefix),
            ids: self.ids,
            now: self.now,
            zone: self.zone.clone(),
            events: std::mem::take(&mut self.events),
            ..Self::default()
        };
        let mut held = Held { attempts: Vec::new(), until: self.now + limits::HOLD_TIME };
        for saved in attempts {
            let is_overdue = saved.deadline.is_some_and(|deadline| deadline <= self.now);
            let attempt = saved.restore();
            let action = &attempt.offer.declaration;
            match attempt.is_open() {
                true if is_overdue => self.end(attempt, Stage::Expired, None, false),
                true => held.attempts.push(attempt),
                false if action.background => self.background.push(attempt),
                false if action.needs_yes() => self.action = Some(attempt),
                false => self.queue.push_back(attempt),
            }
        }
        self.held = Some(held);
    }

    /// Whether it has been restored, and still waits to hear what the page offers.
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Lets each held attempt go on whose action is on offer as it was. Returns whether that ends or changes the wait.
    pub(super) fn release_held(&mut self, offers: &Offers) -> bool {
        let Some(Held { attempts, until }) = self.held.take() else { return false };
        let (count, mut left) = (attempts.len(), Vec::new());
        for attempt in attempts {
            let lane = if attempt.offer.declaration.needs_yes() { Lane::Action } else { Lane::Lookup };
            match offers.same_as(&attempt.offer).filter(|_| self.lane(lane).is_none()) {
                Some(offer) => *self.lane(lane) = Some(Attempt { offer, ..attempt }),
                None => left.push(attempt),
            }
        }
        let has_changed = left.is_empty() || left.len() < count;
        self.held = (!left.is_empty()).then_some(Held { attempts: left, until });
        has_changed
    }

    pub(super) fn end_held(&mut self, stage: Stage, is_meant: impl Fn(&Attempt) -> bool) -> bool {
        let Some(held) = &mut self.held else { return false };
        let ended: Vec<_> = held.attempts.extract_if(.., |attempt| is_meant(attempt)).collect();
        self.held.take_if(|held| held.attempts.is_empty());
        let has_ended = !ended.is_empty();
        ended.into_iter().for_each(|attempt| self.end(attempt, stage, None, false));
        has_ended
    }
}
