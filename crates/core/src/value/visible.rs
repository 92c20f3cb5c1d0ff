//! Text as it is seen, so that what a user agrees to is all that a handler gets.

use icu_properties::{
    CodePointSetData,
    props::{DefaultIgnorableCodePoint, Emoji},
};
use serde_json::Value;

const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// They ask for the text form or the picture form of an emoji.
const PRESENTATIONS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
const KEYCAP: char = '\u{20e3}';
/// England, Scotland and Wales are the only flags that tag characters spell. Any other tags are hidden text.
const TAGGED_FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// `text` without what shows as nothing, and without the space around it.
pub(crate) fn visible(text: &str) -> String {
    without_hidden(text).trim().to_owned()
}

/// Whether a nested value has text that a read-back would not show.
pub(crate) fn hides_text(value: &Value) -> bool {
    let hides = |text: &str| without_hidden(text).len() < text.len();
    match value {
        Value::String(text) => hides(text),
        Value::Array(items) => items.iter().any(hides_text),
        Value::Object(map) => map.iter().any(|(key, item)| hides(key) || hides_text(item)),
        _ => false,
    }
}

pub(super) fn is_ignorable(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn without_hidden(text: &str) -> String {
    let mut seen = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let flag = TAGGED_FLAGS.iter().find(|flag| rest.starts_with(**flag));
        let (piece, after) = rest.split_at(flag.map_or(c.len_utf8(), |flag| flag.len()));
        let is_hidden = is_ignorable(c) || c.is_control() && !c.is_whitespace();
        if !is_hidden || seen.chars().last().is_some_and(|last| shapes(last, c, after.chars().next())) {
            seen.push_str(piece);
        }
        rest = after;
    }
    seen
}

/// Whether `mark`, which has no shape of its own, changes that of its neighbours.
fn shapes(before: char, mark: char, after: Option<char>) -> bool {
    let is_emoji = |c: char| !c.is_ascii() && CodePointSetData::new::<Emoji>().contains(c);
    // The scripts from Arabic to Mongolian spell with joiners.
    let is_joining = matches!(before, '\u{600}'..='\u{18af}') && !is_ignorable(before);
    let joins_emoji = (is_emoji(before) || PRESENTATIONS.contains(&before)) && after.is_some_and(is_emoji);
    PRESENTATIONS.contains(&mark) && (is_emoji(before) || after == Some(KEYCAP))
        || JOINERS.contains(&mark) && (is_joining || joins_emoji)
}
