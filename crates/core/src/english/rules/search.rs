//! Picks one of the records that a search has offered. Only their labels are held against the user's words.

use serde_json::Value;

use super::{Open, pick};
use crate::english::{
    grammar::{
        Kind, Sentence, Token, tokenize,
        words::{NEGATION, singular},
    },
    turn,
};

/// Words that point at a record and are no part of its label.
const POINTING: &str = "one|ones|pay|send|use|take|pick|choose|ending|ends|number|account|called|named|iban";

pub enum Picked {
    Record(Value),
    /// Several fit.
    Unsettled,
    /// The user wants none of them.
    Rejected,
}

/// What the words make of the records on offer. There is nothing if they are a new search.
pub fn picked(open: Open, sentence: &Sentence) -> Option<Picked> {
    let record = |at: usize| open.suggestions.get(at).cloned().map(Picked::Record);
    let words = |tokens: &[Token]| {
        Vec::from_iter(tokens.iter().filter(|it| it.kind != Kind::Mark).map(Token::written))
    };
    let only = |test: &dyn Fn(&[Token]) -> bool| {
        let fitting = open.labels.iter().enumerate().filter(|(_, label)| test(&tokenize(label)));
        match fitting.map(|(at, _)| at).collect::<Vec<_>>()[..] {
            [] => None,
            [at] => record(at),
            _ => Some(Picked::Unsettled),
        }
    };
    let said = words(sentence);
    if let Some(picked) = only(&|label| words(label) == said) {
        return Some(picked);
    }
    if turn::rejects_all(sentence) {
        return Some(Picked::Rejected);
    } else if sentence.has("any|anyone|either|whichever|whatever|whoever|both|not mind|not care|other one") {
        return Some(Picked::Unsettled);
    }
    let lone_number =
        sentence.at(0).cardinal(1..=9).filter(|_| said.len() == 1).map(|number| number as usize - 1);
    if let Some(at) = pick::position(sentence, open.labels.len()).or(lone_number) {
        return record(at);
    }
    let own = open.asked.map(|param| param.label.to_lowercase()).unwrap_or_default();
    let is_telling =
        |it: &&Token| !matches!(it.kind, Kind::Mark | Kind::Function) && !it.is(POINTING) && it.word != own;
    let telling: Vec<_> = sentence.iter().filter(is_telling).collect();
    let is_denied = sentence.places().any(|c| c.sees(NEGATION) && !c.sees("no ,"));
    let fits = |label: &[Token]| telling.iter().all(|word| has_word(label, word));
    only(&fits)
        .filter(|_| !telling.is_empty())
        .map(|picked| if is_denied { Picked::Unsettled } else { picked })
}

fn has_word(label: &[Token], said: &Token) -> bool {
    let digits =
        || label.iter().filter(|it| it.kind == Kind::Digits).map(|it| it.word.as_str()).collect::<String>();
    let is_ending = said.kind == Kind::Digits && said.word.len() > 2 && digits().ends_with(&said.word);
    is_ending || label.iter().any(|word| singular(&word.written()) == singular(&said.written()))
}

/// Whether `words` only name again the record with this `label`, as the "Acme" of "pay Acme 60 instead" does.
pub fn names_again(label: &str, words: &str, sentence: &Sentence) -> bool {
    let label = tokenize(label);
    !sentence.has("other|another|different|wrong")
        && tokenize(words).iter().all(|word| word.kind == Kind::Mark || has_word(&label, word))
}
