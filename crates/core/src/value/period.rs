use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Date, InvalidValue};

/// A run of days, with both ends included. Its serde form is `{"start": "2026-06-10", "end": "2026-06-14"}`.
///
/// ```
/// # use avatar_actions_core::DateRange;
/// let may = DateRange::new("2026-05-01".parse()?, "2026-05-31".parse()?)?;
/// assert!(may.contains("2026-05-31".parse()?));
/// # Ok::<(), avatar_actions_core::InvalidValue>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Ends")]
pub struct DateRange {
    start: Date,
    end: Date,
}

impl DateRange {
    /// From `start` to `end`, which may be the same day.
    pub fn new(start: Date, end: Date) -> Result<Self, InvalidValue> {
        (start <= end)
            .then_some(Self { start, end })
            .ok_or(InvalidValue("an end that is not before the start"))
    }

    /// Its first day.
    pub fn start(self) -> Date {
        self.start
    }

    /// Its last day.
    pub fn end(self) -> Date {
        self.end
    }

    /// Whether `day` is one of its days.
    pub fn contains(self, day: Date) -> bool {
        (self.start..=self.end).contains(&day)
    }
}

impl fmt::Debug for DateRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DateRange(..)")
    }
}

impl From<DateRange> for Value {
    fn from(days: DateRange) -> Self {
        json!(days)
    }
}

#[derive(Deserialize)]
struct Ends {
    start: Date,
    end: Date,
}

impl TryFrom<Ends> for DateRange {
    type Error = InvalidValue;

    fn try_from(Ends { start, end }: Ends) -> Result<Self, InvalidValue> {
        Self::new(start, end)
    }
}
