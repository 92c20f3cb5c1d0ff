//! Numbers. A sentence often holds several, so the words around each say which param it is for.

use super::{
    quantity::{MONEY, PEOPLE, counts_people, in_own_unit, is_whole, length_of_time},
    target::{CUED, Candidate, Target},
};
use crate::declaration::Problem;
use crate::english::grammar::{
    Cursor, Entity, Sentence, Span,
    number::{Amount, amount},
    units::unit,
    words::{FAULTS, PRAISE},
};

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    if let Some(candidate) = length_of_time(sentence, target) {
        return vec![candidate];
    }
    let mut candidates = Candidate::each(sentence, &|entity, span| {
        let mut c = sentence.at(span.start);
        let (number, rank) = match *entity {
            Entity::Number(amount) if is_whole(sentence, span, target) => {
                (in_own_unit(sentence.at(span.end), amount, target)?, rank(sentence, span, amount, target)?)
            }
            // "3/4" is a day, unless a number was asked for.
            Entity::Day(_) if span.len() == 3 && c.ahead(1).sees("/") && !c.follows("on|for|from|until") => {
                (amount(&mut c, sentence.situation.locale)?.value, -2)
            }
            _ => return None,
        };
        match target.param.vet(&number.into()) {
            Ok(number) => Some((number, rank)),
            // One that is out of bounds is refused with its cause, unless another param can take it.
            Err(Problem { phrase, .. }) => {
                let is_out = matches!(phrase.code.as_str(), "problem.min" | "problem.max");
                (is_out && rank + target.attention as i32 > 0).then(|| (number.into(), rank - 1))
            }
        }
    });
    if candidates.is_empty() {
        candidates.extend(implied(sentence, target));
    }
    candidates
}

/// How well the words around a number fit `target`.
pub fn rank(sentence: &Sentence, span: &Span, amount: Amount, target: &Target) -> Option<i32> {
    let before = sentence.at(span.start);
    let mut after = sentence.at(span.end);
    after.eat("-");
    let nouns = || (0..2).map_while(|at| after.ahead(at).peek().filter(|noun| noun.is_content()));
    let label = before.back_over("is|to|of|be|should|will|at|:|=").previous();
    let counts_people = counts_people(target);
    let has_unit = unit(&mut { after }).is_some();

    let rank = if nouns().any(|noun| target.names.has(noun)) || has_unit && !target.units.is_empty() {
        1 + CUED
    } else if is_pronoun(before) || counts_people && amount.value.fract() != 0.0 {
        return None;
    } else if amount.is_money {
        if target.is_about(MONEY) || !target.units.is_empty() { 1 + CUED } else { -1 }
    } else if after.sees(PEOPLE) || before.follows("group of|party of|family of|team of|we are") {
        if counts_people { CUED } else { -1 }
    } else if after.sees_if(|name| name.is_proper()) && before.follows("to|at|is|on") {
        // "to 630 Park Court"
        -2
    } else if label.is_some_and(|label| target.names.has(label)) && !after.sees_noun() {
        CUED
    } else if nouns().any(|noun| target.hints.has(noun)) {
        CUED - 1
    } else if has_unit || before.follows("at|#|no .|number") {
        -2
    } else if after.sees_noun() && before.follows("a|an") {
        // In "a 4 star hotel" the number describes something.
        -2
    } else if after.sees_noun() {
        let is_counted = |noun| target.topic.has(noun) || !counts_people && target.things.has(noun);
        if nouns().any(is_counted) { 1 } else { -1 }
    } else {
        i32::from(before.follows("for") && counts_people) * 2
    };
    Some(rank)
}

/// Whether the "one" here counts nothing: "the red one", "one of them", "one more thing".
pub fn is_pronoun(c: Cursor) -> bool {
    let is_described = c.follows_if(|word| word.is_content() || word.is(PRAISE))
        && c.behind(1).follows("a|an|the|that|this")
        || c.follows(FAULTS);
    let is_pointed_at = c.follows("the|that|this|which|no|another|any|other|first|second|third|last|next");
    c.sees("one")
        && (is_pointed_at
            || is_described && !c.ahead(1).sees_noun()
            || c.ahead(1).sees("of the|more|moment|second|sec|thing|way|- way|with|that|which"))
}

/// A count that is given without a number: "just me", "a couple", "a single room".
fn implied(sentence: &Sentence, target: &Target) -> Option<Candidate> {
    const ALONE: &str = "just me|only me|just myself|only myself|just for me|only for me|by myself|alone";
    sentence.places().find_map(|mut c| {
        let start = c.at;
        let (count, rank) = if c.eat(ALONE) {
            let has_company = c.ahead(c.sees(",").into()).sees("and|plus|with|&|+");
            (counts_people(target) && !has_company).then_some((1, -1))?
        } else if c.eat("a couple|a pair|both of us") {
            (2, -2)
        } else if start == 0 && c.eat("none") {
            (0, -2)
        } else {
            c.need("a single").map(|()| (1, -2))?
        };
        Some(Candidate { span: start..c.at, value: target.param.accept(&count.into())?, rank })
    })
}
