//! The state of the connection, and its timers.

use std::time::Duration;

use crate::time::Moment;

const CONNECT_TIME: Duration = Duration::from_secs(10);
const PING_AFTER: Duration = Duration::from_secs(15);
/// A session answers what the user does at once, so silence is asked about sooner.
const ANSWER_TIME: Duration = Duration::from_secs(2);
const PONG_TIME: Duration = Duration::from_secs(10);
const IDLE_TIME: Duration = Duration::from_secs(600);
const FIRST_BACKOFF_MS: u64 = 250;
const LONGEST_BACKOFF_MS: u64 = 8000;
/// With the backoff, about half a minute.
const ATTEMPTS: u32 = 9;

/// Whether the assistant can be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection {
    /// Not in use. The next message connects.
    #[default]
    Idle,
    /// Connecting for first use. What is sent waits.
    Connecting,
    /// Ready.
    Connected,
    /// The connection was lost or could not be made, and is being tried again.
    Reconnecting,
    /// The connection was refused, or was tried for long enough. The next use tries again.
    Disconnected,
}

#[derive(Clone, Copy)]
enum State {
    Idle,
    Connecting { until: Moment },
    Live { ping_at: Moment, used: Moment, pinged: Option<Moment> },
    BackingOff { until: Moment },
    Ended,
}

pub(super) enum Due {
    Connect,
    Ping,
    Silence,
    Idleness,
}

pub(super) struct ConnectionState {
    state: State,
    remote: bool,
    failures: u32,
    random: u64,
}

impl ConnectionState {
    pub fn new(remote: bool, seed: u64) -> Self {
        Self { state: State::Idle, remote, failures: 0, random: seed | 1 }
    }

    pub fn status(&self) -> Connection {
        match self.state {
            State::Idle => Connection::Idle,
            State::Connecting { .. } if self.failures == 0 => Connection::Connecting,
            State::Connecting { .. } | State::BackingOff { .. } => Connection::Reconnecting,
            State::Live { .. } => Connection::Connected,
            State::Ended => Connection::Disconnected,
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.state, State::Live { .. })
    }

    /// Notes a use. Returns whether a connection should be opened now.
    pub fn wake(&mut self, now: Moment) -> bool {
        let is_down = matches!(self.state, State::Idle | State::Ended);
        if is_down {
            self.failures = 0;
            self.state = State::Connecting { until: now + CONNECT_TIME };
        }
        if let State::Live { used, .. } = &mut self.state {
            *used = now;
        }
        is_down
    }

    pub fn establish(&mut self, now: Moment) {
        self.state = State::Live { ping_at: now + PING_AFTER, used: now, pinged: None };
    }

    pub fn hear(&mut self, now: Moment, is_use: bool) {
        if let State::Live { used, .. } = self.state {
            self.state = State::Live {
                ping_at: now + PING_AFTER,
                used: if is_use { now } else { used },
                pinged: None,
            };
        }
    }

    pub fn expect_answer(&mut self, now: Moment) {
        if let State::Live { ping_at, .. } = &mut self.state {
            *ping_at = (*ping_at).min(now + ANSWER_TIME);
        }
    }

    /// The session has answered something. A welcome is not enough: a server may greet and then drop every time.
    pub fn trust(&mut self) {
        self.failures = 0;
    }

    /// Whether there will be another attempt.
    pub fn lose(&mut self, now: Moment) -> bool {
        if !matches!(self.state, State::Connecting { .. } | State::Live { .. }) {
            return true;
        }
        let longest = (FIRST_BACKOFF_MS << self.failures.min(ATTEMPTS)).min(LONGEST_BACKOFF_MS);
        let wait = longest / 2 + self.next_random() % (longest / 2);
        self.failures += 1;
        self.state = State::BackingOff { until: now + Duration::from_millis(wait) };
        self.failures <= ATTEMPTS
    }

    pub fn end(&mut self) {
        self.state = State::Ended;
    }

    pub fn rest(&mut self) {
        self.state = State::Idle;
    }

    pub fn deadline(&self) -> Option<Moment> {
        match self.state {
            State::Connecting { until } | State::BackingOff { until } => Some(until),
            State::Live { ping_at, pinged, .. } if self.remote => {
                Some(pinged.map_or(ping_at, |pinged| pinged + PONG_TIME))
            }
            _ => None,
        }
    }

    pub fn due(&mut self, now: Moment, is_at_work: bool) -> Option<Due> {
        self.deadline().filter(|deadline| *deadline <= now)?;
        Some(match &mut self.state {
            State::BackingOff { .. } => {
                self.state = State::Connecting { until: now + CONNECT_TIME };
                Due::Connect
            }
            State::Live { used, .. } if *used + IDLE_TIME <= now && !is_at_work => Due::Idleness,
            State::Live { pinged: pinged @ None, .. } => {
                *pinged = Some(now);
                Due::Ping
            }
            _ => Due::Silence,
        })
    }

    /// Xorshift.
    fn next_random(&mut self) -> u64 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        self.random
    }
}
