//! The gate. Nothing else can start a run.
//!
//! [`Gate::start`] is the one function that does. It has three callers: a Confirm and a spoken yes, both in
//! `consent.rs`, and the queue of actions that need no yes, below.

mod attempt;
mod consent;
mod doubt;
mod queries;
mod results;
mod saved;

pub use attempt::{Attempt, Review, Step};
pub use results::Ended;
pub use saved::SavedGate;

use std::{collections::VecDeque, sync::Arc};

use crate::{
    ActionFlow, Args, ParamType, Stage,
    audit::{Agreement, Audit, EventKind},
    declaration::{Declaration, Kind, Place},
    language::Phrase,
    limits,
    offers::{Offer, Offers, Runner},
    time::{Moment, Zone, earliest, millis},
    wire::{Ending, Run, SessionMessage, Settled},
};

/// What the gate has done, for the session to pass on.
pub enum Event {
    Send(SessionMessage),
    Say(Vec<Phrase>),
    /// The user has agreed to an agent's own tool.
    Approved,
    /// The run of the action with this title has left the gate free.
    WentToBackground(String),
    Ended(Ended),
    Audit(Audit),
}

/// Where details have come from.
#[derive(PartialEq, Eq)]
pub enum Origin {
    /// An assistant has read them from the user's words.
    Words,
    /// The same, in a request that has waited with this action id.
    Waiting(String),
    /// A card or the app.
    Input,
    /// An agent in the browser, which waits under this number for the action to end.
    Request(u64),
}

/// Why a proposal was not taken.
pub enum Declined {
    /// The action with this title is running.
    Busy(String),
    Misfit(String),
}

#[derive(Default)]
pub struct Gate {
    /// The one action that needs a yes.
    action: Option<Attempt>,
    /// An action that needs no yes and lacks a detail, or waits for a search.
    lookup: Option<Attempt>,
    /// Complete actions that need no yes. The first is running.
    queue: VecDeque<Attempt>,
    /// Runs that have made way for other actions.
    background: Vec<Attempt>,
    /// The last runs that left doubt, in case their results still come.
    doubtful: Vec<Attempt>,
    /// The action id and the digest of each such run.
    uncertain_deeds: Vec<(String, u64)>,
    /// The actions whose last run may have gone through.
    uncertain: Vec<String>,
    /// The ids of the queries that the app is at work on.
    unanswered: Vec<String>,
    held: Option<saved::Held>,
    reported: Option<ActionFlow>,
    revision: u64,
    is_closed: bool,
    id_prefix: String,
    ids: u64,
    now: Moment,
    zone: Zone,
    events: VecDeque<Event>,
}

impl Gate {
    pub fn new(id_prefix: String, zone: Zone) -> Self {
        Self { id_prefix, zone, ..Self::default() }
    }

    fn place(&self) -> Place<'_> {
        Place(&self.zone, self.now)
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// The action that needs a yes, from its first detail to the end of its run.
    pub fn action(&self) -> Option<&Attempt> {
        self.action.as_ref()
    }

    /// The action that needs no yes and lacks a detail.
    pub fn lookup(&self) -> Option<&Attempt> {
        self.lookup.as_ref()
    }

    /// What the gate has done, oldest first.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Queues a message behind the gate's own, so that messages keep the order of what they tell.
    pub fn send(&mut self, message: SessionMessage) {
        self.events.push_back(Event::Send(message));
    }

    /// The ids of the actions that are under way, and of the one last reported.
    pub fn in_hand(&self) -> Vec<String> {
        self.attempts()
            .map(|it| &it.id)
            .chain(self.reported.as_ref().map(|it| &it.action_id))
            .cloned()
            .collect()
    }

    pub fn next_id(&mut self) -> String {
        self.ids += 1;
        format!("{}-{}", self.id_prefix, self.ids)
    }

    /// The run that keeps `action` from starting: the one in the gate, its own in the background, or one too many there.
    pub fn obstacle_to(&self, action: &Declaration) -> Option<&Attempt> {
        let in_gate = self.action.as_ref().filter(|running| action.needs_yes() && !running.is_open());
        let is_full = action.background && self.background.len() >= limits::BACKGROUND_RUNS;
        in_gate.or(self.background.iter().find(|running| is_full || running.name() == action.name))
    }

    pub fn background(&self) -> &[Attempt] {
        &self.background
    }

    /// Starts the action or gives it details, all or none of them. Returns the action id.
    pub fn propose(&mut self, offer: &Arc<Offer>, given: &Args, origin: Origin) -> Result<String, Declined> {
        let request = if let Origin::Request(request) = origin { Some(request) } else { None };
        let gated = offer.declaration.needs_yes();
        if let Some(running) = self.obstacle_to(&offer.declaration) {
            return Err(Declined::Busy(running.offer.declaration.title.clone()));
        }
        if !gated && self.queue.len() >= limits::QUEUED_LOOKUPS {
            return Err(Declined::Misfit("16 lookups are already waiting".into()));
        }
        let is_it = |attempt: &&Attempt| {
            !offer.is_agents()
                && attempt.offer.runner == offer.runner
                && attempt.name() == offer.declaration.name
        };
        let held = if gated { &self.action } else { &self.lookup }.as_ref().filter(is_it);
        if request.is_some() && held.is_some_and(|held| held.requests.len() >= limits::QUEUED_MESSAGES) {
            return Err(Declined::Misfit("32 requests are already waiting for this action".into()));
        }
        let is_new = held.is_none();
        let args = attempt::merged(offer, held, given, self.place()).map_err(Declined::Misfit)?;

        let waiting = self.queue.iter().map(|queued| &queued.args);
        if !gated && Args::are_oversized(waiting.chain([&args])) {
            return Err(Declined::Misfit("the lookups that are waiting hold too many values".into()));
        }

        if gated || is_new {
            self.end_open(Lane::Lookup, Stage::Expired, true);
        }
        if gated && is_new {
            self.end_held(Stage::Expired, |_| true);
            self.end_open(Lane::Action, Stage::Expired, true);
            self.queue.iter_mut().for_each(|queued| queued.has_flow = false);
        }
        let lane = if gated { Lane::Action } else { Lane::Lookup };
        let mut attempt = self.lane(lane).take().unwrap_or_else(|| {
            let has_flow = self.action.is_none() && !offer.declaration.is_page_control();
            let id = if let Origin::Waiting(id) = &origin { id.clone() } else { self.next_id() };
            Attempt::new(id, offer.clone(), has_flow)
        });
        attempt.note_origin(given, &args, origin != Origin::Input);
        attempt.set_args(args);
        // A null for an optional detail that is asked for again leaves it out.
        attempt.refused.take_if(|refused| given.get(&refused.param).is_some());
        attempt.requests.extend(request);
        let id = attempt.id.clone();
        *self.lane(lane) = Some(attempt);
        Ok(id)
    }

    /// Drops a detail of the open action.
    pub fn forget(&mut self, param: &str) {
        if let Some(action) = self.action.as_mut().filter(|action| action.is_open()) {
            action.drop_detail(param);
        }
    }

    /// Notes the day or the time alone of the datetime that is asked for, so that a card can show it.
    pub fn note_half(&mut self, half: serde_json::Value) {
        if let Some(attempt) = self.lookup.as_mut().or(self.action.as_mut()) {
            let asked = attempt.asked().filter(|param| param.kind == ParamType::DateTime);
            attempt.half = asked.map(|param| (param.name.clone(), half));
        }
    }

    /// Backs out of the action with this id, unless it has run.
    pub fn cancel(&mut self, action_id: &str) -> bool {
        let is_it = |attempt: &Attempt| attempt.id == action_id;
        self.end_where(Stage::Cancelled, is_it) || self.end_held(Stage::Cancelled, is_it)
    }

    /// Settles a request whose action has not run, and cancels an action that only it was waiting for.
    pub fn withdraw(&mut self, request: u64) {
        self.end_where(Stage::Cancelled, |attempt| attempt.requests == [request]);
        for attempt in self.action.iter_mut().chain(&mut self.lookup) {
            if attempt.is_open() && attempt.requests.contains(&request) {
                attempt.requests.retain(|waiting| *waiting != request);
                let settled = Settled { request, stage: Stage::Cancelled, ..Settled::default() };
                self.events.push_back(Event::Send(SessionMessage::Settled(settled)));
            }
        }
    }

    pub fn is_awaited_by(&self, request: u64) -> bool {
        self.attempts().any(|attempt| attempt.requests.contains(&request))
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        let held = self.held.iter().flat_map(|held| &held.attempts);
        self.action.iter().chain(&self.lookup).chain(&self.queue).chain(&self.background).chain(held)
    }

    /// Expires what has not run and is no longer on offer as it was. New wording alone keeps the details, which are
    /// then read back again. Returns whether the user must be asked again.
    pub fn keep_to(&mut self, offers: &Offers) -> bool {
        self.end_where(Stage::Expired, |attempt| {
            !attempt.offer.is_agents() && offers.same_as(&attempt.offer).is_none()
        });
        let mut is_reworded = false;
        for attempt in self.action.iter_mut().chain(&mut self.lookup).filter(|attempt| attempt.is_open()) {
            let Some(offer) = offers.same_as(&attempt.offer) else { continue };
            if offer.declaration.differs_in_wording(&attempt.offer.declaration) {
                is_reworded = true;
                if let Step::Review(review) = &mut attempt.step {
                    (review.is_read_out, review.question, review.agreed) = (false, None, false);
                }
            }
            attempt.offer = offer;
        }
        for queued in &mut self.queue {
            queued.offer = offers.same_as(&queued.offer).unwrap_or_else(|| queued.offer.outline());
        }
        self.release_held(offers) || is_reworded
    }

    fn end_where(&mut self, stage: Stage, is_meant: impl Fn(&Attempt) -> bool) -> bool {
        let mut has_ended = false;
        for lane in [Lane::Lookup, Lane::Action] {
            if self.lane(lane).as_ref().is_some_and(&is_meant) {
                has_ended |= self.end_open(lane, stage, false);
            }
        }
        has_ended
    }

    fn end_open(&mut self, lane: Lane, stage: Stage, is_replaced: bool) -> bool {
        let attempt = self.lane(lane).take_if(|attempt| attempt.is_open());
        attempt.map(|attempt| self.end(attempt, stage, None, is_replaced)).is_some()
    }

    fn lane(&mut self, lane: Lane) -> &mut Option<Attempt> {
        match lane {
            Lane::Action => &mut self.action,
            Lane::Lookup => &mut self.lookup,
        }
    }

    /// Moves every attempt as far as it can go, and reports the flow if it has changed.
    pub fn advance(&mut self) {
        self.advance_open(Lane::Lookup);
        let is_due = |queued: &Attempt| queued.is_open() && !queued.offer.declaration.needs_yes();
        while self.queue.front().is_some_and(is_due)
            && let Some(queued) = self.queue.pop_front()
        {
            self.start(queued, None).into_iter().for_each(|running| self.queue.push_front(running));
        }
        self.advance_open(Lane::Action);
        let shown =
            self.action.iter().chain(&self.lookup).chain(self.queue.front()).find(|attempt| attempt.has_flow);
        if let Some(flow) = shown.map(|attempt| attempt.flow(self.may_repeat(attempt))) {
            self.report(flow);
        }
        self.abandon_queries();
    }

    /// Runs an attempt with exactly its args. Returns it, unless it goes on in the background.
    fn start(&mut self, mut attempt: Attempt, agreed: Option<Agreement>) -> Option<Attempt> {
        let call_id = self.next_id();
        let run_time = attempt.offer.declaration.run_time();
        attempt.step =
            Step::Running { call_id: call_id.clone(), deadline: self.now + run_time + limits::GRACE };
        if attempt.has_flow {
            self.report(attempt.flow(false));
        }
        self.audit(&attempt, EventKind::Run);
        self.events.push_back(match attempt.offer.runner {
            Runner::Page { serial } => Event::Send(SessionMessage::Run(Run {
                call_id,
                action_id: attempt.id.clone(),
                name: attempt.name().to_owned(),
                serial,
                args: attempt.args.clone(),
                timeout_ms: millis(run_time),
                receipt: None,
                agreed: agreed.map(|agreed| {
                    let args = attempt.offer.declaration.for_handler(&attempt.args, self.place());
                    (agreed, attempt.rows.clone().unwrap_or_default(), args)
                }),
            })),
            // What is restored is held outside the gate until it has a runner.
            Runner::Agent | Runner::Restored => Event::Approved,
        });
        if !attempt.offer.declaration.background {
            return Some(attempt);
        }
        self.events.push_back(Event::WentToBackground(attempt.offer.declaration.title.clone()));
        // It may outlast its place on offer by an hour, and must not keep a whole declaration alive.
        attempt.offer = attempt.offer.outline();
        self.background.push(attempt);
        None
    }

    fn audit(&mut self, attempt: &Attempt, kind: EventKind) {
        self.events.push_back(Event::Audit(Audit {
            kind,
            action: attempt.name().to_owned(),
            action_id: attempt.id.clone(),
            call_id: attempt.call_id().map(str::to_owned),
            is_lookup: attempt.offer.declaration.kind == Kind::Lookup,
            args: attempt.args.clone(),
            rows: attempt.rows.clone().unwrap_or_default(),
        }));
    }

    fn report(&mut self, mut flow: ActionFlow) {
        let last = self.reported.as_ref();
        flow.revision = last.map_or(0, |last| last.revision);
        if last != Some(&flow) {
            self.revision += 1;
            flow.revision = self.revision;
            self.reported = Some(flow);
            self.repeat_report();
        }
    }

    /// Sends the last report, with the time that is left now.
    pub fn repeat_report(&mut self) {
        let Some(mut flow) = self.reported.clone() else { return };
        // While it is kept, the field holds the deadline, so that an extension is a change and passing time is not.
        flow.expires_in_ms = flow.expires_in_ms.map(|deadline| self.now.millis_until(Moment(deadline)));
        self.events.push_back(Event::Send(SessionMessage::Flow(Box::new(flow))));
    }

    /// Whether a query or an action that needs no yes is under way.
    pub fn is_working(&self) -> bool {
        !self.queue.is_empty() || self.queries().next().is_some()
    }

    pub fn deadline(&self) -> Option<Moment> {
        let attempts =
            self.action.iter().chain(&self.lookup).chain(self.queue.front()).chain(&self.background);
        earliest(
            attempts
                .map(|attempt| attempt.step.deadline())
                .chain([self.held.as_ref().map(|held| held.until)]),
        )
    }

    /// Moves the clock on, before anything else is heard: a yes after sleep comes too late.
    pub fn pass_time(&mut self, now: Moment) {
        self.now = now;
        let is_overdue = |attempt: &Attempt| attempt.step.deadline().is_some_and(|deadline| deadline <= now);
        self.time_out_queries();
        if self.held.as_ref().is_some_and(|held| held.until <= now) {
            self.end_held(Stage::Expired, |_| true);
        }
        if self.action.as_ref().is_some_and(is_overdue) {
            self.end_open(Lane::Action, Stage::Expired, false);
        }
        self.fail_running(Ending::Lost, |attempt, _| is_overdue(attempt));
    }

    /// Ends all that is open or running, since nothing more will be heard of it.
    pub fn end_all(&mut self) {
        self.end_held(Stage::Expired, |_| true);
        self.end_where(Stage::Expired, |_| true);
        self.fail_running(Ending::Lost, |_, _| true);
    }
}

/// The two places for an attempt that has not started.
#[derive(Clone, Copy)]
enum Lane {
    Action,
    Lookup,
}
