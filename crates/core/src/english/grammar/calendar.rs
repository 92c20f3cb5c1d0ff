//! Steps through jiff's calendar. Each gives `None` for a day that does not exist.

use jiff::{
    Span,
    civil::{Date, Weekday},
};

pub fn date(year: i32, month: i32, day: i32) -> Option<Date> {
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

pub fn plus_days(day: Date, days: i32) -> Option<Date> {
    day.checked_add(Span::new().try_days(days).ok()?).ok()
}

/// The first day of the month that is `months` after `day`'s.
pub fn month_after(day: Date, months: i32) -> Option<Date> {
    plus_months(day.first_of_month(), months)
}

/// A month after January 31 is the last day of February.
pub fn plus_months(day: Date, months: i32) -> Option<Date> {
    day.checked_add(Span::new().try_months(months).ok()?).ok()
}

pub fn day_in(month: Date, day: i32) -> Option<Date> {
    date(month.year().into(), month.month().into(), day)
}

/// The first such day from `today` on. February 29 can be eight years away.
pub fn next_date(today: Date, month: i32, day: i32) -> Option<Date> {
    (0..=8).filter_map(|years| date(i32::from(today.year()) + years, month, day)).find(|&day| day >= today)
}

/// The first day with this number from `today` on.
pub fn next_day_of_month(today: Date, day: i32) -> Option<Date> {
    (0..=2).filter_map(|months| day_in(month_after(today, months)?, day)).find(|&day| day >= today)
}

/// The first such weekday from `today` on.
pub fn next_weekday(today: Date, weekday: Weekday) -> Option<Date> {
    plus_days(today, today.weekday().until(weekday).into())
}

/// That weekday, `weeks` after the week of `today`. Weeks start on Monday.
pub fn weekday_in_week(today: Date, weeks: i32, weekday: Weekday) -> Option<Date> {
    let days = weekday.to_monday_zero_offset() - today.weekday().to_monday_zero_offset();
    plus_days(today, weeks * 7 + i32::from(days))
}
