//! Cuts a turn into words, numbers and marks.

use std::ops::Range;

use super::{
    cursor::Tokens,
    spelled::{MOST_DIGITS, join_numbers},
    words::{FUNCTION, entries, is_slip, listed},
};
use crate::{letters::is_letter, value::numeral::in_ascii};

/// Words that are written with a mark or a space.
const DOTTED: &str = "a.m.|p.m.|a.m|p.m|a. m.|p. m.|o clock|o' clock|o\"clock|e-mail";
/// Words that are written with a digit.
const REBUSES: &str = "2moro|2morrow|2mrw|2day|2nite|2night|gr8";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word that carries a subject: "demo", "Ada".
    Content,
    /// A word that any sentence may hold: "the", "would", "please".
    Function,
    /// "42"
    Digits,
    /// "forty-two"
    Spelled,
    /// "42nd", "forty-second"
    Ordinal,
    Mark,
}

pub struct Token {
    /// In lower case, with contractions written out.
    pub word: String,
    pub kind: Kind,
    pub number: Option<u64>,
    /// Where it stands in the turn.
    pub bytes: Range<usize>,
    /// No space comes before it.
    pub glued: bool,
    pub capital: bool,
    /// It is all in capitals.
    pub is_upper: bool,
}

impl Token {
    pub fn is(&self, words: &str) -> bool {
        listed(words, &self.word)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Content | Kind::Function)
    }

    pub fn is_content(&self) -> bool {
        self.kind == Kind::Content
    }

    /// Whether it is written as a name is.
    pub fn is_proper(&self) -> bool {
        self.capital && self.is_content()
    }

    pub fn is_cardinal(&self) -> bool {
        matches!(self.kind, Kind::Digits | Kind::Spelled)
    }

    /// The word, with a spelled number in digits.
    pub fn written(&self) -> String {
        match self.number {
            Some(number) if self.kind == Kind::Spelled => number.to_string(),
            _ => self.word.clone(),
        }
    }
}

pub fn tokenize(text: &str) -> Tokens {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let Some((piece, after)) = rest.split_at_checked(piece_length(rest)) else { break };
        rest = after.trim_start();
        if let Some(next) = after_hesitation(&mut tokens, start, piece, after) {
            rest = next;
        } else {
            push_piece(&mut tokens, piece, start..start + piece.len());
            close_up_digits(&mut tokens);
        }
    }
    join_numbers(&mut tokens);
    Tokens(tokens)
}

/// What follows `piece`, if it is an "um" inside a turn. No rule then has to expect one: "the 12th of, um, July".
fn after_hesitation<'a>(
    tokens: &mut Vec<Token>,
    start: usize,
    piece: &str,
    after: &'a str,
) -> Option<&'a str> {
    let next = after.strip_prefix(',').unwrap_or(after).strip_prefix(' ')?.trim_start();
    let stands_apart = tokens.last()?.bytes.end < start && !next.is_empty() && !next.starts_with("huh");
    (stands_apart && listed("um|umm|uh|uhh|uhm|er|erm", piece)).then(|| {
        // "No, um, sugar" is not "no sugar".
        if matches!(&tokens[..], [.., word, comma] if comma.word == "," && word.word != "no") {
            tokens.pop();
        }
        next
    })
}

/// Reads "5 : 45" as "5:45" and "9 / 14" as "9/14".
fn close_up_digits(tokens: &mut [Token]) {
    if let [.., before, mark, after] = tokens
        && (before.kind, after.kind) == (Kind::Digits, Kind::Digits)
        && mark.is(":|/")
        && !mark.glued
        && before.word.len() < 5
    {
        (mark.glued, after.glued) = (true, true);
    }
}

/// The bytes that the word, number or mark at the start of `text` takes.
fn piece_length(text: &str) -> usize {
    let starts = |text: &str, prefixes: &str| {
        entries(prefixes).find_map(|prefix| {
            let (head, tail) = text.split_at_checked(prefix.len())?;
            (head.as_bytes().eq_ignore_ascii_case(prefix) && !tail.starts_with(is_letter))
                .then_some(prefix.len())
        })
    };
    if let Some(length) = starts(text, DOTTED).or_else(|| starts(text, REBUSES)) {
        return length;
    }
    let after_digits = text.trim_start_matches(|c| in_ascii(c).is_ascii_digit());
    let after_letters = text.trim_start_matches(is_letter);
    let (rest, ending) = if after_digits.len() < text.len() {
        (after_digits, "st|nd|rd|th")
    } else if after_letters.len() == text.len() {
        return text.chars().next().map_or(0, char::len_utf8);
    } else {
        match after_letters.strip_prefix(['\'', '’', '`']) {
            Some(tail) if tail.starts_with(is_letter) => (tail.trim_start_matches(is_letter), ""),
            // These are an apostrophe's neighbours on the keyboard.
            _ => (after_letters, ";s|;t|;ll|\"s|\"t"),
        }
    };
    text.len() - rest.len() + starts(rest, ending).unwrap_or(0)
}

fn push_piece(tokens: &mut Vec<Token>, piece: &str, bytes: Range<usize>) {
    let lower = piece.chars().map(in_ascii).collect::<String>().to_lowercase();
    let capital = piece.starts_with(char::is_uppercase);
    let is_upper = piece.chars().all(char::is_uppercase);
    // "Its" is also typed for "it's", and "u" is also a letter that is spelled out.
    let follows = |words| tokens.last().is_some_and(|last| last.is(words));
    let by_context = match lower.as_str() {
        "its" if follows("is|me|and|about|know|get|of|for") => Some("their"),
        "u" if follows("thank|can|could|do|will|would") => Some("you"),
        _ => None,
    };
    let mut push = |word: &str, kind, number| {
        let glued = tokens.last().is_some_and(|last| last.bytes.end == bytes.start);
        tokens.push(Token {
            word: word.to_owned(),
            kind,
            number,
            bytes: bytes.clone(),
            glued,
            capital,
            is_upper,
        });
    };
    let is_rebus = listed(REBUSES, &lower);
    if lower.starts_with(|c: char| c.is_ascii_digit()) && !is_rebus {
        let digits = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let kind = if digits.len() == lower.len() { Kind::Digits } else { Kind::Ordinal };
        push(&lower, kind, digits.parse().ok().filter(|_| digits.len() <= MOST_DIGITS));
    } else if piece.starts_with(is_letter) || is_rebus {
        let plain: String =
            lower.chars().filter(|c| !matches!(c, '.' | ';' | '"' | '\'' | '’' | '`' | ' ' | '-')).collect();
        let (word, second) =
            by_context.map_or_else(|| written_out(&plain, plain.len() < lower.len()), |word| (word, None));
        for word in word.split(' ').chain(second) {
            push(word, if listed(FUNCTION, word) { Kind::Function } else { Kind::Content }, None);
        }
    } else {
        let mark = match lower.as_str() {
            // These only style the emoji before them.
            "\u{fe0f}" | "🏻" | "🏼" | "🏽" | "🏾" | "🏿" => return,
            "‐" | "‑" | "–" | "—" | "−" => "-",
            "“" | "”" => "\"",
            "‘" | "’" => "'",
            "？" | "؟" | "❓" | "❔" => "?",
            "。" | "…" | "।" => ".",
            "，" | "、" | "،" => ",",
            mark => mark,
        };
        push(mark, Kind::Mark, None);
    }
}

/// "don't" and "dont" as "do" and "not". `word` has lost its apostrophe, if it had one.
fn written_out(word: &str, had_apostrophe: bool) -> (&str, Option<&str>) {
    const SHORT: &str = "cant=can not|cannot=can not|wont=will not|lets=let us|im=i am|wanna=want to|\
        gonna=going to|gimme=give me|pls=please|plz=please|okay=ok|thx=thanks|tmrw=tomorrow|tmr=tomorrow|\
        tommorow=tomorrow|tomoz=tomorrow|2moro=tomorrow|2morrow=tomorrow|2mrw=tomorrow|2day=today|\
        2nite=tonight|2night=tonight|tonite=tonight|morn=morning|arvo=afternoon|nxt=next|wk=week|bout=about|\
        gr8=great|gud=good|gd=good|thnx=thanks|thanx=thanks|thankyou=thank you|lemme=let me|gotta=got to|kk=ok";
    const PRONOUNS: &str = "i|you|we|they|he|she|it|that|there|here|what|who|where|when|how|everything";
    const AUXILIARIES: &str = "do|does|did|is|are|was|were|has|have|had|would|should|could|must|need";
    // Without an apostrophe these are words in their own right.
    const WORDS: &str = "is|id|ill|ire|well|were|wed|wes|here|hell|shell|shed|whore";

    if let Some(long) = SHORT.split('|').find_map(|entry| entry.strip_prefix(word)?.strip_prefix('=')) {
        return (long, None);
    }
    if let Some(verb) = word.strip_suffix("nt").filter(|verb| listed(AUXILIARIES, verb)) {
        return (verb, Some("not"));
    }
    let is_plain_noun = |noun: &&str| noun.ends_with("day") || listed("name|email|number|tomorrow", noun);
    if let Some(noun) = word.strip_suffix('s').filter(|_| had_apostrophe).filter(is_plain_noun) {
        return (noun, Some("is"));
    }
    let endings = [("s", "is"), ("re", "are"), ("ll", "will"), ("d", "would"), ("ve", "have")];
    let contraction = endings.into_iter().find_map(|(ending, verb)| {
        Some((word.strip_suffix(ending).filter(|head| listed(PRONOUNS, head))?, Some(verb)))
    });
    contraction.filter(|_| had_apostrophe || !listed(WORDS, word)).unwrap_or((respelled(word), None))
}

/// Mends "yesss", and a slip of the finger in a word that the grammar depends on and that no other is close to.
fn respelled(word: &str) -> &str {
    const MEANT: &str = "tuesday|wednesday|thursday|friday|saturday|january|february|september|october|november|\
        december|tomorrow|afternoon|evening|yes|yeah|correct|perfect|confirm|please|cancel";
    // "Fridays" is no slip.
    let is_meant = |meant: &&str| is_slip(word, meant) && !word.ends_with("days");
    let is_drawn_out = |meant: &&str| word.as_bytes().chunk_by(u8::eq).map(|run| run[0]).eq(meant.bytes());
    let meant = MEANT.split('|').find(is_meant);
    meant.or_else(|| "yes|yeah|yep|yup|ok|no".split('|').find(is_drawn_out)).unwrap_or(word)
}
