//! Cuts a text into words, digits and marks, whatever its language.

use std::ops::Range;

use crate::{letters::is_letter, numeral::in_ascii};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Digits,
    /// "forty-two"
    Spelled,
    /// "forty-second"
    Ordinal,
    /// Whatever has an "@" in it.
    Address,
    Mark,
}

pub struct Word {
    pub kind: Kind,
    /// In lower case.
    pub text: String,
    /// What it shares with its spellings that lack accents.
    pub key: String,
    pub bytes: Range<usize>,
}

impl Word {
    /// People leave accents out, and do not add them: "si" may be "sí", but "sí" is never "si".
    pub fn can_be(&self, listed: &Self) -> bool {
        self.key == listed.key && (self.text.is_ascii() || !listed.text.is_ascii())
    }
}

/// Apostrophes, and hyphens between letters, only part words.
pub fn cut(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let follows_word = text[..start].ends_with(is_letter);
        let starts_chunk = !text[..start].ends_with(|c| !ends_chunk(c));
        let run = |belongs: fn(char) -> bool| rest.len() - rest.trim_start_matches(belongs).len();
        let (kind, length) = match starts_chunk.then(|| address(rest)).flatten() {
            Some(address) => (Kind::Address, address.len()),
            None if is_letter(first) => (Kind::Word, run(is_letter)),
            None if is_digit(first) => (Kind::Digits, run(is_digit)),
            None => (Kind::Mark, first.len_utf8()),
        };
        let (piece, after) = rest.split_at(length);
        let joins = "-‑".contains(piece) && follows_word && after.starts_with(is_letter);
        let is_apostrophe = "'’‘`´".contains(piece) && (follows_word || !after.starts_with(is_digit));
        if !(joins || is_apostrophe || styles_emoji(first)) {
            let text = piece.chars().map(in_ascii).collect::<String>().to_lowercase();
            words.push(Word { kind, key: key(&text), text, bytes: start..start + length });
        }
        rest = after.trim_start();
    }
    words
}

fn is_digit(c: char) -> bool {
    in_ascii(c).is_ascii_digit()
}

fn styles_emoji(c: char) -> bool {
    matches!(c, '\u{fe0f}' | '🏻'..='🏿')
}

fn ends_chunk(c: char) -> bool {
    c.is_whitespace() || ",;:!?¿¡()<>\"“”„«»".contains(c)
}

fn address(text: &str) -> Option<&str> {
    text.split(ends_chunk).next().map(|chunk| chunk.trim_end_matches('.')).filter(|it| it.contains('@'))
}

/// "Für", "fuer" and "fur" have one key.
fn key(word: &str) -> String {
    const ACCENTED: [(&str, &str); 8] = [
        ("àáâãä", "a"),
        ("èéêë", "e"),
        ("ìíîï", "i"),
        ("òóôõöœ", "o"),
        ("ùúûü", "u"),
        ("ç", "c"),
        ("ñ", "n"),
        ("ß", "ss"),
    ];
    let mut key = String::new();
    for c in word.chars().filter(|c| !('\u{300}'..='\u{36f}').contains(c)) {
        let plain = (!c.is_ascii()).then(|| ACCENTED.iter().find(|(forms, _)| forms.contains(c))).flatten();
        match plain.map_or(&*c.encode_utf8(&mut [0; 4]), |(_, plain)| plain) {
            "e" if key.ends_with(['a', 'o', 'u']) => {}
            letters => key.push_str(letters),
        }
    }
    key
}
