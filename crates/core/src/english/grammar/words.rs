//! Classes of English words, and how words are compared. No list here belongs to one subject area.

use super::{names::Name, token::Token};

/// Words that tell nothing about the subject of a sentence.
pub const FUNCTION: &str = "a|an|the|this|that|these|those|i|me|my|mine|myself|we|us|our|you|your|he|him|his|\
    she|her|it|its|they|them|their|there|here|is|am|are|was|were|be|been|being|do|does|did|have|has|had|will|\
    would|can|could|shall|should|may|might|must|not|no|nope|yes|yeah|yep|yup|ok|sure|and|or|but|so|if|then|\
    than|as|because|of|to|for|from|in|on|at|by|with|without|about|around|into|until|till|after|before|between|\
    up|out|what|which|who|when|where|why|how|please|thanks|thank|sorry|hi|hello|hey|oh|um|uh|er|hmm|well|just|\
    only|also|too|very|really|actually|instead|rather|maybe|perhaps|probably|preferably|possible|now|again|\
    some|any|all|every|each|something|anything|want|wants|need|needs|like|prefer|wish|let|make|go|going|try|say|think|\
    mean|meant|wait|works|work|suits|sounds|fine|good|great|perfect|best|better|sharp|exactly";

pub const YES: &str = "yes|yeah|yea|yep|yup|sure thing|ya|yah|yeh|ye|y|you betcha|aye|yessir|sure|ok|okey|k|\
    alright|alrighty|righto|all right|absolutely|certainly|definitely|indeed|exactly|precisely|of course|\
    affirmative|uh huh|uh - huh|you bet|roger|by all means|no problem|no problems|not a problem|no worries|\
    okey dokey|okey - dokey|okie dokie|okie|righty ho|righty - ho|yas|yeap|yeps|yip|hell yes|hell yeah|\
    heck yes|heck yeah|gladly|naturally|indeedy|yessiree|yeppers|positively|affirm|👍|👌|✅";

pub const FAULTS: &str =
    "wrong|incorrect|not right|not correct|different|another|other|misspelled|typo|mistake";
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

/// Words that take back something said before.
pub const RETHINKING: &str = "actually|instead|i mean|i meant";

/// Marks that end a sentence.
pub const STOP: &str = ".|!|?|;";

/// Whether `word` is one of the `|`-separated `words`.
pub fn listed(words: &str, word: &str) -> bool {
    may_list(words, word) && entries(words).any(|listed| listed == word.as_bytes())
}

/// The `|`-separated entries of `list`. A split of bytes is faster than one of text, for pieces so short.
pub fn entries(list: &str) -> impl Iterator<Item = &[u8]> {
    list.as_bytes().split(|byte| *byte == b'|')
}

/// Most words are in no list, and of a long list a search tells that sooner than a split.
pub fn may_list(list: &str, word: &str) -> bool {
    list.len() < 48 || list.contains(word)
}

/// The stems of some words, parted by `|`.
#[derive(Clone, Default)]
pub struct Stems(String);

impl Stems {
    /// Those of the words in declared names or descriptions that carry a subject.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        let mut stems = Self::default();
        texts.iter().for_each(|text| stems.add(text.as_ref()));
        stems
    }

    pub fn add(&mut self, declared: &str) {
        self.0.push_str(&Name::declared(declared).stems.0);
    }

    /// As `add`, for a text that may be a user's.
    pub fn add_value(&mut self, text: &str) {
        self.0.push_str(&Name::read(text).stems.0);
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
        words.contains(wanted) && words.split('|').any(|word| stem(word) == wanted)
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
        [_, _, .., a, b] if a == b && a.is_ascii() => stem.strip_suffix(char::from(*b)).unwrap_or(stem),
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

/// Whether two words differ only in an ending that makes one kind of word of another: "history", "historical".
pub fn is_form_of(a: &str, b: &str) -> bool {
    const ENDINGS: &str = "e|y|ic|ics|ical|al|ial|ian|an|n|ish|ern|ive|ion|ation|ist|ous|ce|tic|tific|ly";
    let head = difference(a, b).0.len();
    let ends_so =
        |word: &str, at| word.get(at..).is_some_and(|ending| ending.is_empty() || listed(ENDINGS, ending));
    (head.saturating_sub(2).max(5)..=head).any(|at| ends_so(a, at) && ends_so(b, at))
}

/// The start that two words share, and what is left of each without that and the end that they share.
fn difference<'a>(a: &'a str, b: &'a str) -> (&'a [u8], &'a [u8], &'a [u8]) {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let head = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let tail = a[head..].iter().rev().zip(b[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (&a[..head], &a[head..a.len() - tail], &b[head..b.len() - tail])
}
