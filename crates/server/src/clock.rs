//! The wall clock and the zone database, which a session has from its host.

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use avatar_actions_core::time::{Moment, Zone, millis};
use jiff::{Timestamp, tz::TimeZone};

#[derive(Clone)]
pub(crate) struct Clock(pub Arc<dyn Fn() -> SystemTime + Send + Sync>);

impl Clock {
    pub fn system() -> Self {
        Self(Arc::new(SystemTime::now))
    }

    pub fn now(&self) -> Moment {
        Moment(millis(self.since_1970()))
    }

    pub fn since_1970(&self) -> Duration {
        self.0().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
    }
}

pub(crate) fn zone(name: &str) -> Option<Zone> {
    let zone = TimeZone::get(name).ok().filter(|zone| !zone.is_unknown())?;
    Some(Zone::new(move |seconds| {
        zone.to_offset(Timestamp::from_second(seconds).unwrap_or_default()).seconds().into()
    }))
}
