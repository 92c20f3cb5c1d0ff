//! A place for one value, and what a sentence offers to put there.

use serde_json::Value;

use super::{choice, contact, count, flag, repair::settle, text, when};
use crate::{
    Param, ParamType,
    declaration::Declaration,
    read::grammar::{
        Kind, Name, Sentence, Span, Thing,
        words::{STOP, Stems, stem},
    },
};

/// The rank of a mention whose form alone says what it is, as "3pm" does. Below zero, nothing is offered.
pub const CLEAR: i32 = 4;
/// What a word of the param's own name adds.
pub const CUED: i32 = 4;

/// How likely the user is to speak of a param. Each step adds one to the rank of its offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attention {
    Unasked,
    ReadBack,
    Asked,
}

/// A param, or the day or the hour of a `datetime` param.
pub struct Slot<'a> {
    pub param: &'a Param,
    pub kind: ParamType,
    pub attention: Attention,
    /// From the param's name and label.
    pub names: Stems,
    /// From its description.
    pub hints: Stems,
    /// From its action's name.
    pub topic: Stems,
    /// The words that tell it from its siblings, the params of the same type: the "out" of `check_out`.
    pub own_words: Stems,
    pub has_siblings: bool,
    is_first_sibling: bool,
}

/// A value that a sentence holds for a slot. Of several, the one of highest rank is meant.
pub struct Offer {
    pub span: Span,
    pub value: Value,
    pub rank: i32,
}

/// The value that a mention has for a slot, and its rank.
type Appraisal<'a> = dyn Fn(&Thing, &Span) -> Option<(Value, i32)> + 'a;

impl Offer {
    /// One offer for each mention that `read` gives a value and a rank.
    pub fn each(sentence: &Sentence, read: &Appraisal) -> Vec<Self> {
        let mut offers = Vec::new();
        for mention in &sentence.mentions {
            if let Some((value, rank)) = read(&mention.thing, &mention.span) {
                offers.push(Self { span: mention.span.clone(), value, rank });
            }
        }
        offers
    }
}

impl<'a> Slot<'a> {
    /// The slots of all of an action's params.
    pub fn all(action: &'a Declaration, attention: &dyn Fn(&Param) -> Attention) -> Vec<Self> {
        let mut slots = Vec::new();
        for param in &action.params {
            Self::push(&mut slots, param, &action.name, &action.params, attention(param));
        }
        slots
    }

    /// The one or two slots of a param that is read on its own.
    pub fn of(param: &'a Param, attention: Attention) -> Vec<Self> {
        let mut slots = Vec::new();
        Self::push(&mut slots, param, "", &[], attention);
        slots
    }

    fn push(slots: &mut Vec<Self>, param: &'a Param, action: &str, params: &[Param], attention: Attention) {
        let alike = || params.iter().filter(|other| other.kind == param.kind);
        let mut shared = Stems::default();
        for sibling in alike().filter(|other| other.name != param.name) {
            add_name_words(&mut shared, sibling, &Stems::default());
        }
        let kinds = match param.kind {
            ParamType::DateTime => &[ParamType::Date, ParamType::Time],
            _ => std::slice::from_ref(&param.kind),
        };
        for &kind in kinds {
            let mut own_words = Stems::default();
            add_name_words(&mut own_words, param, &shared);
            slots.push(Self {
                param,
                kind,
                attention,
                names: Stems::of(&[&param.name, &param.label]),
                hints: Stems::of(&[&param.description]),
                topic: Stems::of(&[action]),
                own_words,
                has_siblings: alike().nth(1).is_some(),
                is_first_sibling: alike().next().is_some_and(|first| first.name == param.name),
            });
        }
    }

    pub fn is_asked(&self) -> bool {
        self.attention == Attention::Asked
    }

    /// Whether the param's name or label has one of `words`.
    pub fn is_named(&self, words: &str) -> bool {
        self.names.has_any(words)
    }

    /// Whether its name, label or description has one of `words`.
    pub fn is_about(&self, words: &str) -> bool {
        self.is_named(words) || self.hints.has_any(words)
    }

    /// Every value that the sentence stands by, in order.
    pub fn offers(&self, sentence: &Sentence) -> Vec<Offer> {
        let found = match self.kind {
            ParamType::String => return only(text::offer(sentence, self), sentence, self),
            ParamType::Boolean => return only(flag::offer(sentence, self), sentence, self),
            ParamType::Enum => choice::offers(sentence, self),
            ParamType::Number => count::offers(sentence, self),
            ParamType::Date => when::days(sentence, self),
            ParamType::Time => when::times(sentence, self),
            ParamType::Email => contact::emails(sentence),
            ParamType::Phone => contact::phones(sentence, self),
            ParamType::DateTime | ParamType::Json => Vec::new(),
        };
        let mut offers = Vec::new();
        for mut offer in found {
            offer.rank += self.standing(sentence, &offer.span);
            if offer.rank >= 0 {
                settle(&mut offers, offer, sentence);
            }
        }
        offers
    }

    /// What the conversation and the words around `span` say for this param and against its siblings.
    fn standing(&self, sentence: &Sentence, span: &Span) -> i32 {
        self.attention as i32 + if self.has_siblings { self.sibling_cue(sentence, span) } else { 0 }
    }

    fn sibling_cue(&self, sentence: &Sentence, span: &Span) -> i32 {
        let is_when = matches!(self.kind, ParamType::Date | ParamType::Time);
        let edge = if self.is_first_sibling {
            "from|starting|start"
        } else {
            "until|till|through|back|return|returning"
        };
        let mut cue = 0;
        for distance in 0..span.start.min(7) {
            let c = sentence.at(span.start - 1 - distance);
            let Some(word) =
                c.peek().filter(|_| !(sentence.is_mentioned(c.at) || c.sees(STOP) || c.sees("and|but")))
            else {
                break;
            };
            // The "to" of `to_account` counts only next to the value.
            if self.own_words.has(word) && (distance < 3 || !word.is("to|from")) {
                return CUED + i32::from(distance < 2);
            }
            cue = cue.max(if is_when && word.is(edge) { CUED - 1 } else { 0 });
        }
        let names_it_after = sentence
            .at(span.end)
            .peek()
            .is_some_and(|next| next.kind == Kind::Content && self.own_words.has(next));
        if names_it_after && self.kind != ParamType::Number { CUED - 1 } else { cue }
    }
}

/// Text and booleans deal with negations themselves, and make one offer at most.
fn only(offer: Option<Offer>, sentence: &Sentence, slot: &Slot) -> Vec<Offer> {
    let Some(mut offer) = offer else { return Vec::new() };
    offer.rank += slot.standing(sentence, &offer.span);
    vec![offer]
}

/// Adds every word of a param's name and label that is not `shared`, and `check_out` also as "checkout".
fn add_name_words(words: &mut Stems, param: &Param, shared: &Stems) {
    for name in [&param.name, &param.label] {
        let tokens = &Name::declared(name).tokens;
        for word in tokens.iter().filter(|word| word.is_word() && !word.is("of|the") && !shared.has(word)) {
            words.push(stem(&word.word));
        }
        if let [first, second, ..] = &tokens[..] {
            let joined = first.word.clone() + &second.word;
            if !shared.contains(&joined) {
                words.push(&joined);
            }
        }
    }
}
