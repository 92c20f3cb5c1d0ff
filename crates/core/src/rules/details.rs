//! Shares out the values in a turn among an action's params.

use serde_json::Value;

use super::record;
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    read::{
        grammar::Sentence,
        offer::{Attention, CLEAR, Offer, Slot},
    },
};

/// A value for a param, or for the day or the hour of a `datetime` param. It is null for a record that
/// was described but not found.
pub struct Detail<'a> {
    pub param: &'a Param,
    pub kind: ParamType,
    pub value: Value,
}

/// The details in `sentence`. The strongest offer is placed first, and its words then serve no other param.
pub fn read<'a>(
    sentence: &Sentence,
    action: &'a Declaration,
    held: &Args,
    attention: &dyn Fn(&Param) -> Attention,
) -> Vec<Detail<'a>> {
    let slots = Slot::all(action, attention);
    // Each offer that is still open, with the slot that it is for.
    let mut open = Vec::new();
    for slot in &slots {
        let mut offers = slot.offers(sentence);
        // An answer is first for the param that was asked for.
        let has_turn = slot.is_asked() || !slots.iter().any(Slot::is_asked);
        if slot.kind == ParamType::Enum
            && slot.param.required
            && has_turn
            && offers.iter().all(|offer| offer.rank < CLEAR)
        {
            offers.extend(record::offer(sentence, slot, held.get(&slot.param.name).is_some()));
        }
        for offer in offers {
            open.push((slot, offer));
        }
    }
    let mut details = Vec::new();
    while let Some(at) = (0..open.len()).rev().max_by_key(|&at| open[at].1.rank) {
        let (slot, best) = open.remove(at);
        let is_sure = is_sure(slot, &best, &open, held);
        open.retain(|(other, offer)| {
            // "In two hours" gives both a day and a time.
            let is_other_half = matches!(
                (slot.kind, other.kind),
                (ParamType::Date, ParamType::Time) | (ParamType::Time, ParamType::Date)
            );
            let overlaps = offer.span.start < best.span.end && best.span.start < offer.span.end;
            let is_settled = other.kind == slot.kind && (other.param.name == slot.param.name || !is_sure);
            !is_settled && (is_other_half || !overlaps)
        });
        if is_sure {
            details.push(Detail { param: slot.param, kind: slot.kind, value: best.value });
        }
    }
    details
}

fn is_sure(slot: &Slot, best: &Offer, open: &[(&Slot, Offer)], held: &Args) -> bool {
    let (mut has_several, mut is_tied, mut has_room) = (false, false, false);
    for (other, offer) in open.iter().filter(|(other, _)| other.kind == slot.kind) {
        if other.param.name == slot.param.name {
            has_several |= offer.rank == best.rank && offer.value != best.value;
        } else if offer.span == best.span {
            is_tied |= offer.rank == best.rank;
        } else {
            has_room |= offer.span.start > best.span.start;
        }
    }
    // "The 3rd to the 6th" fills two params in order, and for one param it is a doubt. So is a new day that
    // could replace either of two that are held.
    if has_several {
        has_room
            && !open
                .iter()
                .all(|(other, offer)| other.param.name == slot.param.name || offer.span != best.span)
    } else {
        !is_tied || held.get(&slot.param.name).is_none()
    }
}
