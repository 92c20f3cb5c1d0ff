//! The words that say what is to be done with an item of a list: "add", "no", "just".

use crate::english::grammar::{Cursor, Sentence, Span};

pub const JOINTS: &str = ",|and|&|;|plus|or|but|as well as";
const ADDING: &str = "add|also|plus|extra|include|another|put|throw in|with|keep";
const REMOVING: &str = "no|not|without|remove|drop|delete|except|hold|take off|take out|leave out|leave off|skip|\
    minus|forget|lose|cancel|scrap|instead of|rather than|get rid of|no more|uninvite|everything but|all but";
const SWAPPING: &str = "swap|replace|switch|change|substitute";
const NARROWING: &str = "just|only";
const TAKING_BACK: &str = "sorry|i mean|i meant|no ,|no wait|oops";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    /// The item is named with no word on what to do.
    Name,
    Add,
    Remove,
    /// It goes, and the next comes in its place.
    Swap,
    /// It stays, and those that are not named go.
    Only,
}

/// The edit for the item at `item`, by the words from `from` up to it and by the edit for the item before.
pub fn edit(sentence: &Sentence, from: usize, item: &Span, earlier: Option<Edit>) -> Edit {
    let (mut c, after) = (sentence.at(from), sentence.at(item.end));
    let mut edit = match earlier {
        Some(Edit::Swap) if c.sees("for|with|to|by") => return Edit::Add,
        // "No olives, onion instead"
        Some(Edit::Remove) if after.sees("instead|please") && c.sees(",") || c.sees("but") => Edit::Add,
        earlier => earlier.unwrap_or(Edit::Name),
    };
    let mut is_negated = false;
    while c.at < item.start {
        // "No, ham" and "no I want ham" turn down the read-back, and not the ham.
        if c.eat("no ,|no .|no i|no make|no it") {
            continue;
        } else if c.eat(REMOVING) {
            is_negated = c.follows("not");
            edit = if edit == Edit::Remove && c.follows("not forget") { Edit::Add } else { Edit::Remove };
            if c.behind(1).follows("not") && !c.follows("not") {
                edit = Edit::Add;
            }
        } else if c.eat(SWAPPING) {
            edit = Edit::Swap;
        } else if edit == Edit::Swap && c.eat("to") || c.eat(NARROWING) && !c.sees_any(&[ADDING, REMOVING]) {
            edit = Edit::Only;
        } else if c.eat(ADDING) {
            edit = if is_negated { Edit::Remove } else { Edit::Add };
        } else if c.at < item.start {
            if c.sees(".|!|?|i want|i would like") {
                (edit, is_negated) = (Edit::Name, false);
            }
            c.at += 1;
        }
    }
    match edit {
        _ if after.sees("off|out") => Edit::Remove,
        Edit::Name if after.sees("too|as well") || from == 0 && sentence.at(0).sees("and") => Edit::Add,
        Edit::Name if after.sees("only") => Edit::Only,
        edit => edit,
    }
}

/// Whether the words here take back the item before them: "ham, sorry, onion".
pub fn takes_back(mut c: Cursor) -> bool {
    c.eat(",|-");
    c.sees(TAKING_BACK)
}

/// Takes a word that asks for an edit.
pub fn cue(c: &mut Cursor) -> bool {
    [ADDING, REMOVING, SWAPPING, NARROWING, TAKING_BACK].iter().any(|cues| c.eat(cues))
}
