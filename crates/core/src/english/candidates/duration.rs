//! Lengths of time, as against moments: "for 2 hours", but not "in 2 hours".

use serde_json::Value;

use super::target::{CLEAR, CUED, Candidate, Target};
use crate::english::{
    grammar::{Cursor, Entity, Sentence, Token, length::length},
    turn,
};

pub fn candidates(sentence: &Sentence, target: &Target) -> Vec<Candidate> {
    let (mut c, mut candidates) = (sentence.at(0), Vec::new());
    // "Give me a minute"
    if turn::stalls(sentence) && sentence.len() > 2 {
        return candidates;
    }
    while !c.is_done() {
        let start = c;
        let mention = sentence.mention_over(c.at);
        let Some(seconds) = length(&mut c, sentence.situation.locale) else {
            c.at = mention
                .filter(|it| !matches!(it.entity, Entity::Moment(_)))
                .map_or(c.at + 1, |it| it.span.end);
            continue;
        };
        let is_moment =
            start.back_over("about|around").follows("in|within|after|every|once|twice|last|next|past")
                || c.sees("ago|later|earlier|sooner|from now|before|early|late");
        if is_moment && !(start.follows("last") && start.behind(1).follows("to|will|should")) {
            continue;
        }
        let is_difference = target.held.is_some() && (start.sees("another") || start.follows("add|by|extra"));
        let seconds = seconds.filter(|_| !is_difference && is_whole(start, c));
        // A part of a second is kept, so that it is refused with its cause.
        let value = seconds.and_then(|it| serde_json::from_str(&it.normalize().to_string()).ok());
        let from = if value.is_none() {
            start.back_over("-|to|or|and|than|by|add").at.saturating_sub(1)
        } else {
            start.at
        };
        candidates.push(Candidate::new(from..c.at, value.unwrap_or(Value::Null), CLEAR + CUED - 1));
    }
    candidates
}

fn is_whole(before: Cursor, after: Cursor) -> bool {
    let is_range = before.follows("-|to|or|and|/") && before.behind(1).follows_if(Token::is_cardinal);
    let is_choice =
        after.sees("or|to|-") && after.ahead(1).sees_if(|it| it.is_cardinal() || it.is("so|more|less"));
    !is_range
        && !is_choice
        && !before.follows("more than|less than|under|over|at least|at most|up to|half")
        && !after.sees("longer|shorter|more|less|extra|and a bit")
        && !after.sees_if(|next| next.glued && next.is_cardinal())
}
