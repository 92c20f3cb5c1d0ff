//! The page's half: it holds the handlers, runs them when the session says so, and keeps the connection.

mod connection;
mod controls;
mod inbox;
mod io;
mod queries;
mod records;
mod registry;
mod runs;
mod said;
mod saved;
mod showing;
mod trace;

pub use connection::Connection;
pub use io::{Delivery, Effect, Input, Registration, Task};
pub use queries::{Answer, QueryId};
pub use runs::Started;
pub use said::{LineKind, Said};
pub use saved::SavedClient;
pub use trace::Trace;

use std::{collections::VecDeque, rc::Rc};

use connection::ConnectionState;
use queries::Queries;
use registry::Registry;
use runs::Runs;

use crate::{
    ActionFlow, Args, AvatarError, ErrorCode, Language, Mode, Row,
    declaration::Declaration,
    language::{FormatValue, Phrase, Renderer},
    limits,
    time::{Moment, Timeline, Zone, earliest},
    wire::{ClientMessage, ContextEntry, Declared, Grants},
};

#[derive(Clone)]
pub struct Settings {
    pub mode: Mode,
    pub language: Language,
    pub locale: String,
    /// Gives the IANA name for each greeting.
    pub zone: Rc<dyn Fn() -> String>,
    /// The same zone, as its offsets.
    pub offsets: Zone,
    pub format: FormatValue,
    /// A remote session is connected on first use, watched with a heartbeat, and left when idle.
    pub remote: bool,
    /// Random for each load of the page. It makes the epoch, and spreads the reconnections of many clients.
    pub seed: u64,
    /// How many actions the app may register.
    pub max_actions: usize,
    /// Whether the page draws a model's Markdown.
    pub markdown: bool,
}

impl Settings {
    pub(crate) fn renderer(&self) -> Renderer<'_> {
        Renderer { language: &self.language, locale: &self.locale, format: self.format }
    }
}

pub struct Client {
    settings: Settings,
    timeline: Timeline,
    now: Moment,
    connection: ConnectionState,
    registry: Registry,
    runs: Runs,
    queries: Queries,
    /// What waits for the next flush, so that it follows the declarations of the same tick.
    outbox: Vec<ClientMessage>,
    context: Vec<ContextEntry>,
    context_left_out: usize,
    conversation: Conversation,
    /// Actions whose last run may have gone through.
    uncertain: Vec<String>,
    /// Whether the language or the doubts have changed since the last greeting.
    owes_greeting: bool,
    claim: Option<saved::Claim>,
    effects: Vec<Effect>,
}

/// What the client knows of one session.
#[derive(Default)]
struct Conversation {
    session: Option<String>,
    grants: Option<Grants>,
    flow: Option<ActionFlow>,
    abilities: Vec<String>,
    /// The project's declarations of the page's handlers.
    resolved: Vec<Declared>,
    /// The last review, which alone may be run.
    reviewed: Option<Reviewed>,
    heard: u64,
    /// Whether the client has said something of its own since that line, so that a yes may not be meant for it.
    has_digressed: bool,
    turns: u64,
    /// The latest numbered messages, in case they went into a dead connection.
    sent: VecDeque<ClientMessage>,
    /// How many of those had been sent when the session last answered.
    answered: u64,
    delivery: Delivery,
    thinking: bool,
    /// The last turn, for as long as sending it again could repeat no deed, and whether a model has failed on it.
    retry: Option<(String, bool)>,
    /// The titles of the requests that wait.
    waiting: Vec<String>,
    /// An outcome that came while there was no connection, for the case that the session is gone.
    untold: Option<Phrase>,
    /// The `Details` requests that are not settled.
    requests: Vec<u64>,
    context_is_sent: bool,
    /// The revision at which the last run that was agreed to began.
    last_run: u64,
    /// From a reload until the next welcome, the number of the last turn before it.
    reloaded_after: Option<u64>,
    /// Whether the user has heard why the server refuses to go on.
    has_notice: bool,
}

struct Reviewed {
    action_id: String,
    name: String,
    args: Args,
    rows: Vec<Row>,
    /// Whether the user has pressed Confirm for it.
    is_confirmed: bool,
}

impl Conversation {
    fn can(&self, ability: &str) -> bool {
        self.abilities.iter().any(|named| named == ability)
    }
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        Self {
            connection: ConnectionState::new(settings.remote, settings.seed),
            settings,
            timeline: Timeline::default(),
            now: Moment::default(),
            registry: Registry::default(),
            runs: Runs::default(),
            queries: Queries::default(),
            outbox: Vec::new(),
            context: Vec::new(),
            context_left_out: 0,
            conversation: Conversation::default(),
            uncertain: Vec::new(),
            owes_greeting: false,
            claim: None,
            effects: Vec::new(),
        }
    }

    /// An input that is refused gives an [`Effect::Error`].
    #[must_use]
    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Effect> {
        self.now = self.timeline.advance(now);
        let before = self.connection.status();
        if let Err(error) = self.apply(input) {
            self.effects.push(Effect::Error(error));
        }
        if self.connection.status() != before {
            self.effects.push(Effect::Connection(self.connection.status()));
        }
        std::mem::take(&mut self.effects)
    }

    /// When the next `Tick` is due. One that is due at once must still wait for the current task to end.
    pub fn deadline(&self) -> Option<Moment> {
        earliest([
            self.has_news().then_some(self.now),
            self.runs.deadline(),
            self.queries.deadline(),
            self.connection.deadline(),
        ])
        .map(|deadline| self.timeline.on_wall(deadline))
    }

    /// Whether the next `Tick` sends something, and so should follow fresh context.
    pub fn has_news(&self) -> bool {
        let is_waiting = !self.outbox.is_empty() || !self.conversation.context_is_sent || self.owes_greeting;
        self.registry.is_unsettled() || (self.connection.is_live() && is_waiting)
    }

    /// Whether the session can end a reply that is being written.
    pub fn can_stop(&self) -> bool {
        self.conversation.can(crate::wire::ability::STOP)
    }

    pub fn grants(&self) -> Option<Grants> {
        self.conversation.grants
    }

    /// What is registered, with the version if it is a project's action.
    pub fn registered(&self) -> impl Iterator<Item = (u64, &Declaration, Option<u32>)> {
        self.registry.entries().map(|entry| (entry.serial, &entry.declaration, entry.definition.version))
    }

    fn apply(&mut self, input: Input) -> Result<(), AvatarError> {
        match input {
            Input::Register(id, definition) => {
                self.require_call()?;
                self.registry.register(id, *definition)?;
            }
            Input::Unregister(id) => self.registry.unregister(id),
            Input::Context(entries) => self.set_context(entries)?,
            Input::Speak(language, locale) => self.speak(language, locale),
            Input::Send(text) => self.send(&text)?,
            Input::Unsaved => self.remind_to_save(),
            Input::Unseen => self.void_queued_yeses(),
            Input::Say(text) => self.say(text)?,
            Input::Notify(text) => self.notify(text)?,
            Input::Details { name, args, request } => self.details(name, &args, request)?,
            Input::Confirm(name) => self.confirm(name.as_deref())?,
            Input::Cancel(name) => self.cancel(name.as_deref())?,
            Input::Extend(name) => self.extend(name.as_deref())?,
            Input::Withdraw(request) => self.queue(ClientMessage::Withdraw { request })?,
            Input::Search { request, name, param, words } => {
                let words = limits::clip(words.trim(), limits::LABEL_CHARS).to_owned();
                self.start_search(QueryId::Card(request), &name, &param, words, false);
            }
            Input::DropSearch(request) => self.queries.abandon(&QueryId::Card(request)),
            Input::Stop => self.stop()?,
            Input::Retry => self.retry()?,
            Input::DropRequest(id) => self.steer(ClientMessage::DropRequest { id })?,
            Input::GoOn => self.steer(ClientMessage::GoOn {})?,
            Input::Restart => self.restart(),
            Input::Wake => self.wake(),
            Input::Reset => self.reset(),
            Input::Doubts(names) => self.take_doubts(names),
            Input::Opened => self.greet(),
            Input::Received(message) => self.receive(message)?,
            Input::Unreadable(error) => return Err(error),
            Input::Closed => self.lose_connection()?,
            Input::Ran { call_id, result } => self.finish_run(&call_id, result),
            Input::Answered(id, answer) => self.finish_query(&id, answer),
            Input::Dropped => {}
            Input::Tick => {
                self.time_out_runs();
                self.time_out_queries();
                self.flush();
                self.watch_connection()?;
            }
        }
        Ok(())
    }

    fn require_call(&self) -> Result<(), AvatarError> {
        match self.settings.mode {
            Mode::Call => Ok(()),
            Mode::Narrate => {
                Err(AvatarError::new(ErrorCode::InvalidMode, "only `Mode::Call` has actions and turns"))
            }
        }
    }

    fn queue(&mut self, message: ClientMessage) -> Result<(), AvatarError> {
        if self.outbox.len() >= limits::QUEUED_MESSAGES {
            return Err(AvatarError::new(
                ErrorCode::RateLimited,
                "32 messages are already waiting to be sent",
            ));
        }
        self.outbox.push(message);
        Ok(())
    }

    /// Sends the set of actions, then the context, then what the user did: each makes sense only after the last.
    fn flush(&mut self) {
        let refusals = self.registry.settle(self.settings.max_actions, &mut self.effects);
        self.effects.extend(refusals.into_iter().map(Effect::Error));
        if !self.connection.is_live() {
            return;
        }
        if self.owes_greeting {
            self.greet();
        }
        self.declare();
        if !std::mem::replace(&mut self.conversation.context_is_sent, true) {
            self.effects.push(Effect::Send(ClientMessage::Context { entries: self.context.clone() }));
        }
        for message in std::mem::take(&mut self.outbox) {
            if message.number().is_some() || matches!(message, ClientMessage::Confirm { .. }) {
                self.connection.expect_answer(self.now);
            }
            // Whoever waits for a request is told if it was lost.
            if message.number().is_some() && !matches!(message, ClientMessage::Input { request: Some(_), .. })
            {
                let sent = &mut self.conversation.sent;
                sent.push_back(message.clone());
                sent.drain(..sent.len().saturating_sub(limits::QUEUED_MESSAGES));
            }
            self.effects.push(Effect::Send(message));
        }
    }

    fn declare(&mut self) {
        let grants = self.conversation.grants.unwrap_or_default();
        if self.registry.should_warn(grants) {
            let warning =
                "actions not granted for this avatar: turn on its `site_actions` grant on the server";
            self.effects.push(Effect::Warning(warning.into()));
        }
        if let Some((declare, refusals)) = self.registry.news(grants, &self.conversation.abilities) {
            self.effects.extend(refusals.into_iter().map(Effect::Error));
            self.effects.push(Effect::Send(declare));
        }
    }
}
