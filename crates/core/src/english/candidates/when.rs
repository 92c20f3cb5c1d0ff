//! Days and times of day.

use std::cell::Cell;

use jiff::civil;
use serde_json::Value;

use super::{
    count::is_pronoun,
    target::{CLEAR, Candidate, Target},
};
use crate::{
    Date, ParamType, Tense, Time,
    english::grammar::{
        Cursor, Entity, Sentence, Span,
        calendar::{next_day_of_month, plus_days},
        clock::{Clock, Part, clock},
        day::starts_day,
        words::PRAISE,
    },
};

pub fn days(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let has_hour = target.param.kind == ParamType::DateTime;
    let rolls_over = has_hour && is_in_small_hours(sentence, target);
    let is_birth = target.is_named("birth|birthdate|dob|born");
    let has_year = |span: &Span| {
        let numbers = || sentence.slice(span.clone()).iter().filter_map(|token| token.number);
        numbers().count() > 2 || numbers().any(|number| number > 31)
    };
    let mut candidates = Candidate::each(sentence, &|entity, span| {
        let (day, rank) = match *entity {
            Entity::Day(_) if is_birth && !has_year(span) => return None,
            Entity::Day(_) if is_birth || target.param.tense == Tense::Past => {
                (sentence.past_day(span)?, CLEAR)
            }
            Entity::Day(day) => (plus_days(day, rolls_over.into())?, CLEAR),
            Entity::Moment(moment) => (moment.date(), CLEAR - 1),
            Entity::Number(_) if target.is_asked() => (lone_day(sentence, span, has_hour)?, 0),
            _ => return None,
        };
        Some((Date::from(day).into(), rank))
    });
    candidates.extend(now(sentence, target, Date::from(sentence.now.date()).into()));
    if let Some((day, c)) = sentence.anchor.day.zip(sentence.places().find(|c| c.sees("that day|same day"))) {
        candidates.push(Candidate::new(c.at..c.at + 2, Date::from(day), 0));
    }
    candidates
}

pub fn times(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let near = Cell::new(sentence.anchor.time);
    let mut candidates = Candidate::each(sentence, &|entity, span| {
        let (time, rank) = time(sentence, entity, span, target, near.get())?;
        near.set(Some(time));
        Some((Time::from(time).into(), rank))
    });
    candidates.extend(now(sentence, target, Time::from(sentence.now.time()).into()));
    candidates
}

fn time(
    sentence: &Sentence,
    entity: &Entity,
    span: &Span,
    target: &Target,
    near: Option<civil::Time>,
) -> Option<(civil::Time, i32)> {
    let (clock, rank) = match *entity {
        Entity::Moment(moment) => return Some((moment.time(), CLEAR)),
        Entity::Clock(clock) => (clock, CLEAR),
        Entity::Number(_) => {
            let is_expected = target.is_asked() && sentence.is_terse && target.param.kind == ParamType::Time;
            let is_dotted = sentence.is_terse && span.len() == 3;
            match clock(&mut sentence.at(span.start), true).filter(|_| is_expected || is_dotted) {
                Some(clock) => (clock, if is_expected { 0 } else { -1 }),
                None => lone_hour(sentence, span)?,
            }
        }
        _ => return None,
    };
    Some((clock.resolve(sentence.day_part, near), rank))
}

/// "Now" is mostly a filler, so it is a value only as the whole answer to a question. "This time tomorrow" is clear.
fn now(sentence: &Sentence, target: &Target, value: Value) -> Option<Candidate> {
    if target.kind == ParamType::Time
        && let Some(c) = sentence.places().find(|c| c.sees("this time tomorrow|this time next"))
    {
        return Some(Candidate::new(c.at..c.at + 2, value, 0));
    }
    let is_answer = target.is_asked()
        && sentence.mentions.is_empty()
        && sentence.is_terse
        && !sentence.has("not|no|for now|wait");
    let is_now = |c: &Cursor| is_answer && c.sees("now") && (c.follows("right") || !c.follows(PRAISE));
    sentence.places().find(is_now).map(|c| Candidate::new(c.at..c.at + 1, value, 0))
}

/// A number that stands for a day of the month, as in "on the 14".
fn lone_day(sentence: &Sentence, span: &Span, has_hour: bool) -> Option<civil::Date> {
    let mut c = sentence.at(span.start);
    let is_announced = c.follows("on|the") && !is_pronoun(c) || !has_hour && sentence.len() == 1;
    let least = if sentence.anchor.lacks_hour && !c.back_over("the").follows("on") { 13 } else { 1 };
    let day = c.cardinal(least..=31).filter(|_| is_announced && c.at == span.end && !c.sees_noun())?;
    next_day_of_month(sentence.now.date(), day)
}

/// A number that stands for an hour, as in "at 2" or "make it 3", and its rank.
fn lone_hour(sentence: &Sentence, span: &Span) -> Option<(Clock, i32)> {
    let before = sentence.at(span.start);
    let mut after = before;
    let hour = after
        .cardinal(1..=23)
        .filter(|_| after.at == span.end && !after.sees_noun() && !after.sees("am|pm"))?;
    after.eat(",");
    let rank = if before.follows("at|@|at around|at about|at like|time to|time is")
        || after.sees("tonight|this morning|this afternoon|this evening")
        || sentence.day_part.is_some() && starts_day(after)
        || after.eat("instead of|rather than|not") && clock(&mut after, false).is_some()
    {
        CLEAR
    } else if before.follows("around|about|by|say|so|tonight") {
        1
    } else if sentence.is_terse
        && !is_pronoun(before)
        && !before.follows("on the|of|on|in|after|before|are|just|only")
        && (hour <= 12 && sentence.anchor.lacks_hour || !before.follows("the"))
    {
        -1
    } else {
        return None;
    };
    Some((Clock::at_hour(hour), rank))
}

/// "Friday night at 1" and "midnight tonight" fall on the day after the one named.
fn is_in_small_hours(sentence: &Sentence, target: &Target) -> bool {
    let mut times =
        sentence.mentions.iter().filter_map(|it| time(sentence, &it.entity, &it.span, target, None));
    sentence.day_part == Some(Part::Night) && times.any(|(time, _)| time.hour() < 5)
}
