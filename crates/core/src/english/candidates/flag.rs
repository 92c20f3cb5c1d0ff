//! Booleans: a yes or a no to the question, or the param's own word, as in "without insurance".

use super::target::{Candidate, Target};
use crate::english::{
    grammar::{
        Cursor, Sentence, Span,
        words::{FILLER, NEGATION, NO, PRAISE, STOP, Stems, YES, stem},
    },
    turn::{DOUBT, is_question, refuses_politely, starts_question},
};

/// Negative in form and positive in meaning.
const NO_OBJECTION: &str = "not mind|not matter|not bother me|either way|no problem|no problems|not a problem|\
    no objection|why not|no worries|no issue|no issues|not say no|not care if|not care whether|might as well|\
    may as well";
const ASSENT: &str =
    "please do|i do|i would|i am|it is|we do|we are|do it|go for it|go on|like that|love that|on";
const WISH: &str = "want|like|love|need|prefer|rather|add|with|please|take|get|make|have|do|be";
const DISSENT: &str =
    "decline|refuse|waive|reject|forgo|opt out|skip|remove|drop|off|disable|false|pass|avoid|hate|leave it|n";

pub fn candidate(sentence: &Sentence, target: &Target) -> Option<Candidate> {
    let about_it = key_word(target).and_then(|key| {
        let at = sentence.iter().rposition(|word| stem(&word.word) == key)?;
        stance_on(sentence, sentence.at(at), target)
    });
    let answer = target.is_asked().then(|| answer(sentence)).flatten();
    // A turn that opens on "no," and then seems to want the thing has a word in it that we do not know.
    let opens_on_no = sentence.at(0).sees("no ,|nope ,|no .") && !sentence.has("actually|wait");
    let (span, value) = about_it
        .or(answer)
        .filter(|(_, value)| !(*value && opens_on_no && target.is_asked() && !sentence.has(NO_OBJECTION)))?;
    Some(Candidate { span, value: value.into(), rank: 0 })
}

/// The word that a user would say: "insurance" for `add_insurance`, "shared" for `shared_ride`.
fn key_word<'a>(target: &'a Target) -> Option<&'a str> {
    const GENERIC: &str = "add|include|send|use|allow|enable|show|get|offer|require";
    target.names.iter().find(|name| !Stems::lists(GENERIC, name) && !target.topic.contains(name))
}

/// Whether the clause around the word at `c` wants the thing.
fn stance_on(sentence: &Sentence, c: Cursor, target: &Target) -> Option<(Span, bool)> {
    let is_break = |at: &usize| sentence.at(*at).sees(STOP) || sentence.at(*at).sees(",|but|and|so");
    let start = (0..c.at).rev().find(is_break).map_or(0, |at| at + 1);
    let end = (c.at..sentence.len()).find(is_break).unwrap_or(sentence.len());
    let has = |phrases| (start..end).any(|at| sentence.at(at).sees(phrases));
    let only_asks = starts_question(sentence.at(start)) && !has("can|could|may|will|would");
    if has(DOUBT) || only_asks && target.is_asked() {
        return None;
    }
    // Unpunctuated, "no I want insurance" corrects us, and "no insurance" declines.
    let corrects = sentence.at(start).sees("no i|no we|no please|no with|no add|no make|no it");
    let declines =
        (start + usize::from(corrects)..end).any(|at| sentence.at(at).sees_any(&[NEGATION, DISSENT]));
    // "Gift wrap? No." only names the thing, so the plain answer decides.
    let takes_a_side = declines || has(NO_OBJECTION) || has(WISH) || has(YES) || has(PRAISE);
    if !takes_a_side && target.is_asked() && answer(sentence).is_some() {
        return None;
    }
    Some((c.at - usize::from(c.follows("no|without"))..c.at + 1, has(NO_OBJECTION) || !declines))
}

/// The first yes or no in the turn, or the one that corrects it.
fn answer(sentence: &Sentence) -> Option<(Span, bool)> {
    let mut c = sentence.at(0);
    c.skip(FILLER);
    if c.is_done() && sentence.has("please") {
        return Some((0..c.at, true));
    }
    let wavers = sentence.has(DOUBT) || sentence.has("though|but") && is_question(sentence);
    if wavers || starts_question(c) && !c.sees("why not") {
        return None;
    }
    if let Some(c) = sentence.places().find(|c| c.sees(NO_OBJECTION)) {
        return Some((c.at..c.at + 1, true));
    }
    let opening = c.at;
    let mut found = None;
    while !c.is_done() {
        let start = c.at;
        let stance = if refuses_politely(c) {
            c.at += 3;
            Some(false)
        } else if c.eat(NO) || c.eat(NEGATION) || c.eat(DISSENT) {
            Some(false)
        } else if c.eat(YES)
            || c.eat(PRAISE)
            || c.eat("down with|happy with|happy to")
            || start == opening && c.eat(ASSENT) && (c.is_done() || c.sees(FILLER) || c.sees("that|not|then"))
        {
            // "Absolutely not"
            Some(!c.eat("not"))
        } else {
            c.at = start + 1;
            None
        };
        let corrects = sentence.at(start).back_over(",|.|-").follows("actually|wait|i mean|sorry");
        if let Some(stance) = stance.filter(|_| found.is_none() || corrects) {
            found = Some((start..c.at, stance));
        }
    }
    found
}
