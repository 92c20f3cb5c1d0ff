//! People's names. Any words could be one, so this rules out those that plainly are not.

use super::target::Target;
use crate::english::{
    grammar::{
        Kind, Sentence, Span, Token,
        words::{FAULTS, Stems},
    },
    verbs::Deed,
};

/// Small words inside a name, which stay in lower case.
pub const PARTICLES: &str = "de|del|della|da|di|du|la|le|van|von|der|den|bin|ibn|al|el|dos";
/// Function words that are names too.
pub const ALSO_NAMES: &str = "will|may|an|do|so|he";

pub fn is_persons_name(target: &Target) -> bool {
    const WORDS: &str = "name|full|first|last|customer|visitor|guest|contact|user|patient|client|attendee";
    target.is_named("name") && target.names.iter().all(|name| Stems::lists(WORDS, name))
}

/// Names have few words that the grammar knows, and companies give themselves away.
pub fn may_be_a_person(sentence: &Sentence, span: &Span) -> bool {
    const NO_NAME: &str = "name|of|corp|corporation|inc|ltd|llc|gmbh|plc|company|team|group";
    let is_plain_word = |word: &Token| {
        let is_known = word.kind == Kind::Function || Deed::of_word(word).is_some() || word.is(FAULTS);
        is_known && !word.is(PARTICLES) && !word.is(ALSO_NAMES) && word.word.len() > 1
    };
    let words = sentence.slice(span.clone());
    // A phone's keyboard gives the first word its capital.
    let has_capitals =
        words.iter().filter(|word| word.is_word() && !word.is(PARTICLES)).all(|word| word.capital);
    words.iter().any(Token::is_word)
        && !words.iter().any(|word| word.is(NO_NAME) || !has_capitals && is_plain_word(word))
}
