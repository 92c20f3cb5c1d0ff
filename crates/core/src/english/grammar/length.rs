//! Lengths of time: "90 minutes", "an hour and a half", "2h30", "a couple of weeks".

use super::{cursor::Cursor, number, token::Kind};
use crate::Decimal;

/// Each unit's words and seconds. Months and years differ in length, so they have none.
const UNITS: [(&str, Option<u32>); 7] = [
    ("second|seconds|sec|secs|s", Some(1)),
    ("minute|minutes|min|mins|m", Some(60)),
    ("hour|hours|hr|hrs|h", Some(3600)),
    ("day|days|night|nights|d", Some(86_400)),
    ("week|weeks|wks", Some(604_800)),
    ("fortnight|fortnights", Some(1_209_600)),
    ("month|months|year|years|yr|yrs|business days|working days", None),
];

/// Its seconds, or `Some(None)` for words of a length that is not exact.
pub fn length(c: &mut Cursor, locale: &str) -> Option<Option<Decimal>> {
    let (mut total, mut unit) = c.attempt(|c| part(c, locale))?;
    for _ in 0..4 {
        let smaller = |c: &mut Cursor| {
            c.skip(",|and");
            part(c, locale).filter(|(_, next)| unit.is_none() || *next < unit)
        };
        let Some((more, next)) = c.attempt(smaller).or_else(|| c.attempt(|c| bare_rest(c, unit?))) else {
            break;
        };
        (total, unit) = (total.zip(more).and_then(|(total, more)| total.checked_add(more)), next);
    }
    Some(total)
}

/// The seconds of "2 hours" or "half a day", and those of its unit.
fn part(c: &mut Cursor, locale: &str) -> Option<(Option<Decimal>, Option<u32>)> {
    let count = if c.eat("a couple of|a couple|couple of") {
        Some(Decimal::TWO)
    } else if c.eat("a few|few|several|some") {
        None
    } else if let Some(amount) = c.attempt(|c| number::amount(c, locale).filter(|it| !it.is_money)) {
        c.attempt(|c| c.need("an|of an|of a|- an").filter(|()| amount.value < 1.0));
        // "90M" is no 90 million here.
        amount.exact.filter(|_| !c.follows("m"))
    } else if c.eat("quarter of an|quarter") {
        c.sees("hour").then_some(Some(Decimal::new(25, 2)))?
    } else {
        c.need("a|an|another|all|the whole")?;
        (!c.sees("second|sec|s|m|h|d")).then_some(Some(Decimal::ONE))?
    };
    c.skip("-|full|whole");
    let &(_, unit) = UNITS.iter().find(|(words, _)| c.eat(words))?;
    Some((count.zip(unit).and_then(|(count, unit)| count.checked_mul(unit.into())), unit))
}

/// The end of "an hour and a half" or "2h30".
fn bare_rest(c: &mut Cursor, unit: u32) -> Option<(Option<Decimal>, Option<u32>)> {
    let seconds = if let Some(at) = c.pick("and a half|and half|and a quarter|and three quarters") {
        Decimal::from(unit) * Decimal::new(*[50, 50, 25, 75].get(at)?, 2)
    } else {
        let is_glued = c.sees_if(|it| it.glued && it.kind == Kind::Digits);
        let minutes = c.cardinal(0..=59).filter(|_| unit == 3600 && !c.digits_go_on())?;
        (is_glued || c.is_done() || c.sees(",|.|please|on|with|long")).then(|| Decimal::from(minutes * 60))?
    };
    Some((Some(seconds), Some(0)))
}
