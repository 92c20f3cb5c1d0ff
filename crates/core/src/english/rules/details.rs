//! Shares out the values in a turn among an action's params.

use serde_json::Value;

use super::{lists, record};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    english::{
        candidates::{Attention, CLEAR, Candidate, Target},
        grammar::{Mention, Sentence, Span},
    },
};

/// A value for a param, or for the day or the hour of a `datetime` param. It is null for a record that
/// was described but not found.
pub struct Detail<'a> {
    pub param: &'a Param,
    pub kind: ParamType,
    pub value: Value,
    pub span: Span,
}

/// The details in `sentence`. The strongest candidate is placed first, and its words then serve no other param.
pub fn read<'a>(
    sentence: &Sentence,
    action: &'a Declaration,
    held: &Args,
    attention: &dyn Fn(&Param) -> Attention,
) -> Vec<Detail<'a>> {
    let targets = Target::holding(action, held, attention);
    // The answer to a question for text is not searched for items.
    let wants_text = targets.iter().any(|it| it.is_asked() && it.kind == ParamType::String);
    let lists = targets.iter().filter(|target| target.kind == ParamType::List && !wants_text);
    let mut details = Vec::new();
    for list in lists {
        let items = lists::read(sentence, action, list);
        if items.iter().all(|item| !is_used(&item.span, &details)) {
            details.extend(items);
        }
    }
    // Each candidate that is still open, with the target that it is for.
    let mut open = Vec::new();
    for target in &targets {
        let mut candidates = target.candidates(sentence);
        // An answer is first for the param that was asked for.
        let has_turn = target.is_asked() || !targets.iter().any(Target::is_asked);
        if target.kind == ParamType::Enum
            && target.param.required
            && has_turn
            && candidates.iter().all(|candidate| candidate.rank < CLEAR)
        {
            candidates.extend(record::candidate(sentence, target, held.get(&target.param.name).is_some()));
        }
        candidates.retain(|candidate| !is_used(&candidate.span, &details));
        open.extend(candidates.into_iter().map(|candidate| (target, candidate)));
    }
    while let Some(at) = (0..open.len()).rev().max_by_key(|&at| open[at].1.rank) {
        let (target @ &Target { param, kind, .. }, best) = open.remove(at);
        let is_sure = is_sure(target, &best, &open, held);
        open.retain(|(other, candidate)| {
            // "In two hours" gives both a day and a time.
            let is_other_half =
                [[kind, other.kind], [other.kind, kind]].contains(&[ParamType::Date, ParamType::Time]);
            let overlaps = candidate.span.start < best.span.end && best.span.start < candidate.span.end;
            let is_settled = other.kind == kind && (other.param.name == param.name || !is_sure);
            !is_settled && (is_other_half || !overlaps)
        });
        if is_sure {
            details.push(Detail { param, kind, value: best.value, span: best.span });
        }
    }
    details
}

/// The details of a turn that starts `action`. After a day was looked up, the "10" of "10 then" is its hour.
pub fn at_start<'a>(sentence: &Sentence, action: &'a Declaration, knows_day: bool) -> Vec<Detail<'a>> {
    let is_due = |param: &Param| knows_day && param.kind == ParamType::DateTime;
    read(sentence, action, &Args::new(), &|it| if is_due(it) { Attention::Asked } else { Attention::Unasked })
}

/// The mentions that are in none of `details`. A lone "one" is most often a pronoun.
pub fn unused<'a>(sentence: &'a Sentence, details: &[Detail]) -> impl Iterator<Item = &'a Mention> {
    let is_one = |span: &Span| sentence.quote(span.clone()).eq_ignore_ascii_case("one");
    sentence.mentions.iter().filter(move |mention| !is_used(&mention.span, details) && !is_one(&mention.span))
}

pub fn is_used(span: &Span, details: &[Detail]) -> bool {
    details.iter().any(|detail| detail.span.start < span.end && span.start < detail.span.end)
}

fn is_sure(target: &Target, best: &Candidate, open: &[(&Target, Candidate)], held: &Args) -> bool {
    let (mut has_several, mut is_shared, mut is_tied, mut has_room) = (false, false, false, false);
    for (other, candidate) in open.iter().filter(|(other, _)| other.kind == target.kind) {
        if other.param.name == target.param.name {
            has_several |= candidate.rank == best.rank && candidate.value != best.value;
        } else if candidate.span == best.span {
            is_shared = true;
            is_tied |= candidate.rank == best.rank;
        } else {
            has_room |= candidate.span.start > best.span.start;
        }
    }
    // "The 3rd to the 6th" fills two params in order, and for one param it is a doubt. So is a new day that
    // could replace either of two that are held.
    if has_several { has_room && is_shared } else { !is_tied || held.get(&target.param.name).is_none() }
}
