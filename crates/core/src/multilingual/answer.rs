//! A turn that as a whole answers the question for one param.

use serde_json::Value;

use super::{
    consent::{assent, refuses},
    sentence::Sentence,
    slot::Slot,
    text,
    words::Kind,
};
use crate::{ParamType, language::vocabulary::Meaning::*};

/// A yes or a no, or one of the choices by its place or by words that only it has.
pub fn pick(sentence: &Sentence, slot: &Slot) -> Option<Value> {
    let agrees = assent(sentence, None).is_some();
    if slot.param.kind == ParamType::Boolean {
        return (agrees || refuses(sentence)).then_some(agrees.into());
    }
    if sentence.is_too_long() || sentence.is_negated() || slot.param.kind == ParamType::List {
        return None;
    }
    let words = sentence.tokens.iter().filter(|it| {
        it.kind != Kind::Mark
            && !it.means_any(&[Filler, OnDay, At, Of, Please, Thanks, Want])
            && !slot.label.has(it)
    });
    if agrees { slot.only_choice() } else { slot.described_choice(&words.collect::<Vec<_>>()) }
}

/// The text for a param that takes any, uncut. A list of texts is parted at commas and "and".
pub fn free_text(sentence: &Sentence, slot: &Slot) -> Option<Value> {
    if slot.item().verbatim {
        return slot.param.accept(&sentence.text.into());
    }
    (slot.item().kind == ParamType::String && !text::is_name(slot.param)).then_some(())?;
    let answer = text::answer(sentence, &slot.label)?;
    if slot.param.kind != ParamType::List {
        return Some(answer.into());
    }
    let items = sentence.tokens.split(|it| it.is_mark(",;") || it.means(And));
    Some(
        items
            .filter_map(|item| sentence.text.get(item.first()?.bytes.start..item.last()?.bytes.end))
            .collect(),
    )
}
