//! What each principal has used. It outlasts their sessions, so connecting again earns nothing.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use avatar_actions_core::time::Moment;
use governor::{Quota, RateLimiter, middleware::NoOpMiddleware, state::keyed::HashMapStateStore};
use tokio::time::Instant;

use crate::Limits;

const ADMISSIONS_PER_SWEEP: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) enum Use {
    Message,
    Turn,
    ModelCall,
    Recording,
}

/// The name of each [`Use`], and how many of it a period allows.
fn quotas(limits: &Limits) -> [(&'static str, u32, Duration); 4] {
    let (minute, hour) = (Duration::from_secs(60), Duration::from_secs(3600));
    [
        ("messages", limits.messages_per_minute, minute),
        ("turns", limits.turns_per_minute, minute),
        ("model_calls", limits.model_calls_per_hour, hour),
        ("recordings", limits.recordings_per_minute, minute),
    ]
}

/// What this instance has counted.
pub(crate) struct Rates {
    limiters: [Limiter; 4],
    admissions: AtomicUsize,
}

type Limiter = RateLimiter<String, HashMapStateStore<String>, Uptime, NoOpMiddleware<Duration>>;

/// The runtime's clock, which a test can move.
struct Uptime(Instant);

impl governor::clock::Clock for Uptime {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

impl Rates {
    pub fn new(limits: &Limits) -> Self {
        let limiter = |(_, count, period): (_, u32, Duration)| {
            let burst = NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
            let quota = Quota::with_period(period / burst.get()).unwrap_or(Quota::per_second(burst));
            RateLimiter::hashmap_with_clock(quota.allow_burst(burst), Uptime(Instant::now()))
        };
        Self { limiters: quotas(limits).map(limiter), admissions: AtomicUsize::new(0) }
    }

    /// Counts one use, unless it is one too many.
    pub fn allows(&self, kind: Use, principal: &String) -> bool {
        self.limiters[kind as usize].check_key(principal).is_ok()
    }

    /// Now and then forgets the principals whose allowance is full again. Only an admission adds one.
    pub fn note_admission(&self) {
        if self.admissions.fetch_add(1, Relaxed).is_multiple_of(ADMISSIONS_PER_SWEEP) {
            self.limiters.iter().for_each(Limiter::retain_recent);
        }
    }
}

/// What all instances have counted, as a session last heard from the store. Its own uses go there with its next
/// write, so counting costs no round trip.
pub(crate) struct Meters([Meter; 3]);

struct Meter {
    name: &'static str,
    period: Duration,
    /// What one use adds to the level.
    cost: Duration,
    /// When the store's level will have run down.
    empty_at: Moment,
    unreported: Duration,
}

impl Meters {
    pub fn new(limits: &Limits) -> Self {
        // Recordings come outside any session.
        let [of_sessions @ .., _] = quotas(limits);
        Self(of_sessions.map(|(name, count, period)| Meter {
            name,
            period,
            cost: period / count.max(1),
            empty_at: Moment::default(),
            unreported: Duration::ZERO,
        }))
    }

    pub fn allows(&mut self, kind: Use, now: Moment) -> bool {
        let meter = &mut self.0[kind as usize];
        let level = Duration::from_millis(now.millis_until(meter.empty_at)) + meter.unreported;
        let has_room = level + meter.cost <= meter.period;
        meter.unreported += if has_room { meter.cost } else { Duration::ZERO };
        has_room
    }

    pub fn unreported(&self) -> [(&'static str, Duration); 3] {
        self.0.each_ref().map(|meter| (meter.name, meter.unreported))
    }

    pub fn note_levels(&mut self, levels: Vec<Duration>, now: Moment) {
        for (meter, level) in self.0.iter_mut().zip(levels) {
            (meter.empty_at, meter.unreported) = (now + level, Duration::ZERO);
        }
    }
}
