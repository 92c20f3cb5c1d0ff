//! A place for one value, and what a sentence offers to put there.

use serde_json::Value;

use super::{choice, contact, count, flag, repair::settle, text, when};
use crate::{
    Param, ParamType,
    declaration::Declaration,
    read::grammar::{
        Kind, Sentence, Span, Thing,
        words::{STOP, content_stems, holds, name_tokens, stem},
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
    /// The stems of the param's name and label.
    pub names: Vec<String>,
    /// The stems of its description.
    pub hints: Vec<String>,
    /// The stems of its action's name.
    pub topic: Vec<String>,
    /// The words that tell it from its siblings, the params of the same type: the "out" of `check_out`.
    pub own_words: Vec<String>,
    siblings_before: usize,
    pub siblings: usize,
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
        let offers = sentence.mentions.iter().filter_map(|mention| {
            let (value, rank) = read(&mention.thing, &mention.span)?;
            Some(Self { span: mention.span.clone(), value, rank })
        });
        offers.collect()
    }
}

impl<'a> Slot<'a> {
    /// The one or two slots of `param`, which belongs to `action` if that is known.
    pub fn of(param: &'a Param, action: Option<&Declaration>, attention: Attention) -> Vec<Self> {
        let alike =
            || action.into_iter().flat_map(|action| &action.params).filter(|other| other.kind == param.kind);
        let siblings = || alike().filter(|other| other.name != param.name);
        let shared: Vec<String> = siblings().flat_map(name_words).collect();
        let kinds = match param.kind {
            ParamType::DateTime => &[ParamType::Date, ParamType::Time],
            _ => std::slice::from_ref(&param.kind),
        };
        let slot = |&kind| Self {
            param,
            kind,
            attention,
            names: content_stems(&format!("{} {}", param.name, param.label)),
            hints: content_stems(&param.description),
            topic: action.map(|action| content_stems(&action.name)).unwrap_or_default(),
            own_words: name_words(param).into_iter().filter(|word| !shared.contains(word)).collect(),
            siblings_before: alike().take_while(|other| other.name != param.name).count(),
            siblings: siblings().count(),
        };
        kinds.iter().map(slot).collect()
    }

    pub fn is_asked(&self) -> bool {
        self.attention == Attention::Asked
    }

    /// Whether the param's name or label has one of `words`.
    pub fn is_named(&self, words: &str) -> bool {
        words.split('|').any(|word| self.names.iter().any(|name| name == stem(word)))
    }

    /// Whether its name, label or description has one of `words`.
    pub fn is_about(&self, words: &str) -> bool {
        self.is_named(words) || words.split('|').any(|word| self.hints.iter().any(|hint| hint == stem(word)))
    }

    /// The offers of the highest rank that the sentence stands by.
    pub fn best(&self, sentence: &Sentence) -> Vec<Offer> {
        let mut offers = self.offers(sentence);
        let highest = offers.iter().map(|offer| offer.rank).max();
        offers.retain(|offer| Some(offer.rank) == highest);
        offers
    }

    /// Every value that the sentence stands by, in order.
    pub fn offers(&self, sentence: &Sentence) -> Vec<Offer> {
        let mut offers = match self.kind {
            ParamType::String => text::offers(sentence, self),
            ParamType::Enum => choice::offers(sentence, self),
            ParamType::Boolean => flag::offer(sentence, self).into_iter().collect(),
            ParamType::Number => count::offers(sentence, self),
            ParamType::Date => when::days(sentence, self),
            ParamType::Time => when::times(sentence, self),
            ParamType::Email => contact::emails(sentence),
            ParamType::Phone => contact::phones(sentence, self),
            ParamType::DateTime | ParamType::Json => Vec::new(),
        };
        for offer in &mut offers {
            offer.rank += self.attention as i32 + self.sibling_cue(sentence, &offer.span);
        }
        offers.retain(|offer| offer.rank >= 0);
        if matches!(self.kind, ParamType::String | ParamType::Boolean) {
            offers
        } else {
            settle(offers, sentence)
        }
    }

    /// What the words before `span` say for this param and against its siblings.
    fn sibling_cue(&self, sentence: &Sentence, span: &Span) -> i32 {
        if self.siblings == 0 {
            return 0;
        }
        let lead_in =
            (span.start.saturating_sub(7)..span.start).rev().take_while(|&at| !sentence.is_mentioned(at));
        let lead_in = lead_in
            .filter_map(|at| sentence.tokens.get(at))
            .take_while(|token| !token.is(STOP) && !token.is("and|but"));
        let is_when = matches!(self.kind, ParamType::Date | ParamType::Time);
        let edge = if self.siblings_before == 0 {
            "from|starting|start"
        } else {
            "until|till|through|back|return|returning"
        };
        let mut cue = 0;
        for (distance, token) in lead_in.enumerate() {
            // The "to" of `to_account` counts only next to the value.
            if holds(&self.own_words, token) && (distance < 3 || !token.is("to|from")) {
                return CUED + i32::from(distance < 2);
            }
            cue = cue.max(if is_when && token.is(edge) { CUED - 1 } else { 0 });
        }
        let names_it_after = sentence
            .at(span.end)
            .peek()
            .is_some_and(|next| next.kind == Kind::Content && holds(&self.own_words, next));
        if names_it_after && self.kind != ParamType::Number { CUED - 1 } else { cue }
    }
}

/// Every word of a param's name and label, and `check_out` also as "checkout".
fn name_words(param: &Param) -> Vec<String> {
    let tokens = name_tokens(&format!("{} {}", param.name, param.label));
    let joined = tokens.iter().take(2).map(|token| token.word.as_str()).collect::<String>();
    let words = tokens
        .iter()
        .filter(|token| token.is_word() && !token.is("of|the"))
        .map(|token| stem(&token.word).to_owned());
    words.chain([joined]).collect()
}
