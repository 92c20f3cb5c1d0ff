//! Whether words that a user or an app wrote back up a value that a model proposed.

use std::cell::OnceCell;

use serde_json::Value;

use super::{
    amounts,
    details::mentioned,
    lexicon::Lexicon,
    sentence::Sentence,
    slot::{Said, Slot},
    words::{Kind, cut},
};
use crate::{
    Money, Param, ParamType,
    language::vocabulary::Meaning,
    reader::{Situation, Source},
};

pub struct Text<'a> {
    lexicon: &'a Lexicon,
    text: &'a str,
    situation: Situation<'a>,
    sentence: OnceCell<Sentence<'a>>,
}

impl<'a> Text<'a> {
    pub fn new(lexicon: &'a Lexicon, text: &'a str, situation: Situation<'a>) -> Self {
        Self { lexicon, text, situation: situation.of_source(text), sentence: OnceCell::new() }
    }
}

impl Source for Text<'_> {
    fn backs_up(&self, param: &Param, value: &str) -> bool {
        let read =
            || Sentence { is_evidence: true, ..Sentence::new(self.text, self.lexicon, self.situation) };
        let sentence = || self.sentence.get_or_init(read);
        let said = || {
            let mut slot = Slot::new(param, sentence().lexicon);
            slot.is_asked = true;
            mentioned(sentence(), &slot).0
        };
        let is_said = |value: Value| {
            let is_it =
                |said: &Value| param.accept(said).is_some_and(|said| Some(said) == param.accept(&value));
            said().iter().any(|said| matches!(said, Said::Whole(said) if is_it(said)))
        };
        match param.kind {
            ParamType::Date | ParamType::Time | ParamType::DateTime | ParamType::DateRange => {
                !said().is_empty() || speaks_vaguely_of(sentence(), param.kind)
            }
            ParamType::Money => value.parse().is_ok_and(|money| has_amount(sentence(), &said(), money)),
            ParamType::Duration => value.parse::<u64>().is_ok_and(|seconds| is_said(seconds.into())),
            ParamType::Phone => is_said(value.into()),
            ParamType::Email => has_words(self.text, value) || is_said(value.into()),
            _ => has_words(self.text, value),
        }
    }
}

/// A bare number is no amount in one currency if the text names only others.
fn has_amount(sentence: &Sentence, said: &[Said], money: Money) -> bool {
    let named: Vec<_> = sentence.places().filter_map(|mut c| amounts::currency(&mut c)).flatten().collect();
    said.iter().any(|said| {
        let Said::Money(amount, own) = said else { return false };
        let codes = if own.is_empty() { &named } else { own };
        *amount == money.amount() && (codes.is_empty() || codes.contains(&money.currency()))
    })
}

/// A model can make a value of "nächste Woche" or "le soir", though our reader would ask.
fn speaks_vaguely_of(sentence: &Sentence, kind: ParamType) -> bool {
    sentence.tokens.iter().flat_map(|it| &it.meanings).any(|meaning| match meaning {
        Meaning::DaysAhead(_) | Meaning::Weekday(_) | Meaning::Month(_) | Meaning::Span(_) => {
            kind != ParamType::Time
        }
        Meaning::DayPart(_) => matches!(kind, ParamType::Time | ParamType::DateTime),
        _ => false,
    })
}

/// Whether `wanted` is a run of whole words in `text`, whatever the case and the marks.
fn has_words(text: &str, wanted: &str) -> bool {
    let words =
        |text| Vec::from_iter(cut(text).into_iter().filter(|it| it.kind != Kind::Mark).map(|it| it.text));
    let wanted = words(wanted);
    !wanted.is_empty() && words(text).windows(wanted.len()).any(|run| run == wanted)
}
