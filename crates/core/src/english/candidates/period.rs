//! Periods. One that still lacks an end is offered with the other alone.

use jiff::civil;
use serde_json::{Map, Value, json};

use super::target::{CLEAR, CUED, Candidate, Target};
use crate::{
    Date, Tense,
    english::grammar::{
        Cursor, Entity, Sentence,
        day::DayContext,
        period::{UNTIL, last_after, last_of, range, stretch},
        tokenize,
    },
};

const FROM: &str = "from|starting|start|beginning|arriving|arrive|check in|checking in|checkin";
/// Words that take a part of a period, or count from it.
const BEFORE_PART: &str = "before|after|by|early|late|mid|mid -|middle of|half of|rest of|part of|week of|weeks of|\
    days of|weekend of|week in|weekend in|days in|nights in|tax year|fiscal|financial year|every|each|between";

type Ends = (Option<civil::Date>, Option<civil::Date>);

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let month_first = sentence.places().find_map(forced_order).unwrap_or(sentence.days.month_first);
    let days =
        DayContext { is_past: target.param.tense == Tense::Past, near: None, month_first, ..sentence.days };
    let held = |end| day_of(target.held.as_ref()?, end);
    let held = (held("start"), held("end"));
    let (may_change, is_by_night) = (target.may_change(sentence), sentence.has("tonight|night|nights"));
    let (mut c, mut candidates) = (sentence.at(0), Vec::<Candidate>::new());
    while !c.is_done() {
        let start = c;
        let is_other = sentence.mention_over(c.at).is_some_and(|it| match it.entity {
            Entity::Number(amount) => amount.is_money,
            Entity::Code => it.span.start < c.at,
            ref entity => matches!(entity, Entity::Email(_)),
        });
        // "In July, from the 3rd to the 7th"
        let lead_in = start.back_over(",|from|between").at;
        let is_around = |it: &&Candidate| it.span.end == lead_in && it.rank == CLEAR;
        let around = |end| day_of(&candidates.last().filter(is_around)?.value, end);
        let (around, around_end) = (around("start"), around("end"));
        let inside = around.map_or(days, |today| DayContext { today, is_past: false, ..days });
        let both = |days: Option<_>| days.unzip();
        let found = c.attempt(|c| {
            (!is_other).then_some(())?;
            (range(c, inside).map(|days| (both(days), CLEAR + CUED + 1)))
                .or_else(|| c.attempt(|c| one_end(c, days, held)).map(|ends| (ends, CLEAR)))
                .or_else(|| lone(c, days, held, target).filter(|_| may_change))
        });
        let Some((ends, rank)) = found else {
            // "For 3 nights" is kept for the day that they start on.
            let is_stay = start.follows("for") && c.attempt(|c| last_after(c, days.today)).is_some();
            let stay = is_stay.then(|| json!({ "stay": sentence.quote(start.at..c.at) }));
            candidates.extend(stay.map(|stay| Candidate::new(start.at..c.at, stay, 0)));
            c.at = c.at.max(start.at + 1);
            continue;
        };
        let stay = target.held.as_ref().and_then(|held| held["stay"].as_str()).map(tokenize);
        let ends = match (ends, stay) {
            ((Some(first), last), Some(stay)) if last.is_none_or(|last| last == first) => {
                (Some(first), last_after(&mut stay.at(0), first))
            }
            // A night does not end on the day that it starts.
            ((Some(first), Some(last)), _) if first == last && is_by_night => (Some(first), None),
            _ => ends,
        };
        // "March and April"
        let day_before =
            ends.0.and_then(|first| first.yesterday().ok()).map(|day| Value::from(Date::from(day)));
        let adjoins = |it: &mut Candidate| {
            it.span.end + 1 == start.at
                && start.follows("and|&")
                && it.value.get("end") == day_before.as_ref()
        };
        if let Some((earlier, last)) =
            candidates.last_mut().and_then(|it| adjoins(it).then_some(it)).zip(ends.1)
            && earlier.value.is_object()
        {
            (earlier.value["end"], earlier.span.end) = (Date::from(last).into(), c.at);
            continue;
        }
        let lead = start.back_over("the");
        let is_part = lead.follows(BEFORE_PART) && !(lead.follows("between") && rank > CLEAR + CUED)
            || c.sees("except|excluding|apart from|but not|onwards|onward") && ends.1.is_some();
        // "This weekend, Friday to Sunday" is not the weekend after.
        let is_beyond = ends.0.zip(around_end).is_some_and(|(first, end)| first > end);
        let value = if is_part || is_beyond { Value::Null } else { written(ends) };
        let from =
            if is_part { lead.behind(1).back_over("the|first|second|last|half|week").at } else { start.at };
        candidates.push(Candidate::new(from..c.at, value, rank));
    }
    candidates
}

/// Whether the month is first, if the date here has only one order. Both ends are written alike: "01/05 to 15/05".
fn forced_order(mut c: Cursor) -> Option<bool> {
    (!c.follows("/|.")).then_some(())?;
    let (first, second) = (c.cardinal(1..=31)?, c.joined_digits("/")?.number?);
    ((first > 12) != (second > 12) && second <= 31).then_some(second > 12)
}

fn day_of(period: &Value, end: &str) -> Option<civil::Date> {
    Some(period.get(end)?.as_str()?.parse::<Date>().ok()?.into())
}

fn written((start, end): Ends) -> Value {
    let ends = [("start", start), ("end", end)].into_iter();
    let ends: Map<_, _> = ends.filter_map(|(key, day)| Some((key.into(), Date::from(day?).into()))).collect();
    if ends.is_empty() { Value::Null } else { ends.into() }
}

/// "until the 15th", "from Friday", "make it 4 nights"
fn one_end(c: &mut Cursor, days: DayContext, (first, last): Ends) -> Option<Ends> {
    const LINKS: &str = "on|it|date|day|to|is|should be";
    if let Some(last) = c.attempt(|c| last_after(c, first?).filter(|_| !c.sees("later|earlier|ago|from"))) {
        let is_shift = c.behind(2).follows("add|by|another|extra|back") || c.sees("more|longer|shorter|less");
        return Some(if is_shift { (None, None) } else { (first, Some(last)) });
    }
    let is_due = first.is_some() && last.is_none();
    if c.eat(UNTIL) && !c.sees("of") || c.eat("extend it to|extend to|last day") || is_due && !c.sees(FROM) {
        c.skip(LINKS);
        // With no start in hand, "until Friday" has only its own words to go by.
        let end = if let Some(first) = first { last_of(c, first, days) } else { stretch(c, days) }?;
        // "Next month" is a new period, and not the end of this one.
        return match end {
            Some((from, to)) if from != to => (!is_due).then_some((None, None)),
            end => Some(end.map_or((None, None), |(_, end)| (first, Some(end)))),
        };
    }
    let is_said = c.eat(FROM) || c.eat("first day");
    (is_said && !c.sees("of") || first.is_none() && last.is_some()).then_some(())?;
    c.skip(LINKS);
    range(&mut { *c }, days).is_none().then_some(())?;
    let near = first.or(last);
    let days = match near {
        // The "3rd" of a statement for March is in March.
        Some(near) if days.is_past && c.sees("the") => DayContext { today: near.last_of_month(), ..days },
        _ => DayContext { near, ..days },
    };
    let (from, to) = stretch(c, days)??;
    // "The statement from May" is all of May.
    (from == to || c.sees("on|onwards|onward")).then_some((Some(from), last.filter(|last| *last >= from)))
}

/// A day, a week or a month on its own, and its rank.
fn lone(c: &mut Cursor, days: DayContext, held: Ends, target: &Target) -> Option<(Ends, i32)> {
    let start = *c;
    let ends = stretch(c, days)?;
    let is_day = ends.is_some_and(|(first, last)| first == last);
    let is_number = c.at == start.at + 1 && start.sees_if(|it| it.is_cardinal());
    let is_led_in = start.follows("for|in|of|during|from|about") || c.sees_if(|it| target.topic.has(it));
    // Beside a period of several days, one day could be either end.
    let is_either_end = is_day && held.0 != held.1 && !start.back_over("the|on|for").follows("just|only");
    let rank = match (is_number, is_day) {
        (true, _) if c.sees_noun() && !is_led_in => return None,
        (true, _) => i32::from(is_led_in) * 2 - 1,
        (false, true) => CLEAR - 1,
        (false, false) => CLEAR,
    };
    // As a period, "the end of May" and "two months ago" are more than their one day.
    let is_rough = start.sees("the end|end|the start|start|the beginning|beginning")
        || c.follows("ago") && !c.behind(1).follows("day|days");
    // In "July 3 to 6 downtown" the number may be the last day, or may count something.
    let goes_on = c.sees("to|-|until|till|through") && c.ahead(1).sees_if(|it| it.number.is_some());
    Some((ends.filter(|_| !is_either_end && !is_rough && !goes_on).unzip(), rank))
}
