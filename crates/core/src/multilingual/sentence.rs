//! A turn's tokens, and the cursor that rules move over them.

use std::ops::{Range, RangeInclusive};

use jiff::civil;

use super::{
    lexicon::{Lexicon, Token},
    words::Kind,
};
use crate::{language::vocabulary::Meaning, reader::Situation};

/// A longer turn is read only as the answer to a question for text.
const MOST_TOKENS: usize = 120;

pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub lexicon: &'a Lexicon,
    pub situation: Situation<'a>,
    /// A model has understood the words that are not known here, so they cast no doubt.
    pub is_evidence: bool,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, lexicon: &'a Lexicon, situation: Situation<'a>) -> Self {
        Self { text, tokens: lexicon.tokens(text), lexicon, situation, is_evidence: false }
    }

    pub fn at(&self, at: usize) -> Cursor<'_> {
        Cursor { sentence: self, at, start: 0, end: self.tokens.len() }
    }

    pub fn places(&self) -> impl Iterator<Item = Cursor<'_>> {
        (0..self.tokens.len()).map(|at| self.at(at))
    }

    /// These tokens as they were written.
    pub fn quote(&self, span: Range<usize>) -> &'a str {
        let tokens = self.tokens.get(span).unwrap_or_default();
        tokens
            .first()
            .zip(tokens.last())
            .map_or("", |(first, last)| &self.text[first.bytes.start..last.bytes.end])
    }

    pub fn is_too_long(&self) -> bool {
        self.tokens.len() > MOST_TOKENS
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.tokens.iter().any(|token| token.means(meaning))
    }

    /// Whether it has one of `core`, and otherwise only `padding`, courtesies and plain punctuation.
    pub fn is_only(&self, core: &[Meaning], padding: &[Meaning]) -> bool {
        let is_idle = |it: &Token| it.means_any(&[Meaning::Please, Meaning::Thanks]) || it.is_mark(",.!¡;-");
        self.tokens.iter().any(|it| it.means_any(core))
            && self.tokens.iter().all(|it| it.means_any(core) || it.means_any(padding) || is_idle(it))
    }

    /// Whether a clause opens with "what", "when" or the like.
    pub fn inquires(&self) -> bool {
        let opens_clause = |c: Cursor| {
            c.previous()
                .is_none_or(|it| it.kind == Kind::Mark || it.means_any(&[Meaning::And, Meaning::WeakYes]))
        };
        self.places().any(|c| c.sees(Meaning::Question) && opens_clause(c))
    }

    pub fn is_question(&self) -> bool {
        self.inquires() || self.tokens.iter().any(|it| it.is_mark("?¿？❓"))
    }

    pub fn is_negated(&self) -> bool {
        self.places().any(Cursor::negates)
    }
}

/// A place between two tokens. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub sentence: &'a Sentence<'a>,
    pub at: usize,
    /// A word before this has been claimed, and so casts no doubt.
    pub start: usize,
    /// Rules take no token from here on.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    pub fn today(self) -> civil::Date {
        self.sentence.situation.now.date().into()
    }

    pub fn peek(self) -> Option<&'a Token> {
        self.sentence.tokens.get(self.at).filter(|_| self.at < self.end)
    }

    pub fn previous(self) -> Option<&'a Token> {
        self.sentence.tokens.get(self.at.checked_sub(1)?)
    }

    pub fn next(self) -> Self {
        Self { at: self.at + 1, ..self }
    }

    pub fn sees(self, meaning: Meaning) -> bool {
        self.sees_if(|token| token.means(meaning))
    }

    pub fn sees_if(self, test: impl FnOnce(&Token) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    /// Where the next word is, past any links, if it is not known and is no name: "y *pico*", "como *mucho*".
    pub fn unknown_after(self) -> Option<usize> {
        let is_link = |it: &Token| it.means_any(&[Meaning::Filler, Meaning::And, Meaning::Question]);
        let next = (self.at..self.end).take(3).find(|at| !is_link(&self.sentence.tokens[*at]));
        next.filter(|at| self.is_strange(*at))
    }

    /// Where the word before is, if it is not known and is no name.
    pub fn unknown_before(self) -> Option<usize> {
        self.at.checked_sub(1).filter(|at| *at >= self.start && self.is_strange(*at))
    }

    fn is_strange(self, at: usize) -> bool {
        !self.sentence.is_evidence
            && self.sentence.at(at).sees_if(|it| it.is_unknown() && (!it.is_capital || at == 0))
    }

    pub fn follows(self, meaning: Meaning) -> bool {
        self.previous().is_some_and(|token| token.means(meaning))
    }

    /// Where one word is both "no" and "not", it is "no" before a mark.
    pub fn negates(self) -> bool {
        self.sees(Meaning::Not)
            && (!self.sees(Meaning::No) || self.next().sees_if(|it| it.kind != Kind::Mark))
    }

    /// Takes the next token if it passes `test`.
    pub fn take(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<&'a Token> {
        self.peek().filter(|token| test(token)).inspect(|_| self.at += 1)
    }

    pub fn eat(&mut self, meaning: Meaning) -> bool {
        self.need(meaning).is_some()
    }

    /// Like `eat`, for a rule that fails without it.
    pub fn need(&mut self, meaning: Meaning) -> Option<()> {
        self.take(|token| token.means(meaning)).map(drop)
    }

    pub fn eat_mark(&mut self, marks: &str) -> bool {
        self.take(|token| token.is_mark(marks)).is_some()
    }

    /// Takes the next token if `part` gets something out of one of its meanings.
    pub fn pick<T>(&mut self, part: fn(Meaning) -> Option<T>) -> Option<T> {
        self.peek()?.meanings.iter().copied().find_map(part).inspect(|_| self.at += 1)
    }

    /// Applies `rule`, and stays put if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        rule(&mut trial).inspect(|_| *self = trial)
    }

    /// Takes a whole number in `range`, in digits or in words.
    pub fn cardinal(&mut self, range: RangeInclusive<i16>) -> Option<i16> {
        self.attempt(|c| c.take(Token::is_cardinal)?.digits.parse().ok().filter(|it| range.contains(it)))
    }

    /// Takes one of `marks` and the digits after it, if no space parts them: the ":30" of "2:30".
    pub fn joined_digits(&mut self, marks: &str) -> Option<&'a str> {
        self.attempt(|c| {
            c.take(|mark| mark.is_glued && mark.is_mark(marks))?;
            Some(c.take(|digits| digits.is_glued && digits.kind == Kind::Digits)?.digits.as_str())
        })
    }

    /// Whether digits are joined to what lies on either side of this place, so that no value starts or ends here.
    pub fn splits_digits(self) -> bool {
        let whole = |at| self.sentence.at(at);
        let is_joined = |at: usize| {
            whole(at).previous().is_some_and(|it| it.kind == Kind::Digits)
                && whole(at).joined_digits(".,:/-'’").is_some()
        };
        is_joined(self.at) || self.at.checked_sub(1).is_some_and(is_joined)
    }
}

/// The function for [`Cursor::pick`] that gives what a variant of `Meaning` holds.
macro_rules! held_by {
    ($variant:ident) => {
        |meaning| if let Meaning::$variant(held) = meaning { Some(held) } else { None }
    };
}
pub(super) use held_by;
