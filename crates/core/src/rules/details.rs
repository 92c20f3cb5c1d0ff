//! Shares out the values in a turn among an action's params.

use serde_json::Value;

use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    read::{
        grammar::{Sentence, Span},
        offer::{Attention, Offer, Slot},
    },
};

/// A value for a param, or for the day or the hour of a `datetime` param.
pub struct Detail<'a> {
    pub param: &'a Param,
    pub kind: ParamType,
    pub value: Value,
    span: Span,
}

/// The details in `sentence`. The strongest offer is placed first, and its words then serve no other param.
pub fn read<'a>(
    sentence: &Sentence,
    action: &'a Declaration,
    held: &Args,
    attention: &dyn Fn(&Param) -> Attention,
) -> Vec<Detail<'a>> {
    let slots = action.params.iter().flat_map(|param| Slot::of(param, Some(action), attention(param)));
    let mut open: Vec<(Slot, Vec<Offer>)> =
        slots.map(|slot| (slot.offers(sentence), slot)).map(|(offers, slot)| (slot, offers)).collect();
    let mut details = Vec::new();
    while let Some((at, rank)) = strongest(&open) {
        let (slot, mut offers) = open.remove(at);
        offers.retain(|offer| offer.rank == rank);
        let Some((first, others)) = offers.split_first() else { break };
        let rivals = || open.iter().filter(|(other, _)| other.kind == slot.kind);
        let has_several = others.iter().any(|other| other.value != first.value);
        let is_sure = if has_several {
            // "The 3rd to the 6th" fills two params in order. For one param it is a doubt.
            rivals().any(|(_, offers)| offers.len() > 1)
        } else {
            // A new day could replace either of two that are held.
            let is_tied = rivals()
                .any(|(_, offers)| offers.iter().any(|offer| offer.span == first.span && offer.rank == rank));
            !is_tied || held.get(&slot.param.name).is_none()
        };
        let detail = Detail {
            param: slot.param,
            kind: slot.kind,
            value: first.value.clone(),
            span: first.span.clone(),
        };
        for (other, offers) in &mut open {
            offers.retain(|offer| !detail.takes(offer, other) && (is_sure || other.kind != slot.kind));
        }
        if is_sure {
            details.push(detail);
        }
    }
    details
}

/// The position of the first slot with an offer of the highest rank, and that rank.
fn strongest(open: &[(Slot, Vec<Offer>)]) -> Option<(usize, i32)> {
    let ranks = open
        .iter()
        .enumerate()
        .flat_map(|(at, (_, offers))| offers.iter().map(move |offer| (at, offer.rank)));
    ranks.reduce(|best, other| if other.1 > best.1 { other } else { best })
}

impl Detail<'_> {
    fn takes(&self, offer: &Offer, slot: &Slot) -> bool {
        // "In two hours" gives both a day and a time.
        let is_other_half = matches!(
            (self.kind, slot.kind),
            (ParamType::Date, ParamType::Time) | (ParamType::Time, ParamType::Date)
        );
        !is_other_half && offer.span.start < self.span.end && self.span.start < offer.span.end
    }
}
