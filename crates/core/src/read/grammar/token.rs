//! Cuts a turn into words, numbers and marks.

use std::ops::Range;

use text2num::{LangInterpreter, digit_string::DigitString, lang::English};

use super::{
    cursor::Tokens,
    words::{Entries, FUNCTION, is_slip, listed},
};

/// The most digits that a float holds exactly.
const MOST_DIGITS: usize = 15;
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
}

impl Token {
    pub fn is(&self, words: &str) -> bool {
        listed(words, &self.word)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Content | Kind::Function)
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
        let (piece, after) = rest.split_at(piece_length(rest));
        rest = after.trim_start();
        if let Some(next) = after_hesitation(&mut tokens, start, piece, after) {
            rest = next;
        } else {
            push_piece(&mut tokens, piece, start..start + piece.len());
            close_up_digits(&mut tokens);
        }
    }
    Tokens(join_spelled_numbers(tokens))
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

/// Anything outside ASCII is a letter unless it is punctuation, a symbol or an emoji. That also keeps the
/// combining marks of every script inside their words.
pub fn is_letter(c: char) -> bool {
    let is_symbol = matches!(c, '\0'..='¿' | '×' | '،' | '؟' | '।' | '\u{2000}'..='\u{200b}' | '\u{200e}'..='\u{2bff}'
        | '\u{3000}'..='\u{3004}' | '\u{fe00}'..='\u{fe0f}' | '！'..='／' | '：'..='？' | '\u{1f000}'..='\u{1faff}');
    c.is_ascii_alphabetic() || !(is_symbol || c.is_whitespace())
}

/// The bytes that the word, number or mark at the start of `text` takes.
fn piece_length(text: &str) -> usize {
    let run = |text: &str, belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let starts = |text: &str, prefixes: &str| {
        let initial = text.get(..1)?.to_ascii_lowercase();
        Entries::like(prefixes, &initial).find_map(|(_, prefix)| {
            let (head, tail) = text.split_at_checked(prefix.len())?;
            (head.eq_ignore_ascii_case(prefix) && !tail.starts_with(is_letter)).then_some(prefix.len())
        })
    };
    if let Some(length) = starts(text, DOTTED).or_else(|| starts(text, REBUSES)) {
        return length;
    }
    let digits = run(text, |c| c.is_ascii_digit());
    if digits > 0 {
        return digits + starts(&text[digits..], "st|nd|rd|th").unwrap_or(0);
    }
    match run(text, is_letter) {
        0 => text.chars().next().map_or(0, char::len_utf8),
        letters => match text[letters..].strip_prefix(['\'', '’', '`']) {
            Some(tail) if tail.starts_with(is_letter) => text.len() - tail.len() + run(tail, is_letter),
            // These are an apostrophe's neighbours on the keyboard.
            _ => letters + starts(&text[letters..], ";s|;t|;ll|\"s|\"t").unwrap_or(0),
        },
    }
}

fn push_piece(tokens: &mut Vec<Token>, piece: &str, bytes: Range<usize>) {
    let lower = crate::case::lower(piece);
    let capital = lower.chars().next() != piece.chars().next();
    // "Its" is also typed for "it's", and "u" is also a letter that is spelled out.
    let follows = |words| tokens.last().is_some_and(|last| last.is(words));
    let by_context = match lower.as_str() {
        "its" if follows("is|me|and|about|know|get|of|for") => Some("their"),
        "u" if follows("thank|can|could|do|will|would") => Some("you"),
        _ => None,
    };
    let mut push = |word: &str, kind, number| {
        let glued = tokens.last().is_some_and(|last| last.bytes.end == bytes.start);
        tokens.push(Token { word: word.to_owned(), kind, number, bytes: bytes.clone(), glued, capital });
    };
    let is_rebus = listed(REBUSES, &lower);
    if piece.starts_with(|c: char| c.is_ascii_digit()) && !is_rebus {
        let digits = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let kind = if digits.len() == lower.len() { Kind::Digits } else { Kind::Ordinal };
        push(&lower, kind, digits.parse().ok().filter(|_| digits.len() <= MOST_DIGITS));
    } else if piece.starts_with(is_letter) || is_rebus {
        let plain: String = lower.chars().filter(|c| !".;\"'’` -".contains(*c)).collect();
        let (word, second) =
            by_context.map_or_else(|| written_out(&plain, plain.len() < lower.len()), |word| (word, None));
        for word in word.split(' ').chain(second) {
            push(word, if listed(FUNCTION, word) { Kind::Function } else { Kind::Content }, None);
        }
    } else {
        let mark = match piece {
            "‐" | "‑" | "–" | "—" | "−" => "-",
            "“" | "”" => "\"",
            "‘" | "’" => "'",
            "？" | "؟" => "?",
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

    if let Some(long) =
        Entries::like(SHORT, word).find_map(|(_, entry)| entry.strip_prefix(word)?.strip_prefix('='))
    {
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
        december|tomorrow|afternoon|evening|yes|yeah";
    let like = |words| Entries::like(words, word).map(|(_, meant)| meant);
    // "Fridays" is no slip.
    let is_meant = |meant: &&str| is_slip(word, meant) && !word.ends_with("days");
    let is_drawn_out = |meant: &&str| {
        let mut letters = word.as_bytes().to_vec();
        letters.dedup();
        letters == meant.as_bytes()
    };
    like(MEANT).find(is_meant).or_else(|| like("yes|yeah|yep|yup|ok|no").find(is_drawn_out)).unwrap_or(word)
}

/// Makes one token of "two hundred and five".
fn join_spelled_numbers(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined = Vec::new();
    let mut rest = tokens.into_iter();
    loop {
        let spelled = spelled_number(rest.as_slice());
        let Some(mut token) = rest.next() else { return joined };
        if let Some((length, number, kind)) = spelled {
            for next in rest.by_ref().take(length - 1) {
                token.word.push_str(&next.word);
                token.bytes.end = next.bytes.end;
            }
            (token.number, token.kind) = (Some(number), kind);
        }
        joined.push(token);
    }
}

/// The length in tokens, value and kind of the number that `tokens` start by spelling.
fn spelled_number(tokens: &[Token]) -> Option<(usize, u64, Kind)> {
    const SCALES: &str = "hundred|thousand|million|billion";
    let mut digits = DigitString::new();
    let mut found = None;
    let mut previous = "";
    for (at, token) in tokens.iter().enumerate() {
        let word = token.word.as_str();
        let links = match word {
            "a" => at == 0 && tokens.get(1).is_some_and(|next| next.is(SCALES)),
            "and" | "," => listed(SCALES, previous),
            "-" => at > 0 && previous != "-",
            _ => false,
        };
        previous = word;
        if links {
            continue;
        }
        // text2num also takes "o" and plurals, which are seldom numbers in a sentence.
        let may_count = token.kind == Kind::Content && word != "o" && !word.ends_with('s');
        if !may_count || English::new().apply(word, &mut digits).is_err() || digits.len() > MOST_DIGITS {
            break;
        }
        found =
            Some((at + 1, digits.parse(), if digits.is_ordinal() { Kind::Ordinal } else { Kind::Spelled }));
        if digits.is_null() {
            break;
        }
    }
    found
}
