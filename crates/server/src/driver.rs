//! The task that drives one session: it brings the socket, the clock and the model to it, and outlives the socket.

use std::{future::pending, pin::pin, sync::Arc, time::Duration};

use avatar_actions_core::{
    AvatarError,
    assistant::model::{Reply, Request},
    session::{Input, Output, Session},
    time::Moment,
    wire::{ClientMessage, SessionMessage},
};
use tokio::time::{Instant, sleep};
use tracing::{Instrument, debug, info};

use crate::{
    Avatar,
    model::{Account, Call},
    seats::{Notice, Seat},
    shared::Shared,
    socket::{Frame, Refusal, Socket},
    worker::Worker,
};

/// A client pings every 15 seconds, but a browser may wake a hidden tab only once a minute.
const SILENCE: Duration = Duration::from_secs(150);
/// Then the client must show a fresh token, so a user who has lost access does not keep it.
const CONNECTION_TIME: Duration = Duration::from_secs(3600);
const SHUTDOWN_TIME: Duration = Duration::from_secs(10);
const REMEMBERED_RUNS: usize = 16;

pub(crate) struct Driver {
    shared: Arc<Shared>,
    avatar: Arc<Avatar>,
    worker: Worker,
    seat: Seat,
    /// A notice that cut a write short.
    urgent: Option<Event>,
    connection: Connection,
    call: Option<Call>,
    /// The call ids of the latest runs, until their results come.
    running: Vec<String>,
    /// When the session must end, once the server is shutting down.
    shutdown: Option<Moment>,
}

enum Connection {
    Connected { socket: Socket, since: Moment, heard: Moment },
    Lost { since: Moment },
}

enum Event {
    Frame(Frame),
    Notice(Option<Notice>),
    Reply(u64, Reply),
    Alarm,
}

/// What an event calls for.
enum Next {
    Tell(Input),
    Answer(SessionMessage),
    /// Write what the socket has queued by itself.
    Flush,
    Wait,
    /// With the reason, for the log.
    End(&'static str),
}

impl Driver {
    pub fn new(shared: Arc<Shared>, avatar: Arc<Avatar>, session: Session, seat: Seat) -> Self {
        let connection = Connection::Lost { since: shared.clock.now() };
        Self {
            shared,
            avatar,
            worker: Worker::new(session),
            seat,
            urgent: None,
            connection,
            call: None,
            running: Vec::new(),
            shutdown: None,
        }
    }

    pub async fn run(mut self, socket: Socket, mut outputs: Vec<Output>) {
        info!("session started");
        let mut now = self.shared.clock.now();
        self.connect(socket, now);
        let (mut alarm, mut alarm_at) = (pin!(sleep(Duration::ZERO)), now);
        let ending = loop {
            self.carry_out(outputs, now).await;
            if self.shutdown.is_some_and(|deadline| deadline <= now || !self.is_at_work()) {
                break "shutdown";
            }
            // Most messages only put the deadline off, and an early alarm is cheaper than moving it each time.
            let deadline = self.deadline();
            if deadline < alarm_at || alarm.is_elapsed() {
                alarm_at = deadline;
                let wait = self.shared.clock.now().millis_until(deadline);
                alarm.as_mut().reset(Instant::now() + Duration::from_millis(wait));
            }
            let event = tokio::select! {
                biased;
                Some(event) = async { self.urgent.take() } => event,
                notice = self.seat.notices.recv() => Event::Notice(notice),
                () = &mut alarm => Event::Alarm,
                (request, reply) = next_reply(&mut self.call) => Event::Reply(request, reply),
                frame = self.connection.receive() => Event::Frame(frame),
            };
            now = self.shared.clock.now();
            outputs = match self.handle(event, now) {
                Next::Tell(input) => match self.worker.handle(now, input).await {
                    Some(outputs) => outputs,
                    None => break "failed",
                },
                Next::Answer(message) => vec![Output::Send(message)],
                Next::Flush => {
                    self.send(Vec::new(), now).await;
                    Vec::new()
                }
                Next::Wait => Vec::new(),
                Next::End(ending) => break ending,
            };
        };
        info!(ending, "session ended");
        self.end().await;
    }

    /// The seat is kept until a shutdown's refusal is out, since the process exits with the last seat.
    async fn end(self) {
        let Self { connection: Connection::Connected { socket, .. }, seat, call, shutdown, .. } = self else {
            return;
        };
        drop(call);
        if shutdown.is_some() {
            socket.refuse(Refusal::SHUTTING_DOWN).await;
        } else {
            drop(seat);
            socket.close().await;
        }
    }

    fn is_at_work(&self) -> bool {
        matches!(self.connection, Connection::Connected { .. })
            && (self.call.is_some() || !self.running.is_empty())
    }

    fn connection_deadline(&self) -> Moment {
        match self.connection {
            Connection::Connected { since, heard, .. } => (since + CONNECTION_TIME).min(heard + SILENCE),
            Connection::Lost { since } => since + self.shared.limits.resume_time,
        }
    }

    fn deadline(&self) -> Moment {
        [self.worker.session().deadline(), self.shutdown]
            .into_iter()
            .flatten()
            .fold(self.connection_deadline(), Moment::min)
    }

    fn handle(&mut self, event: Event, now: Moment) -> Next {
        let input = match event {
            Event::Frame(frame) => return self.receive(frame, now),
            Event::Notice(Some(Notice::Resume(socket, hello))) => {
                info!("session resumed");
                self.hang_up(Refusal::for_good("the session was resumed on another connection"), now);
                self.connect(socket, now);
                Input::Resumed(*hello)
            }
            Event::Notice(Some(Notice::Shutdown)) => {
                self.shutdown.get_or_insert(now + SHUTDOWN_TIME);
                Input::Closing
            }
            Event::Notice(None) => return Next::End("replaced"),
            Event::Reply(request, reply) => {
                self.call.take_if(|_| matches!(reply, Reply::Done | Reply::Failed(_)));
                Input::Reply(request, reply)
            }
            Event::Alarm => {
                match self.connection {
                    _ if now < self.connection_deadline() => {}
                    Connection::Lost { .. } => return Next::End("not resumed"),
                    Connection::Connected { heard, .. } if heard + SILENCE <= now => {
                        self.hang_up(Refusal::for_now("the connection has been silent for too long"), now);
                    }
                    Connection::Connected { .. } => {
                        self.hang_up(Refusal::for_now("a fresh token is due"), now)
                    }
                }
                Input::Tick
            }
        };
        Next::Tell(input)
    }

    fn receive(&mut self, frame: Frame, now: Moment) -> Next {
        if let Connection::Connected { heard, .. } = &mut self.connection {
            *heard = now;
        }
        let (rates, principal) = (&self.shared.rates, &self.seat.principal);
        match frame {
            Frame::Message(ClientMessage::Bye {}) => return Next::End("bye"),
            Frame::Closed => _ = self.disconnect(now),
            Frame::TooLarge => self.hang_up(Refusal::too_large(self.shared.limits.message_bytes), now),
            _ if !rates.messages.allows(principal) => self.hang_up(Refusal::TOO_MANY_MESSAGES, now),
            Frame::Ping => return Next::Flush,
            Frame::Ignored => {}
            Frame::Unreadable(why) => return Next::Answer(SessionMessage::Error(AvatarError::invalid(why))),
            Frame::Message(message) if self.worker.session().is_repeat(&message) => {}
            Frame::Message(ClientMessage::Turn { number, .. }) if !rates.turns.allows(principal) => {
                return Next::Tell(Input::ExcessTurn(number));
            }
            Frame::Message(message) => return Next::Tell(Input::Received(message)),
        }
        Next::Wait
    }

    /// What is sent while there is no client is dropped. The session brings a returning one up to date.
    async fn carry_out(&mut self, outputs: Vec<Output>, now: Moment) {
        let mut messages = Vec::with_capacity(outputs.len());
        for output in outputs {
            match output {
                Output::Send(message) => {
                    self.observe(&message);
                    messages.push(message);
                }
                Output::Ask(request) => self.ask(&request),
                Output::StopAsking => self.call = None,
            }
        }
        if !messages.is_empty() {
            self.send(messages, now).await;
        }
    }

    /// A client that reads nothing blocks this, so its return on another connection does not wait for it.
    async fn send(&mut self, messages: Vec<SessionMessage>, now: Moment) {
        let Connection::Connected { socket, .. } = &mut self.connection else { return };
        let is_sent = {
            let mut sending = pin!(socket.send(messages));
            tokio::select! {
                biased;
                is_sent = &mut sending => is_sent,
                notice = self.seat.notices.recv() => {
                    let keeps_socket = matches!(notice, Some(Notice::Shutdown));
                    self.urgent = Some(Event::Notice(notice));
                    keeps_socket && sending.await
                }
            }
        };
        if !is_sent {
            self.disconnect(now);
        }
    }

    fn observe(&mut self, message: &SessionMessage) {
        match message {
            SessionMessage::Run(run) => {
                info!(action = run.name, call = run.call_id, "run started");
                // A client may never answer.
                self.running.insert(0, run.call_id.clone());
                self.running.truncate(REMEMBERED_RUNS);
            }
            SessionMessage::Ack { call_id } => {
                for call in self.running.extract_if(.., |running| running == call_id) {
                    info!(call, "run answered");
                }
            }
            SessionMessage::Flow(flow) => debug!(action = flow.name, stage = ?flow.stage, "flow changed"),
            SessionMessage::Error(error) => debug!(code = error.code.as_str(), "error sent"),
            _ => {}
        }
    }

    fn ask(&mut self, request: &Request) {
        let (shared, avatar, principal) = (&self.shared, &self.avatar, &self.seat.principal);
        self.call = avatar.model.as_ref().map(|model| {
            let may_call = shared.rates.model_calls.allows(principal);
            let account = Account { principal, avatar: &avatar.id, may_call, on_usage: &shared.on_usage };
            Call::start(model, request, account, shared.clock.clone())
        });
    }

    fn connect(&mut self, socket: Socket, now: Moment) {
        self.connection = Connection::Connected { socket, since: now, heard: now };
        self.seat.set_connected(true);
    }

    fn disconnect(&mut self, now: Moment) -> Option<Socket> {
        let Connection::Connected { socket, .. } =
            std::mem::replace(&mut self.connection, Connection::Lost { since: now })
        else {
            return None;
        };
        self.seat.set_connected(false);
        debug!("connection ended");
        Some(socket)
    }

    fn hang_up(&mut self, refusal: Refusal, now: Moment) {
        if let Some(socket) = self.disconnect(now) {
            tokio::spawn(socket.refuse(refusal).in_current_span());
        }
    }
}

impl Connection {
    async fn receive(&mut self) -> Frame {
        match self {
            Self::Connected { socket, .. } => socket.receive().await,
            Self::Lost { .. } => pending().await,
        }
    }
}

async fn next_reply(call: &mut Option<Call>) -> (u64, Reply) {
    match call {
        Some(call) => call.next().await,
        None => pending().await,
    }
}
