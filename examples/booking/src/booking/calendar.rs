//! Where bookings are kept, and when demos are held.

use std::pin::Pin;

use jiff::civil::{self, Weekday};
use leptos_avatar_actions::prelude::*;

use super::Demo;

pub type Pending<T> = Pin<Box<dyn Future<Output = Result<T, ActionError>>>>;

/// The bookings behind the page. Its methods are called only in the browser.
pub trait Calendar: Send + Sync + 'static {
    /// Those of [`slots_of`] this day that nobody has booked.
    fn open_slots(&self, day: Date) -> Pending<Vec<DateTime>>;

    /// Books the slot, or says why not. A check can time out, so this is the test that counts.
    fn book(&self, demo: Demo, context: ActionContext) -> Pending<()>;

    /// What this visitor booked on earlier visits.
    fn earlier_bookings(&self) -> Vec<Demo> {
        Vec::new()
    }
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
pub fn weekdays_from(first: Date) -> impl Iterator<Item = Date> {
    let days = std::iter::successors(Some(civil::Date::from(first)), |day| day.tomorrow().ok());
    days.map(Date::from).filter(|day| !slots_of(*day).is_empty())
}

/// What the visitor's clock shows.
pub fn now() -> DateTime {
    let now = js_sys::Date::new_0();
    let seconds = now.get_time() / 1000.0 - now.get_timezone_offset() * 60.0;
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds as i64).unwrap_or_default()).into()
}

/// The open slots still to come on the first day from `day` on that has any, within two weeks.
pub async fn next_open_slots(calendar: &dyn Calendar, day: Date) -> Result<Vec<DateTime>, ActionError> {
    for day in weekdays_from(day.max(now().date())).take(10) {
        let mut open = calendar.open_slots(day).await?;
        open.retain(|slot| *slot > now());
        if !open.is_empty() {
            return Ok(open);
        }
    }
    Ok(Vec::new())
}
