//! What each principal has used. It outlasts their sessions, so connecting again earns nothing.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use governor::{Quota, RateLimiter, middleware::NoOpMiddleware, state::keyed::HashMapStateStore};
use tokio::time::Instant;

use crate::Limits;

const ADMISSIONS_PER_SWEEP: usize = 1024;

pub(crate) struct Rates {
    pub messages: Rate,
    pub turns: Rate,
    pub model_calls: Rate,
    admissions: AtomicUsize,
}

pub(crate) struct Rate(RateLimiter<String, HashMapStateStore<String>, Uptime, NoOpMiddleware<Duration>>);

/// The runtime's clock, which a test can move.
struct Uptime(Instant);

impl governor::clock::Clock for Uptime {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

impl Rate {
    fn new(per: fn(NonZeroU32) -> Quota, count: u32) -> Self {
        let quota = per(NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
        Self(RateLimiter::hashmap_with_clock(quota, Uptime(Instant::now())))
    }

    /// Counts one use, unless it is one too many.
    pub fn allows(&self, principal: &String) -> bool {
        self.0.check_key(principal).is_ok()
    }
}

impl Rates {
    pub fn new(limits: &Limits) -> Self {
        Self {
            messages: Rate::new(Quota::per_minute, limits.messages_per_minute),
            turns: Rate::new(Quota::per_minute, limits.turns_per_minute),
            model_calls: Rate::new(Quota::per_hour, limits.model_calls_per_hour),
            admissions: AtomicUsize::new(0),
        }
    }

    /// Now and then forgets the principals whose allowance is full again. Only an admission adds one.
    pub fn note_admission(&self) {
        if self.admissions.fetch_add(1, Relaxed).is_multiple_of(ADMISSIONS_PER_SWEEP) {
            [&self.messages, &self.turns, &self.model_calls].iter().for_each(|rate| rate.0.retain_recent());
        }
    }
}
