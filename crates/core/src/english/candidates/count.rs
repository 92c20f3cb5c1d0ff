//! Numbers. A sentence often holds several, so the words around each say which param it is for.

use super::target::{Attention, CUED, Candidate, Target};
use crate::{
    english::grammar::{
        Cursor, Entity, Kind, Sentence, Span, Token, clock,
        number::{Amount, amount},
        units::{Measure, unit},
        words::PRAISE,
    },
    language::is_english,
};

const PEOPLE: &str =
    "people|person|persons|ppl|guest|guests|adult|adults|individuals|attendees|members|pax|of us";
const GROUPS: &str = "party|group|team|seat|passenger|ticket";
const MONEY: &str = "amount|money|price|cost|budget|total|fee";

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    if let Some(candidate) = length_of_time(sentence, target) {
        return vec![candidate];
    }
    let mut candidates = Candidate::each(sentence, &|entity, span| match *entity {
        Entity::Number(amount) if is_whole(sentence, span, target) => {
            let value = in_own_unit(sentence.at(span.end), amount, target)?;
            Some((target.param.accept(&value.into())?, rank(sentence, span, amount, target)?))
        }
        // "3/4" is a day, unless a number was asked for.
        Entity::Day(_)
            if span.len() == 3
                && sentence.at(span.start + 1).sees("/")
                && !sentence.at(span.start).follows("on|for|from|until") =>
        {
            Some((
                target
                    .param
                    .accept(&amount(&mut sentence.at(span.start), sentence.situation.locale)?.value.into())?,
                -2,
            ))
        }
        _ => None,
    });
    if candidates.is_empty()
        && let Some((span, count, rank)) = implied(sentence, target)
        && let Some(value) = target.param.accept(&count.into())
    {
        candidates.push(Candidate { span, value, rank });
    }
    candidates
}

/// Whether nothing that touches the number could make it another: a bound, a difference or a second number.
fn is_whole(sentence: &Sentence, span: &Span, target: &Target) -> bool {
    let (before, mut after) = (sentence.at(span.start), sentence.at(span.end));
    let is_bound = before.follows("more than|less than|fewer than|between|ending|ending in|ends in");
    let is_difference = after.sees("more|fewer|less|extra|off")
        || target.attention == Attention::ReadBack
            && before.follows("add|another|by|extra|subtract|remove|take off");
    let is_number = |token: Option<&Token>| token.is_some_and(Token::is_cardinal);
    let link = before.back_over("$|€|£");
    let has_partner = is_number(after.peek())
        && sentence.mention_at(after.at).is_none_or(|it| matches!(it.entity, Entity::Number(_)))
        || after.sees("-|~|or|plus|+|x|×|*|times")
            && (is_number(after.ahead(1).peek()) || after.ahead(1).sees("$|€|£"))
        || is_number(before.previous())
            && sentence.mention_before(before.at).is_some_and(|it| matches!(it.entity, Entity::Number(_)))
        || link.follows("-|~|or|plus|+|x|×|*|times") && is_number(link.behind(1).previous())
        || link.follows("and") && (2..5).any(|back| link.behind(back).follows("between"))
        || !sentence.asks_for_change && !target.has_siblings && is_in_range(before, after);
    // "2 adults and 3 kids" or "me and 3 friends" is a sum, unless the param counts just that part.
    let counts_own = after.take(|noun| noun.kind == Kind::Content).is_some_and(|noun| target.names.has(noun));
    let is_part = !counts_own
        && !target.has_siblings
        && (target.is_about(PEOPLE) || target.is_about(GROUPS))
        && (before.follows("me and|myself and|i and|plus")
            || before.follows("and") && is_number(before.behind(2).previous())
            || after.at > span.end
                && after.eat("and|plus")
                && (is_number(after.peek()) || after.sees("me|myself|a child|a kid|a baby")));
    // Elsewhere "2 mil" is 2,000, and any unknown word could be such a scale.
    let situation = sentence.situation;
    let is_foreign = (!is_english(situation.locale) || !is_english(situation.language))
        && sentence.slice(span.clone()).iter().any(|word| word.is("mil|m|bn|billion|trillion|grand"))
        || !is_english(situation.language) && after.at > span.end && !counts_own;
    !(is_bound || is_difference || has_partner || is_part || is_foreign)
}

/// Whether the number between these places is one end of "30 to 40". "Send 30 to 40718822" has no range.
fn is_in_range(before: Cursor, after: Cursor) -> bool {
    let is_range = |mut c: Cursor| {
        let least = c.take(Token::is_cardinal)?.number?;
        c.need("to")?;
        let greatest = c.take(Token::is_cardinal)?.number?;
        (least < greatest && greatest <= least.saturating_mul(10)).then_some(())
    };
    is_range(after.behind(1)).or_else(|| is_range(before.behind(2))).is_some()
}

/// The amount, which ends at `after`, in the target's unit. There is none if it is in one that does not convert.
fn in_own_unit(mut after: Cursor, amount: Amount, target: &Target) -> Option<f64> {
    after.eat("-");
    let Some(said) = amount.currency.or_else(|| unit(&mut after)) else { return Some(amount.value) };
    match (said.measure, target.units.first().map(|own| own.measure)) {
        _ if target.units.contains(&said) => Some(amount.value),
        (Measure::Time(said), Some(Measure::Time(own))) => {
            Some(amount.value * f64::from(said) / f64::from(own))
        }
        (Measure::Money, None) => Some(amount.value),
        (_, None) if !target.is_about(MONEY) && !target.is_about(PEOPLE) => Some(amount.value),
        _ => None,
    }
}

/// "An hour and a half", for a param in minutes or in hours.
fn length_of_time(sentence: &Sentence, target: &Target) -> Option<Candidate> {
    let Measure::Time(own @ (60 | 3600)) = target.units.first()?.measure else { return None };
    let (mut c, mut found) = (sentence.at(0), None);
    while !c.is_done() {
        let start = c.at;
        match c.attempt(clock::length) {
            // Several lengths, or one in a plain number, are weighed like any others.
            Some(minutes) => found.replace((start..c.at, minutes)).map_or(Some(()), |_| None)?,
            None => c.at += 1,
        }
    }
    let (span, minutes) = found.filter(|(span, _)| span.len() > 2 || !sentence.is_mentioned(span.start))?;
    let value = target.param.accept(&(f64::from(minutes) * 60.0 / f64::from(own)).into())?;
    (!target.has_siblings && !sentence.at(span.start).follows("in")).then_some(Candidate {
        span,
        value,
        rank: CUED,
    })
}

/// How well the words around a number fit `target`.
pub fn rank(sentence: &Sentence, span: &Span, amount: Amount, target: &Target) -> Option<i32> {
    let before = sentence.at(span.start);
    let mut after = sentence.at(span.end);
    after.eat("-");
    let nouns = || (0..2).map_while(|at| after.ahead(at).peek().filter(|noun| noun.kind == Kind::Content));
    let label = before.back_over("is|to|of|be|should|will|at|:|=").previous();
    let counts_people = target.is_about(PEOPLE) || target.is_about(GROUPS);

    let has_unit = unit(&mut { after }).is_some();

    let rank = if nouns().any(|noun| target.names.has(noun)) || has_unit && !target.units.is_empty() {
        1 + CUED
    } else if is_pronoun(before) || counts_people && amount.value.fract() != 0.0 {
        return None;
    } else if amount.is_money {
        if target.is_about(MONEY) || !target.units.is_empty() { 1 + CUED } else { -1 }
    } else if after.sees(PEOPLE) || before.follows("group of|party of|family of|team of|we are") {
        if counts_people { CUED } else { -1 }
    } else if after.peek().is_some_and(|name| name.capital && name.kind == Kind::Content)
        && before.follows("to|at|is|on")
    {
        // "to 630 Park Court"
        -2
    } else if label.is_some_and(|label| target.names.has(label)) && !after.sees_noun() {
        CUED
    } else if nouns().any(|noun| target.hints.has(noun)) {
        CUED - 1
    } else if has_unit || before.follows("at|#|no .|number") {
        -2
    } else if after.sees_noun() {
        // In "a 4 star hotel" the number describes something.
        if before.follows("a|an") {
            -2
        } else if nouns().any(|noun| target.topic.has(noun)) {
            1
        } else {
            -1
        }
    } else {
        i32::from(before.follows("for") && counts_people) * 2
    };
    Some(rank)
}

/// Whether the "one" here counts nothing: "the red one", "one of them", "one more thing".
pub fn is_pronoun(c: Cursor) -> bool {
    let is_described = c.previous().is_some_and(|word| word.kind == Kind::Content || word.is(PRAISE))
        && c.behind(1).follows("a|an|the|that|this");
    let is_pointed_at = c.follows("the|that|this|which|no|another|any|other|first|second|third|last|next");
    c.sees("one")
        && (is_pointed_at
            || is_described && !c.ahead(1).sees_noun()
            || c.ahead(1).sees("of the|more|moment|second|sec|thing|way|- way|with|that|which"))
}

/// A count that is given without a number: "just me", "a couple", "a single room".
fn implied(sentence: &Sentence, target: &Target) -> Option<(Span, i32, i32)> {
    const ALONE: &str = "just me|only me|just myself|only myself|just for me|only for me|by myself|alone";
    sentence.places().find_map(|mut c| {
        let start = c.at;
        let (count, rank) = if c.eat(ALONE) {
            (target.is_about(PEOPLE) || target.is_about(GROUPS)).then_some((1, -1))?
        } else if c.eat("a couple|a pair|both of us") {
            (2, -2)
        } else if start == 0 && c.eat("none") {
            (0, -2)
        } else {
            c.need("a single").map(|()| (1, -2))?
        };
        Some((start..c.at, count, rank))
    })
}
