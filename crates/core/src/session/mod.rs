//! One conversation: it hears the client, consults the assistant, and lets the gate decide.

mod desk;
mod gate;
mod greeting;
mod offers;
mod packed;
mod prompts;
mod turn;

pub use desk::Desk;
pub use gate::Ended;
pub use offers::{Catalog, Contract, Offer};
pub(crate) use prompts::{question, unusable};

use std::sync::Arc;

use gate::{Gate, Happening, Step};
use packed::Packed;

use crate::{
    Args, AvatarError, ErrorCode, Mode,
    assistant::{
        Assistant,
        model::{Reply, Request},
    },
    limits,
    time::{Moment, Zone},
    wire::{ClientMessage, Grants, Hello, SessionMessage, Settled},
};

const KEPT_SETTLED: usize = 8;

pub struct Config {
    pub grants: Grants,
    pub project: Option<Arc<dyn Catalog>>,
    pub assistant: Box<dyn Assistant>,
    /// The zone that the greeting names.
    pub zone: Zone,
    /// From a secure source. Half makes the session's id, and half makes its action and call ids unique.
    pub random: [u64; 4],
}

pub enum Input {
    Received(ClientMessage),
    /// The greeting of a client that comes back to this session.
    Resumed(Hello),
    /// The turn with this number came too fast, and is not heard.
    ExcessTurn(u64),
    /// Part of the answer to the [`Request`] with this id.
    Reply(u64, Reply),
    /// The host will soon end the session, so no action may start that it could not see to its end.
    Closing,
    /// The deadline has come.
    Tick,
}

pub enum Output {
    Send(SessionMessage),
    /// Ask the model, in place of any request under way. End the answer with `Reply::Done` or `Reply::Failed`.
    Ask(Box<Request>),
    StopAsking,
}

pub struct Session {
    id: String,
    grants: Grants,
    project: Option<Arc<dyn Catalog>>,
    assistant: Box<dyn Assistant>,
    desk: Desk,
    /// The latest answers to requests, newest first, for a client that missed them.
    settled: Vec<(u64, Packed<Settled>)>,
    mode: Mode,
    last_turn: u64,
    is_in_turn: bool,
    is_thinking: bool,
}

impl Session {
    /// A session for this greeting, and its welcome.
    #[must_use]
    pub fn new(now: Moment, hello: Hello, config: Config) -> (Self, Vec<Output>) {
        let Config { grants, project, assistant, zone, random: [a, b, c, d] } = config;
        let desk = Desk {
            gate: Gate::new(format!("{c:016x}{d:016x}")),
            offers: offers::Offers::default(),
            hello: Hello { zone: greeting::tag(&hello.zone), ..Hello::default() },
            zone,
            timeline: Default::default(),
            context: Vec::new(),
            lines: Default::default(),
            unshared: Vec::new(),
            owes_prompt: false,
            may_submit: false,
            outputs: Vec::new(),
        };
        let (id, mode) = (format!("{a:016x}{b:016x}"), Mode::named(&hello.mode));
        let unknown_mode = mode.is_none().then(|| limits::printable(&hello.mode));
        let mut session = Self {
            id,
            grants,
            project,
            assistant,
            desk,
            settled: Vec::new(),
            mode: mode.unwrap_or(Mode::Narrate),
            last_turn: 0,
            is_in_turn: false,
            is_thinking: false,
        };
        session.welcome(false);
        session.take_greeting(hello);
        if let Some(name) = unknown_mode {
            let message =
                format!("mode `{name}` is neither `call` nor `narrate`, so the session only narrates");
            session.desk.report(AvatarError::new(ErrorCode::InvalidMode, message));
        }
        let outputs = session.handle(now, Input::Tick);
        (session, outputs)
    }

    pub fn id(&self) -> &str {
        &self.id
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
            Input::Received(ClientMessage::Ping {}) | Input::Reply(_, Reply::Text(_)) => false,
            Input::Received(ClientMessage::Declare { .. }) | Input::Reply(_, Reply::Done) => true,
            _ => !self.desk.offers.are_light() || self.assistant.is_busy(),
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.desk.gate.deadline().map(|deadline| self.desk.timeline.on_wall(deadline))
    }

    #[must_use]
    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Output> {
        let now = self.desk.timeline.advance(now);
        let is_due = self.desk.gate.deadline().is_some_and(|deadline| deadline <= now);
        self.desk.gate.pass_time(now);
        if is_due {
            self.settle();
        }
        match input {
            Input::Received(message) if self.is_repeat(&message) => {}
            Input::Received(message) => {
                self.last_turn = message.number().unwrap_or(self.last_turn);
                if let Err(error) = self.receive(message) {
                    self.desk.report(error);
                }
            }
            Input::Resumed(hello) => self.resume(hello),
            Input::ExcessTurn(number) => self.refuse_turn(number),
            Input::Reply(request, reply) => self.assistant.reply(request, reply, &mut self.desk),
            Input::Closing => self.desk.gate.close(),
            Input::Tick => {}
        }
        self.settle();
        std::mem::take(&mut self.desk.outputs)
    }

    fn receive(&mut self, message: ClientMessage) -> Result<(), AvatarError> {
        let desk = &mut self.desk;
        let require = |holds, otherwise| if holds { Ok(()) } else { Err(AvatarError::invalid(otherwise)) };
        match message {
            ClientMessage::Hello(hello) => self.take_greeting(*hello),
            ClientMessage::Ping {} => desk.send(SessionMessage::Pong {}),
            ClientMessage::Bye {} => {}
            ClientMessage::Say { text } => {
                desk.unshared.push(limits::clip(&text, limits::TURN_CHARS).to_owned());
                desk.say_words(&text);
            }
            ClientMessage::Context { entries } => {
                let fitting = entries.iter().filter(|entry| entry.fits());
                desk.context = fitting.take(limits::CONTEXT_ENTRIES).cloned().collect();
            }
            ClientMessage::Notify { text } => {
                self.assistant.notify(limits::clip(&text, limits::CONTEXT_CHARS))
            }
            _ if self.mode != Mode::Call => {
                return Err(AvatarError::new(
                    ErrorCode::InvalidMode,
                    "only `Mode::Call` has actions and turns",
                ));
            }
            ClientMessage::Declare { actions, handlers } => {
                let complaints =
                    desk.offers.replace(actions, &handlers, self.grants, self.project.as_deref());
                complaints
                    .refusals
                    .into_iter()
                    .for_each(|refusal| desk.report(AvatarError::invalid(refusal)));
                complaints
                    .warnings
                    .into_iter()
                    .for_each(|message| desk.send(SessionMessage::Warning { message }));
                if !handlers.is_empty() {
                    desk.send(SessionMessage::Resolved { actions: desk.offers.resolved() });
                }
                desk.gate.keep_to(&desk.offers);
            }
            ClientMessage::Turn { text, heard, .. } => self.take_turn(&text, heard)?,
            ClientMessage::Input { action, args, request, .. } => self.take_input(&action, &args, request),
            ClientMessage::Withdraw { request } => desk.gate.withdraw(request),
            ClientMessage::Confirm { action_id, revision } => {
                require(
                    desk.gate.confirm(&action_id, revision),
                    "the Confirm is not for the details in review",
                )?;
            }
            ClientMessage::Cancel { action_id, .. } => {
                require(desk.gate.cancel(&action_id), "that action has run or ended")?;
            }
            ClientMessage::Extend { action_id } => {
                require(desk.gate.extend(&action_id), "that action is not in review")?
            }
            ClientMessage::Checked { check_id, verdict } => desk.gate.take_verdict(&check_id, verdict),
            ClientMessage::Result { call_id, result } | ClientMessage::Correction { call_id, result } => {
                desk.gate.take_result(&call_id, result);
                desk.send(SessionMessage::Ack { call_id });
            }
        }
        Ok(())
    }

    fn take_input(&mut self, action: &str, args: &Args, request: Option<u64>) {
        let desk = &mut self.desk;
        let offer = desk.offers.find(action).filter(|offer| !offer.declaration.is_page_control()).cloned();
        let offer = offer.ok_or_else(|| "that action is not available right now".to_owned());
        let Err(why) = offer.and_then(|offer| desk.put(&offer, args, request)) else {
            return self.assistant.see_input(args);
        };
        desk.report(AvatarError::invalid(&why));
        match request {
            Some(request) => desk.send(SessionMessage::Settled(Settled::refused(request, &why))),
            // The user may believe that the change was made.
            None if !desk.is_running() => {
                desk.say(vec![prompts::unusable()]);
                desk.gate.dispute();
                desk.owes_prompt = true;
            }
            None => {}
        }
    }

    /// Lets the gate and the assistant work until both wait, and then asks the next question.
    fn settle(&mut self) {
        loop {
            self.desk.gate.advance();
            while let Some(happening) = self.desk.gate.happenings.pop_front() {
                let may_move_gate = !matches!(happening, Happening::Send(_));
                self.pass_on(happening);
                if may_move_gate {
                    self.desk.gate.advance();
                }
            }
            for line in std::mem::take(&mut self.desk.unshared) {
                self.assistant.overhear(&line);
            }
            if !self.assistant.advance(&mut self.desk) && !self.conclude() {
                break;
            }
        }
    }

    fn pass_on(&mut self, happening: Happening) {
        let desk = &mut self.desk;
        match happening {
            Happening::Send(message) => {
                if let SessionMessage::Settled(settled) = &message {
                    self.settled.insert(0, (settled.request, Packed::new(settled)));
                    self.settled.truncate(KEPT_SETTLED);
                }
                desk.outputs.push(Output::Send(message));
            }
            Happening::Say(phrases) => _ = desk.say(phrases),
            Happening::Approved => self.assistant.approved(desk),
            Happening::Ended(ended) => {
                if !self.assistant.tells(&ended, desk)
                    && let Some(phrase) = prompts::ending(&ended)
                {
                    desk.say(vec![phrase]);
                    desk.owes_prompt = true;
                }
            }
        }
    }

    /// Once all is quiet, ends the turn and asks for what is needed next. Returns whether it did anything.
    fn conclude(&mut self) -> bool {
        let is_thinking = self.assistant.is_busy();
        if is_thinking != std::mem::replace(&mut self.is_thinking, is_thinking) {
            self.desk.send(SessionMessage::Thinking { on: is_thinking });
            return true;
        }
        if is_thinking || self.desk.gate.is_working() {
            return false;
        }
        if std::mem::take(&mut self.is_in_turn) {
            self.desk.end_turn();
            return true;
        }
        self.prompt()
    }

    fn prompt(&mut self) -> bool {
        let desk = &mut self.desk;
        let is_owed = std::mem::take(&mut desk.owes_prompt);
        let Some(attempt) = desk.gate.lookup.as_ref().or(desk.gate.action.as_ref()) else { return false };
        let is_news = attempt.refused.as_ref().is_some_and(|refused| !refused.is_told);
        let phrases = match (&attempt.step, attempt.asked()) {
            (Step::Review(review), _) if !review.is_read_out || (review.is_disputed && is_owed) => {
                prompts::read_back(attempt, desk.gate.may_repeat(attempt), review.was_unclear)
            }
            (Step::Review(review), _) if is_owed => prompts::ask_again(attempt, review.was_unclear),
            (_, Some(param)) if is_owed || is_news => prompts::ask(attempt, param),
            _ => return false,
        };
        let line = desk.say(phrases);
        if desk.gate.lookup.is_none() {
            desk.gate.ask_for_yes(line);
            if let Some(refused) = desk.gate.action.as_mut().and_then(|action| action.refused.as_mut()) {
                refused.is_told = true;
            }
        }
        true
    }
}
