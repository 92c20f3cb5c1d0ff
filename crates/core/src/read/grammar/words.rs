//! Classes of English words, and how words are compared. No list here belongs to one subject area.

use super::{
    cursor::Tokens,
    token::{Kind, Token, tokenize},
};
use crate::declaration::readable;

/// Words that tell nothing about the subject of a sentence.
pub const FUNCTION: &str = "a|an|the|this|that|these|those|i|me|my|mine|myself|we|us|our|you|your|he|him|his|\
    she|her|it|its|they|them|their|there|here|is|am|are|was|were|be|been|being|do|does|did|have|has|had|will|\
    would|can|could|shall|should|may|might|must|not|no|nope|yes|yeah|yep|yup|ok|sure|and|or|but|so|if|then|\
    than|as|because|of|to|for|from|in|on|at|by|with|without|about|around|into|until|till|after|before|between|\
    up|out|what|which|who|when|where|why|how|please|thanks|thank|sorry|hi|hello|hey|oh|um|uh|er|hmm|well|just|\
    only|also|too|very|really|actually|instead|rather|maybe|perhaps|probably|preferably|possible|now|again|\
    some|any|all|something|anything|want|wants|need|needs|like|prefer|wish|let|make|go|going|try|say|think|\
    mean|meant|wait|works|work|suits|sounds|fine|good|great|perfect|best|better|sharp|exactly";

pub const YES: &str = "yes|yeah|yea|yep|yup|sure thing|ya|yah|yeh|ye|y|you betcha|aye|yessir|sure|ok|okey|k|\
    alright|alrighty|righto|all right|absolutely|certainly|definitely|indeed|exactly|precisely|of course|\
    affirmative|uh huh|uh - huh|you bet|roger|by all means|no problem|no problems|not a problem|no worries|\
    okey dokey|okey - dokey|okie dokie|okie|righty ho|righty - ho|yas|yeap|yeps|yip|hell yes|hell yeah|\
    heck yes|heck yeah|gladly|naturally|indeedy|yessiree|yeppers|positively|affirm|👍|👌|✅";

/// Words of approval, which agree unless they are negated.
pub const PRAISE: &str = "good|great|fine|perfect|perfectly|correct|correctly|right|cool|nice|excellent|\
    awesome|fantastic|wonderful|terrific|lovely|brilliant|splendid|super|superb|amazing|fabulous|ideal|\
    accurate|acceptable|true|works|work|suits|agree|agreed|approve|approved|accept|confirm|confirmed|go ahead|\
    proceed|will do|spot on|on point|neat|marvelous|outstanding|satisfied|ready|sweet|delightful|beautiful|\
    exact|suitable|agreeable|satisfactory|confirming|grand|smashing|sorted|valid|dandy|swell|rad|peachy|\
    marvellous|stellar|flawless|convenient|appropriate|proper|adequate|sufficient|verified|accepted|phenomenal|\
    incredible|magnificent|lgtm|apt|ace|reasonable|fair|consent|authorize|authorise|authorized|concur";

pub const NO: &str = "no|nope|nah|negative|no way";
pub const NEGATION: &str = "not|no|never|without|neither|nor|none";

/// Sounds and courtesies that can stand anywhere.
pub const FILLER: &str =
    ",|.|!|-|;|um|uh|er|hmm|mhm|oh|ah|well|so|please|kindly|thanks|thank you|hi|hello|hey";

/// Verbs that ask for other details.
pub const CHANGE: &str = "change|changed|changes|modify|switch|move|reschedule|update|edit|amend|alter|adjust|\
    swap|replace|fix|shift|push|postpone|prepone";

/// Marks that end a sentence.
pub const STOP: &str = ".|!|?|;";

/// Whether `word` is one of the `|`-separated `words`.
pub fn listed(words: &str, word: &str) -> bool {
    Entries::like(words, word).any(|(_, entry)| entry == word)
}

/// How many entries of `list` come before the one at `offset`.
pub fn position(list: &str, offset: usize) -> usize {
    list.bytes().take(offset).filter(|&byte| byte == b'|').count()
}

/// The entries of a `|`-separated list that have some initial, each with its offset.
///
/// Reading spends its time here. Splitting the whole list takes several times as long.
pub struct Entries<'a> {
    list: &'a str,
    initial: u8,
    at: usize,
}

impl<'a> Entries<'a> {
    pub fn like(list: &'a str, word: &str) -> Self {
        Self { list, initial: word.as_bytes().first().copied().unwrap_or(b'|'), at: 0 }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let (bytes, mut start) = (self.list.as_bytes(), self.at);
        while start < bytes.len() && (bytes[start] != self.initial || start > 0 && bytes[start - 1] != b'|') {
            start += 1;
        }
        self.at = start + 1;
        while self.at < bytes.len() && bytes[self.at] != b'|' {
            self.at += 1;
        }
        Some((start, self.list.get(start..self.at)?))
    }
}

/// The tokens of a name such as `check_in` or `teamSize`.
pub fn name_tokens(name: &str) -> Tokens {
    tokenize(&readable(name))
}

/// The stems of some words, parted by `|`.
#[derive(Default)]
pub struct Stems(String);

impl Stems {
    /// Those of the words in names or descriptions that carry a subject.
    pub fn of(texts: &[&str]) -> Self {
        let mut stems = Self::default();
        texts.iter().for_each(|text| stems.add(text));
        stems
    }

    pub fn add(&mut self, text: &str) {
        for word in name_tokens(text).iter().filter(|token| token.kind == Kind::Content) {
            self.push(stem(&word.word));
        }
    }

    pub fn push(&mut self, stem: &str) {
        self.0.push_str(stem);
        self.0.push('|');
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('|')
    }

    pub fn contains(&self, stem: &str) -> bool {
        listed(&self.0, stem)
    }

    pub fn has(&self, word: &Token) -> bool {
        self.contains(stem(&word.word))
    }

    pub fn has_any(&self, words: &str) -> bool {
        self.iter().any(|stem| Self::lists(words, stem))
    }

    /// Whether one of the `|`-separated `words` has this stem.
    pub fn lists(words: &str, wanted: &str) -> bool {
        Entries::like(words, wanted).any(|(_, word)| word.starts_with(wanted) && stem(word) == wanted)
    }
}

pub fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s')).unwrap_or(word)
}

/// What "reserve", "reserving" and "reservations" share.
pub fn stem(word: &str) -> &str {
    let word = singular(word);
    // A short word keeps its "ie" or "y", or "movie" would be "move".
    let shorter = |endings: &[&str], least| {
        endings.iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() >= least))
    };
    let stem =
        shorter(&["ie", "y"], 4).or_else(|| shorter(&["ation", "ing", "ed", "al", "e"], 3)).unwrap_or(word);
    match stem.as_bytes() {
        [_, _, .., a, b] if a == b && a.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

/// Whether `typed` is `meant` with a letter doubled or swapped with the next or, in a long word, added, dropped
/// or replaced. In a short word those would make "gold" or "god" of "good".
pub fn is_slip(typed: &str, meant: &str) -> bool {
    let (head, typed_rest, meant_rest) = difference(typed, meant);
    match (head, typed_rest, meant_rest) {
        ([], ..) => false,
        ([.., last], [extra], []) if last == extra => true,
        (_, [], [_]) | (_, [_], []) => meant.len() > 5,
        (_, [_], [_]) => meant.len() > 6,
        (_, [a, b], [c, d]) => a == d && b == c,
        _ => false,
    }
}

/// Whether `typed` is `meant` with any one letter added, dropped, replaced or swapped, which may make another word.
pub fn is_one_edit(typed: &str, meant: &str) -> bool {
    match difference(typed, meant) {
        (_, [a, b], [c, d]) => a == d && b == c,
        (_, a, b) => a.len().max(b.len()) == 1,
    }
}

/// The start that two words share, and what is left of each without that and the end that they share.
fn difference<'a>(a: &'a str, b: &'a str) -> (&'a [u8], &'a [u8], &'a [u8]) {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let head = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let tail = a[head..].iter().rev().zip(b[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (&a[..head], &a[head..a.len() - tail], &b[head..b.len() - tail])
}
