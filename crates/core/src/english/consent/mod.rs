//! Reads the reply to a read-back.
//!
//! The grammar says what a yes is, and any word outside it means asking again:
//!
//! ```text
//! reply = weak yes, with thanks
//!       | firm yes, with thanks, details that were read back, and then questions about other things
//! ```

mod agreement;
mod question;
mod read_back;

use self::{agreement::Strength, read_back::ReadBack};
use super::{
    grammar::{
        Sentence,
        words::{FILLER, NO, YES},
    },
    turn,
    verbs::Deed,
};
use crate::{
    Args,
    declaration::Declaration,
    reader::{Assent, Stance},
};

const PAUSE: &str = ",|.|!|;|-|:";
const COURTESY: &str = "please|thanks|thank you|many thanks|cheers|sir|maam|i appreciate it";
const AFTER_THANKS: &str = "very much|so much|a lot|for your help|for the help";
/// Words that lead to another clause, so that a reply which ends on one was cut off.
const LEAD_IN: &str = "and|also|now|hey|oh|ah|um|uh|er|hmm|mhm|well|so|by the way";

pub fn read(sentence: &Sentence, action: &Declaration, args: &Args) -> Stance {
    if turn::refuses(sentence) {
        // When the action itself cancels something, "cancel it" could mean either answer.
        let is_meant = |(deed, verb): (Deed, String)| {
            deed == Deed::Cancel && (verb == "cancel" || sentence.has("it|that|this"))
        };
        let is_two_edged = sentence.has("cancel") && Deed::named_by(action).is_some_and(is_meant);
        return if is_two_edged { Stance::Unclear } else { Stance::No { plain: true } };
    }
    let Some(read_back) = ReadBack::compared(sentence, action, args) else { return Stance::Change };
    if let Some(assent) = assent(sentence, &read_back) {
        return Stance::Yes(assent);
    }
    let mut opening = sentence.at(0);
    opening.skip(FILLER);
    let is_about_a_detail = |c| read_back.is_asked_about(c) || opening.sees(YES) && read_back.is_named(c);
    if turn::finds_fault(sentence) {
        Stance::Change
    } else if opening.sees(NO) && !opening.sees(YES) || opening.sees("cancel|never mind|do not") {
        Stance::No { plain: false }
    } else if sentence.len() <= 8 && sentence.has("more time") && !sentence.has("one|not|no") {
        Stance::MoreTime
    } else if turn::asks_to_repeat(sentence) || sentence.places().any(is_about_a_detail) {
        Stance::Recheck
    } else {
        Stance::Unclear
    }
}

fn assent(sentence: &Sentence, read_back: &ReadBack) -> Option<Assent> {
    let mut c = sentence.at(0);
    let (mut strength, mut has_details, mut has_asked) = (Strength::None, false, false);
    let mut is_cut_off = false;
    while !c.is_done() {
        if c.eat(PAUSE) {
            continue;
        }
        // "Also pay it" adds to something, and is no answer.
        (strength != Strength::None || !c.sees("also")).then_some(())?;
        is_cut_off = c.eat(LEAD_IN);
        if is_cut_off {
            continue;
        } else if c.eat(COURTESY) {
            c.skip(AFTER_THANKS);
        } else if let Some(said) = c.attempt(|c| agreement::clause(c, read_back)) {
            strength = strength.max(said);
            c.eat("then");
        } else if c.attempt(|c| read_back.detail(c)).is_some() {
            has_details = true;
        } else if strength == Strength::Firm {
            // A question that comes before the yes may be what it depends on.
            question::aside(&mut c, read_back)?;
            has_asked = true;
        } else {
            return None;
        }
    }
    match strength {
        _ if is_cut_off => None,
        Strength::Firm if has_asked => Some(Assent::WithQuestion),
        Strength::Firm if has_details => Some(Assent::Casual),
        Strength::Firm => Some(Assent::Firm),
        Strength::Weak if !has_details => Some(Assent::Casual),
        Strength::Weak | Strength::None => None,
    }
}
