//! Time as the host supplies it.

use std::{ops::Add, sync::Arc, time::Duration};

use jiff::{Timestamp, civil, tz::Offset};
use serde::{Deserialize, Serialize};

use crate::DateTime;

/// Milliseconds since 1970 on the wall clock, which unlike a monotonic one counts time asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub u64);

impl Moment {
    pub fn millis_until(self, later: Self) -> u64 {
        later.0.saturating_sub(self.0)
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(millis(duration)))
    }
}

/// The wall clock made steady. When the clock is set back, timers go on from where they were.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    now: Moment,
    setback_ms: u64,
}

impl Timeline {
    /// The steady time at which the wall clock shows `wall`.
    pub fn advance(&mut self, wall: Moment) -> Moment {
        self.setback_ms = self.setback_ms.max(wall.millis_until(self.now));
        self.now = Moment(wall.0.saturating_add(self.setback_ms));
        self.now
    }

    pub fn on_wall(&self, steady: Moment) -> Moment {
        Moment(steady.0.saturating_sub(self.setback_ms))
    }
}

pub fn millis(duration: Duration) -> u64 {
    duration.as_secs().saturating_mul(1000).saturating_add(duration.subsec_millis().into())
}

/// The earliest of some deadlines.
pub fn earliest(deadlines: impl IntoIterator<Item = Option<Moment>>) -> Option<Moment> {
    deadlines.into_iter().flatten().min()
}

/// The user's time zone. The host has the zone database, so the browser's serves in a page.
#[derive(Clone)]
pub struct Zone(Arc<dyn Fn(i64) -> i64 + Send + Sync>);

impl Default for Zone {
    fn default() -> Self {
        Self::utc()
    }
}

impl Zone {
    const DAY: i64 = 24 * 3600;

    /// `offset` gives the seconds east of UTC at a Unix time in seconds.
    pub fn new(offset: impl Fn(i64) -> i64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(offset))
    }

    pub fn utc() -> Self {
        Self::new(|_| 0)
    }

    /// What the user's clock shows at `moment`.
    pub fn local(&self, moment: Moment) -> DateTime {
        self.clock_at(i64::try_from(moment.0 / 1000).unwrap_or_default())
    }

    /// The same at a Unix time in seconds.
    pub fn clock_at(&self, seconds: i64) -> DateTime {
        clock_at(seconds + self.0(seconds))
    }

    /// The seconds east of UTC when the clock shows `local`: the first time, if it does so twice.
    pub fn offset_at(&self, local: DateTime) -> Option<i64> {
        let seconds = seconds_of(local)?;
        let [before, after] = [seconds - Self::DAY, seconds + Self::DAY].map(&*self.0);
        Some(if self.0(seconds - before) == before { before } else { after })
    }

    /// If the clocks skip `local` when they go forward, what they show in its place.
    pub fn skips(&self, local: DateTime) -> Option<DateTime> {
        let seconds = seconds_of(local)?;
        let [before, after] = [seconds - Self::DAY, seconds + Self::DAY].map(&*self.0);
        let exists = [before, after].into_iter().any(|offset| self.0(seconds - offset) == offset);
        (!exists).then(|| clock_at(seconds + after - before))
    }
}

/// The Unix time at which a clock in UTC shows `local`.
pub fn seconds_of(local: DateTime) -> Option<i64> {
    Some(Offset::UTC.to_timestamp(civil::DateTime::from(local)).ok()?.as_second())
}

/// What a clock in UTC shows at a Unix time.
pub fn clock_at(seconds: i64) -> DateTime {
    Offset::UTC.to_datetime(Timestamp::from_second(seconds).unwrap_or_default()).into()
}
