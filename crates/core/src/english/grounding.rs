//! Whether words that a user or an app wrote back up a value that a model proposed.

use std::cell::OnceCell;

use serde_json::Value;

use super::{
    candidates::{Attention, Candidate, Target, offered, vet},
    grammar::{Cursor, Doubt, Entity, Kind, Mention, Sentence, Token, currency::currency, tokenize},
};
use crate::{
    Decimal, Money, Param, ParamType,
    reader::{Situation, Source},
};

pub struct Text<'a> {
    text: &'a str,
    situation: Situation<'a>,
    sentence: OnceCell<Sentence<'a>>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str, situation: Situation<'a>) -> Self {
        Self { text, situation: situation.of_source(text), sentence: OnceCell::new() }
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
        ParamType::DateRange => !candidates().is_empty() || speaks_vaguely_of(source, ParamType::Date),
        ParamType::Money => value.parse().is_ok_and(|money| has_amount(source, money)),
        ParamType::Duration => {
            let is_field = |c: Cursor| {
                c.follows("\" :") && c.sees_if(|it| it.word == value) && !c.ahead(1).digits_go_on()
            };
            candidates()
                .iter()
                .any(|it| it.value.as_u64().is_some_and(|seconds| value.parse() == Ok(seconds)))
                || source.places().any(is_field)
        }
        ParamType::Email => source.mentions.iter().any(is_the_email),
        ParamType::Phone => candidates().iter().any(|it| it.value.as_str().is_some_and(is_the_phone)),
        _ => has_words(&source.tokens, &tokenize(value)),
    }
}

/// Whether that very amount is there, with no other currency beside it or in the same JSON object.
fn has_amount(source: &Sentence, money: Money) -> bool {
    let param = Param::money("amount", [money.currency()]).min(Decimal::MIN);
    let is_it = |it: &Candidate| vet(&param, &it.value).is_ok_and(|said| said == Value::from(money));
    let names_other =
        |c: Cursor| c.follows("\"") && currency(&mut { c }).is_some_and(|it| !it.can_be(money.currency()));
    let is_alone = |it: &Candidate| {
        let is_inside = |c: &Cursor| !c.sees("{|}");
        let before = (1..24).map(|back| source.at(it.span.start).behind(back)).take_while(is_inside);
        !before
            .chain((0..24).map(|at| source.at(it.span.end).ahead(at)).take_while(is_inside))
            .any(names_other)
    };
    let found = Target::of(&param, Attention::Asked).into_iter().flat_map(|target| target.mentioned(source));
    found.filter(is_it).any(|it| is_alone(&it))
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
