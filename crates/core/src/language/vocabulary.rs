//! What a language's file tells the reader: which words mean what. `docs/languages.md` is the translator's guide.

use text2num::{LangInterpreter, digit_string::DigitString, error::Error};

pub struct Vocabulary {
    pub tag: &'static str,
    /// Phrases, parted by `|`, and what they mean. A phrase may be in several rows.
    pub words: &'static [(Meaning, &'static str)],
    /// The language's [`number_words`].
    pub numbers: fn(&[String]) -> Option<NumberWords>,
    /// Parts of number words as people also type them, and as text2num wants them.
    pub respellings: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Agreement that can be nothing else: "yes", "go ahead".
    Yes,
    /// Agreement that may be a mere nod: "ok".
    WeakYes,
    /// Agreement only beside a `Yes`, since alone it may decline: "that's fine".
    BesideYes,
    No,
    /// "Cancel", "never mind".
    BackOut,
    /// "One moment".
    MoreTime,
    Please,
    Thanks,
    Greeting,
    /// "What can you do".
    Help,
    /// "Try again".
    Retry,

    /// "I would like", "can you".
    Want,
    /// Verbs that stand for each other in a request.
    Verb(Deed),
    /// "Rather", "but", "wrong".
    Change,
    /// What opens a question: "what", "how much".
    Question,
    Not,
    /// Any other word that could change a value beside it: "if", "or", "before", "every", "more".
    Caveat,
    /// What changes nothing: articles, pronouns, plain prepositions.
    Filler,
    And,
    /// The "of" in a date or an amount.
    Of,
    With,
    Without,
    /// "My name is".
    NameIs,
    /// What comes before a name, and before much else: "I am", "it is".
    IAm,
    /// What comes between a label and its value: "is", "to".
    Is,
    /// The "to" before whoever is paid.
    Recipient,
    /// How "@" is spoken.
    AtSign,
    /// How the dot of an address is spoken.
    Dot,

    /// So many days from today.
    DaysAhead(i8),
    /// Monday is 1.
    Weekday(i8),
    Month(i8),
    /// What comes before the number of a day: "on the".
    OnDay,
    /// What follows the digits of an ordinal: "th".
    OrdinalEnding,
    /// "Last" is -1, "this" 0 and "next" 1.
    Shift(i8),
    Span(Span),
    /// The "in" of "in 3 days".
    In,
    /// It may come before or after the length of time.
    Ago,
    /// What opens a period: "from", "between".
    From,
    /// What comes between a period's ends.
    Until,

    /// What comes before an hour: "at".
    At,
    /// What follows an hour: "o'clock".
    OClock,
    /// An hour that has a name: "noon".
    Hour(i8),
    /// A part of the day, by the first of the twelve hours in which an hour said with it falls.
    DayPart(i8),
    Quarter,
    Half,
    /// The "half" that, before an hour, is 30 minutes to it.
    HalfTo,
    /// The "past" of "ten past eight".
    Past,
    /// The "to" of "ten to eight".
    To,

    /// A sign, and the "less" of "eight less ten", which is 7:50.
    Minus,
    /// How the decimal mark is spoken.
    Point,
    /// A word that multiplies a number and is no number word: "k", "dozen".
    Times(u32),
    /// What a count is commonly of: "people".
    Counted,
    /// A unit of time, in seconds.
    Unit(u32),
    /// A whole length of time, in seconds: "half an hour".
    Length(u32),
    /// The ISO 4217 codes that it can stand for, the most usual first.
    Currency(&'static [&'static str]),
    Cent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Book,
    Pay,
    Show,
    Undo,
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Week,
    Month,
    Year,
}

pub const DOLLARS: Meaning = Meaning::Currency(&["USD", "CAD", "AUD", "NZD", "SGD", "HKD"]);

/// What is written alike in all the languages.
#[rustfmt::skip]
pub const COMMON: &[(Meaning, &str)] = &[
    (Meaning::WeakYes, "ok|okay|👍"),
    (Meaning::And, "&"),
    (Meaning::Is, ":"),
    (Meaning::DayPart(0), "a.m.|a.m"),
    (Meaning::DayPart(12), "pm|p.m.|p.m"),
    (Meaning::OClock, "h"),
    (Meaning::Unit(3600), "h"),
    (Meaning::Unit(60), "min|mins"),
    (Meaning::Times(1000), "k"),
    (Meaning::Currency(&["EUR"]), "€|euro|euros|eur"),
    (DOLLARS, "dollar|dollars"),
    (Meaning::Currency(&["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "UYU", "DOP"]), "$"),
    (Meaning::Currency(&["USD"]), "usd|us$"),
    (Meaning::Currency(&["GBP"]), "£|gbp"),
    (Meaning::Currency(&["CHF"]), "chf"),
    (Meaning::Currency(&["BRL"]), "r$|brl"),
    (Meaning::Currency(&["JPY", "CNY"]), "¥"),
    (Meaning::Currency(&["JPY"]), "yen|jpy"),
    (Meaning::Currency(&["INR"]), "₹|inr"),
];

/// A number that is written in words.
pub struct NumberWords {
    pub words: usize,
    /// With any leading zeros.
    pub digits: String,
    pub is_ordinal: bool,
}

/// The longest number that `words` start with.
pub fn number_words(language: &impl LangInterpreter, words: &[String]) -> Option<NumberWords> {
    let (mut digits, mut longest) = (DigitString::new(), None);
    for (at, word) in words.iter().enumerate() {
        match language.apply(word, &mut digits) {
            Ok(()) if !digits.marker.is_fraction() => {
                let is_ordinal = digits.is_ordinal();
                longest = Some(NumberWords { words: at + 1, digits: digits.to_string(), is_ordinal });
            }
            // An "and" joins units to tens. After a smaller number it adds minutes, as in "dieci e cinque".
            Err(Error::Incomplete) if digits.to_string().parse().is_ok_and(|so_far: u64| so_far >= 20) => {}
            _ => break,
        }
    }
    longest
}
