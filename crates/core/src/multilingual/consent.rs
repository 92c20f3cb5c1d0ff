//! The reply to a read-back. It is a yes only if every word of it is listed as one that a yes may have.

use super::{intent::Wording, lexicon::Token, sentence::Sentence, words::Kind};
use crate::{
    declaration::Declaration,
    language::vocabulary::{Deed, Meaning, Meaning::*},
    reader::{Assent, Stance},
};

pub fn stance(sentence: &Sentence, action: &Declaration) -> Stance {
    let title = Wording::new(&action.title, sentence.lexicon);
    let is_value =
        |it: &Token| !matches!(it.kind, Kind::Word | Kind::Mark) && !it.means(Filler) || changes_values(it);
    if let Some(assent) = assent(sentence, Some(&title)) {
        Stance::Yes(assent)
    } else if title.has_deed(Deed::Undo) && sentence.has(Verb(Deed::Undo)) && !sentence.has(No) {
        // "Cancel" may mean the action itself.
        Stance::Unclear
    } else if refuses(sentence) {
        Stance::No { plain: true }
    } else if sentence.is_only(&[MoreTime], &[Filler, WeakYes]) {
        Stance::MoreTime
    } else if sentence.tokens.iter().any(|it| it.means_any(&[No, Not, Change]) || is_value(it)) {
        Stance::Change
    } else if sentence.inquires() {
        Stance::Recheck
    } else {
        Stance::Unclear
    }
}

/// A firm yes may also name the deed of `title`: "Ja, bitte buchen".
pub fn assent(sentence: &Sentence, title: Option<&Wording>) -> Option<Assent> {
    // Unaccented, Spanish "si" is also "if". It is a yes only where its clause ends.
    let may_be_condition = sentence.places().any(|c| {
        c.sees(Caveat)
            && c.next().sees_if(|next| next.kind != Kind::Mark && !next.means_any(&[Please, Thanks]))
    });
    // "Ja..." hesitates, and "ja ja" may scoff.
    let is_repeated = sentence.tokens.windows(2).any(|pair| pair[0].means(Yes) && pair[0].key == pair[1].key);
    let is_halfhearted = is_repeated || sentence.text.contains("..");
    let deeds: Vec<_> = title.into_iter().flat_map(Wording::deeds).map(Verb).collect();
    // "Yes, cancel" may back out.
    if may_be_condition || is_halfhearted || sentence.has(BackOut) {
        None
    } else if sentence.is_only(&[Yes], &[BesideYes]) {
        Some(Assent::Firm)
    } else {
        let padding = [&[WeakYes, BesideYes][..], &deeds].concat();
        (sentence.is_only(&[Yes], &padding) || sentence.is_only(&[WeakYes], &[])).then_some(Assent::Casual)
    }
}

pub fn refuses(sentence: &Sentence) -> bool {
    sentence.is_only(&[No, BackOut], &[Filler, Want, WeakYes])
        && !sentence.places().any(|c| c.negates() && c.next().sees(BackOut))
}

pub fn backs_out(sentence: &Sentence) -> bool {
    sentence.has(BackOut) && refuses(sentence)
}

/// Whether a word, if no rule accounts for it, leaves the values around it in doubt.
pub fn changes_values(token: &Token) -> bool {
    let does = |meaning: &Meaning| {
        matches!(
            meaning,
            Caveat
                | Without
                | DaysAhead(_)
                | Weekday(_)
                | Month(_)
                | Shift(_)
                | Span(_)
                | Ago
                | From
                | Until
                | OClock
                | Hour(_)
                | Quarter
                | Half
                | HalfTo
                | Past
                | To
                | Minus
                | Point
                | Times(_)
                | Unit(_)
                | Length(_)
                | Currency(_)
                | Cent
                | Counted
        )
    };
    !token.means(Filler) && token.meanings.iter().any(does)
}
