//! The ways to name an enum's choices, indexed so that a turn is read in one pass however many there are.

use std::collections::BTreeMap;

use crate::{
    Param,
    english::grammar::{Cursor, Kind, Name, Token, Tokens, words::singular},
};

/// Nobody says a longer wording in full.
const MOST_TOKENS: usize = 24;

/// One way to name a choice.
pub struct Wording<'a> {
    pub choice: &'a str,
    pub tokens: Tokens,
}

pub struct Wordings<'a> {
    pub all: Vec<Wording<'a>>,
    /// The start of each wording, and which one it is if that is all of it.
    starts: BTreeMap<String, Option<usize>>,
    /// Each word, and the choice that has it if only one does.
    words: BTreeMap<String, Option<&'a str>>,
}

impl<'a> Wordings<'a> {
    pub fn of(param: &'a Param) -> Self {
        let named = param.values.iter().zip(&param.values).chain(param.labels.iter().zip(&param.values));
        let aliases = param.aliases.iter().zip(&param.values);
        let aliased = aliases.flat_map(|(aliases, choice)| aliases.iter().map(move |it| (it, choice)));
        let wording =
            |(name, choice): (&String, &'a String)| Wording { choice, tokens: Name::read(name).tokens };
        let all: Vec<_> = named.chain(aliased).map(wording).collect();
        let (mut starts, mut words) = (BTreeMap::new(), BTreeMap::new());
        for (at, Wording { choice, tokens }) in all.iter().enumerate() {
            for (start, end) in keys(tokens.at(0)) {
                let whole: &mut Option<usize> = starts.entry(start).or_default();
                *whole = whole.or((end == tokens.len()).then_some(at));
            }
            let apart = tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str());
            // "Full-size" is also "fullsize".
            let joined = apart.clone().collect::<String>();
            let numbers = tokens.iter().filter(|token| token.is_cardinal()).map(Token::written);
            for word in apart.map(str::to_owned).chain(numbers).chain([joined]) {
                let only = words.entry(singular(&word).to_owned()).or_insert(Some(*choice));
                *only = only.filter(|only| only == choice);
            }
        }
        Self { all, starts, words }
    }

    /// The longest wording that is said in full here, and where it ends.
    pub fn longest(&self, c: Cursor) -> Option<(&Wording<'a>, usize)> {
        let said = keys(c).map_while(|(start, end)| Some((*self.starts.get(&start)?, end)));
        said.filter_map(|(whole, end)| Some((self.all.get(whole?)?, end))).last()
    }

    /// The one choice that has this word.
    pub fn having(&self, word: &str) -> Option<&'a str> {
        *self.words.get(singular(word))?
    }

    /// The one choice that has a word which passes `test`.
    pub fn having_one(&self, test: impl Fn(&str) -> bool) -> Option<&'a str> {
        let mut choices = self.words.iter().filter(|(word, _)| test(word)).map(|(_, choice)| *choice);
        let first = choices.next()?;
        first.filter(|_| choices.all(|other| other == first))
    }
}

/// Ever longer runs of the words from here, each with its end. "1-10" gives the same as "one to ten".
fn keys(mut c: Cursor) -> impl Iterator<Item = (String, usize)> {
    let mut key = String::new();
    (0..MOST_TOKENS).map_while(move |_| {
        if !key.is_empty() {
            c.eat(if c.follows_if(Token::is_cardinal) { "-|to" } else { "-" });
        }
        if c.eat("+|plus|or more") {
            key.push('+');
        } else if c.eat("&|and") {
            key.push('&');
        } else {
            let token = c.take(|_| true)?;
            match token.number {
                Some(number) if token.kind == Kind::Ordinal => key.push_str(&format!("{number}th")),
                Some(number) => key.push_str(&number.to_string()),
                None => key.push_str(singular(&token.word)),
            }
        }
        key.push(' ');
        Some((key.clone(), c.at))
    })
}
