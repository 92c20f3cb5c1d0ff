//! Email addresses and phone numbers.

use super::{
    repair::TAKES_BACK,
    target::{CLEAR, Candidate, Target},
};
use crate::english::grammar::{
    Entity, Kind, Sentence, Span,
    contact::phone,
    words::{FAULTS, PRAISE, YES},
};

pub fn emails(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    Candidate::each(sentence, &|entity, span| match entity {
        Entity::Email(email) if !has_loose_piece(sentence, span, target) => {
            Some((email.clone().into(), CLEAR))
        }
        _ => None,
    })
}

/// Whether a stray space or comma may have cut a piece off the address: "ada. l@example.com", "kim@example.co. uk".
fn has_loose_piece(sentence: &Sentence, span: &Span, target: &Target) -> bool {
    const LEAD_INS: &str = "email|mail|mailto|address|use|invite|contact|send|put|work|personal|home";
    let (start, end) = (sentence.at(span.start), sentence.at(span.end));
    let is_glued = start.sees_if(|first| first.glued);
    let before = start.back_over(if is_glued { ",|;" } else { ".|_" });
    let is_piece = before.follows_if(|word| {
        let is_mentioned = sentence.is_mentioned(before.at - 1) && word.kind != Kind::Digits;
        let ends_name = word.capital && before.at > 1;
        matches!(word.kind, Kind::Content | Kind::Digits)
            && !is_mentioned
            && !ends_name
            && ![LEAD_INS, FAULTS, YES, PRAISE].iter().any(|it| word.is(it))
    });
    let ending = end.ahead(1).peek().filter(|_| end.sees(".") && end.ahead(2).is_done());
    is_piece && (target.is_asked() || before.at == 1 && before.at < start.at)
        || ending.is_some_and(|word| word.is_content() && !word.capital && word.word.len() < 4)
}

pub fn phones(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let mut candidates = Candidate::each(sentence, &|entity, span| match entity {
        _ if goes_on(sentence, span) => None,
        Entity::Phone(phone) => Some((phone.clone().into(), CLEAR)),
        Entity::Number(amount) if !amount.is_money => {
            Some((phone(&mut sentence.at(span.start), 7)?.into(), CLEAR - 2))
        }
        _ => None,
    });
    // Five or six digits are a phone number only as the whole answer.
    if candidates.is_empty()
        && target.is_asked()
        && sentence.is_terse
        && let Some(first) = sentence.mentions.first().filter(|first| !goes_on(sentence, &first.span))
    {
        let mut c = sentence.at(first.span.start);
        let short = phone(&mut c, 5).filter(|_| !matches!(first.entity, Entity::Day(_)));
        candidates.extend(short.map(|phone| Candidate::new(first.span.start..c.at, phone, 0)));
    }
    candidates
}

/// Whether letters are joined to the digits, or some of the digits are then said anew: "0122, sorry, 0123".
fn goes_on(sentence: &Sentence, span: &Span) -> bool {
    let mut c = sentence.at(span.end);
    let has_letters = c.sees("-") && c.ahead(1).sees_if(|next| next.glued && next.is_word());
    c.eat(",");
    let is_mended = c.eat(TAKES_BACK) && {
        c.skip(",|i mean");
        c.sees_if(|next| next.is_cardinal()) && phone(&mut c, 7).is_none()
    };
    has_letters || is_mended
}
