//! Joins words into tokens: the phrases of a vocabulary, and numbers.

use std::ops::Range;

use fnv::FnvHashMap;

use super::words::{Kind, Word, cut};
use crate::language::vocabulary::{COMMON, Meaning, NumberWords, Vocabulary};

/// Enough for any number of 15 digits.
const NUMBER_WORDS: usize = 24;
const NUMBER_WORD_BYTES: usize = 120;

pub struct Token {
    pub kind: Kind,
    /// The keys of its words.
    pub key: String,
    /// Those of a number, however it is written.
    pub digits: String,
    pub meanings: Vec<Meaning>,
    pub bytes: Range<usize>,
    /// No space comes before it.
    pub is_glued: bool,
    pub is_capital: bool,
}

impl Token {
    pub fn means(&self, meaning: Meaning) -> bool {
        self.meanings.contains(&meaning)
    }

    pub fn means_any(&self, meanings: &[Meaning]) -> bool {
        meanings.iter().any(|meaning| self.means(*meaning))
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(&self.key)
    }

    pub fn is_cardinal(&self) -> bool {
        matches!(self.kind, Kind::Digits | Kind::Spelled)
    }

    /// A word of the app's or the user's own, which the vocabulary does not have.
    pub fn is_unknown(&self) -> bool {
        self.kind == Kind::Word && self.meanings.is_empty()
    }

    /// Whether both are forms of one word, as "buchen" and "Buchung" are, or one begins the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self.key.bytes().zip(other.key.bytes()).take_while(|(a, b)| a == b).count();
        let (shorter, longer) = (self.key.len().min(other.key.len()), self.key.len().max(other.key.len()));
        let are_words = self.kind == Kind::Word && other.kind == Kind::Word;
        shared == longer
            || are_words && (shared >= 4 && longer - shared <= 3 || shared >= 5 && shared == shorter)
    }
}

pub struct Lexicon {
    vocabulary: &'static Vocabulary,
    /// By the key of their first word.
    phrases: FnvHashMap<String, Vec<(Vec<Word>, Meaning)>>,
}

impl Lexicon {
    pub fn new(vocabulary: &'static Vocabulary) -> Self {
        let mut phrases = FnvHashMap::<_, Vec<_>>::default();
        for (meaning, row) in vocabulary.words.iter().chain(COMMON) {
            for words in row.split('|').map(cut) {
                let first = words.first().map(|word| word.key.clone()).unwrap_or_default();
                phrases.entry(first).or_default().push((words, *meaning));
            }
        }
        Self { vocabulary, phrases }
    }

    /// The longest phrase or number wins. A word that is both, as an article and "one" are, stays both.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let words = cut(text);
        let respelled: Vec<_> = words.iter().map(|word| self.respelled(word)).collect();
        let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
        while let Some(first) = words.get(at) {
            let phrases = self.phrases(&words[at..]);
            let number = (self.vocabulary.numbers)(&respelled[at..words.len().min(at + NUMBER_WORDS)]);
            let lengths = phrases.iter().map(|it| it.0).chain(number.as_ref().map(|it| it.words));
            let own = &words[at..at + lengths.max().unwrap_or(1)];
            let meanings: Vec<_> = phrases.iter().filter(|it| it.0 == own.len()).map(|it| it.1).collect();
            // text2num takes "unos", which is "some", for one.
            let is_exact = !meanings.contains(&Meaning::Caveat);
            let (kind, digits) = match number.filter(|number| number.words == own.len() && is_exact) {
                Some(NumberWords { is_ordinal: true, digits, .. }) => (Kind::Ordinal, digits),
                Some(NumberWords { digits, .. }) => (Kind::Spelled, digits),
                None if first.kind == Kind::Digits => (Kind::Digits, first.text.clone()),
                None => (first.kind, String::new()),
            };
            tokens.push(Token {
                kind,
                key: own.iter().map(|word| word.key.as_str()).collect::<Vec<_>>().join(" "),
                digits,
                meanings,
                bytes: first.bytes.start..own.last().unwrap_or(first).bytes.end,
                is_glued: tokens.last().is_some_and(|last| last.bytes.end == first.bytes.start),
                is_capital: text[first.bytes.start..].starts_with(char::is_uppercase),
            });
            at += own.len();
        }
        tokens
    }

    /// The length and the meaning of each phrase that `words` start with.
    fn phrases(&self, words: &[Word]) -> Vec<(usize, Meaning)> {
        let is_said = |phrase: &[Word]| {
            phrase.len() <= words.len() && words.iter().zip(phrase).all(|(word, listed)| word.can_be(listed))
        };
        let listed = words.first().and_then(|first| self.phrases.get(&first.key)).into_iter().flatten();
        listed
            .filter(|(phrase, _)| is_said(phrase))
            .map(|(phrase, meaning)| (phrase.len(), *meaning))
            .collect()
    }

    fn respelled(&self, word: &Word) -> String {
        if word.kind != Kind::Word || word.text.len() > NUMBER_WORD_BYTES {
            return "?".to_owned();
        }
        let respellings = self.vocabulary.respellings.iter();
        respellings.fold(word.text.clone(), |text, (typed, wanted)| text.replace(typed, wanted))
    }
}
