//! Dates and times in the user's own day, with no zone.
//!
//! jiff does the calendar. Its parser and printer would add about 48 kB to a page, so the three fixed
//! wire forms are read and written here.

use std::{fmt, str::FromStr};

use jiff::civil;

use super::InvalidValue;

/// A day in the user's calendar. Its text and serde form is `YYYY-MM-DD`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(civil::Date);

/// A time on the user's clock. Its text and serde form is `HH:mm:ss`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(civil::Time);

/// A day and a time where the user is. Its text and serde form is `YYYY-MM-DDTHH:mm:ss`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime(civil::DateTime);

impl DateTime {
    /// That time on that day.
    pub fn new(date: Date, time: Time) -> Self {
        Self(date.0.to_datetime(time.0))
    }

    /// Its day.
    pub fn date(self) -> Date {
        Date(self.0.date())
    }

    /// Its time of day.
    pub fn time(self) -> Time {
        Time(self.0.time())
    }
}

/// Three numbers joined by `separator`: the first of `first_width` digits, the others of two.
fn fields(text: &str, separator: char, first_width: usize) -> Option<(i16, i8, i8)> {
    let mut parts = text.split(separator);
    let mut next = |width| {
        let digits =
            parts.next().filter(|part| part.len() == width && part.bytes().all(|b| b.is_ascii_digit()))?;
        digits.parse::<i16>().ok()
    };
    let fields = (next(first_width)?, next(2)?.try_into().ok()?, next(2)?.try_into().ok()?);
    parts.next().is_none().then_some(fields)
}

impl FromStr for Date {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        fields(text, '-', 4)
            .and_then(|(year, month, day)| civil::Date::new(year, month, day).ok())
            .map(Self)
            .ok_or(InvalidValue("a real date as YYYY-MM-DD"))
    }
}

impl FromStr for Time {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        // HTML's time controls leave out seconds that are zero.
        let full = if text.len() == "HH:mm".len() { &format!("{text}:00") } else { text };
        fields(full, ':', 2)
            .and_then(|(hour, minute, second)| {
                civil::Time::new(hour.try_into().ok()?, minute, second, 0).ok()
            })
            .map(Self)
            .ok_or(InvalidValue("a time as HH:mm:ss"))
    }
}

impl FromStr for DateTime {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        text.split_once(['T', ' '])
            .and_then(|(date, time)| Some(Self::new(date.parse().ok()?, time.parse().ok()?)))
            .ok_or(InvalidValue("a real date and time as YYYY-MM-DDTHH:mm:ss, with no zone"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}:{:02}", self.0.hour(), self.0.minute(), self.0.second())
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}T{}", self.date(), self.time())
    }
}

impl From<civil::Date> for Date {
    fn from(date: civil::Date) -> Self {
        Self(date)
    }
}

/// Drops fractions of a second, which the wire form cannot hold.
impl From<civil::Time> for Time {
    fn from(time: civil::Time) -> Self {
        Self(civil::Time::new(time.hour(), time.minute(), time.second(), 0).unwrap_or(time))
    }
}

/// Drops fractions of a second, which the wire form cannot hold.
impl From<civil::DateTime> for DateTime {
    fn from(moment: civil::DateTime) -> Self {
        Self::new(moment.date().into(), moment.time().into())
    }
}

impl From<Date> for civil::Date {
    fn from(date: Date) -> Self {
        date.0
    }
}

impl From<Time> for civil::Time {
    fn from(time: Time) -> Self {
        time.0
    }
}

impl From<DateTime> for civil::DateTime {
    fn from(moment: DateTime) -> Self {
        moment.0
    }
}
