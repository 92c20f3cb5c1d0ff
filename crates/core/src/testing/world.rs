//! A client and a session, with the clock, the network and the executor between them made by hand.

use std::{
    cell::RefCell,
    collections::VecDeque,
    fmt,
    rc::Rc,
    sync::Arc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use serde_json::Value;

use super::{Clock, ModelAnswer};
use crate::{
    ActionDefinition, ActionFlow, Args, AvatarError, Connection, DateTime, Language, LineKind, Mode, Outcome,
    Progress, Record, WaitingRequest,
    assistant::{
        Assistant,
        model::{Reply, Request},
    },
    audit::Audit,
    built_in::{self, BuiltIn},
    client::{self, Client, Delivery, Effect, Input, SavedClient, Trace},
    definition::LocalFuture,
    language::Renderer,
    limits,
    offers::Catalog,
    session::{self, Output, Session, Snapshot},
    time::{self, Moment, Zone, earliest},
    wire::{ClientMessage, Grants, SessionMessage, Settled},
};

/// One call of a handler.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The action's name.
    pub name: String,
    /// What the handler was given.
    pub args: Args,
    /// The run's idempotency key.
    pub call_id: String,
    /// How it went, once it has ended.
    pub outcome: Option<Outcome>,
    /// What the handler returned for the model.
    pub data: Option<Value>,
    /// What the handler has reported, in order.
    pub progress: Vec<Progress>,
}

/// With its values, which in a test are nobody's.
impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, Value::from(self.args.clone()))
    }
}

/// Set the public fields that configure it before the first step.
pub struct World {
    pub grants: Grants,
    pub project: Option<Arc<dyn Catalog>>,
    pub assistant: fn() -> Box<dyn Assistant>,
    pub zone: fn() -> Zone,
    /// While it is false, no connection can be made.
    pub is_reachable: bool,
    /// While it is true, the connection swallows every message.
    pub is_silent: bool,

    pub log: Vec<String>,
    pub flow: Option<ActionFlow>,
    pub reports: Vec<ActionFlow>,
    pub runs: Vec<Run>,
    pub said: Vec<String>,
    pub errors: Vec<AvatarError>,
    pub warnings: Vec<String>,
    pub settled: Vec<Settled>,
    pub found: Vec<(u64, Option<Vec<Record>>)>,
    pub waiting: Vec<WaitingRequest>,
    /// That of each line in `said`.
    pub kinds: Vec<LineKind>,
    /// What result views would be given, each with its action's name.
    pub results: Vec<(String, Value)>,
    /// The answers that a scripted model has yet to give, and the request that waits for one.
    pub script: VecDeque<ModelAnswer>,
    unanswered: Option<u64>,
    pub connection: Connection,
    pub delivery: Delivery,
    /// What the model has been asked.
    pub requests: Vec<Request>,
    pub audits: Vec<Audit>,
    pub to_session: Vec<ClientMessage>,
    pub to_client: Vec<SessionMessage>,

    pub now: Moment,
    pub clock: Clock,
    client: Client,
    session: Option<Session>,
    /// What the next session is restored from, if its greeting asks for that.
    pub stored: Option<String>,
    sessions: u64,
    is_connected: bool,
    registrations: u64,
    events: VecDeque<Event>,
    tasks: Vec<LocalFuture<Input>>,
    started: Rc<RefCell<Vec<Run>>>,
    /// Each report of progress, with its run's call id.
    progress: Rc<RefCell<Vec<(String, Progress)>>>,
}

enum Event {
    Client(Input),
    Session(ClientMessage),
}

pub fn settings() -> client::Settings {
    let language = Language::english();
    let format = Renderer::plain(&language).format;
    client::Settings {
        mode: Mode::Call,
        language,
        locale: "en-US".into(),
        zone: Rc::new(|| "UTC".into()),
        offsets: Zone::utc(),
        format,
        remote: false,
        seed: 7,
        max_actions: limits::ACTIONS,
        markdown: false,
    }
}

impl World {
    /// `now` is in UTC, which is the user's zone unless `zone` is set.
    pub fn new(now: DateTime) -> Self {
        let seconds =
            time::seconds_of(now).and_then(|seconds| u64::try_from(seconds).ok()).unwrap_or_default();
        Self {
            grants: Grants { site_actions: true, ..Grants::default() },
            project: None,
            assistant: || Box::new(BuiltIn::default()),
            zone: Zone::utc,
            is_reachable: true,
            is_silent: false,
            log: Vec::new(),
            flow: None,
            reports: Vec::new(),
            runs: Vec::new(),
            said: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            settled: Vec::new(),
            found: Vec::new(),
            connection: Connection::Idle,
            delivery: Delivery::Taken,
            requests: Vec::new(),
            audits: Vec::new(),
            to_session: Vec::new(),
            to_client: Vec::new(),
            now: Moment(seconds * 1000),
            clock: Clock::default(),
            client: Client::new(settings()),
            session: None,
            stored: None,
            sessions: 0,
            is_connected: false,
            registrations: 0,
            events: VecDeque::new(),
            tasks: Vec::new(),
            started: Rc::default(),
            progress: Rc::default(),
            waiting: Vec::new(),
            kinds: Vec::new(),
            results: Vec::new(),
            script: VecDeque::new(),
            unanswered: None,
        }
    }

    /// Drops all that has been recorded, so that only the client's and the session's own memory is left.
    pub fn clear_records(&mut self) {
        self.log.clear();
        self.reports.clear();
        self.runs.clear();
        self.said.clear();
        self.errors.clear();
        self.warnings.clear();
        self.settled.clear();
        self.found.clear();
        self.kinds.clear();
        self.results.clear();
        self.requests.clear();
        self.audits.clear();
        self.to_session.clear();
        self.to_client.clear();
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn set_client(&mut self, settings: client::Settings) {
        self.client = Client::new(settings);
    }

    pub fn register(&mut self, action: ActionDefinition) -> u64 {
        let registration = self.stage(action);
        self.settle();
        registration
    }

    /// Registers without ending the tick.
    pub fn stage(&mut self, action: ActionDefinition) -> u64 {
        self.registrations += 1;
        self.step(Input::Register(self.registrations, self.watched(action).into()));
        self.registrations
    }

    /// Records the handler's calls where they happen, so that `runs` does not take the client's word for them.
    pub fn watched(&self, mut action: ActionDefinition) -> ActionDefinition {
        let (handler, started, name) =
            (action.handler.clone(), self.started.clone(), action.name().to_owned());
        action.handler = Rc::new(move |args, context| {
            started.borrow_mut().push(Run {
                name: name.clone(),
                args: args.clone(),
                call_id: context.call_id().to_owned(),
                outcome: None,
                data: None,
                progress: Vec::new(),
            });
            handler(args, context)
        });
        action
    }

    /// Gives the client an input and lets all settle. Returns whether the client took it.
    pub fn act(&mut self, input: Input) -> bool {
        let is_taken = self.step(input);
        self.settle();
        is_taken
    }

    /// Gives the client an input without ending the tick.
    pub fn step(&mut self, input: Input) -> bool {
        let errors = self.errors.len();
        if let Input::Send(text) = &input {
            self.log.push(format!("user: {text}"));
        }
        for effect in self.client.handle(self.now, input) {
            self.carry_out(effect);
        }
        self.errors.len() == errors
    }

    /// Sends the session a message that the client did not.
    pub fn inject(&mut self, message: ClientMessage) {
        self.events.push_back(Event::Session(message));
        self.settle();
    }

    /// Answers the model's last request.
    pub fn reply(&mut self, replies: impl IntoIterator<Item = Reply>) {
        let request = self.requests.last().map_or(0, |request| request.id);
        replies.into_iter().for_each(|reply| self.tell_session(session::Input::Reply(request, reply)));
        self.settle();
    }

    /// Cuts the connection, and what was on its way.
    pub fn cut(&mut self) {
        self.disconnect();
        self.act(Input::Closed);
    }

    /// Cuts the connection, and forgets the session.
    pub fn restart(&mut self) {
        self.session = None;
        self.cut();
    }

    /// Puts a snapshot of the session into `stored`.
    pub fn store(&mut self) {
        self.stored = self.session.as_ref().map(|session| session.snapshot().to_json());
    }

    /// Loads the page anew. It has no actions and does nothing until it is given some, and is `restore`d.
    pub fn reload(&mut self, settings: client::Settings) {
        (self.client, self.flow, self.connection) = (Client::new(settings), None, Connection::Idle);
        (self.tasks, self.events, self.is_connected) = Default::default();
    }

    /// Forgets the session, as a page does that held it.
    pub fn drop_session(&mut self) {
        self.session = None;
    }

    pub fn restore(&mut self, saved: SavedClient) {
        self.client.restore(self.now, saved).into_iter().flatten().for_each(|effect| self.carry_out(effect));
        self.settle();
    }

    pub fn wait(&mut self, duration: Duration) {
        let until = self.now + duration;
        while let Some(deadline) =
            earliest([self.deadline(), self.clock.next_alarm()]).filter(|deadline| *deadline <= until)
        {
            self.now = self.now.max(deadline);
            self.settle();
        }
        self.now = until;
        self.settle();
    }

    fn deadline(&self) -> Option<Moment> {
        earliest([self.client.deadline(), self.session.as_ref().and_then(Session::deadline)])
    }

    pub fn settle(&mut self) {
        let is_due = |deadline: Option<Moment>, now| deadline.is_some_and(|deadline| deadline <= now);
        loop {
            self.poll_tasks();
            match self.events.pop_front() {
                Some(Event::Client(input)) => _ = self.step(input),
                Some(Event::Session(message)) => self.deliver(message),
                None if is_due(self.client.deadline(), self.now) => _ = self.step(Input::Tick),
                None if is_due(self.deadline(), self.now) => self.tell_session(session::Input::Tick),
                None if !self.play_script() => return,
                None => {}
            }
        }
    }

    /// Returns whether a scripted model has answered.
    fn play_script(&mut self) -> bool {
        let Some(request) = self.unanswered.take_if(|_| !self.script.is_empty()) else { return false };
        let replies = self.script.pop_front().into_iter().flat_map(ModelAnswer::into_replies);
        replies.for_each(|reply| self.tell_session(session::Input::Reply(request, reply)));
        true
    }

    fn poll_tasks(&mut self) {
        self.clock.set(self.now);
        self.tasks.retain_mut(|task| match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(input) => {
                self.events.push_back(Event::Client(input));
                false
            }
            Poll::Pending => true,
        });
        for run in self.started.take() {
            self.log.push(format!("run: {run:?}"));
            self.runs.push(run);
        }
        for (call_id, progress) in self.progress.take() {
            self.runs
                .iter_mut()
                .filter(|run| run.call_id == call_id)
                .for_each(|run| run.progress.push(progress.clone()));
        }
    }

    fn disconnect(&mut self) {
        self.is_connected = false;
        self.events.retain(|event| matches!(event, Event::Client(Input::Ran { .. } | Input::Answered(..))));
    }

    fn carry_out(&mut self, effect: Effect) {
        self.log.extend(match &effect {
            Effect::Said(said) => Some(format!("assistant: {}", said.text)),
            Effect::Error(error) => Some(format!("error: {error}")),
            Effect::Warning(warning) => Some(format!("warning: {warning}")),
            _ => None,
        });
        match effect {
            Effect::Connect => {
                self.is_connected = self.is_reachable;
                self.events.push_back(Event::Client(if self.is_reachable {
                    Input::Opened
                } else {
                    Input::Closed
                }));
            }
            Effect::Disconnect => self.disconnect(),
            Effect::Send(message) => {
                self.to_session.push(message.clone());
                if self.is_connected && !self.is_silent {
                    self.events.push_back(Event::Session(message));
                }
            }
            Effect::Spawn(_, task) => self.tasks.push(task.future),
            Effect::Abort(context) => context.abort(),
            Effect::Flow(flow) => {
                self.flow = flow.map(|flow| *flow);
                self.reports.extend(self.flow.clone());
            }
            Effect::Said(said) => {
                self.said.push(said.text);
                self.kinds.push(said.kind);
            }
            Effect::Started(started) => {
                let (reports, call_id) = (self.progress.clone(), started.context.call_id().to_owned());
                started
                    .context
                    .on_progress(move |progress| reports.borrow_mut().push((call_id.clone(), progress)));
            }
            Effect::Result { name, data } => self.results.push((name, data)),
            Effect::Waiting { requests, .. } => self.waiting = requests,
            Effect::Connection(connection) => self.connection = connection,
            Effect::Delivery(delivery) => self.delivery = delivery,
            Effect::Settled(settled) => self.settled.push(settled),
            Effect::Error(error) => self.errors.push(error),
            Effect::Warning(warning) => self.warnings.push(warning),
            Effect::Trace(Trace::Ran { call_id, outcome, data, .. }) => {
                if let Some(run) = self.runs.iter_mut().rfind(|run| run.call_id == call_id) {
                    (run.outcome, run.data) = (Some(outcome), data);
                }
            }
            Effect::Found(request, records) => self.found.push((request, records)),
            Effect::Writing(_)
            | Effect::Thinking(_)
            | Effect::Finished(_)
            | Effect::CanRetry(_)
            | Effect::Trace(_) => {}
        }
    }

    fn deliver(&mut self, message: ClientMessage) {
        let ClientMessage::Hello(hello) = message else {
            return self.tell_session(session::Input::Received(message));
        };
        let wanted = hello.resume.as_ref().map(|resume| resume.session.as_str());
        if self.connection == Connection::Connected {
            self.tell_session(session::Input::Received(ClientMessage::Hello(hello)));
        } else if self.session.as_ref().is_some_and(|session| Some(session.id()) == wanted) {
            self.tell_session(session::Input::Resumed(hello));
        } else {
            self.sessions += 1;
            let config = session::Config {
                grants: self.grants,
                project: self.project.clone(),
                assistant: (self.assistant)(),
                reader: built_in::reader,
                zone: (self.zone)(),
                random: [1, self.sessions, 2, self.sessions],
            };
            let stored = self.stored.take().and_then(|json| Snapshot::from_json(&json).ok());
            let (session, outputs) = match stored.filter(|snapshot| snapshot.admits(&hello)) {
                Some(snapshot) => Session::restore(self.now, snapshot, *hello, config),
                None => Session::new(self.now, *hello, config),
            };
            self.session = Some(session);
            self.pass_on(outputs);
        }
    }

    fn tell_session(&mut self, input: session::Input) {
        let outputs = self.session.as_mut().map(|session| session.handle(self.now, input));
        self.pass_on(outputs.unwrap_or_default());
    }

    fn pass_on(&mut self, outputs: Vec<Output>) {
        for output in outputs {
            match output {
                Output::Send(message) => {
                    self.to_client.push(message.clone());
                    if self.is_connected && !self.is_silent {
                        self.events.push_back(Event::Client(Input::Received(message)));
                    }
                }
                Output::Ask(request) => {
                    self.unanswered = Some(request.id);
                    self.requests.push(*request);
                }
                Output::StopAsking => self.unanswered = None,
                Output::Audit(audit) => self.audits.push(audit),
            }
        }
    }
}
