//! What a number can be a number of.

use super::{cursor::Cursor, words::Stems};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Money,
    /// With its length in seconds.
    Time(u32),
    /// Months, weights and distances, which are never converted.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub words: &'static str,
    pub measure: Measure,
}

const fn of(measure: Measure, words: &'static str) -> Unit {
    Unit { words, measure }
}

pub const UNITS: [Unit; 20] = [
    of(Measure::Money, "usd|$|dollar|dollars|buck|bucks"),
    of(Measure::Money, "eur|€|euro|euros"),
    of(Measure::Money, "gbp|£|pound|pounds|quid|sterling"),
    of(Measure::Money, "inr|₹|rupee|rupees|rs|rs ."),
    of(Measure::Money, "jpy|¥|yen"),
    of(Measure::Money, "chf|franc|francs"),
    of(Measure::Time(1), "second|seconds|sec|secs"),
    of(Measure::Time(60), "minute|minutes|min|mins"),
    of(Measure::Time(3600), "hour|hours|hr|hrs"),
    of(Measure::Time(86_400), "day|days|night|nights"),
    of(Measure::Time(604_800), "week|weeks"),
    of(Measure::Other, "month|months"),
    of(Measure::Other, "year|years"),
    of(Measure::Other, "%|percent|per cent"),
    of(Measure::Other, "kg|kilo|kilos|kilogram|kilograms"),
    of(Measure::Other, "gram|grams"),
    of(Measure::Other, "lb|lbs"),
    of(Measure::Other, "km|kilometre|kilometres|kilometer|kilometers"),
    of(Measure::Other, "mile|miles"),
    of(Measure::Other, "metre|metres|meter|meters"),
];

impl Unit {
    pub fn is_money(&self) -> bool {
        self.measure == Measure::Money
    }

    /// Those that `words` speak of.
    pub fn among(words: &Stems) -> impl Iterator<Item = Self> {
        UNITS.into_iter().filter(|unit| words.has_any(unit.words))
    }
}

pub fn unit(c: &mut Cursor) -> Option<Unit> {
    UNITS.into_iter().find(|unit| c.eat(unit.words))
}
