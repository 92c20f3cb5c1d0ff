//! Where bookings are kept, and when demos are held.

use std::pin::Pin;

use jiff::civil::{self, Weekday};
use leptos_avatar_actions::prelude::*;

use super::Demo;

pub type Pending<T> = Pin<Box<dyn Future<Output = Result<T, ActionError>>>>;

/// The bookings behind the page. Its methods are called only in the browser, and all its times are the visitor's.
pub trait Calendar: Send + Sync + 'static {
    /// When demos start on this day.
    fn slots(&self, day: Date) -> Vec<DateTime> {
        slots_of(day)
    }

    /// Those of this day's slots that nobody has booked.
    fn open_slots(&self, day: Date) -> Pending<Vec<DateTime>>;

    /// Books the slot, or says why not. A check can time out, so this is the test that counts.
    fn book(&self, demo: Demo, context: ActionContext) -> Pending<()>;

    /// What this visitor has booked.
    fn bookings(&self) -> Pending<Vec<Demo>>;

    /// Frees a slot that this visitor has booked.
    fn cancel(&self, slot: DateTime, context: ActionContext) -> Pending<()>;
}

/// The half-hours from 9 to 5 on a weekday.
pub fn slots_of(day: Date) -> Vec<DateTime> {
    let day = civil::Date::from(day);
    if matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday) {
        return Vec::new();
    }
    (9..17).flat_map(|hour| [0, 30].map(|minute| day.at(hour, minute, 0, 0).into())).collect()
}

/// The days from `first` on that have demos.
pub fn demo_days(calendar: &dyn Calendar, first: Date) -> impl Iterator<Item = Date> {
    let days = std::iter::successors(Some(civil::Date::from(first)), |day| day.tomorrow().ok());
    days.map(Date::from).filter(|day| !calendar.slots(*day).is_empty())
}

/// What the visitor's clock shows.
pub fn now() -> DateTime {
    local_time(&js_sys::Date::new_0())
}

/// What the visitor's clock shows at this instant.
pub fn local_time(instant: &js_sys::Date) -> DateTime {
    let seconds = instant.get_time() / 1000.0 - instant.get_timezone_offset() * 60.0;
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds as i64).unwrap_or_default()).into()
}

/// The open slots still to come on the first day from `day` on that has any, within two weeks.
pub async fn next_open_slots(calendar: &dyn Calendar, day: Date) -> Result<Vec<DateTime>, ActionError> {
    for day in demo_days(calendar, day.max(now().date())).take(10) {
        let mut open = calendar.open_slots(day).await?;
        open.retain(|slot| *slot > now());
        if !open.is_empty() {
            return Ok(open);
        }
    }
    Ok(Vec::new())
}
