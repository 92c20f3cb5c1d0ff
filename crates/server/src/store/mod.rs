//! Where instances share their sessions, rates and seats.

mod lease;
#[cfg(feature = "redis")]
mod redis;

pub(crate) use lease::{Lapse, Lease, ask};
#[cfg(feature = "redis")]
pub use redis::RedisStore;

use std::{error::Error, time::Duration};

use async_trait::async_trait;

/// Why a store has given no answer. It is logged, so it must hold neither a password nor a snapshot.
pub type StoreError = Box<dyn Error + Send + Sync>;

/// Keeps sessions where every instance can resume them. Implement it with `#[async_trait]`.
///
/// A session is known by its principal and its name together. One whose lifetime has passed must count as absent. A
/// call that takes over 2 seconds has failed.
#[async_trait]
pub trait Store: Send + Sync + 'static {
    /// A session's version and snapshot.
    async fn load(&self, principal: &str, session: &str) -> Result<Option<(u64, String)>, StoreError>;

    /// Makes the whole write, and returns the level of each of its meters. If the stored version is not the expected
    /// one, it must change nothing and return `None`. This is all that keeps two instances from starting one run.
    async fn save(&self, write: StoreWrite<'_>) -> Result<Option<Vec<Duration>>, StoreError>;

    /// Deletes a session that has this version, or with `None` any. Returns whether it did.
    async fn delete(&self, principal: &str, session: &str, version: Option<u64>) -> Result<bool, StoreError>;

    /// Counts the sessions.
    async fn seats(&self, principal: &str) -> Result<SeatCount, StoreError>;

    /// Succeeds if a write would.
    async fn ping(&self) -> Result<(), StoreError>;
}

/// One compare-and-set of a session.
#[non_exhaustive]
pub struct StoreWrite<'a> {
    /// Whose session it is.
    pub principal: &'a str,
    /// Its name, of up to 97 ASCII characters.
    pub session: &'a str,
    /// The version that it must have, or `None` if it must be absent.
    pub expected: Option<u64>,
    /// The version that it gets.
    pub version: u64,
    /// JSON that holds the user's words and details. `None` keeps the stored one.
    pub snapshot: Option<&'a str>,
    /// How long to keep it from now.
    pub lifetime: Duration,
    /// Whether a page is connected to it.
    pub is_connected: bool,
    /// What to add to each of the principal's meters, by name. A meter is a time that runs down to zero by the clock.
    pub meters: &'a [(&'static str, Duration)],
}

/// How many sessions a store holds.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct SeatCount {
    /// Those of all principals.
    pub total: usize,
    /// Those of the one that was asked about.
    pub own: usize,
    /// One of these to which no page is connected.
    pub abandoned: Option<String>,
}

impl SeatCount {
    /// A count with these fields.
    pub fn new(total: usize, own: usize, abandoned: Option<String>) -> Self {
        Self { total, own, abandoned }
    }
}
