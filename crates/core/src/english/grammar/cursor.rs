//! The few operations that the grammar is written in.
//!
//! A list of phrases is one string, such as `"at|in the"`, so that a rule reads as a line of grammar.

use std::{
    cmp::Reverse,
    ops::{Deref, RangeInclusive},
};

use super::{
    token::{Kind, Token},
    words::{entries, may_list},
};

/// The tokens of a text.
pub struct Tokens(pub(super) Vec<Token>);

impl Tokens {
    pub fn at(&self, at: usize) -> Cursor<'_> {
        Cursor { tokens: self, at }
    }

    /// Every place where a token starts.
    pub fn places(&self) -> impl Iterator<Item = Cursor<'_>> {
        (0..self.len()).map(|at| self.at(at))
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.places().any(|c| c.sees(phrases))
    }
}

impl Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.0
    }
}

/// A place between two tokens. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a Tokens,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn previous(self) -> Option<&'a Token> {
        self.tokens.get(self.at.checked_sub(1)?)
    }

    pub fn ahead(self, tokens: usize) -> Self {
        Self { at: self.at + tokens, ..self }
    }

    pub fn behind(self, tokens: usize) -> Self {
        Self { at: self.at.saturating_sub(tokens), ..self }
    }

    pub fn is_done(self) -> bool {
        self.peek().is_none()
    }

    /// Takes the next token if it passes `test`.
    pub fn take(&mut self, test: fn(&Token) -> bool) -> Option<&'a Token> {
        let token = self.peek().filter(|token| test(token))?;
        self.at += 1;
        Some(token)
    }

    /// Takes the longest of `phrases` that comes next, and tells its position in the list.
    pub fn pick(&mut self, phrases: &str) -> Option<usize> {
        let next = self.peek().filter(|next| may_list(phrases, &next.word))?.word.as_bytes();
        let is_said = |phrase: &[u8]| phrase.first() == next.first() && self.sees_phrase(phrase);
        let said = entries(phrases).enumerate().filter(|(_, phrase)| is_said(phrase));
        let (place, phrase) = said.min_by_key(|(_, phrase)| Reverse(phrase.len()))?;
        self.at += words_of(phrase).count();
        Some(place)
    }

    fn sees_phrase(self, phrase: &[u8]) -> bool {
        words_of(phrase).enumerate().all(|(at, word)| self.ahead(at).sees_if(|it| it.word.as_bytes() == word))
    }

    /// Takes one of `phrases` if one comes next.
    pub fn eat(&mut self, phrases: &str) -> bool {
        self.pick(phrases).is_some()
    }

    /// Takes a short run of `phrases`. The bound keeps a rule's cost apart from the turn's length.
    pub fn skip(&mut self, phrases: &str) {
        for _ in 0..8 {
            if !self.eat(phrases) {
                break;
            }
        }
    }

    /// Like `eat`, for a rule that fails without it.
    pub fn need(&mut self, phrases: &str) -> Option<()> {
        self.eat(phrases).then_some(())
    }

    pub fn sees(mut self, phrases: &str) -> bool {
        self.eat(phrases)
    }

    pub fn sees_any(self, lists: &[&str]) -> bool {
        lists.iter().any(|phrases| self.sees(phrases))
    }

    pub fn sees_if(self, test: impl FnOnce(&Token) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    pub fn follows_if(self, test: impl FnOnce(&Token) -> bool) -> bool {
        self.previous().is_some_and(test)
    }

    /// Whether one of `phrases` ends here.
    pub fn follows(self, phrases: &str) -> bool {
        let Some(last) = self.previous().filter(|last| may_list(phrases, &last.word)) else { return false };
        entries(phrases).filter(|phrase| phrase.ends_with(last.word.as_bytes())).any(|phrase| {
            let length = words_of(phrase).count();
            length <= self.at && self.behind(length).sees_phrase(phrase)
        })
    }

    /// The place before a short run of `words` that ends here.
    pub fn back_over(self, words: &str) -> Self {
        self.behind((0..4).take_while(|&back| self.behind(back).follows_if(|token| token.is(words))).count())
    }

    /// Applies `rule`, and stays put if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Takes a whole number in `range`, in digits or in words.
    pub fn cardinal(&mut self, range: RangeInclusive<i32>) -> Option<i32> {
        self.number(Token::is_cardinal, range)
    }

    /// Takes "3rd" or "third", if it is in `range`.
    pub fn ordinal(&mut self, range: RangeInclusive<i32>) -> Option<i32> {
        self.number(|token| token.kind == Kind::Ordinal, range)
    }

    fn number(&mut self, test: fn(&Token) -> bool, range: RangeInclusive<i32>) -> Option<i32> {
        self.attempt(|c| c.take(test)?.number?.try_into().ok().filter(|number| range.contains(number)))
    }

    /// Takes one of `marks` and the digits after it, if no space parts them: the ":30" of "2:30".
    pub fn joined_digits(&mut self, marks: &str) -> Option<&'a Token> {
        self.attempt(|c| {
            c.take(|mark| mark.glued).filter(|mark| mark.is(marks))?;
            c.take(|digits| digits.glued && digits.kind == Kind::Digits)
        })
    }

    /// Whether the digits before this place go on, as in "2:30" or "1.5".
    pub fn digits_go_on(mut self) -> bool {
        self.joined_digits(":|.|/").is_some()
    }

    /// Whether what comes next may be a thing that a number counts or names: "2 *tickets*", "5 *Main* St".
    pub fn sees_noun(self) -> bool {
        self.sees("%|of us|of them")
            || self.sees_if(|token| token.is_content()) && !super::day::starts_day(self)
    }
}

fn words_of(phrase: &[u8]) -> impl Iterator<Item = &[u8]> {
    phrase.split(|byte| *byte == b' ')
}
