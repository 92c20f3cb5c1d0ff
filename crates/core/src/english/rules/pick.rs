//! Picks from a list that the assistant has just said: "the first one", "the last".

use crate::english::grammar::{Cursor, Kind, Sentence, words::FILLER};

/// The position picked in a list of `length`, if the turn does nothing but pick.
pub fn position(sentence: &Sentence, length: usize) -> Option<usize> {
    const PADDING: &str = "one|option|choice|suggestion|slot|time|take|pick|choose|give|book|use|?";
    const ANY: &str =
        "not mind|not care|not matter|any|anyone|anything|whatever|whenever|whoever|either|whichever";
    let numbered = |c: &mut Cursor| c.need("option|number|choice").and_then(|()| c.cardinal(1..=99));
    let mut c = sentence.at(0);
    let mut picked = None;
    while !c.is_done() {
        let position = if c.eat(ANY) {
            picked.or(Some(0))
        } else if c.sees("not|but|after|before|my") {
            return None;
        } else if c.eat("last|latter|later|latest") {
            length.checked_sub(1)
        } else if c.eat("former|earlier|earliest|soonest|asap") {
            Some(0)
        } else if c.eat("middle") {
            (length == 3).then_some(1)
        } else if let Some(number) = c.ordinal(1..=99).or_else(|| c.attempt(numbered)) {
            Some(number as usize - 1)
        } else if c.eat(FILLER) || c.eat(PADDING) || c.take(|word| word.kind == Kind::Function).is_some() {
            continue;
        } else {
            return None;
        };
        picked = Some(position?);
    }
    picked.filter(|&position| position < length)
}
