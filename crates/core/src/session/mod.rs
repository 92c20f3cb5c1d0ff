//! One conversation: it hears the client, consults the assistant, and lets the gate decide.

mod backlog;
mod greeting;
mod inbox;
mod snapshot;
mod turn;

pub use snapshot::Snapshot;

pub use crate::dialogue::Output;

use std::sync::Arc;

use backlog::Backlog;

use crate::{
    AvatarError, ErrorCode, Mode,
    assistant::Assistant,
    dialogue::{Dialogue, Packed, User, prompts},
    exchange::Reply,
    gate::{Event, Gate, Step},
    language::Phrase,
    limits,
    offers::Catalog,
    reader::Readers,
    time::{Moment, Zone},
    wire::{ClientMessage, Ending, Grants, Hello, SessionMessage, Settled},
};

const KEPT_SETTLED: usize = 8;

pub struct Config {
    pub grants: Grants,
    pub project: Option<Arc<dyn Catalog>>,
    pub assistant: Box<dyn Assistant>,
    pub reader: Readers,
    /// The zone that the greeting names.
    pub zone: Zone,
    /// From a secure source. Half makes the session's id, and half makes its action and call ids unique.
    pub random: [u64; 4],
}

pub enum Input {
    Received(ClientMessage),
    /// The greeting of a client that comes back to this session, and that it [admits](Session::admits).
    Resumed(Box<Hello>),
    /// The turn with this number came too fast, and is not heard.
    ExcessTurn(u64),
    /// Part of the answer to the [`Request`] with this id.
    Reply(u64, Reply),
    /// The host will soon end the session, so no action may start that it could not see to its end.
    Closing,
    /// The session will never be resumed.
    End,
    /// The deadline has come.
    Tick,
}

pub struct Session {
    grants: Grants,
    project: Option<Arc<dyn Catalog>>,
    assistant: Box<dyn Assistant>,
    dialogue: Dialogue,
    /// The latest answers to requests, newest first, for a client that missed them.
    settled: Vec<(u64, Packed<Settled>)>,
    mode: Mode,
    /// That of the page that it talks with. A page of the first release has none.
    epoch: String,
    last_turn: u64,
    backlog: Backlog,
    is_in_turn: bool,
    is_thinking: bool,
}

impl Session {
    /// A session for this greeting, and its welcome.
    #[must_use]
    pub fn new(now: Moment, hello: Hello, config: Config) -> (Self, Vec<Output>) {
        let mut session = Self::blank(&hello, config);
        let unknown_mode = Mode::named(&hello.mode).is_none().then(|| limits::printable(&hello.mode));
        session.welcome(false);
        session.take_greeting(hello);
        if let Some(name) = unknown_mode {
            let message =
                format!("mode `{name}` is neither `call` nor `narrate`, so the session only narrates");
            session.dialogue.report(AvatarError::new(ErrorCode::InvalidMode, message));
        }
        let outputs = session.handle(now, Input::Tick);
        (session, outputs)
    }

    fn blank(hello: &Hello, config: Config) -> Self {
        let Config { grants, project, assistant, reader, zone, random: [a, b, c, d] } = config;
        let dialogue = Dialogue::new(
            format!("{a:016x}{b:016x}"),
            Gate::new(format!("{c:016x}{d:016x}"), zone.clone()),
            User::new(zone, &hello.zone),
            reader,
        );
        Self {
            grants,
            project,
            assistant,
            dialogue,
            settled: Vec::new(),
            mode: Mode::named(&hello.mode).unwrap_or(Mode::Narrate),
            epoch: limits::printable(&hello.epoch),
            last_turn: 0,
            backlog: Backlog::default(),
            is_in_turn: false,
            is_thinking: false,
        }
    }

    pub fn id(&self) -> &str {
        &self.dialogue.session
    }

    /// The IANA name of the zone that it reads dates in.
    pub fn zone(&self) -> &str {
        &self.dialogue.user.zone_name
    }

    /// Whether this message has come before. It will be passed over.
    pub fn is_repeat(&self, message: &ClientMessage) -> bool {
        message.number().is_some_and(|number| number <= self.last_turn)
    }

    /// Whether `input` may take long enough to hold up other sessions on the same thread.
    pub fn may_be_slow(&self, input: &Input) -> bool {
        const SHORT_BYTES: usize = 256;
        match input {
            Input::Received(ClientMessage::Turn { text, .. }) if text.len() > SHORT_BYTES => true,
            Input::Received(ClientMessage::Ping {}) | Input::Reply(_, Reply::Text(_)) | Input::Closing => {
                false
            }
            Input::Received(ClientMessage::Declare { .. }) | Input::Reply(_, Reply::Done) => true,
            _ => !self.dialogue.offers.are_light() || self.assistant.is_busy(),
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.dialogue.gate.deadline().map(|deadline| self.dialogue.timeline.on_wall(deadline))
    }

    #[must_use]
    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Output> {
        let steady = self.dialogue.timeline.advance(now);
        let is_due = self.dialogue.gate.deadline().is_some_and(|deadline| deadline <= steady);
        self.dialogue.gate.pass_time(steady);
        if is_due {
            self.settle();
        }
        match input {
            Input::Received(message) if self.backlog.keeps(&message) => {}
            Input::Received(message) => {
                // A new turn neither passes the backlog nor waits for it.
                while let Some(earlier) = message.number().and_then(|_| self.backlog.next()) {
                    self.take(earlier);
                }
                self.take(message);
            }
            Input::Resumed(hello) if self.is_reload(&hello) => self.reload(now, *hello),
            Input::Resumed(hello) => self.resume(*hello, Ending::NotStarted),
            Input::ExcessTurn(number) => self.refuse_turn(number),
            Input::Reply(request, reply) => self.assistant.reply(request, reply, &mut self.dialogue.view()),
            Input::Closing => self.dialogue.gate.close(),
            Input::End => self.dialogue.gate.end_all(),
            Input::Tick => {}
        }
        self.settle();
        std::mem::take(&mut self.dialogue.outputs)
    }

    fn take(&mut self, message: ClientMessage) {
        if !self.is_repeat(&message) {
            self.last_turn = message.number().unwrap_or(self.last_turn);
            self.receive(message).unwrap_or_else(|error| self.dialogue.report(error));
        }
    }

    /// Lets the gate and the assistant work until both wait, and then asks the next question.
    fn settle(&mut self) {
        loop {
            self.dialogue.gate.advance();
            while let Some(event) = self.dialogue.gate.next_event() {
                let may_move_gate = !matches!(event, Event::Send(_) | Event::Audit(_));
                self.pass_on(event);
                if may_move_gate {
                    self.dialogue.gate.advance();
                }
            }
            for line in std::mem::take(&mut self.dialogue.transcript.unshared) {
                self.assistant.overhear(&line);
            }
            if !self.assistant.advance(&mut self.dialogue.view()) && !self.conclude() {
                break;
            }
        }
    }

    fn pass_on(&mut self, event: Event) {
        let dialogue = &mut self.dialogue;
        match event {
            Event::Send(message) => {
                if let SessionMessage::Settled(settled) = &message {
                    self.settled.insert(0, (settled.request, Packed::new(settled)));
                    self.settled.truncate(KEPT_SETTLED);
                }
                dialogue.outputs.push(Output::Send(message));
            }
            Event::Audit(audit) => dialogue.outputs.push(Output::Audit(audit)),
            Event::Say(phrases) => _ = dialogue.say(phrases),
            Event::Approved => self.assistant.approved(&mut dialogue.view()),
            Event::WentToBackground(title) => {
                dialogue.say(vec![Phrase::new("talk.background").with("title", title)]);
                dialogue.go_on();
            }
            Event::Ended(ended) => {
                dialogue.remember(&ended);
                if !self.assistant.tells(&ended, &mut dialogue.view())
                    && let Some(phrases) = prompts::ending(&ended)
                {
                    dialogue.say(phrases);
                    dialogue.owes_prompt = true;
                }
            }
        }
    }

    /// Once all is quiet, ends the turn and asks for what is needed next. Returns whether it did anything.
    fn conclude(&mut self) -> bool {
        let is_thinking = self.assistant.is_busy();
        if is_thinking != std::mem::replace(&mut self.is_thinking, is_thinking) {
            self.dialogue.gate.send(SessionMessage::Thinking { on: is_thinking });
            return true;
        }
        if is_thinking || self.dialogue.gate.is_working() {
            return false;
        }
        if std::mem::take(&mut self.is_in_turn) {
            self.dialogue.end_turn();
            return true;
        }
        self.backlog.next().map(|message| self.take(message)).is_some() || self.prompt()
    }

    fn prompt(&mut self) -> bool {
        let dialogue = &mut self.dialogue;
        let is_owed = std::mem::take(&mut dialogue.owes_prompt);
        let Some(attempt) = dialogue.gate.lookup().or(dialogue.gate.action()) else {
            return dialogue.serve_queue(is_owed);
        };
        let is_news = attempt.refused.as_ref().is_some_and(|refused| !refused.is_told);
        let phrases = match (&attempt.step, attempt.asked()) {
            (Step::Review(review), _) if !review.is_read_out || (review.is_disputed && is_owed) => {
                prompts::read_back(attempt, dialogue.gate.may_repeat(attempt), review.was_unclear)
            }
            (Step::Review(review), _) if is_owed => prompts::ask_again(attempt, review.was_unclear),
            (_, Some(param)) if is_owed || is_news => prompts::ask(attempt, param, &dialogue.user),
            _ => return false,
        };
        let line = dialogue.say(phrases);
        dialogue.gate.note_question(line);
        true
    }
}
