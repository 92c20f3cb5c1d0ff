//! One strict reader, and the built-in assistant, for every language that has a vocabulary.
//!
//! From the bottom up: `words`, `lexicon` and `sentence` make tokens of a turn. `calendar`, `clock`, `amounts` and
//! `text` are the rules for values, `forms` orders them, and `details` gives each value to a `slot`. `consent` reads the
//! reply to a read-back, `intent` a request, and `plan` decides on the whole turn.

mod amounts;
mod answer;
mod assistant;
mod calendar;
mod clock;
mod consent;
mod details;
mod forms;
mod intent;
mod lexicon;
mod plan;
mod reader;
mod sentence;
mod slot;
mod source;
mod steps;
mod text;
mod words;

use std::sync::OnceLock;

use self::{lexicon::Lexicon, sentence::Sentence};
use crate::{
    language::{VOCABULARIES, vocabulary::Vocabulary},
    reader::{Reader, Situation},
};

pub struct TableReader {
    vocabulary: &'static Vocabulary,
    lexicon: OnceLock<Lexicon>,
}

impl TableReader {
    /// The reader of the language with this BCP 47 tag, if its feature is on.
    pub fn of(language: &str) -> Option<&'static Self> {
        static READERS: OnceLock<Vec<TableReader>> = OnceLock::new();
        let new = |vocabulary| Self { vocabulary, lexicon: OnceLock::new() };
        let readers = READERS.get_or_init(|| VOCABULARIES.iter().map(new).collect());
        readers.iter().find(|reader| reader.knows(language))
    }

    fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::new(self.vocabulary))
    }

    fn sentence<'a>(&'a self, text: &'a str, situation: Situation<'a>) -> Sentence<'a> {
        Sentence::new(text, self.lexicon(), situation)
    }
}
