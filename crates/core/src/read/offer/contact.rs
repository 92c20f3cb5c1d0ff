//! Email addresses and phone numbers.

use super::slot::{CLEAR, Offer, Slot};
use crate::read::grammar::{Sentence, Thing, contact::phone};

pub fn emails(sentence: &Sentence) -> Vec<Offer> {
    Offer::each(sentence, &|thing, _| match thing {
        Thing::Email(email) => Some((email.clone().into(), CLEAR)),
        _ => None,
    })
}

pub fn phones(sentence: &Sentence, slot: &Slot) -> Vec<Offer> {
    let mut offers = Offer::each(sentence, &|thing, span| match thing {
        Thing::Phone(phone) => Some((phone.clone().into(), CLEAR)),
        Thing::Number(amount) if !amount.is_money => {
            Some((phone(&mut sentence.at(span.start), 7)?.into(), CLEAR - 2))
        }
        _ => None,
    });
    // Five or six digits are a phone number only as the whole answer.
    if offers.is_empty()
        && slot.is_asked()
        && sentence.is_terse
        && let Some(first) = sentence.mentions.first()
    {
        let mut c = sentence.at(first.span.start);
        let short = phone(&mut c, 5).filter(|_| !matches!(first.thing, Thing::Day(_)));
        if let Some(phone) = short {
            offers.push(Offer { span: first.span.start..c.at, value: phone.into(), rank: 0 });
        }
    }
    offers
}
