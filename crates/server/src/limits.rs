use std::time::Duration;

use crate::{ConfigError, error::require, socket::Refusal};

/// A client pings every 15 seconds, but a browser may wake a hidden tab only once a minute.
pub(crate) const SILENCE: Duration = Duration::from_secs(150);

/// What one instance takes or, with a [`Store`](crate::Store), all together. A rate allows its whole number at once, and refills evenly.
///
/// ```
/// # use avatar_actions_server::Limits;
/// let limits = Limits::default().turns_per_minute(60).sessions(50_000);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(crate) message_bytes: usize,
    pub(crate) messages_per_minute: u32,
    pub(crate) turns_per_minute: u32,
    pub(crate) sessions: usize,
    pub(crate) sessions_per_principal: usize,
    pub(crate) model_calls_per_turn: u32,
    pub(crate) model_calls_per_hour: u32,
    pub(crate) history_length: usize,
    pub(crate) recording_bytes: usize,
    pub(crate) recordings_per_minute: u32,
    pub(crate) resume_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 256 * 1024,
            messages_per_minute: 600,
            turns_per_minute: 30,
            sessions: 10_000,
            sessions_per_principal: 8,
            model_calls_per_turn: 5,
            model_calls_per_hour: 300,
            history_length: 40,
            recording_bytes: 1024 * 1024,
            recordings_per_minute: 30,
            resume_time: Duration::from_secs(120),
        }
    }
}

impl Limits {
    /// The size of one message from a client. Default: 256 KiB.
    pub fn message_bytes(self, message_bytes: usize) -> Self {
        Self { message_bytes, ..self }
    }

    /// Messages of any kind, for each principal. Default: 600.
    pub fn messages_per_minute(self, messages_per_minute: u32) -> Self {
        Self { messages_per_minute, ..self }
    }

    /// Things said or typed, for each principal. Default: 30.
    pub fn turns_per_minute(self, turns_per_minute: u32) -> Self {
        Self { turns_per_minute, ..self }
    }

    /// Sessions in all, with those that wait for a resume. Default: 10,000.
    pub fn sessions(self, sessions: usize) -> Self {
        Self { sessions, ..self }
    }

    /// Sessions of one principal. One that waits for a resume gives way to a new one. Default: 8.
    pub fn sessions_per_principal(self, sessions_per_principal: usize) -> Self {
        Self { sessions_per_principal, ..self }
    }

    /// Model calls that one turn can cause. Default: 5.
    pub fn model_calls_per_turn(self, model_calls_per_turn: u32) -> Self {
        Self { model_calls_per_turn, ..self }
    }

    /// Model calls for each principal. Default: 300.
    pub fn model_calls_per_hour(self, model_calls_per_hour: u32) -> Self {
        Self { model_calls_per_hour, ..self }
    }

    /// The latest messages that the model is shown. Default: 40.
    pub fn history_length(self, history_length: usize) -> Self {
        Self { history_length, ..self }
    }

    /// The size of one recording for the transcriber. Default: 1 MiB.
    pub fn recording_bytes(self, recording_bytes: usize) -> Self {
        Self { recording_bytes, ..self }
    }

    /// Recordings for each principal, on each instance. Default: 30.
    pub fn recordings_per_minute(self, recordings_per_minute: u32) -> Self {
        Self { recordings_per_minute, ..self }
    }

    /// How long a session outlives its connection, up to an hour. Default: 2 minutes.
    pub fn resume_time(self, resume_time: Duration) -> Self {
        Self { resume_time, ..self }
    }

    /// Each limit that is a count: its name, its value and the least that it may be.
    pub(crate) fn counts(&self) -> [(&'static str, usize, usize); 10] {
        [
            ("message_bytes", self.message_bytes, 1024),
            ("messages_per_minute", self.messages_per_minute as usize, 1),
            ("turns_per_minute", self.turns_per_minute as usize, 1),
            ("sessions", self.sessions, 1),
            ("sessions_per_principal", self.sessions_per_principal, 1),
            ("model_calls_per_turn", self.model_calls_per_turn as usize, 1),
            ("model_calls_per_hour", self.model_calls_per_hour as usize, 1),
            ("history_length", self.history_length, 2),
            ("recording_bytes", self.recording_bytes, 1024),
            ("recordings_per_minute", self.recordings_per_minute as usize, 1),
        ]
    }

    /// Why there is no room for another session beside these.
    pub(crate) fn refuses_seat(&self, own: usize, total: usize) -> Option<Refusal> {
        if own >= self.sessions_per_principal {
            Some(Refusal::for_good(format!("this user has {own} sessions open, which is the limit")))
        } else {
            (total >= self.sessions).then_some(Refusal::for_now("the server has no room for another session"))
        }
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        for (name, value, least) in self.counts() {
            require(value >= least, format!("the limit `{name}` must be at least {least}"))?;
        }
        require(
            self.resume_time <= Duration::from_secs(3600),
            "the time for a resume must be an hour at most",
        )
    }
}
