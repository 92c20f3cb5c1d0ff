//! The real client, driven as a browser drives it.

use std::{
    collections::VecDeque,
    rc::Rc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use avatar_actions_core::{
    ActionDefinition, ActionFlow, Args, AvatarError, Connection, Outcome, Stage,
    client::{Client, Effect, Input, Settings},
    definition::LocalFuture,
    testing::world,
    wire::{ClientMessage, SessionMessage},
};
use avatar_actions_server::TokenKey;
use serde_json::{Value, json};

use super::{Clock, ORIGIN, SECRET, Wire, token};

pub struct Page {
    pub url: String,
    pub principal: String,
    /// While it is true, the client's messages are lost on the way.
    pub is_muted: bool,
    /// Whether its tokens are for a server that goes by the real clock.
    pub has_real_tokens: bool,

    pub reports: Vec<ActionFlow>,
    pub said: Vec<String>,
    pub errors: Vec<AvatarError>,
    pub warnings: Vec<String>,
    pub connection: Connection,
    pub is_thinking: bool,
    pub sent: Vec<Value>,
    pub received: Vec<Value>,
    /// The args of each run that the server has asked for.
    pub runs: Vec<Value>,

    avatar: String,
    clock: Clock,
    client: Client,
    effects: VecDeque<Effect>,
    tasks: Vec<LocalFuture<Input>>,
    wire: Option<Wire>,
    registrations: u64,
    pings: u32,
}

impl Page {
    pub fn new(url: String, avatar: &str, clock: Clock, zone: &'static str) -> Self {
        Self {
            url,
            principal: "ada".into(),
            is_muted: false,
            has_real_tokens: false,
            reports: Vec::new(),
            said: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            connection: Connection::Idle,
            is_thinking: false,
            sent: Vec::new(),
            received: Vec::new(),
            runs: Vec::new(),
            avatar: avatar.into(),
            clock,
            client: Client::new(Settings {
                remote: true,
                zone: Rc::new(|| zone.into()),
                ..world::settings()
            }),
            effects: VecDeque::new(),
            tasks: Vec::new(),
            wire: None,
            registrations: 0,
            pings: 0,
        }
    }

    pub fn flow(&self) -> &ActionFlow {
        self.reports.last().unwrap()
    }

    pub fn stage(&self) -> Option<Stage> {
        self.reports.last().map(|flow| flow.stage)
    }

    pub fn outcome(&self) -> &Outcome {
        self.flow().outcome.as_ref().unwrap()
    }

    pub fn was_ever_in_review(&self) -> bool {
        self.reports.iter().any(|flow| flow.stage == Stage::Review)
    }

    pub fn last_said(&self) -> &str {
        self.said.last().map_or("", String::as_str)
    }

    /// The bodies of the messages of this kind that have come.
    pub fn got(&self, kind: &str) -> Vec<&Value> {
        self.received.iter().filter_map(|message| message.get(kind)).collect()
    }

    pub fn register(&mut self, action: ActionDefinition) -> u64 {
        self.registrations += 1;
        self.step(Input::Register(self.registrations, action.into()));
        self.registrations
    }

    /// Gives the client an input, and sends nothing yet.
    pub fn step(&mut self, input: Input) {
        self.effects.extend(self.client.handle(self.clock.now(), input));
    }

    /// Gives the client an input, and waits until the assistant has answered.
    pub async fn act(&mut self, input: Input) {
        self.step(input);
        self.settle().await;
    }

    pub async fn say(&mut self, text: &str) {
        self.act(Input::Send(text.into())).await;
    }

    pub async fn fill(&mut self, action: &str, args: Value) {
        let args: Args = serde_json::from_value(args).unwrap();
        self.act(Input::Details { name: Some(action.into()), args, request: None }).await;
    }

    pub async fn confirm(&mut self) {
        self.act(Input::Confirm(None)).await;
    }

    /// Sends a message that the client did not.
    pub async fn inject(&mut self, message: Value) {
        self.wire.as_mut().unwrap().send(message.to_string()).await;
        self.settle().await;
    }

    /// Drops the socket, and all that was on its way.
    pub fn cut(&mut self) {
        (self.wire, self.is_muted) = (None, false);
        self.step(Input::Closed);
    }

    /// Loads the page anew with this action, as one does that keeps its conversation.
    pub async fn reload(&mut self, action: ActionDefinition) {
        let (saved, seed) = (self.client.save(), self.sent.len() as u64 + 100);
        self.client = Client::new(Settings { remote: true, seed, ..world::settings() });
        (self.wire, self.tasks) = (None, Vec::new());
        self.register(action);
        self.effects.extend(self.client.restore(self.clock.now(), saved).unwrap());
        self.settle().await;
    }

    pub async fn reconnect(&mut self) {
        self.wait(Duration::from_secs(1)).await;
        assert_eq!(self.connection, Connection::Connected);
    }

    /// Moves the clock on in steps, and lets both sides work after each.
    pub async fn wait(&mut self, duration: Duration) {
        let step = (duration / 40).min(Duration::from_secs(5));
        for _ in 0..duration.div_duration_f64(step).round() as u32 {
            tokio::time::advance(step).await;
            self.exchange().await;
        }
    }

    pub async fn settle(&mut self) {
        self.exchange().await;
        while self.is_thinking && self.wire.is_some() {
            self.hear().await;
            self.exchange().await;
        }
    }

    /// Waits for one message.
    pub async fn hear(&mut self) {
        let message = self.wire.as_mut().unwrap().receive().await;
        if message.is_null() {
            return self.cut();
        }
        let decoded = serde_json::from_value(message.clone()).unwrap();
        self.pings -= u32::from(matches!(decoded, SessionMessage::Pong {}));
        self.runs.extend(message.get("run").map(|run| run["args"].clone()));
        self.received.push(message);
        self.step(Input::Received(decoded));
        self.work().await;
    }

    /// Passes messages until neither side has more to say, without waiting for the model.
    pub async fn exchange(&mut self) {
        self.work().await;
        while let Some(wire) = &mut self.wire {
            let sent = self.sent.len();
            self.pings += 1;
            wire.send(json!({ "ping": {} }).to_string()).await;
            while self.pings > 0 && self.wire.is_some() {
                self.hear().await;
            }
            if self.sent.len() == sent {
                break;
            }
        }
    }

    /// Does all that the client can do without hearing more.
    pub async fn work(&mut self) {
        loop {
            let mut ended = Vec::new();
            self.tasks.retain_mut(|task| match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(input) => {
                    ended.push(input);
                    false
                }
                Poll::Pending => true,
            });
            ended.into_iter().for_each(|input| self.step(input));
            match self.effects.pop_front() {
                Some(effect) => self.carry_out(effect).await,
                None if self.client.deadline().is_some_and(|due| due <= self.clock.now()) => {
                    self.step(Input::Tick)
                }
                None => return,
            }
        }
    }

    async fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Connect => {
                (self.wire, self.pings) = (Some(Wire::open(&self.url, Some(ORIGIN)).await), 0);
                self.step(Input::Opened);
            }
            Effect::Disconnect => self.wire = None,
            Effect::Send(message) => self.send(message).await,
            Effect::Spawn(_, task) => self.tasks.push(task.future),
            Effect::Abort(context) => context.abort(),
            Effect::Flow(flow) => self.reports.extend(flow.map(|flow| *flow)),
            Effect::Said(said) => self.said.push(said.text),
            Effect::Thinking(on) => self.is_thinking = on,
            Effect::Connection(connection) => self.connection = connection,
            Effect::Error(error) => self.errors.push(error),
            Effect::Warning(warning) => self.warnings.push(warning),
            _ => {}
        }
    }

    async fn send(&mut self, mut message: ClientMessage) {
        let Some(wire) = self.wire.as_mut().filter(|_| !self.is_muted) else { return };
        match &mut message {
            ClientMessage::Hello(hello) if self.has_real_tokens => {
                hello.token = Some(TokenKey::new(SECRET).unwrap().mint(&self.principal, &self.avatar))
            }
            ClientMessage::Hello(hello) => {
                hello.token = Some(token(&self.principal, &self.avatar, self.clock))
            }
            ClientMessage::Ping {} => self.pings += 1,
            _ => {}
        }
        wire.send(json!(message).to_string()).await;
        self.sent.push(json!(message));
    }
}
