//! Amounts: "1,200.50", "minus three", "two and a half", "1.5 million", "$40".

use super::{
    cursor::Cursor,
    spelled::{MOST_DIGITS, SCALES},
    token::{Kind, Token, tokenize},
    units::{Unit, currency},
    words::listed,
};
use crate::value::numeral;

const CENTS: &str = "cents|cent|pence";

#[derive(Clone, Copy)]
pub struct Amount {
    pub value: f64,
    pub is_money: bool,
    pub currency: Option<Unit>,
}

/// A quotient that is divided once, at the end, so that "1.1 million" comes out whole.
#[derive(Clone, Copy)]
struct Ratio(f64, f64);

impl Ratio {
    fn plus(self, other: Self) -> Self {
        Self(self.0 * other.1 + other.0 * self.1, self.1 * other.1)
    }

    fn times(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1)
    }
}

pub fn amount(c: &mut Cursor, locale: &str) -> Option<Amount> {
    let stands_apart = c.sees_if(|token| !token.glued) && !c.follows_if(Token::is_cardinal);
    let has_dash = stands_apart && c.ahead(1).sees_if(|token| token.glued) && c.eat("-");
    let mut is_negative = has_dash || c.eat("minus|negative");
    // A sign or a code can stand first, but "Dollar" starts a name.
    let sign = c.attempt(|c| currency(c).filter(|_| c.follows_if(|sign| sign.word.chars().count() < 4)));
    is_negative |= sign.is_some() && c.eat("-");
    let mut ratio = c
        .attempt(fraction)
        .or_else(|| c.attempt(|c| decimal(c, locale)))
        .or_else(|| c.attempt(one_of_a_scale))?;
    c.attempt(|c| c.need("of|of a").filter(|()| ratio.0 < ratio.1 && scale(&mut { *c }).is_some()));
    // The half of "a million and a half" is half a million.
    let worth =
        [1e9, 1e6, 1e3].into_iter().find(|scale| ratio.0 % scale == 0.0 && ratio.0 > 0.0).unwrap_or(1.0);
    ratio = c.attempt(added_fraction).map_or(ratio, |part| ratio.plus(part.times(worth)));
    if let Some(scale) = c.attempt(scale) {
        ratio = c.attempt(added_fraction).map_or(ratio, |part| ratio.plus(part)).times(scale);
        // "2 million 300 thousand"
        for _ in 0..2 {
            let rest = |c: &mut Cursor| {
                c.eat("and");
                let count = f64::from(c.cardinal(1..=999_999)?);
                Some(count * self::scale(c).unwrap_or(1.0))
                    .filter(|&rest| rest < scale && c.follows("hundred|thousand|million"))
            };
            ratio = c.attempt(rest).map_or(ratio, |rest| ratio.plus(Ratio(rest, 1.0)));
        }
    }
    let unit = currency(c);
    let is_in_cents = unit.is_none() && c.eat(CENTS);
    if unit.is_some() {
        ratio = c.attempt(cents).map_or(ratio, |cents| ratio.plus(cents));
    }
    let size = ratio.0 / (ratio.1 * if is_in_cents { 100.0 } else { 1.0 });
    let (value, currency) = (if is_negative { -size } else { size }, unit.or(sign));
    Some(Amount { value, is_money: currency.is_some() || is_in_cents, currency })
}

/// "1,200.50", "2 400", ".5", "two point seven five"
fn decimal(c: &mut Cursor, locale: &str) -> Option<Ratio> {
    let mut ratio =
        if c.sees("point") { Ratio(0.0, 1.0) } else { in_digits(c, locale).or_else(|| in_words(c))? };
    let mut ahead = *c;
    if ratio.1 == 1.0 && ahead.eat("point") {
        let groups = (0..MOST_DIGITS).map_while(|_| ahead.attempt(spoken_digits));
        for digit in groups.collect::<String>().bytes().take(MOST_DIGITS) {
            ratio = Ratio(ratio.0 * 10.0 + f64::from(digit - b'0'), ratio.1 * 10.0);
            *c = ahead;
        }
    }
    (!c.sees("point") || c.follows_if(Token::is_cardinal)).then_some(ratio)
}

fn in_words(c: &mut Cursor) -> Option<Ratio> {
    Some(Ratio(c.take(|token| token.kind == Kind::Spelled)?.number? as f64, 1.0))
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
    let number = numeral::parse(&text, locale)?.to_string();
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let digits = Some([whole, fraction].concat()).filter(|digits| digits.len() <= MOST_DIGITS)?;
    *cursor = c;
    Some(Ratio(digits.parse::<u64>().ok()? as f64, 10_f64.powi(fraction.len() as i32)))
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
        return Some(Ratio(1.0, 2.0));
    }
    let has_article = c.eat("a|an");
    let count = if has_article { 1 } else { c.cardinal(0..=999_999)? };
    let parts = if let Some(digits) = c.joined_digits("/") {
        digits.number.filter(|&parts| parts > 0)? as f64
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
        return scale(&mut { *c }).map(|_| Ratio(2.0, 1.0));
    }
    (c.eat("a")
        && (c.sees("dozen|trillion|grand")
            || c.sees("dollar|buck|euro|pound|quid") && !c.ahead(1).sees_noun()))
    .then_some(Ratio(1.0, 1.0))
}

fn scale(c: &mut Cursor) -> Option<f64> {
    const NAMES: &str = "dozen|dozens|k|grand|lakh|lakhs|mil|crore|crores|bn|trillion";
    const FACTORS: [f64; 11] = [12.0, 12.0, 1e3, 1e3, 1e5, 1e5, 1e6, 1e7, 1e7, 1e9, 1e12];
    // A small "m" is metres or minutes.
    if c.take(|token| token.word == "m" && token.capital && token.glued).is_some() {
        return Some(1e6);
    }
    if let Some(word) = c.take(|token| listed(SCALES, token.word.trim_start_matches('a'))) {
        return Some(word.number? as f64);
    }
    FACTORS.get(c.pick(NAMES)?).copied().filter(|_| !c.follows("grand") || !c.sees_noun())
}

/// The end of "ten dollars and fifty cents" or "ten pounds fifty".
fn cents(c: &mut Cursor) -> Option<Ratio> {
    let has_and = c.eat("and");
    let cents = c.cardinal(1..=99)?;
    let is_last = c.is_done() || c.sees("to|for|please");
    (c.eat(CENTS) || !has_and && cents > 9 && is_last).then_some(Ratio(cents.into(), 100.0))
}
