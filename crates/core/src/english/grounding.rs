//! Whether words that a user or an app wrote back up a value that a model proposed.

use std::cell::OnceCell;

use super::{
    candidates::{Attention, offered},
    grammar::{Doubt, Entity, Kind, Mention, Sentence, Token, tokenize},
};
use crate::{
    Param, ParamType,
    reader::{Situation, Source},
};

pub struct Text<'a> {
    text: &'a str,
    situation: Situation<'a>,
    sentence: OnceCell<Sentence<'a>>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str, situation: Situation<'a>) -> Self {
        Self { text, situation, sentence: OnceCell::new() }
    }
}

impl Source for Text<'_> {
    fn backs_up(&self, param: &Param, value: &str) -> bool {
        appears_in(self.sentence.get_or_init(|| Sentence::new(self.text, self.situation)), param, value)
    }
}

fn appears_in(source: &Sentence, param: &Param, value: &str) -> bool {
    let candidates = || offered(source, param, Attention::Asked);
    let clean = param.accept(&value.into());
    let clean = clean.as_ref().and_then(|value| value.as_str()).unwrap_or(value);
    let is_the_email = |mention: &Mention| matches!(&mention.entity, Entity::Email(email) if email.as_str().to_lowercase() == clean.to_lowercase());
    let is_the_phone = |said: &str| said.trim_start_matches('+') == clean.trim_start_matches('+');
    match param.kind {
        ParamType::Date | ParamType::Time | ParamType::DateTime => {
            !candidates().is_empty() || speaks_vaguely_of(source, param.kind)
        }
        ParamType::Email => source.mentions.iter().any(is_the_email),
        ParamType::Phone => candidates().iter().any(|it| it.value.as_str().is_some_and(is_the_phone)),
        _ => has_words(&source.tokens, &tokenize(value)),
    }
}

/// A model can make a value of "next week" or "after lunch", though our readers would ask.
fn speaks_vaguely_of(source: &Sentence, kind: ParamType) -> bool {
    let has_days = source.has("next week|this week|weekend|next month|end of the month|end of the week");
    let has_hours = source.day_part.is_some() || source.has("lunch|lunchtime");
    source.mentions_any(|it| matches!(it, Entity::Vague(doubt) if *doubt !=  Doubt::Email))
        || kind != ParamType::Time && has_days
        || kind != ParamType::Date && has_hours
}

/// Whether `wanted` is a run of whole words in `source`, whatever the case, marks and spaces between.
/// So "A-1042" is in "a ten forty-two", and "Ada" is not in "Canada".
fn has_words(source: &[Token], wanted: &[Token]) -> bool {
    let piece = |token: &Token| if token.is("oh") { "0".into() } else { token.written() };
    let pieces =
        |tokens: &[Token]| Vec::from_iter(tokens.iter().filter(|it| it.kind != Kind::Mark).map(piece));
    let (source, wanted) = (pieces(source), pieces(wanted).concat());
    let starts_at = |start: usize| {
        let mut rest = wanted.as_str();
        for piece in source.iter().skip(start) {
            match rest.strip_prefix(piece.as_str()) {
                Some("") => return true,
                Some(tail) => rest = tail,
                None if piece.strip_suffix('s') == Some(rest) && rest.len() > 2 => return true,
                None if rest.len() < wanted.len() && matches!(piece.as_str(), "dash" | "hyphen" | "dot") => {}
                None => break,
            }
        }
        false
    };
    !wanted.is_empty() && (0..source.len()).any(starts_at)
}
