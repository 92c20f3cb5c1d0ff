//! Amounts: "1,200.50", "minus three", "two and a half", "1.5 million", "$40".

use super::{
    currency::{Currency, currency, scaled_code},
    cursor::Cursor,
    spelled::{MOST_DIGITS, SCALES},
    token::{Kind, Token, tokenize},
    words::listed,
};
use crate::{Decimal, value::numeral};

const CENTS: &str = "cents|cent|¢|pence|penny|p";

#[derive(Clone, Copy)]
pub struct Amount {
    /// For a param that is a plain number.
    pub value: f64,
    /// With as many decimals as were written. A third has none.
    pub exact: Option<Decimal>,
    pub is_money: bool,
    pub currency: Option<Currency>,
}

/// A quotient of whole numbers that is divided once, at the end, so that nothing is rounded on the way.
#[derive(Clone, Copy, PartialEq)]
struct Ratio(i128, i128);

impl Ratio {
    fn plus(self, other: Self) -> Option<Self> {
        let sum = self.0.checked_mul(other.1)?.checked_add(other.0.checked_mul(self.1)?)?;
        Some(Self(sum, self.1.checked_mul(other.1)?))
    }

    fn times(self, factor: i128) -> Option<Self> {
        Some(Self(self.0.checked_mul(factor)?, self.1))
    }

    /// As a decimal with at least `least` places, if it has an end.
    fn exact(self, least: u32) -> Option<Decimal> {
        (least..=18).find_map(|places| {
            let scaled = self.0.checked_mul(10_i128.pow(places)).filter(|it| it % self.1 == 0)?;
            Decimal::try_from_i128_with_scale(scaled / self.1, places).ok()
        })
    }
}

pub fn amount(c: &mut Cursor, locale: &str) -> Option<Amount> {
    let stands_apart = c.sees_if(|token| !token.glued) && !c.follows_if(Token::is_cardinal);
    let has_dash = stands_apart && c.ahead(1).sees_if(|token| token.glued) && c.eat("-");
    let mut is_negative = has_dash || c.eat("minus|negative");
    // A sign or a code can stand first, but "Dollar" starts a name and "CAD-12" is an id.
    let is_sign = |c: Cursor| {
        c.follows_if(|sign| sign.word.chars().count() < 4)
            && !(c.follows_if(Token::is_word) && c.sees_if(|dash| dash.glued && dash.word == "-"))
    };
    let sign = c.attempt(|c| currency(c).filter(|_| is_sign(*c)));
    is_negative |= sign.is_some() && c.eat("-");
    let in_digits = c.attempt(|c| fraction(&mut { *c }).is_none().then(|| decimal(c, locale))?);
    let first = in_digits.or_else(|| c.attempt(fraction)).or_else(|| c.attempt(one_of_a_scale))?;
    let mut ratio = scaled(c, first, sign.is_some())?;
    let mut unit = c.attempt(|c| {
        c.attempt(|c| c.take(|dash| dash.glued && dash.word == "-"));
        // The sign of "2 $5 cards" belongs to the number after it.
        currency(c).filter(|_| !(c.follows("$|€|£") && c.sees_if(|next| next.glued && next.is_cardinal())))
    });
    if let Some((factor, code)) = c.attempt(|c| scaled_code(c).filter(|_| unit.is_none())) {
        (ratio, unit) = (ratio.times(factor)?, Some(code));
    }
    let is_in_cents = unit.is_none() && sign.is_none() && !c.sees("p .") && c.eat(CENTS);
    if is_in_cents {
        ratio.1 = ratio.1.checked_mul(100)?;
        unit = c.follows("pence|penny|p").then_some(Currency::POUND);
    } else if unit.is_some_and(Currency::has_cents) && ratio.1 == 1 {
        ratio = c.attempt(cents).map_or(Some(ratio), |cents| ratio.plus(cents))?;
    }
    let places = if in_digits == Some(ratio) { ratio.1.ilog10() } else { 0 };
    let ratio = ratio.times(if is_negative { -1 } else { 1 })?;
    let currency = unit.zip(sign).map(|(unit, sign)| unit.and(sign)).or(unit).or(sign);
    let (value, exact) = (ratio.0 as f64 / ratio.1 as f64, ratio.exact(places));
    Some(Amount { value, exact, is_money: currency.is_some() || is_in_cents, currency })
}

/// `ratio` with the fractions and scales that follow it: "and a half million".
fn scaled(c: &mut Cursor, mut ratio: Ratio, has_sign: bool) -> Option<Ratio> {
    c.attempt(|c| c.need("of|of a").filter(|()| ratio.0 < ratio.1 && scale(&mut { *c }).is_some()));
    // The half of "a million and a half" is half a million.
    let is_round = |scale: &i128| ratio.0 % scale == 0 && ratio.0 > 0;
    let worth = [1_000_000_000, 1_000_000, 1000].into_iter().find(is_round).unwrap_or(1);
    ratio = c.attempt(added_fraction).map_or(Some(ratio), |part| ratio.plus(part.times(worth)?))?;
    // Of money, a small "m" is millions too.
    let millions = |c: &mut Cursor| c.need("m").filter(|()| has_sign || currency(&mut { *c }).is_some());
    let Some(scale) = c.attempt(scale).or_else(|| c.attempt(millions).map(|()| 1_000_000)) else {
        return Some(ratio);
    };
    ratio = c.attempt(added_fraction).map_or(Some(ratio), |part| ratio.plus(part))?.times(scale)?;
    // "2 million 300 thousand"
    for _ in 0..2 {
        let rest = |c: &mut Cursor| {
            c.eat("and");
            let count = i128::from(c.cardinal(1..=999_999)?);
            Some(count * self::scale(c).unwrap_or(1))
                .filter(|&rest| rest < scale && c.follows("hundred|thousand|million"))
        };
        ratio = c.attempt(rest).map_or(Some(ratio), |rest| ratio.plus(Ratio(rest, 1)))?;
    }
    Some(ratio)
}

/// "1,200.50", "2 400", ".5", "two point seven five"
fn decimal(c: &mut Cursor, locale: &str) -> Option<Ratio> {
    let mut ratio =
        if c.sees("point") { Ratio(0, 1) } else { in_digits(c, locale).or_else(|| in_words(c))? };
    let mut ahead = *c;
    if ratio.1 == 1 && ahead.eat("point") {
        let groups = (0..MOST_DIGITS).map_while(|_| ahead.attempt(spoken_digits));
        for digit in groups.collect::<String>().bytes().take(MOST_DIGITS) {
            ratio = Ratio(ratio.0 * 10 + i128::from(digit - b'0'), ratio.1 * 10);
            *c = ahead;
        }
    }
    (!c.sees("point") || c.follows_if(Token::is_cardinal)).then_some(ratio)
}

fn in_words(c: &mut Cursor) -> Option<Ratio> {
    Some(Ratio(c.take(|token| token.kind == Kind::Spelled)?.number?.into(), 1))
}

/// A run of digits and the marks between them, read as a card's field would be.
fn in_digits(cursor: &mut Cursor, locale: &str) -> Option<Ratio> {
    const MOST_GROUPS: usize = 6;
    let mut c = *cursor;
    let has_bare_point = c.take(|point| point.word == "." && !point.glued).is_some();
    let first =
        c.take(|digits| digits.kind == Kind::Digits).filter(|digits| digits.glued || !has_bare_point)?;
    let mut text = [if has_bare_point { "." } else { "" }, &first.word].concat();
    for _ in 0..MOST_GROUPS {
        let mark = c.peek().map_or("", |mark| mark.word.as_str());
        if let Some(digits) = c.joined_digits(".|,|'|٫|٬") {
            text.extend([mark, &digits.word]);
        } else if first.word.len() < 4
            && !text.contains(['.', ','])
            && let Some(group) = c.take(|group| group.kind == Kind::Digits && group.word.len() == 3)
        {
            text.extend([" ", &group.word]);
        } else {
            break;
        }
    }
    let is_short =
        |it: &Decimal| it.mantissa() < 10_i128.pow(MOST_DIGITS as u32) && it.scale() < MOST_DIGITS as u32;
    let number = numeral::exact(&text, locale).filter(is_short)?;
    *cursor = c;
    Some(Ratio(number.mantissa(), 10_i128.pow(number.scale())))
}

/// "five", "05", "oh"
pub fn spoken_digits(c: &mut Cursor) -> Option<String> {
    if c.eat("oh|o") {
        return Some("0".into());
    }
    let is_group = |token: &Token| match token.kind {
        Kind::Spelled => token.number < Some(10_000) && !token.is("hundred|thousand"),
        kind => kind == Kind::Digits,
    };
    let group = c.take(is_group)?;
    // "Eight hundred five five five" is 800 555. For 805 people say "oh".
    Some(match group.number.filter(|_| group.kind == Kind::Spelled) {
        Some(number @ 101..1000) if (1..10).contains(&(number % 100)) => {
            (number / 100 * 1000 + number % 10).to_string()
        }
        _ => group.written(),
    })
}

/// "3/4", "two thirds", "a half", "half a"
fn fraction(c: &mut Cursor) -> Option<Ratio> {
    if c.eat("half a|half|a half") {
        return Some(Ratio(1, 2));
    }
    if c.sees("quarter") && scale(&mut c.ahead(1 + usize::from(c.ahead(1).sees("of")))).is_some() {
        return c.need("quarter").map(|()| Ratio(1, 4));
    }
    let has_article = c.eat("a|an");
    let count = if has_article { 1 } else { c.cardinal(0..=999_999)? };
    let parts = if let Some(digits) = c.joined_digits("/") {
        digits.number.filter(|&parts| parts > 0)?.into()
    } else if !has_article && c.eat("over") {
        c.cardinal(1..=999_999).filter(|_| !c.sees_noun())?.into()
    } else {
        c.eat("-");
        let named = c.pick("half|halves|quarter|quarters").map(|at| if at < 2 { 2 } else { 4 });
        let plural = named.or_else(|| c.attempt(plural_ordinal));
        let is_spelled = c.sees_if(|parts| parts.word.starts_with(|c: char| c.is_ascii_alphabetic()));
        plural.or_else(|| c.ordinal(3..=1000).filter(|_| count == 1 && is_spelled && !c.sees_noun()))?.into()
    };
    Some(Ratio(count.into(), parts))
}

/// "fifths" as 5.
fn plural_ordinal(c: &mut Cursor) -> Option<i32> {
    let word = c.take(Token::is_word)?.word.strip_suffix('s')?;
    tokenize(word).at(0).ordinal(3..=1_000_000)
}

/// The end of "two and a half" or "2 1/4".
fn added_fraction(c: &mut Cursor) -> Option<Ratio> {
    (c.eat("and") || c.ahead(1).sees("/")).then(|| fraction(c))?.filter(|part| part.0 < part.1)
}

/// The "a" of "a dozen", or the start of "a couple of hundred".
fn one_of_a_scale(c: &mut Cursor) -> Option<Ratio> {
    if c.eat("a couple|a couple of") {
        return scale(&mut { *c }).map(|_| Ratio(2, 1));
    }
    (c.eat("a")
        && (c.sees("dozen|trillion|grand")
            || c.sees("dollar|buck|euro|pound|quid") && !c.ahead(1).sees_noun()))
    .then_some(Ratio(1, 1))
}

fn scale(c: &mut Cursor) -> Option<i128> {
    const NAMES: &str = "dozen|dozens|k|grand|lakh|lakhs|mil|crore|crores|bn|trillion";
    const FACTORS: [i128; 11] = [
        12,
        12,
        1000,
        1000,
        100_000,
        100_000,
        1_000_000,
        10_000_000,
        10_000_000,
        1_000_000_000,
        1_000_000_000_000,
    ];
    // A small "m" is metres or minutes.
    if c.take(|token| token.word == "m" && token.capital && token.glued).is_some() {
        return Some(1_000_000);
    }
    if let Some(word) = c.take(|token| listed(SCALES, token.word.trim_start_matches('a'))) {
        return Some(word.number?.into());
    }
    FACTORS.get(c.pick(NAMES)?).copied().filter(|_| !c.follows("grand") || !c.sees_noun())
}

/// The end of "ten dollars and fifty cents" or "ten pounds fifty".
fn cents(c: &mut Cursor) -> Option<Ratio> {
    let has_and = c.eat("and");
    let cents = c.cardinal(1..=99)?;
    let is_last = c.is_done() || c.sees("to|for|please|from|on|today|tomorrow|instead");
    (c.eat(CENTS) || if has_and { c.is_done() } else { cents > 9 && is_last })
        .then_some(Ratio(cents.into(), 100))
}
