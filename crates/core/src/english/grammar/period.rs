//! Runs of days: "June 10 to 14", "3 nights from Friday", "last quarter".
//!
//! As with days, a rule gives `Some(None)` for words that are its own but name no one run of days.

use jiff::civil::{Date, Weekday};

use super::{
    calendar::{date, day_in, month_after, next_day_of_month, plus_days, plus_months, weekday_in_week},
    cursor::Cursor,
    day::{self, DayContext, month, shifted, year},
    token::Token,
};

/// The first day and the last.
pub type Days = (Date, Date);
type Reading = Option<Option<Days>>;

pub const UNTIL: &str = "until|till|til|untill|through|thru|through to|up to|up until|ending|end|check out|\
    checking out|checkout|leaving|leave|returning|return|back|departing";
/// Words that count from today, wherever they stand in a range.
const FROM_TODAY: &str = "today|tonight|tomorrow|yesterday|now|next|last|this|coming|ago|in|month|year";

/// A period that has both its ends in its words, other than a single day.
pub fn range(c: &mut Cursor, days: DayContext) -> Reading {
    let rules: [fn(&mut Cursor, DayContext) -> Reading; 5] = [within_month, stay, two_ends, to_date, rolling];
    rules.iter().find_map(|rule| c.attempt(|c| rule(c, days)))
}

/// One day, or a week, month, quarter or year.
pub fn stretch(c: &mut Cursor, days: DayContext) -> Reading {
    let first_day = |c: &mut Cursor| {
        c.eat("the");
        c.need("start of|beginning of")?;
        Some(named(c, days)?.map(|(first, _)| (first, first)))
    };
    let last_day = |c: &mut Cursor| {
        c.eat("the");
        c.need("end of")?;
        Some(named(c, days)?.map(|(_, last)| (last, last)))
    };
    (day::day(c, days).map(|day| day.map(|day| (day, day))))
        .or_else(|| c.attempt(first_day))
        .or_else(|| c.attempt(last_day))
        .or_else(|| c.attempt(|c| named(c, days)))
}

fn link(c: &mut Cursor, is_between: bool) -> Option<()> {
    if !(c.eat("to|-|~") || is_between && c.eat("and")) {
        c.skip(",|and");
        c.need(UNTIL)?;
    }
    c.eat("on|and including");
    Some(())
}

/// The "14" of "June 10 to 14".
fn lone_number(c: &mut Cursor) -> Option<i32> {
    c.eat("the");
    c.ordinal(1..=31).or_else(|| c.cardinal(1..=31)).filter(|_| !c.digits_go_on())
}

fn has_word(from: Cursor, to: Cursor, test: impl Fn(Cursor) -> bool) -> bool {
    (0..to.at - from.at).any(|at| test(from.ahead(at)))
}

fn is_year(c: Cursor) -> bool {
    c.sees_if(|it| it.number > Some(31)) || c.sees("year")
}

/// "10-14 June", "from the 4th to the 22nd of next month"
fn within_month(c: &mut Cursor, mut days: DayContext) -> Reading {
    let is_between = c.follows("between");
    let first = lone_number(c)?;
    link(c, is_between)?;
    let end = *c;
    // Of a period that has been, it is the start that is not after today.
    if days.is_past && !has_word(end, end.ahead(5), |c| c.sees(FROM_TODAY)) {
        days.today =
            plus_days(days.today, lone_number(&mut { end }).map_or(0, |last| (last - first).max(0)))?;
    }
    let last = day::day(c, days)?;
    has_word(end, *c, |mut c| c.sees("month") || month(&mut c).is_some()).then_some(())?;
    Some(last.and_then(|last| {
        Some((day_in(month_after(last, -i32::from(first > last.day().into()))?, first)?, last))
    }))
}

/// "Monday until Friday", "between March and May", "June 10 to 14, 2027"
fn two_ends(c: &mut Cursor, days: DayContext) -> Reading {
    let (start, is_between) = (*c, c.follows("between"));
    let first = if c.eat("now") { Some((days.today, days.today)) } else { stretch(c, days)? };
    let is_floating = !has_word(start, *c, |c| c.sees(FROM_TODAY) || is_year(c));
    link(c, is_between)?;
    let end = *c;
    let from = first.map_or(days.today, |(first, _)| first);
    let last = last_of(c, from, days)?;
    let seen_from =
        |today, is_past| stretch(&mut { start }, DayContext { today, is_past, near: None, ..days })?;
    let said_year = if has_word(end, *c, is_year) { None } else { year(c, days) };
    let (Some(mut first), Some(mut last)) = (first, last) else { return Some(None) };
    // Whether "May 3 to June" takes in June is anyone's guess.
    if first.0 == first.1 && last.0 != last.1 {
        return Some(None);
    }
    // The end of "Friday to Sunday next week" says when the start is too.
    let settles_both =
        has_word(end, *c, is_year) || c.follows("week") && last.0 == last.1 && !end.sees("the end|end");
    if let Some(year) = said_year.filter(|_| is_floating) {
        first = seen_from(date(year, 1, 1)?, false)?;
        last = last_of(&mut { end }, first.0, days)??;
    } else if is_floating && (settles_both || first.0 > last.1 && end.sees("today|now|yesterday")) {
        first = seen_from(last.1, true)?;
    } else if is_floating && first.0.month() == last.1.month() && first.0.day() > last.1.day() {
        // "June 14 to June 10" is a slip sooner than a year.
        return Some(None);
    }
    Some(Some((first.0, last.1)))
}

/// The end of a period that starts on `first`. Unless it counts from today, it is the next such day after that.
pub fn last_of(c: &mut Cursor, first: Date, days: DayContext) -> Reading {
    if c.eat("now|date|the present") {
        return Some(Some((days.today, days.today)));
    }
    if c.eat("the end of the month|end of the month|end of month") {
        return Some(Some((first.last_of_month(), first.last_of_month())));
    }
    let start = *c;
    let Some(from_today) = stretch(c, days) else {
        // The "6" of "July 3-6" counts nothing, whatever word follows.
        let is_joined = start.follows_if(|dash| dash.glued && dash.word == "-");
        let number = lone_number(c)
            .filter(|_| (is_joined || !c.sees_noun()) && !c.sees("am|pm") || c.sees("inclusive"))?;
        return Some(next_day_of_month(first, number).map(|last| (last, last)));
    };
    if has_word(start, *c, |c| c.sees(FROM_TODAY)) {
        return Some(from_today);
    }
    // "Friday to Friday" is a week.
    let is_weekday = c.at == start.at + 1 && from_today.is_some_and(|(first, last)| first == last);
    let today = plus_days(first, is_weekday.into())?;
    *c = start;
    stretch(c, DayContext { today, is_past: false, near: None, is_next_week: false, ..days })
}

/// "3 nights from Friday", "Friday for a week"
fn stay(c: &mut Cursor, days: DayContext) -> Reading {
    let start = *c;
    let (first, length) = if c.attempt(|c| last_after(c, days.today)).is_some() {
        // "A week from Friday" is a day.
        let is_day =
            c.follows("week|weeks|fortnight|month|months") && c.sees("from") && !start.follows("for");
        let is_nights = c.follows("night|nights");
        c.eat(",");
        (c.eat("from|starting|starting from|beginning|arriving") || is_nights).then_some(())?;
        c.eat("on");
        (day::day(c, days).filter(|_| !is_day)?, start)
    } else {
        let first = day::day(c, days)?;
        c.eat(",");
        c.eat("for|staying|staying for");
        let length = *c;
        last_after(c, days.today)?;
        (first, length)
    };
    Some(first.and_then(|first| Some((first, last_after(&mut { length }, first)?))))
}

/// The last day of "3 days" that start on `first`. Nights end on the morning after.
pub fn last_after(c: &mut Cursor, first: Date) -> Option<Date> {
    let count = c.cardinal(1..=999).or_else(|| c.pick("a|a couple of").map(|at| at as i32 + 1))?;
    c.eat("-");
    if c.eat("night|nights") { plus_days(first, count) } else { plus_days(step(c, first, count)?, -1) }
}

/// The day that is `count` of the unit here after `day`.
fn step(c: &mut Cursor, day: Date, count: i32) -> Option<Date> {
    let unit = c.pick("day|days|week|weeks|fortnight|fortnights|month|months|year|years")? / 2;
    let steps = count * [1, 7, 14, 1, 12].get(unit)?;
    if unit < 3 { plus_days(day, steps) } else { plus_months(day, steps) }
}

/// "since March 1", "year to date"
fn to_date(c: &mut Cursor, days @ DayContext { today, .. }: DayContext) -> Reading {
    const SO_FAR: &str = "to date|- to - date|so far";
    let first = if c.eat("since") {
        stretch(c, DayContext { is_past: true, ..days })?.map(|(first, _)| first)
    } else if c.eat("ytd") {
        Some(today.first_of_year())
    } else {
        let is_said = c.eat("so far");
        c.eat("this|the");
        let first = around(c, today, 0)?.0;
        (is_said || c.eat(SO_FAR)).then_some(Some(first))?
    };
    // "Since March until May" has an end of its own.
    (!c.sees(UNTIL) && !c.sees("to")).then(|| first.map(|first| (first, today)))
}

/// "the last 30 days", "the past week", "the next two months". Today is one of the days.
fn rolling(c: &mut Cursor, DayContext { today, .. }: DayContext) -> Reading {
    let way = c.pick("past|last|previous|next|coming")?;
    let count = c.cardinal(1..=999).or_else(|| c.need("couple of").map(|()| 2));
    let count = count.or((way == 0 || c.sees("fortnight")).then_some(1))?;
    let sign = if way < 3 { -1 } else { 1 };
    let far = plus_days(step(c, today, sign * count)?, -sign)?;
    Some(Some((far.min(today), far.max(today))))
}

/// The week, weekend, month, quarter or year that is `shift` of them after today's.
fn around(c: &mut Cursor, today: Date, shift: i32) -> Option<Days> {
    let unit = c.pick("week|weekend|month|quarter|year")?;
    let Some(&months) = unit.checked_sub(2).and_then(|at| [1, 3, 12].get(at)) else {
        let first = if unit == 0 { Weekday::Monday } else { Weekday::Saturday };
        return Some((
            weekday_in_week(today, shift, first)?,
            weekday_in_week(today, shift, Weekday::Sunday)?,
        ));
    };
    months_from(month_after(today, shift * months - (i32::from(today.month()) - 1) % months)?, months)
}

fn months_from(first: Date, months: i32) -> Option<Days> {
    Some((first, month_after(first, months - 1)?.last_of_month()))
}

/// "next week", "the week of June 8", "May", "Q2 2025", "2025"
fn named(c: &mut Cursor, days @ DayContext { today, .. }: DayContext) -> Reading {
    const UNITS: &str = "week|weekend|month|quarter|year";
    let unit = |c: &mut Cursor, shift| around(&mut c.behind(1), today, shift);
    if let Some(shift) = shifted(c, UNITS) {
        return Some(unit(c, shift).filter(|_| !c.eat("of|in") || stretch(c, days).is_none()));
    }
    let has_article = c.eat("the");
    c.eat("month of|year");
    if c.sees(UNITS) {
        let mut word = *c;
        c.at += 1;
        if let Some(shift) = c.pick("before last|after next") {
            return Some(around(&mut word, today, shift as i32 * 4 - 2));
        } else if c.eat("of|commencing|starting|beginning") {
            return Some(day::day(c, days)?.and_then(|day| around(&mut word, day, 0)));
        }
        let is_over = days.is_past && today.weekday().to_monday_zero_offset() < 5;
        return (has_article && word.sees("weekend")).then(|| around(&mut word, today, -i32::from(is_over)));
    } else if c.follows("the year") && !c.sees_if(Token::is_cardinal) {
        return Some(unit(c, 0).filter(|_| c.behind(2).follows("of")));
    }
    if let Some(year) = c.attempt(|c| c.cardinal(1970..=2100).filter(|_| !c.digits_go_on())) {
        return Some(months_from(date(year, 1, 1)?, 12));
    }
    let way = c.pick("last|this|next");
    let (month, months) = c.attempt(part_of_year)?;
    let in_year = |year| months_from(date(year, month, 1)?, months);
    let this_year = i32::from(today.year());
    let (first, last) = in_year(this_year)?;
    Some(in_year(year(c, days).unwrap_or(match way {
        Some(0) => this_year - i32::from(last >= today),
        Some(1) => this_year,
        Some(_) => this_year + i32::from(first <= today),
        None if days.is_past => this_year - i32::from(first > today),
        None => this_year + i32::from(last < today),
    })))
}

/// The first month of a month or a quarter, and how many it has.
fn part_of_year(c: &mut Cursor) -> Option<(i32, i32)> {
    let is_verb = c.sees("may") && (c.follows("i|we|you|it|that") || c.ahead(1).sees("i|we|you|be|not|have"));
    if let Some(month) = month(c) {
        return (!is_verb).then_some((month, 1));
    }
    let quarter =
        if c.eat("q|quarter") { c.cardinal(1..=4) } else { c.ordinal(1..=4).filter(|_| c.eat("quarter")) };
    Some((quarter? * 3 - 2, 3))
}
