//! Corrections that make sense only beside the value held: "an hour later", "Kim Parker, not Park".

use jiff::SignedDuration;

use super::{Open, details::Detail};
use crate::{
    Date, Param, ParamType, Time,
    english::{
        candidates::{Attention, Target, is_persons_name, proper_name},
        grammar::{Cursor, Name, Sentence, Span, clock},
    },
};

const DAY: i32 = 24 * 60;

/// The new day and time, if the turn moves the only ones held by some length of time.
pub fn shifted<'a>(open: Open<'a>, sentence: &Sentence) -> Option<Vec<Detail<'a>>> {
    let minutes = sentence.places().find_map(shift)?;
    let held = sentence.anchor;
    let from = held.day.unwrap_or(sentence.now.date()).to_datetime(held.time.unwrap_or_default());
    let to = from.checked_add(SignedDuration::from_mins(minutes.into())).ok()?;
    let kind = if minutes % DAY == 0 { ParamType::Date } else { ParamType::Time };
    let is_held = |param: &&Param| {
        (param.kind == kind || param.kind == ParamType::DateTime) && open.args.get(&param.name).is_some()
    };
    let mut params = open.declaration.params.iter().filter(is_held);
    let param = params.next().filter(|_| params.next().is_none())?;
    let value = match kind {
        ParamType::Date => Date::from(to.date()).into(),
        // Past midnight the day would change too, so the user is asked.
        _ if to.date() != from.date() => return Some(Vec::new()),
        _ => Time::from(to.time()).into(),
    };
    Some(vec![Detail { param, kind, value, span: 0..sentence.len() }])
}

/// "30 minutes earlier" as -30. Also "back a week", "the day after", "same time next week".
fn shift(mut c: Cursor) -> Option<i32> {
    if c.eat("same time next week|the following week") {
        return Some(7 * DAY);
    }
    let is_put_off = c.eat("back by|back|later by|postpone by|postpone it by|delay it by");
    let is_brought_on = c.eat("bring it forward|bring it forward by|earlier by|prepone by|prepone it by");
    let minutes = c.attempt(clock::length).or_else(|| {
        let count = c.cardinal(1..=99).or_else(|| c.need("a|the").map(|()| 1))?;
        Some(count * if c.pick("day|days|week|weeks")? < 2 { DAY } else { 7 * DAY })
    })?;
    let sign = if is_put_off || c.eat("later|after") {
        1
    } else {
        (is_brought_on || c.eat("earlier|sooner|before")).then_some(-1)?
    };
    // "The day after tomorrow" counts from elsewhere.
    let has_own_start = c.follows("after|before") && !c.is_done() && !c.sees(",|.|?|!|that|please|instead");
    (!has_own_start).then_some(sign * minutes)
}

/// A new name for the text param whose value the turn quotes from or, after a "no", for the only one.
pub fn renamed<'a>(open: Open<'a>, sentence: &Sentence, others: &[Detail]) -> Option<Detail<'a>> {
    let texts = || {
        open.declaration
            .params
            .iter()
            .filter(|param| param.kind == ParamType::String && (param.required || !param.verbatim))
    };
    let is_left_over = |name: &Span| {
        let is_idle = |c: Cursor| name.contains(&c.at) || sentence.is_mentioned(c.at) || !c.sees_noun();
        texts().count() == 1
            && others.iter().all(|other| !matches!(other.kind, ParamType::Enum | ParamType::Boolean))
            && sentence.at(0).sees("no|nope|actually|sorry|make it")
            && sentence.places().all(is_idle)
    };
    texts().find_map(|param| {
        let held = Name::read(open.args.text(&param.name)?).stems;
        let (mut c, mut is_quoted, mut new) = (sentence.at(0), false, None);
        while !c.is_done() {
            let name = proper_name(sentence, c).unwrap_or(c.at..c.at);
            let words = sentence.slice(name.clone());
            let has_old = words.iter().any(|word| held.has(word));
            if c.follows("not|instead of|rather than") {
                is_quoted |= has_old;
            } else if words.iter().any(|word| word.is_content() && !held.has(word))
                && (c.at > 0 || words.len() > 1 || param.search && c.ahead(1).sees(", not|not"))
            {
                // With two new names, nothing says which is meant.
                new.replace(name.clone()).map_or(Some(()), |_| None)?;
                is_quoted |= has_old && sentence.has("no|actually|sorry|not|meant");
            }
            c.at = name.end.max(c.at + 1);
        }
        // One stray word, as in "actually, Zoom", is no person's whole name.
        let is_person = Target::of(param, Attention::ReadBack).iter().any(is_persons_name);
        let is_whole = |name: &Span| !is_person || name.len() > 1 || held.iter().count() < 2;
        let span = new.filter(|name| (is_quoted || is_left_over(name)) && is_whole(name))?;
        Some(Detail { param, kind: param.kind, value: sentence.quote(span.clone()).into(), span })
    })
}
