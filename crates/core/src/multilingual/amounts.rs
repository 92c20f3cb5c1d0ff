//! Numbers, money and lengths of time.

use rust_decimal::prelude::ToPrimitive;

use super::{
    lexicon::Token,
    sentence::{Cursor, held_by},
    words::Kind,
};
use crate::{Decimal, language::vocabulary::Meaning, numeral};

/// "1.250,50", "2,5 Millionen", "tres coma cinco", "un et demi".
pub fn number(c: &mut Cursor) -> Option<Decimal> {
    let is_sign = |it: &Token| it.means(Meaning::Minus) || it.is_mark("-");
    // After other words it is a part of them, as in "al menos 5".
    let may_have_sign = c.previous().is_none_or(|it| it.kind == Kind::Mark || it.means(Meaning::Is));
    let is_negative = may_have_sign && c.take(is_sign).is_some();
    let mut number = c.attempt(fraction).or_else(|| c.attempt(typed)).or_else(|| c.attempt(spelled))?;
    // The half of "a million and a half" is not 0.5.
    if number < Decimal::ONE_HUNDRED {
        number += c.attempt(and_a_part).unwrap_or_default();
    }
    if let Some(scale) = c.pick(held_by!(Times)).map(Decimal::from).or_else(|| c.attempt(power_of_ten)) {
        // In "three hundred and two dozen" the scale is of the last part only.
        (scale >= Decimal::ONE_THOUSAND || number < Decimal::ONE_HUNDRED).then_some(())?;
        number = number.checked_mul(scale)?.normalize();
    }
    Some(if is_negative { -number } else { number })
}

fn typed(c: &mut Cursor) -> Option<Decimal> {
    let start = c.at;
    if c.sees_if(|mark| !mark.is_glued) && c.next().sees_if(|digits| digits.is_glued) {
        c.eat_mark(".,");
    }
    c.take(|it| it.kind == Kind::Digits)?;
    let is_thousands = |it: &Token| it.kind == Kind::Digits && it.digits.len() == 3;
    while c.joined_digits(".,'’").is_some() || c.take(is_thousands).is_some() {}
    numeral::exact(c.sentence.quote(start..c.at), c.sentence.situation.locale)
}

fn spelled(c: &mut Cursor) -> Option<Decimal> {
    let is_spelled = |it: &Token| it.kind == Kind::Spelled;
    let mut digits = c.take(is_spelled)?.digits.clone();
    if c.next().sees_if(is_spelled) && c.eat(Meaning::Point) {
        digits.push('.');
        // In "zwei Komma fünf Millionen" the scale is of the whole, but text2num has joined it to the fraction.
        while let Some(part) = c.take(is_spelled) {
            (!part.digits.ends_with("000")).then(|| digits.push_str(&part.digits))?;
        }
    }
    Decimal::from_str_exact(&digits).ok()
}

fn and_a_part(c: &mut Cursor) -> Option<Decimal> {
    c.take(|it| it.means_any(&[Meaning::And, Meaning::With]))?;
    fraction(c)
}

/// "Media", "trois quarts", "drie vijfde": less than one, and with an end to its decimals.
fn fraction(c: &mut Cursor) -> Option<Decimal> {
    let named =
        |c: &mut Cursor| c.eat(Meaning::Half).then_some(2).or_else(|| c.eat(Meaning::Quarter).then_some(4));
    let (count, parts) = named(c).map(|parts| (1, parts)).or_else(|| {
        let count = c.cardinal(1..=99)?;
        let ordinal =
            |c: &mut Cursor| c.take(|it| it.kind == Kind::Ordinal)?.digits.parse().ok().filter(|it| *it > 2);
        Some((count, named(c).or_else(|| ordinal(c))?))
    })?;
    (count < parts && 100 % parts == 0).then(|| Decimal::new((count * (100 / parts)).into(), 2).normalize())
}

fn power_of_ten(c: &mut Cursor) -> Option<Decimal> {
    let is_one = |it: &Token| it.digits.len() > 3 && it.digits.trim_end_matches('0') == "1";
    let follows_digits = c.previous()?.kind == Kind::Digits;
    c.take(|it| follows_digits && it.kind == Kind::Spelled && is_one(it))?.digits.parse().ok()
}

/// The ISO 4217 codes that some words can stand for.
pub type Codes = Vec<&'static str>;

/// "€", "SEK", "USD $".
pub fn currency(c: &mut Cursor) -> Option<Codes> {
    let name = |c: &mut Cursor| {
        c.pick(held_by!(Currency)).map(<[_]>::to_vec).or_else(|| {
            let code = c.take(Token::is_unknown).map(|_| c.sentence.quote(c.at - 1..c.at))?;
            Some(vec![iso_currency::Currency::from_code(code)?.code()])
        })
    };
    let mut codes = c.attempt(name)?;
    if let Some(more) = c.attempt(name) {
        codes.retain(|code| more.contains(code));
    }
    (!codes.is_empty()).then_some(codes)
}

/// An amount that names its currency, or cents: "$ 15", "2 millions d'euros", "13 Euro und 45 Cent".
pub fn money(c: &mut Cursor) -> Option<(Decimal, Codes)> {
    if let Some(cents) = c.attempt(|c| c.cardinal(1..=99).filter(|_| c.eat(Meaning::Cent))) {
        return Some((Decimal::new(cents.into(), 2), Vec::new()));
    }
    let before = currency(c);
    let amount = number(c)?;
    let after = c.attempt(|c| {
        c.eat(Meaning::Of);
        currency(c)
    });
    let cents = after
        .as_ref()
        .filter(|_| amount.is_integer() && amount.is_sign_positive())
        .and_then(|_| c.attempt(cents));
    let codes = match (before, after) {
        (Some(before), Some(after)) => before.into_iter().filter(|code| after.contains(code)).collect(),
        (before, after) => before.or(after)?,
    };
    Some((amount.checked_add(cents.unwrap_or_default())?, codes)).filter(|(_, codes)| !codes.is_empty())
}

/// A bare number is cents only if it has two digits, and nothing follows that it could count.
fn cents(c: &mut Cursor) -> Option<Decimal> {
    c.take(|it| it.means_any(&[Meaning::And, Meaning::With]));
    let cents = c.cardinal(1..=99)?;
    let is_last =
        c.peek().is_none_or(|it| it.is_mark(",.!") || it.means_any(&[Meaning::Recipient, Meaning::Please]));
    (c.eat(Meaning::Cent) || cents >= 10 && is_last).then(|| Decimal::new(cents.into(), 2))
}

/// In seconds: "2 Stunden und 10 Minuten", "una hora y media", "1h30".
pub fn duration(c: &mut Cursor) -> Option<i64> {
    let (mut seconds, mut unit) = c.attempt(stretch)?;
    let smaller = |c: &mut Cursor, unit: u32| {
        c.eat(Meaning::And);
        stretch(c).filter(|(_, next)| *next < unit)
    };
    while let Some((more, next)) = c.attempt(|c| smaller(c, unit)) {
        (seconds, unit) = (seconds.checked_add(more)?, next);
    }
    let minutes = |c: &mut Cursor| {
        c.sees_if(|it| unit == 3600 && it.is_glued)
            .then(|| c.cardinal(1..=59))?
            .map(|it| Decimal::from(it * 60))
    };
    let rest = c.attempt(and_a_part).map(|part| part * Decimal::from(unit)).or_else(|| c.attempt(minutes));
    seconds.checked_add(rest.unwrap_or_default()).filter(Decimal::is_integer)?.to_i64()
}

/// Its seconds, and those of its unit.
fn stretch(c: &mut Cursor) -> Option<(Decimal, u32)> {
    if let Some(seconds) = c.pick(held_by!(Length)) {
        return Some((seconds.into(), 1));
    }
    let count = number(c).filter(Decimal::is_sign_positive)?;
    let unit = c.pick(held_by!(Unit))?;
    Some((count.checked_mul(unit.into())?, unit))
}
