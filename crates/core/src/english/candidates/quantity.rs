//! Whether a number stands as it is said, and what it is in a param's own unit.

use super::target::{Attention, CUED, Candidate, Target};
use crate::{
    english::grammar::{
        Cursor, Entity, Mention, Sentence, Span, Token, clock,
        currency::Currency,
        number::Amount,
        units::{Measure, unit},
    },
    language::is_english,
};

pub const PEOPLE: &str =
    "people|person|persons|ppl|guest|guests|adult|adults|individuals|attendees|members|pax|of us";
const GROUPS: &str = "party|group|team|seat|passenger|ticket";
pub const MONEY: &str = "amount|money|price|cost|budget|total|fee|sum";

pub fn counts_people(target: &Target) -> bool {
    target.is_about(PEOPLE) || target.is_about(GROUPS)
}

/// Whether nothing that touches the number could make it another.
pub fn is_whole(sentence: &Sentence, span: &Span, target: &Target) -> bool {
    let (before, after) = (sentence.at(span.start), sentence.at(span.end));
    let is_bound = before.follows("more than|less than|fewer than|ending|ending in|ends in");
    let is_difference = after.sees("more|fewer|less|extra|off")
        || target.attention == Attention::ReadBack
            && before.follows("add|another|by|extra|subtract|remove|take off");
    // Another number, with at most one word between.
    let earlier =
        (1..3).find_map(|gap| sentence.mention_over(span.start.checked_sub(gap)?)).and_then(as_number);
    let later = (0..2).find_map(|gap| sentence.mention_over(span.end + gap)).and_then(as_number);
    let is_paired = earlier.is_some_and(|earlier| are_one_phrase(sentence, earlier, span, target))
        || later.is_some_and(|later| are_one_phrase(sentence, span, later, target));
    let is_partial = is_bound || is_difference || is_paired || is_part_of_party(before, after, target);
    !is_partial && !may_be_foreign(sentence, span, target)
}

fn as_number(mention: &Mention) -> Option<&Span> {
    matches!(mention.entity, Entity::Number(_)).then_some(&mention.span)
}

/// Whether two numbers make a range, a sum or a choice. "Send 30 to 40718822" is none.
fn are_one_phrase(sentence: &Sentence, first: &Span, second: &Span, target: &Target) -> bool {
    let link = sentence.at(first.end);
    let size =
        |span: &Span| sentence.slice(span.clone()).iter().find_map(|token| token.number).unwrap_or_default();
    let is_rising = size(first) < size(second) && size(second) <= size(first).saturating_mul(10);
    first.end == second.start
        || link.sees("-|~|or|plus|+|x|×|*|times")
        || link.sees("and") && sentence.at(first.start).follows("between")
        || link.sees("to") && is_rising && !sentence.asks_for_change && !target.has_siblings
}

/// "2 adults and 3 kids" or "me and 3 friends" is a sum, unless the param counts just that part.
fn is_part_of_party(before: Cursor, after: Cursor, target: &Target) -> bool {
    let rest = after.ahead(2);
    let has_others = before.follows("me and|myself and|i and|plus")
        || before.follows("and") && before.behind(2).follows_if(Token::is_cardinal)
        || after.sees_noun()
            && rest.follows("and|plus")
            && (rest.sees_if(Token::is_cardinal) || rest.sees("me|myself|a child|a kid|a baby"));
    has_others
        && counts_people(target)
        && !target.has_siblings
        && !after.sees_if(|noun| target.names.has(noun))
}

/// In Spanish "2 mil" is 2,000. In a language that we do not read, any unknown word could be such a scale.
fn may_be_foreign(sentence: &Sentence, span: &Span, target: &Target) -> bool {
    let (reads_language, is_english_locale) =
        (is_english(sentence.situation.language), is_english(sentence.situation.locale));
    let has_false_friend =
        sentence.slice(span.clone()).iter().any(|word| word.is("mil|m|bn|billion|trillion|grand"));
    let next = sentence.at(span.end).peek();
    has_false_friend && !(reads_language && is_english_locale)
        || !reads_language && next.is_some_and(|next| next.is_content() && !target.names.has(next))
}

/// The amount, which ends at `after`, in the target's unit. There is none if it is in one that does not convert.
pub fn in_own_unit(mut after: Cursor, amount: Amount, target: &Target) -> Option<f64> {
    after.eat("-");
    let Some(said) = amount.currency.map(Currency::unit).or_else(|| unit(&mut after)) else {
        return Some(amount.value);
    };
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
pub fn length_of_time(sentence: &Sentence, target: &Target) -> Option<Candidate> {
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
    let is_its_own = !target.has_siblings && !sentence.at(span.start).follows("in");
    is_its_own.then_some(Candidate { span, value, rank: CUED })
}
