//! Reads the reply to a read-back.
//!
//! Looking for a yes-word would also run "yes, but make it three". So a reply is a yes only if all of it is
//! accounted for: each part is a harmless [statement], or an [inquiry] that follows the agreement.

mod inquiry;
mod statement;
mod vocabulary;

use self::{
    statement::{ReadBack, Stance},
    vocabulary::{PREAMBLE, UNFINISHED},
};
use super::{
    Consent,
    grammar::{
        Sentence, Thing,
        words::{FILLER, NO, STOP, YES},
    },
    offer::{Attention, Slot},
    turn,
    verbs::Deed,
};
use crate::{Args, ParamType, declaration::Declaration};

pub fn read(sentence: &Sentence, action: &Declaration, args: &Args) -> Consent {
    if turn::refuses(&sentence.tokens) {
        // When the action itself cancels something, "cancel it" could mean either answer.
        let is_two_edged = Deed::of_action(action) == Some(Deed::Cancel) && sentence.has("cancel");
        return if is_two_edged { Consent::Unclear } else { Consent::No { plain: true } };
    }
    let Some(repeated) = repeated_details(sentence, action, args) else { return Consent::Change };
    if let Some(plain) = agrees(sentence, &ReadBack::new(action, args, repeated)) {
        return Consent::Yes { plain };
    }
    let mut opening = sentence.at(0);
    opening.skip(FILLER);
    if turn::finds_fault(sentence) {
        Consent::Change
    } else if opening.sees(NO) && !opening.sees(YES) || opening.sees("cancel|never mind|do not") {
        Consent::No { plain: false }
    } else {
        Consent::Unclear
    }
}

/// Which tokens repeat a detail, or `None` if the reply holds a value other than the one read back.
fn repeated_details(sentence: &Sentence, action: &Declaration, args: &Args) -> Option<Vec<bool>> {
    let mut repeated = vec![false; sentence.tokens.len()];
    for slot in Slot::all(action, &|_| Attention::ReadBack) {
        let held = args.get(&slot.param.name);
        for offer in slot.offers(sentence) {
            let is_held = match (held.and_then(|held| held.as_str()), offer.value.as_str()) {
                (Some(held), Some(half)) if slot.param.kind == ParamType::DateTime => {
                    held.starts_with(half) || held.ends_with(half)
                }
                _ => held == Some(&offer.value),
            };
            // The 4 of "does it have 4 stars?" counts something else. Outside a question nothing accounts for it.
            let counts_another_thing = slot.kind == ParamType::Number
                && offer.rank == 0
                && sentence.at(offer.span.end).sees_noun()
                && sentence.at(offer.span.start).follows("have|has")
                && !sentence.at(offer.span.start - 1).follows("i|we|you");
            if counts_another_thing {
                continue;
            } else if !is_held {
                return None;
            }
            repeated.get_mut(offer.span)?.fill(true);
        }
    }
    Some(repeated)
}

/// If the reply is a yes, whether it is a plain one.
fn agrees(sentence: &Sentence, read_back: &ReadBack) -> Option<bool> {
    if sentence.mentions.iter().any(|mention| matches!(mention.thing, Thing::Vague)) {
        return None;
    }
    let mut c = sentence.at(0);
    let (mut stance, mut needed) = (Stance::Silent, Stance::Nods);
    let (mut has_asked, mut has_more_to_say) = (false, false);
    while !c.is_done() {
        let start = c;
        if c.eat(STOP) || c.eat(",|-|:") {
            continue;
        }
        if c.eat(PREAMBLE) || stance == Stance::Agrees && inquiry::eat_aside(&mut c) {
            has_more_to_say = true;
        } else if let Some(statement) = read_back.statement(&mut c, stance) {
            // "That's right?" asks, so it leans on a yes elsewhere.
            let is_asked = c.sees("?");
            stance = if is_asked { stance } else { stance.max(statement.stance) };
            needed = if is_asked || statement.needs_firm_yes { Stance::Agrees } else { needed };
        } else if stance > Stance::Silent && (read_back.starts_inquiry(start) || inquiry::is_verbless(start))
        {
            // A question that comes before the yes may be what it depends on.
            c = inquiry::end(start, read_back, stance)?;
            (has_asked, has_more_to_say) = (true, false);
        } else {
            return None;
        }
    }
    let end = c.back_over(".|,");
    let is_cut_off =
        end.follows(UNFINISHED) && !statement::is_relative(end.behind(1)) && !end.follows("love to|happy to");
    let breaks_off = has_more_to_say || if has_asked { end.follows("and") } else { is_cut_off };
    (stance >= needed && !breaks_off).then_some(!has_asked)
}
