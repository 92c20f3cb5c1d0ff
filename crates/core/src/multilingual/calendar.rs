//! Days and periods. Numeric dates have the day first in all these languages.

use jiff::{SignedDuration, civil::Date};

use super::{
    amounts::duration,
    sentence::{Cursor, held_by},
    words::Kind,
};
use crate::{
    Tense,
    language::vocabulary::{Meaning, Span},
};

const DAY: i64 = 86_400;

pub fn day(c: &mut Cursor, tense: Tense) -> Option<Date> {
    let today = c.today();
    c.attempt(|c| plus(today, c.pick(held_by!(DaysAhead))?.into()))
        .or_else(|| c.attempt(counted))
        .or_else(|| c.attempt(|c| on_weekday(c, tense)))
        .or_else(|| c.attempt(|c| date(c, false)?.nearest(today, tense)))
}

/// A day of the month with nothing around it, as the answer to a question.
pub fn bare_day(c: &mut Cursor, tense: Tense) -> Option<Date> {
    date(c, true)?.nearest(c.today(), tense)
}

fn plus(day: Date, days: i64) -> Option<Date> {
    day.checked_add(SignedDuration::from_secs(days.checked_mul(DAY)?)).ok()
}

fn weekday_of(day: Date) -> i8 {
    day.weekday().to_monday_one_offset()
}

/// "In 3 Tagen", "il y a 2 semaines", "3 giorni fa".
fn counted(c: &mut Cursor) -> Option<Date> {
    let (is_ahead, is_past) = (c.eat(Meaning::In), c.eat(Meaning::Ago));
    let days = duration(c).filter(|seconds| seconds % DAY == 0)? / DAY;
    let is_past = is_past || c.eat(Meaning::Ago);
    (is_ahead != is_past).then(|| plus(c.today(), if is_past { -days } else { days }))?
}

/// A date that follows a weekday must fall on it.
fn on_weekday(c: &mut Cursor, tense: Tense) -> Option<Date> {
    let today = c.today();
    let week = |c: &mut Cursor| {
        c.eat(Meaning::Of);
        shifted_span(c).filter(|(_, span)| *span == Span::Week).map(|(shift, _)| shift)
    };
    let first_week = c.attempt(week);
    c.eat(Meaning::OnDay);
    let first_shift = c.pick(held_by!(Shift));
    let weekday = c.pick(held_by!(Weekday))?;
    let ahead = i64::from(weekday - weekday_of(today));
    if let Some(weeks) = first_week.or_else(|| c.attempt(week)) {
        return plus(today, ahead + 7 * i64::from(weeks)).filter(|_| first_shift.is_none());
    }
    let dated = c.attempt(|c| {
        c.eat_mark(",");
        date(c, false)
    });
    if let Some(dated) = dated {
        return dated.nearest(today, tense).filter(|day| weekday_of(*day) == weekday);
    }
    let days = match (first_shift.or_else(|| c.pick(held_by!(Shift))), tense) {
        (Some(-1), _) | (None, Tense::Past) => ahead.rem_euclid(7) - 7,
        (Some(0), Tense::Past) => -(-ahead).rem_euclid(7),
        (Some(0), _) => ahead.rem_euclid(7),
        _ => (ahead - 1).rem_euclid(7) + 1,
    };
    plus(today, days)
}

/// "Nächste Woche", "le mois dernier".
fn shifted_span(c: &mut Cursor) -> Option<(i8, Span)> {
    c.take(|it| it.means(Meaning::Filler) && !it.meanings.iter().any(|it| matches!(it, Meaning::Shift(_))));
    let before = c.pick(held_by!(Shift));
    let span = c.pick(held_by!(Span))?;
    Some((before.or_else(|| c.pick(held_by!(Shift)))?, span))
}

/// What was said of a date.
#[derive(Clone, Copy)]
struct Parts {
    day: i16,
    month: Option<i16>,
    year: Option<i16>,
}

impl Parts {
    /// The first such day from `from` on, or with a past tense the last up to it.
    fn nearest(self, from: Date, tense: Tense) -> Option<Date> {
        let date = |year, month: i16| Date::new(year, month.try_into().ok()?, self.day.try_into().ok()?).ok();
        if let Some((year, month)) = self.year.zip(self.month) {
            let is_last_century = year < 100 && tense == Tense::Past && year + 2000 > from.year();
            return date(
                year + if year >= 100 {
                    0
                } else if is_last_century {
                    1900
                } else {
                    2000
                },
                month,
            );
        }
        let (step, first) = (if tense == Tense::Past { -1 } else { 1 }, i16::from(from.month()) - 1);
        // The next 29 February may be eight years away.
        let months = (0..=96).map(|at| first + at * step);
        months
            .filter(|month| self.month.is_none_or(|said| said == month.rem_euclid(12) + 1))
            .filter_map(|month| date(from.year() + month.div_euclid(12), month.rem_euclid(12) + 1))
            .find(|day| if tense == Tense::Past { *day <= from } else { *day >= from })
    }
}

fn date(c: &mut Cursor, may_be_bare: bool) -> Option<Parts> {
    let is_cued = c.eat(Meaning::OnDay);
    c.attempt(numeric).or_else(|| c.attempt(month_first)).or_else(|| {
        let is_article = c.sees(Meaning::Filler);
        let (day, is_ordinal) = day_number(c)?;
        let month = c.attempt(|c| {
            let has_of = c.eat(Meaning::Of);
            c.eat_mark("-/");
            c.attempt(month).or_else(|| has_of.then(|| c.cardinal(1..=12))?)
        });
        // "El 2 veces" and "den ersten Termin" count something else.
        let stands_alone =
            !is_article && (c.previous()?.kind != Kind::Ordinal || !c.sees_if(|it| it.is_unknown()));
        let is_day =
            month.is_some() || stands_alone && (is_cued || may_be_bare) && (is_ordinal || !counts(*c));
        is_day.then(|| Parts { day, month, year: month.and_then(|_| c.attempt(year)) })
    })
}

/// Whether a unit or a thing that is counted comes next, and so the number before is no day.
fn counts(mut c: Cursor) -> bool {
    c.sees(Meaning::OClock) || c.sees(Meaning::Counted) || c.pick(held_by!(Unit)).is_some()
}

/// "22.04.", "22/4/27", "2027-04-22".
fn numeric(c: &mut Cursor) -> Option<Parts> {
    let first = &c.take(|it| it.kind == Kind::Digits)?.digits;
    let mark = &c.peek()?.key;
    let month = c.joined_digits("./-").filter(|it| it.len() <= 2)?.parse().ok()?;
    let last = c.joined_digits(mark);
    let (day, year) = if first.len() == 4 { (last?, Some(first.as_str())) } else { (first.as_str(), last) };
    if last.is_none() && mark == "." {
        c.eat_mark(".");
    }
    let year = match year {
        Some(year) => Some(year.parse().ok().filter(|_| matches!(year.len(), 2 | 4))?),
        None => c.attempt(self::year),
    };
    Some(Parts { day: day.parse().ok()?, month: Some(month), year })
}

fn month_first(c: &mut Cursor) -> Option<Parts> {
    // French "sept" is September only after a day.
    c.sees_if(|it| !it.is_cardinal()).then_some(())?;
    let month = month(c)?;
    c.eat_mark("-/");
    let (day, _) = day_number(c).filter(|_| !counts(*c))?;
    Some(Parts { day, month: Some(month), year: c.attempt(year) })
}

/// With whether it is written as an ordinal.
fn day_number(c: &mut Cursor) -> Option<(i16, bool)> {
    // Portuguese weekdays are ordinals.
    { *c }.pick(held_by!(Weekday)).is_none().then_some(())?;
    let number = c.take(|it| it.is_cardinal() || it.kind == Kind::Ordinal).filter(|_| !c.splits_digits())?;
    let has_ending = number.kind == Kind::Digits
        && c.take(|it| it.is_glued && (it.means(Meaning::OrdinalEnding) || it.is_mark(".°"))).is_some();
    let day = number.digits.parse().ok().filter(|day| (1..=31).contains(day))?;
    Some((day, has_ending || number.kind == Kind::Ordinal))
}

fn month(c: &mut Cursor) -> Option<i16> {
    c.pick(held_by!(Month)).inspect(|_| _ = c.eat_mark(".")).map(i16::from)
}

fn year(c: &mut Cursor) -> Option<i16> {
    c.take(|it| it.means(Meaning::Of) || it.is_mark(",-/"));
    c.cardinal(1900..=2199).filter(|_| !c.splits_digits())
}

/// Its first and last day.
pub fn period(c: &mut Cursor, tense: Tense) -> Option<(Date, Date)> {
    c.attempt(|c| between_dates(c, tense))
        .or_else(|| c.attempt(|c| between_days(c, tense)))
        .or_else(|| c.attempt(whole_span))
        .or_else(|| c.attempt(last_days))
        .or_else(|| c.attempt(|c| whole_month(c, tense)))
}

/// Takes what parts a period's ends. "And" does so only after "between".
fn until(c: &mut Cursor, has_from: bool) -> Option<()> {
    c.take(|it| it.means(Meaning::Until) || it.is_mark("-") || has_from && it.means(Meaning::And)).map(drop)
}

/// "Vom 10. bis 14. Juni": the start has the month and the year of the end, unless it names its own.
fn between_dates(c: &mut Cursor, tense: Tense) -> Option<(Date, Date)> {
    let has_from = c.eat(Meaning::From);
    let start = date(c, true)?;
    until(c, has_from)?;
    let end = date(c, true)?;
    if start.year.is_some() || end.month.is_none() {
        let start = start.nearest(c.today(), tense)?;
        return Some((start, end.nearest(start, Tense::Future)?));
    }
    let end = end.nearest(c.today(), tense)?;
    Some((start.nearest(end, Tense::Past)?, end))
}

/// "De lundi à vendredi".
fn between_days(c: &mut Cursor, tense: Tense) -> Option<(Date, Date)> {
    let has_from = c.eat(Meaning::From);
    let start = day(c, tense)?;
    until(c, has_from)?;
    let is_weekday = { *c }.pick(held_by!(Weekday)).is_some();
    let end = day(c, tense)?;
    let is_bare_weekday =
        is_weekday && c.previous()?.meanings.iter().any(|it| matches!(it, Meaning::Weekday(_)));
    let after_start = || plus(start, i64::from(weekday_of(end) - weekday_of(start)).rem_euclid(7));
    Some((start, if is_bare_weekday { after_start()? } else { end }))
}

fn whole_span(c: &mut Cursor) -> Option<(Date, Date)> {
    let (today, (shift, span)) = (c.today(), shifted_span(c)?);
    match span {
        Span::Week => {
            let monday = plus(today, i64::from(7 * shift + 1 - weekday_of(today)))?;
            Some((monday, plus(monday, 6)?))
        }
        Span::Month => {
            let month = i16::from(today.month() + shift - 1);
            month_of(today.year() + month.div_euclid(12), month.rem_euclid(12) + 1)
        }
        Span::Year => {
            let first = Date::new(today.year() + i16::from(shift), 1, 1).ok()?;
            Some((first, first.last_of_year()))
        }
    }
}

/// "Die letzten 30 Tage" end today. "Les 30 derniers jours" has the number first.
fn last_days(c: &mut Cursor) -> Option<(Date, Date)> {
    let is_first = c.eat(Meaning::Shift(-1));
    let count = c.cardinal(1..=999)?;
    (is_first || c.eat(Meaning::Shift(-1))).then_some(())?;
    let unit = c.pick(held_by!(Unit)).map(i64::from).filter(|unit| unit % DAY == 0)?;
    Some((plus(c.today(), 1 - i64::from(count) * unit / DAY)?, c.today()))
}

fn whole_month(c: &mut Cursor, tense: Tense) -> Option<(Date, Date)> {
    let month = month(c)?;
    let first = Parts { day: 1, month: Some(month), year: c.attempt(year) };
    month_of(first.nearest(c.today().first_of_month(), tense)?.year(), month)
}

fn month_of(year: i16, month: i16) -> Option<(Date, Date)> {
    let first = Date::new(year, month.try_into().ok()?, 1).ok()?;
    Some((first, first.last_of_month()))
}
