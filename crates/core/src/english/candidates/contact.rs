//! Email addresses and phone numbers.

use super::target::{CLEAR, Candidate, Target};
use crate::english::grammar::{Entity, Sentence, contact::phone};

pub fn emails(sentence: &Sentence) -> Vec<Candidate> {
    Candidate::each(sentence, &|entity, _| match entity {
        Entity::Email(email) => Some((email.clone().into(), CLEAR)),
        _ => None,
    })
}

pub fn phones(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let mut candidates = Candidate::each(sentence, &|entity, span| match entity {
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
        && let Some(first) = sentence.mentions.first()
    {
        let mut c = sentence.at(first.span.start);
        let short = phone(&mut c, 5).filter(|_| !matches!(first.entity, Entity::Day(_)));
        if let Some(phone) = short {
            candidates.push(Candidate { span: first.span.start..c.at, value: phone.into(), rank: 0 });
        }
    }
    candidates
}
