//! Times of day.

use jiff::{
    SignedDuration,
    civil::{DateTime, Time},
};

use super::{
    amounts::duration,
    sentence::{Cursor, held_by},
    words::Kind,
};
use crate::language::vocabulary::Meaning;

/// What shows that some numbers are a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// Only that a time was asked for.
    None,
    /// "14h", which could be a length of time.
    Unit,
    /// "At", a colon, "pm", "quarter past".
    Clear,
}

/// A time that has at least this `sign`, and whether it is so late at night that it falls on the next day.
pub fn time(c: &mut Cursor, least: Sign) -> Option<(Time, bool)> {
    // "In 2 Stunden" is no hour, and a word that is not known may be a part of one, as in "dreiviertel acht".
    let needs_clear_sign = c.follows(Meaning::In) || c.follows(Meaning::Ago) || c.unknown_before().is_some();
    let has_at = c.eat(Meaning::At);
    let is_article = c.sees(Meaning::Filler) && c.next().sees_if(|it| it.kind != Kind::Mark);
    let mut said = c.attempt(minutes_first).or_else(|| c.attempt(hour_first))?;
    let own_part = said.part.or_else(|| c.pick(held_by!(DayPart)));
    if has_at || own_part.is_some() {
        said.sign = Sign::Clear;
    }
    let counts = !said.is_closed && own_part.is_none() && counts(*c);
    if said.sign < least
        || counts
        || is_article && said.sign == Sign::None
        || needs_clear_sign && said.sign < Sign::Clear
    {
        return None;
    }
    let part = own_part.or_else(|| c.sentence.places().find_map(|mut c| c.pick(held_by!(DayPart))));
    let hour = match part.map(i16::from) {
        _ if said.is_named && said.hour == 0 => 24,
        _ if said.is_named => said.hour,
        Some(first) if (1..=12).contains(&said.hour) => first + (said.hour - first).rem_euclid(12),
        Some(first) => Some(said.hour).filter(|hour| (hour - first).rem_euclid(24) < 12)?,
        // Few appointments are before seven in the morning, but a word that is not known may say that this one is.
        None if (1..=6).contains(&said.hour) && !said.has_zero => {
            Some(said.hour + 12).filter(|_| c.unknown_after().is_none())?
        }
        None => said.hour,
    };
    let minutes = hour * 60 + said.minutes;
    let on_clock = minutes.rem_euclid(24 * 60);
    let time = Time::new((on_clock / 60).try_into().ok()?, (on_clock % 60).try_into().ok()?, 0, 0).ok()?;
    Some((time, minutes > on_clock))
}

/// "In 20 Minuten", up to a day.
pub fn soon(c: &mut Cursor) -> Option<DateTime> {
    c.need(Meaning::In)?;
    let seconds = duration(c).filter(|seconds| *seconds < 86_400)?;
    DateTime::from(c.sentence.situation.now).checked_add(SignedDuration::from_secs(seconds)).ok()
}

/// What was said of a time.
struct Parts {
    hour: i16,
    /// They are negative before the hour.
    minutes: i16,
    sign: Sign,
    part: Option<i8>,
    /// "Noon".
    is_named: bool,
    /// "05:00".
    has_zero: bool,
    /// It does not end in a number that could belong to what follows.
    is_closed: bool,
}

/// Whether the number before this place is of a month, a unit or a count.
fn counts(mut c: Cursor) -> bool {
    c.take(|it| it.means(Meaning::Of) || it.is_mark("."));
    let is_counted = |it: &Meaning| {
        matches!(
            it,
            Meaning::Month(_) | Meaning::Unit(_) | Meaning::Span(_) | Meaning::Counted | Meaning::Currency(_)
        )
    };
    c.sees_if(|token| token.meanings.iter().any(is_counted))
}

fn hour(c: &mut Cursor) -> Option<Parts> {
    let has_zero = c.peek()?.digits.starts_with('0');
    let named = c.pick(held_by!(Hour)).map(i16::from);
    let (hour, is_named) = (named.or_else(|| c.cardinal(0..=23))?, named.is_some());
    let sign = if is_named { Sign::Clear } else { Sign::None };
    Some(Parts { hour, minutes: 0, sign, part: None, is_named, has_zero, is_closed: is_named })
}

/// "Viertel nach 7", "halb acht", "tien voor half negen".
fn minutes_first(c: &mut Cursor) -> Option<Parts> {
    let offset = c.attempt(|c| {
        let minutes = minutes(c)?;
        if c.eat(Meaning::Past) { Some(minutes) } else { c.need(Meaning::To).map(|()| -minutes) }
    });
    let half = c.eat(Meaning::HalfTo).then_some(-30);
    offset.or(half)?;
    let said = hour(c)?;
    let is_closed = c.eat(Meaning::OClock) || said.is_closed;
    Some(Parts { minutes: offset.unwrap_or(0) + half.unwrap_or(0), sign: Sign::Clear, is_closed, ..said })
}

/// "14:30", "14h30", "acht Uhr vierzig", "ocho y media", "8 heures moins le quart".
fn hour_first(c: &mut Cursor) -> Option<Parts> {
    let mut said = hour(c)?;
    let has_colon = c.sees_if(|it| it.is_mark(":"));
    if let Some(minutes) = c.joined_digits(":.") {
        said.minutes = minutes.parse().ok().filter(|it| minutes.len() == 2 && *it < 60)?;
        c.attempt(|c| c.joined_digits(":").filter(|seconds| *seconds == "00"));
        let has_unit = c.eat(Meaning::OClock);
        let sign = if has_colon || has_unit { Sign::Clear } else { Sign::None };
        return Some(Parts { sign, is_closed: has_colon || has_unit, ..said });
    }
    if c.eat(Meaning::OClock) {
        (said.sign, said.is_closed) = (said.sign.max(Sign::Unit), true);
    }
    said.part = c.pick(held_by!(DayPart));
    let is_spoken = said.is_closed || c.previous()?.kind == Kind::Spelled;
    let minutes = c.attempt(|c| {
        let is_less = c.eat(Meaning::Minus);
        (is_less || c.eat(Meaning::And) || is_spoken).then_some(())?;
        let minutes = c.eat(Meaning::Half).then_some(30).or_else(|| minutes(c))?;
        c.eat(Meaning::OClock);
        (!counts(*c) && !c.splits_digits()).then_some(if is_less { -minutes } else { minutes })
    });
    Some(Parts { minutes: minutes.unwrap_or(0), ..said })
}

fn minutes(c: &mut Cursor) -> Option<i16> {
    c.eat(Meaning::Quarter).then_some(15).or_else(|| {
        let is_article = c.sees(Meaning::Filler);
        let minutes = c.cardinal(0..=59)?;
        (c.eat(Meaning::Unit(60)) || !is_article).then_some(minutes)
    })
}
