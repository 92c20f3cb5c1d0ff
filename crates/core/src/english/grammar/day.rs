//! The grammar of days.
//!
//! A rule returns `None` if its words are not there, and `Some(None)` if they are but name no single real
//! day ("February 30"), so that no other rule makes something of their parts.

use jiff::civil::{Date, Weekday};

use super::{
    calendar::{self, date, day_in, month_after, next_date, plus_days, weekday_in_week},
    currency::currency,
    cursor::Cursor,
    token::{Kind, Token},
    units::unit,
};

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december";
const WEEKDAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const DAY_PARTS: &str = "morning|afternoon|evening|night";

/// What days are counted from, and how they are written.
#[derive(Clone, Copy)]
pub struct DayContext {
    pub today: Date,
    /// A day that was named before with its month.
    pub near: Option<Date>,
    /// The last day that was named in any way.
    pub latest: Option<Date>,
    /// The talk is about next week, so a lone weekday is in it.
    pub is_next_week: bool,
    pub month_first: bool,
    /// A day without its year, month or week is the last such day, and not the next.
    pub is_past: bool,
}

impl DayContext {
    /// Where the search for a day that comes round every `months` starts, or every week for none.
    fn start(self, months: i32) -> Option<Date> {
        match (self.is_past, months) {
            (false, _) => Some(self.today),
            (true, 0) => plus_days(self.today, -6),
            (true, _) => plus_days(calendar::plus_months(self.today, -months)?, 1),
        }
    }

    fn resolve(self, year: Option<i32>, month: i32, day: i32) -> Option<Date> {
        year.map_or_else(|| next_date(self.start(12)?, month, day), |year| date(year, month, day))
    }

    /// A year of two digits is at most 20 years ahead, since birthdays are written so too.
    fn full_year(self, short: i32) -> i32 {
        let latest = i32::from(self.today.year()) + if self.is_past { 0 } else { 20 };
        latest - (latest - short).rem_euclid(100)
    }
}

type Reading = Option<Option<Date>>;
type Rule = fn(&mut Cursor, DayContext) -> Reading;

pub fn day(c: &mut Cursor, days: DayContext) -> Reading {
    first_of(&[counted, single_day], c, days)
}

fn single_day(c: &mut Cursor, days: DayContext) -> Reading {
    first_of(&[weekday_of_month, weekday_and_date, calendar_date, named, holiday, relative_weekday], c, days)
}

fn calendar_date(c: &mut Cursor, mut days: DayContext) -> Reading {
    // "Next year on October 12"
    if let Some(years) = shifted(c, "year") {
        (days.today, days.is_past) = (date(i32::from(days.today.year()) + years, 1, 1)?, false);
        c.skip(",|on");
        return first_of(&[numeric, month_then_day, day_then_month], c, days);
    }
    let day = first_of(&[numeric, year_first, month_then_day, day_then_month, day_of_month], c, days)?;
    // "The 26th, which is a Friday" is one day.
    c.attempt(|c| {
        c.skip(",|(|which is|that is|a");
        weekday(c)
            .filter(|&weekday| day.is_some_and(|day| day.weekday() == weekday) && !c.sees("the|next|of"))
    });
    Some(day)
}

fn first_of(rules: &[Rule], c: &mut Cursor, days: DayContext) -> Reading {
    rules.iter().find_map(|rule| c.attempt(|c| rule(c, days)))
}

/// Whether the next word belongs to a day, so is not a thing being counted.
pub fn starts_day(mut c: Cursor) -> bool {
    let is_named = c.sees("tomorrow|today|tonight|yesterday|next|coming");
    is_named || weekday(&mut c).is_some() || month(&mut c).is_some()
}

/// "Christmas Eve". Only those that fall on one date in every country.
fn holiday(c: &mut Cursor, days: DayContext) -> Reading {
    const NAMES: &str =
        "christmas eve|christmas day|christmas|boxing day|new years eve|new years day|valentines day";
    const DATES: [(i32, i32); 7] = [(12, 24), (12, 25), (12, 25), (12, 26), (12, 31), (1, 1), (2, 14)];
    let &(month, day) = DATES.get(c.pick(NAMES)?)?;
    let year = year(c, days);
    (!c.sees_noun()).then(|| days.resolve(year, month, day))
}

/// "today", "tomorrow", "this evening", "the next day"
fn named(c: &mut Cursor, DayContext { today, latest, .. }: DayContext) -> Reading {
    if let Some(at) = c.pick("previous day|next day|following day") {
        return Some(plus_days(latest.unwrap_or(today), if at == 0 { -1 } else { 1 }));
    }
    // The part of the day is left for the clock's grammar.
    let ahead = if c.eat("today|tonight") || c.ahead(1).sees(DAY_PARTS) && c.eat("this") {
        0
    } else if c.eat("day after next") {
        2
    } else if c.eat("yesterday") || c.sees("last night") && c.eat("last") {
        -1
    } else {
        c.need("tomorrow").map(|()| 1)?
    };
    Some(plus_days(today, ahead))
}

/// "in three days", "a week from Friday", "the day after tomorrow", "two months ago"
fn counted(c: &mut Cursor, days: DayContext) -> Reading {
    let is_length = c.follows("for");
    // "Move it two days back" does not count from today.
    let is_shift = c.follows("it|that");
    let is_ahead = c.eat("in") || c.ahead(1).sees_if(Token::is_cardinal) && c.eat("after");
    let count = c.cardinal(0..=9999).or_else(|| c.pick("a|a couple of").map(|at| at as i32 + 1));
    if count.is_none() {
        c.eat("the");
    }
    let unit = c.pick("day|days|week|weeks|fortnight|fortnights|month|months|year|years")? / 2;
    // "In 2 days and 3 hours" is a moment, which the clock's grammar reads.
    if is_ahead && unit == 0 && c.sees("and") && super::clock::length(&mut c.ahead(1)).is_some() {
        return None;
    }
    let anchored = c.attempt(|c| {
        // "For two days from Friday" is a stay that starts on Friday.
        // "A week today" and "a week on Friday" need no "from".
        let is_implied = unit == 1 && !is_ahead && !is_length && (c.sees("today|tomorrow") || c.eat("on"));
        let direction = if is_implied { Some(2) } else { c.pick("before|after|from") };
        let direction = direction.filter(|&word| word < 2 || count.is_some())?;
        let is_now = c.eat("now");
        let anchor = if is_now { Some(days.today) } else { single_day(c, days)? };
        (is_now || !is_length || count.is_none() || anchor == Some(days.today))
            .then_some((anchor, if direction == 0 { -1 } else { 1 }))
    });
    let (anchor, sign) = match anchored {
        Some(anchored) => anchored,
        None if count.is_some() && (c.eat("ago|ago today") || !is_shift && !is_length && c.eat("back")) => {
            (Some(days.today), -1)
        }
        None if count.is_some() && (c.eat("later|hence") || is_ahead) => (Some(days.today), 1),
        None => return None,
    };
    let steps = sign * count.unwrap_or(1) * [1, 7, 14, 1, 12].get(unit)?;
    let day = anchor
        .and_then(|day| if unit < 3 { plus_days(day, steps) } else { calendar::plus_months(day, steps) });
    // "In two weeks on Friday"
    let weekday = c.attempt(|c| c.need("on").and_then(|()| weekday(c)).filter(|_| unit == 1));
    Some(weekday.map_or(day, |weekday| weekday_in_week(day?, 0, weekday)))
}

/// "Friday", "next Friday", "Friday next week", "next week on Friday", "the Friday after July 4"
fn relative_weekday(c: &mut Cursor, days @ DayContext { today, .. }: DayContext) -> Reading {
    let week_before = c.attempt(|c| {
        let weeks = shifted(c, "week|weeks")?;
        c.skip(",|on");
        Some(weeks)
    });
    let is_coming = c.eat("this coming|coming|upcoming|this upcoming");
    let is_past = c.eat("last|this past|past|previous");
    let is_next = c.eat("next|this next|following");
    let is_lone = !c.eat("this") && !is_coming && !is_past;
    let weekday = weekday(c)?;
    let is_coming = is_coming || c.eat("coming");
    if let Some((way, day)) = c.attempt(|c| Some((c.pick("before|after")?, calendar_date(c, days)?))) {
        return Some(day.and_then(|day| day.nth_weekday(way as i32 * 2 - 1, weekday).ok()));
    }
    // In Britain, "Friday week" is a week after Friday.
    if let Some(at) =
        c.attempt(|c| c.pick("week|fortnight").filter(|_| !c.sees("after|of") && !c.sees_noun()))
    {
        return Some(calendar::next_weekday(today, weekday).and_then(|day| plus_days(day, 7 << at)));
    }
    let week_after = c.attempt(|c| {
        c.skip(",|of|in|for");
        shifted(c, "week").or_else(|| c.need("after next|the week after next").map(|()| 2))
    });
    Some(match week_before.or(week_after).or((is_next || is_lone && days.is_next_week).then_some(1)) {
        Some(weeks) => weekday_in_week(today, weeks, weekday),
        None if is_past || is_coming => today.nth_weekday(if is_past { -1 } else { 1 }, weekday).ok(),
        None => days.start(0).and_then(|start| calendar::next_weekday(start, weekday)),
    })
}

/// "Friday the 13th", "Mon, 4 March". A weekday that contradicts a date with no year leaves a doubt.
fn weekday_and_date(c: &mut Cursor, days: DayContext) -> Reading {
    c.eat("this|next|this coming|coming");
    let weekday = weekday(c)?;
    c.skip(",|.|(");
    let Some(day) = calendar_date(c, days) else {
        // In "Monday 22" the number is a day if that day is a Monday, and otherwise an hour.
        let number = c.cardinal(13..=31).filter(|_| !c.sees_noun() && !c.digits_go_on())?;
        let mut days = (0..2).filter_map(|months| day_in(month_after(days.today, months)?, number));
        return days.find(|day| day.weekday() == weekday).map(Some);
    };
    let has_year = c.previous()?.number > Some(31);
    Some(day.filter(|day| has_year || day.weekday() == weekday))
}

/// "the first Friday of July", "the last day of this month"
fn weekday_of_month(c: &mut Cursor, days @ DayContext { today, .. }: DayContext) -> Reading {
    c.eat("the");
    let nth = if c.eat("last|end") { -1 } else { c.ordinal(1..=5)? };
    let weekday = if c.follows("end") || c.eat("day") { None } else { Some(weekday(c)?) };
    let find = |month: Date| match weekday {
        Some(weekday) => month.nth_weekday_of_month(nth as i8, weekday).ok(),
        None if nth < 0 => Some(month.last_of_month()),
        None => day_in(month, nth),
    };
    if !c.eat("of|in") {
        return (nth > 0 && weekday.is_some()).then_some(None);
    }
    if let Some(months) = shifted(c, "month").or_else(|| c.need("the month").map(|()| 0)) {
        return Some(month_after(today, months).and_then(find));
    }
    let month = month(c)?;
    let in_year = |year| date(year, month, 1).and_then(find);
    let start = days.start(12)?;
    let this_year = start.year().into();
    Some(match year(c, days) {
        Some(year) => in_year(year),
        None => in_year(this_year).filter(|&day| day >= start).or_else(|| in_year(this_year + 1)),
    })
}

/// "2026-07-03", "7/3", "3.7.26"
fn numeric(c: &mut Cursor, days: DayContext) -> Reading {
    let is_announced = c.follows("on");
    let first = c.take(|token| token.kind == Kind::Digits)?;
    let mark = c.peek()?.word.as_str();
    let second = c.joined_digits("/|-|.|\\")?;
    let third = c.joined_digits(mark);
    let value = |token: &Token, most| token.number.filter(|&n| n <= most).map(|n| n as i32);
    if { *c }.joined_digits(mark).is_some() || second.word.len() > 2 {
        return None;
    }
    if first.word.len() == 4 {
        return Some(date(value(first, 2999)?, value(second, 12)?, value(third?, 31)?));
    }
    // Without a year, "4-5" is a range and "4.5" a number.
    if third.is_none() && (mark != "/" && !is_announced || c.sees("am|pm|:")) {
        return None;
    }
    let (a, b) = (value(first, 31)?, value(second, 31)?);
    let (month, day) = if b > 12 || days.month_first && a <= 12 { (a, b) } else { (b, a) };
    let year = match third {
        Some(year) if year.word.len() == 2 => Some(days.full_year(value(year, 99)?)),
        Some(year) => Some(value(year, 2999).filter(|&year| year >= 1000)?),
        None => year(c, days),
    };
    Some(days.resolve(year, month, day))
}

/// "2026 July 3", "2026-Jul-03"
fn year_first(c: &mut Cursor, _: DayContext) -> Reading {
    let year = c.cardinal(1900..=2199)?;
    c.skip(",|-|/");
    let month = month(c)?;
    c.skip(".|-|/");
    Some(date(year, month, day_number(c)?))
}

/// "March 3rd", "Oct. 2, 2026", "May the twenty-first"
fn month_then_day(c: &mut Cursor, days: DayContext) -> Reading {
    let month = month(c)?;
    c.skip(".|-|/|the|on the|, on the|, the");
    let day = day_number(c)?;
    Some(days.resolve(year(c, days).or_else(|| short_year(c, days)), month, day))
}

/// "the 3rd of March", "3 Mar 2026"
fn day_then_month(c: &mut Cursor, days: DayContext) -> Reading {
    c.eat("the");
    let is_cardinal = c.peek()?.is_cardinal();
    let day = day_number(c)?;
    c.skip(if is_cardinal { "of|-|/|." } else { "day|of|in|-|/|." });
    let is_verb =
        |c: Cursor| c.follows("may") && (c.sees("i|we|be|not|have") || c.sees_noun() && !c.sees(DAY_PARTS));
    let month = month(c).filter(|_| !is_verb(*c))?;
    let is_count = is_cardinal && c.behind(2).follows("for|of");
    let year = year(c, days).or_else(|| if is_count { None } else { short_year(c, days) });
    // In "for 2 March 3rd" the month belongs to the number after it.
    let has_other_day = is_cardinal && year.is_none() && { *c }.ordinal(1..=31).is_some();
    (!has_other_day).then(|| days.resolve(year, month, day))
}

/// "the 9th", "9th of next month", "next month on the 9th"
fn day_of_month(c: &mut Cursor, days @ DayContext { today, near, .. }: DayContext) -> Reading {
    let month_before = shifted(c, "month");
    if month_before.is_some() {
        c.skip(",|on");
    }
    let has_article = c.eat("the");
    // "Show last month first" has no day in it.
    let number = c.peek().filter(|it| has_article || month_before.is_none() || !it.is("first"))?;
    let day = day_number(c)?;
    let month_after_day = c.attempt(|c| {
        c.skip("day|of|in");
        shifted(c, "month").map(Some).or_else(|| c.need("the month").map(|()| None))
    });
    if let Some(months) = month_before.or(month_after_day.flatten()) {
        return Some(month_after(today, months).and_then(|month| day_in(month, day)));
    }
    // Most ordinals rank things: "the first one", "my 2nd choice", "5th Avenue".
    let in_digits = number.word.starts_with(|c: char| c.is_ascii_digit());
    let is_verb = c.sees_if(|next| !next.capital && next.word.ends_with("ing") && next.word != "thing");
    let ranks = c.sees("one|of")
        || c.sees_noun() && !is_verb && !(in_digits && has_article && c.sees_if(is_clause_word));
    let is_day = number.kind == Kind::Ordinal && (has_article || in_digits || day > 3) && !ranks;
    // After "June 28", "the 27th" is in June and "the 2nd" in July.
    let from = near.and_then(|near| day_in(near, (near.day() - 14).max(1).into())).unwrap_or(today);
    let from = if days.is_past { days.start(1)? } else { from.max(today) };
    (is_day || month_after_day.is_some()).then(|| calendar::next_day_of_month(from, day))
}

/// Words that go on with the sentence after "the 9th", and are not ranked by it.
fn is_clause_word(token: &Token) -> bool {
    token.is(DAY_PARTS)
        || token.is("noon|quarter|half|near|through|since|while|though|otherwise|ideally")
        || token.word.ends_with('s')
}

fn day_number(c: &mut Cursor) -> Option<i32> {
    c.ordinal(1..=31).or_else(|| {
        c.cardinal(1..=31).filter(|_| !c.sees("pm|am|oclock") && { *c }.joined_digits(":").is_none())
    })
}

/// ", 2026", "of next year", "twenty twenty-six", "'26"
pub fn year(c: &mut Cursor, days: DayContext) -> Option<i32> {
    c.attempt(|c| {
        // "3-Jul-26" has a year, but "July 3-26" is a range.
        let marks = if c.previous()?.is_word() { "/|-" } else { "/" };
        if let Some(short) = c.attempt(|c| c.joined_digits(marks).filter(|year| year.word.len() == 2)) {
            return Some(days.full_year(short.number? as i32));
        }
        if c.eat("'|, '") {
            return Some(days.full_year(c.cardinal(0..=99)?));
        }
        c.skip(",|.|of|in|-|/");
        if let Some(years) = shifted(c, "year") {
            return Some(i32::from(days.today.year()) + years);
        }
        let in_pairs = |c: &mut Cursor| {
            let century = 19 + c.pick("nineteen|twenty")? as i32;
            Some(century * 100 + if c.eat("oh") { c.cardinal(1..=9)? } else { c.cardinal(10..=99)? })
        };
        c.cardinal(1700..=2199)
            .or_else(|| in_pairs(c))
            .filter(|_| unit(&mut { *c }).is_none() && currency(&mut { *c }).is_none())
    })
}

/// The end of "15 June 27", which is too great for an hour.
fn short_year(c: &mut Cursor, days: DayContext) -> Option<i32> {
    let short = c.attempt(|c| c.cardinal(25..=99).filter(|_| c.is_done() || c.sees("at")))?;
    Some(days.full_year(short))
}

/// "next week" as 1, "this month" as 0, "last year" as -1.
pub fn shifted(c: &mut Cursor, unit: &str) -> Option<i32> {
    c.attempt(|c| {
        c.eat("the");
        let shift =
            [-1, -1, 0, 0, 1, 1, 1].get(c.pick("last|previous|this|current|next|following|coming")?)?;
        c.eat("very");
        c.need(unit).map(|()| *shift)
    })
}

pub fn month(c: &mut Cursor) -> Option<i32> {
    abbreviated(c, MONTHS).map(|at| at as i32 + 1)
}

fn weekday(c: &mut Cursor) -> Option<Weekday> {
    // "Sat" and "sun" are also plain words, so in lower case they need a day's company.
    let is_plain_word = c.sees_if(|word| word.is("sat|sun|wed|mon"))
        && !c.follows("on|this|next|last|for")
        && c.ahead(1).sees_if(|next| {
            next.is_word()
                && !next.is("at|the|half|next|week|morning|afternoon|evening|night")
                && month(&mut c.ahead(1)).is_none()
        });
    let at = if is_plain_word { None } else { abbreviated(c, WEEKDAYS) };
    Weekday::from_monday_zero_offset(at? as i8).ok()
}

/// Takes one of `names`, whole or cut short as "Sep", "Sept" and "Thurs" are.
fn abbreviated(c: &mut Cursor, names: &str) -> Option<usize> {
    let word = c.peek().filter(|token| token.is_word())?;
    let is_short = word.word.len() == 3 || word.is("sept|tues|weds|thur|thurs");
    let is_said = |name: &str| name == word.word || is_short && name.get(..3) == word.word.get(..3);
    names.split('|').position(is_said).inspect(|_| c.at += 1)
}
