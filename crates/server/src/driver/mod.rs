//! The task that drives one session: it brings the socket, the clock and the model to it, and outlives the socket.

mod outputs;

use std::{future::pending, pin::pin, sync::Arc, time::Duration};

use avatar_actions_core::{
    AvatarError,
    assistant::model::Reply,
    session::{Input, Output, Session},
    time::Moment,
    wire::{ClientMessage, SessionMessage},
};
use tokio::time::{Instant, sleep};
use tracing::{Instrument, debug, info};

use crate::{
    Avatar,
    limits::SILENCE,
    model::Call,
    rates::Use,
    seats::{Notice, Seat},
    shared::Shared,
    socket::{Frame, Refusal, Socket},
    store::{Lapse, Lease},
    worker::Worker,
};

/// Then the client must show a fresh token, so a user who has lost access does not keep it.
const CONNECTION_TIME: Duration = Duration::from_secs(3600);
const SHUTDOWN_TIME: Duration = Duration::from_secs(10);

pub(crate) struct Driver {
    shared: Arc<Shared>,
    avatar: Arc<Avatar>,
    worker: Worker,
    seat: Seat,
    /// There is one if the server has a store.
    lease: Option<Lease>,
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
    pub fn new(
        shared: Arc<Shared>,
        avatar: Arc<Avatar>,
        session: Session,
        seat: Seat,
        lease: Option<Lease>,
    ) -> Self {
        let connection = Connection::Lost { since: shared.clock.now() };
        Self {
            shared,
            avatar,
            worker: Worker::new(session),
            seat,
            lease,
            urgent: None,
            connection,
            call: None,
            running: Vec::new(),
            shutdown: None,
        }
    }

    /// The first `outputs` have been stored.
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
            if let Err(lapse) = self.store(&outputs, now).await {
                return self.hand_over(lapse);
            }
        };
        info!(ending, "session ended");
        // Boxed, since the state of its waits would otherwise be part of every open session.
        Box::pin(self.end(now)).await;
    }

    /// The page connects again, and goes on from what the store holds.
    fn hand_over(mut self, lapse: Lapse) {
        info!("session handed over");
        self.hang_up(lapse.into(), self.shared.clock.now());
    }

    /// The seat is kept until a shutdown's refusal is out, since the process exits with the last seat.
    async fn end(mut self, now: Moment) {
        let is_over = match &mut self.lease {
            Some(lease) if self.shutdown.is_some() => {
                _ = lease.save(None, false, now).await;
                false
            }
            Some(lease) => lease.end().await,
            None => true,
        };
        if is_over {
            for output in self.worker.handle(now, Input::End).await.into_iter().flatten() {
                if let Output::Audit(audit) = output {
                    self.report(audit);
                }
            }
        }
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

    fn is_connected(&self) -> bool {
        matches!(self.connection, Connection::Connected { .. })
    }

    /// Counts one use, unless it is one too many here or among all instances.
    fn allows(&mut self, kind: Use, now: Moment) -> bool {
        self.shared.rates.allows(kind, &self.seat.principal)
            && self.lease.as_mut().is_none_or(|lease| lease.allows(kind, now))
    }

    fn is_at_work(&self) -> bool {
        self.is_connected() && (self.call.is_some() || !self.running.is_empty())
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
            Event::Notice(Some(Notice::Resume(socket, hello))) if !self.worker.session().admits(&hello) => {
                tokio::spawn(
                    socket
                        .refuse(Refusal::for_good("the session has gone on in another tab"))
                        .in_current_span(),
                );
                return Next::Wait;
            }
            Event::Notice(Some(Notice::Resume(socket, hello))) => {
                info!("session resumed");
                self.hang_up(Refusal::for_good("the session was resumed on another connection"), now);
                self.connect(socket, now);
                Input::Resumed(hello)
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
        match frame {
            Frame::Message(ClientMessage::Bye {}) => return Next::End("bye"),
            Frame::Closed => _ = self.disconnect(now),
            Frame::TooLarge => self.hang_up(Refusal::too_large(self.shared.limits.message_bytes), now),
            _ if !self.allows(Use::Message, now) => self.hang_up(Refusal::TOO_MANY_MESSAGES, now),
            Frame::Ping => return Next::Flush,
            Frame::Ignored => {}
            Frame::Unreadable(why) => return Next::Answer(SessionMessage::Error(AvatarError::invalid(why))),
            Frame::Message(message) if self.worker.session().is_repeat(&message) => {}
            Frame::Message(ClientMessage::Turn { number, .. }) if !self.allows(Use::Turn, now) => {
                return Next::Tell(Input::ExcessTurn(number));
            }
            Frame::Message(message) => return Next::Tell(Input::Received(message)),
        }
        Next::Wait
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
