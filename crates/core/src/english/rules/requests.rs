//! Several requests in one turn: "freeze my card and export my transactions", "yes, and also pay Sue 20".

use super::{
    details::{self, Detail},
    intent::{Fit, Request},
    pick,
};
use crate::{
    Args, Param,
    declaration::Declaration,
    english::{
        candidates::{Attention, is_prose},
        grammar::{
            Cursor, Name, Sentence, Token,
            words::{FILLER, Stems, YES, singular, stem},
        },
        verbs::Deed,
    },
    limits,
};

const JOINTS: &str = "and|then|also|plus|,|.|;|after that|afterwards";
/// These say that an action is wanted once more, and not with other details.
const AS_WELL: &str = "also|too|as well|another|after that|afterwards|and then";
const ASKING: &str = "please|can you|could you|i|want to|would like to|need to|let us";
/// Each place is tried against each action, so only a turn of ordinary length is split.
const MOST_TOKENS: usize = 120;

/// What comes before a further request.
#[derive(Clone, Copy)]
pub enum Before<'a> {
    /// An action is in progress, and the turn may agree to it or change it.
    InProgress(&'a Declaration),
    /// The turn itself opens with a request.
    Nothing,
}

/// The byte at which the turn goes on to a request of its own.
pub fn further(sentence: &Sentence, before: Before, offered: &[&Declaration]) -> Option<usize> {
    (sentence.len() <= MOST_TOKENS).then_some(())?;
    let part = |span| Sentence::new(sentence.quote(span), sentence.situation);
    let is_joint = |c: &Cursor| c.sees(JOINTS) && !c.follows(JOINTS) && !sentence.is_mentioned(c.at);
    // What follows these is to be written down, whatever it says.
    let open =
        sentence.places().take_while(|c| sentence.is_mentioned(c.at) || !c.sees("\"|:|saying|that says"));
    let starts = open.filter(is_joint).filter_map(|joint| Some((joint, verb_after(joint, offered)?)));
    let starts: Vec<_> = starts.take(limits::QUEUED_REQUESTS + 2).collect();
    starts.iter().enumerate().find_map(|(at, &(joint, verb))| {
        let end = starts.get(at + 1).map_or(sentence.len(), |(next, _)| next.at);
        let (head, clause) = (part(0..joint.at), part(verb.at..end));
        let fit = only_fit(&clause, offered).filter(|fit| opens(fit.action, verb))?;
        let values = read(&clause, fit.action).len();
        let is_as_well = (joint.at..end).any(|at| sentence.at(at).sees(AS_WELL));
        let is_further = match before {
            Before::Nothing => {
                // Lookups may have come before it, and they need not wait.
                let last = at
                    .checked_sub(1)
                    .and_then(|last| starts.get(last))
                    .map(|(_, verb)| part(verb.at..joint.at));
                let head = last.as_ref().filter(|last| only_fit(last, offered).is_some()).unwrap_or(&head);
                let first = only_fit(head, offered)?.action;
                let is_dictated =
                    |detail: &Detail| is_free_text(detail.param) && detail.span.end == head.len();
                first.needs_yes()
                    && !read(head, first).iter().any(is_dictated)
                    && if first.name == fit.action.name { values > 1 } else { fit.topic > 1 || values > 0 }
            }
            // A bare "and pay Sue" takes the place of what is in progress, as any other request does.
            Before::InProgress(_) if joint.at == 0 && !is_as_well => false,
            Before::InProgress(action) if action.name == fit.action.name => is_as_well && values > 0,
            Before::InProgress(action) => (fit.topic > 1 || values > 0) && !may_amend(&clause, action, fit),
        };
        // "Yes, also book for 4" may yet be a change, so its yes must not count.
        let is_doubtful =
            matches!(before, Before::InProgress(action) if action.name == fit.action.name && values < 2);
        let is_only_yes = head.places().all(|c| c.sees_any(&[YES, FILLER]));
        match (is_further, is_doubtful) {
            (true, false) => Some(joint.peek()?.bytes.start),
            (true, true) => is_only_yes.then_some(0),
            (false, _) => None,
        }
    })
}

/// The verb that opens the clause after `joint`, if it is that of an action and has no "it" for its object.
fn verb_after<'a>(mut c: Cursor<'a>, offered: &[&Declaration]) -> Option<Cursor<'a>> {
    for _ in 0..2 {
        c.skip(JOINTS);
        c.skip(ASKING);
    }
    (offered.iter().any(|action| opens(action, c)) && !c.ahead(1).sees("it|that|this|them|one")).then_some(c)
}

/// Whether the word here asks for `action`.
fn opens(action: &Declaration, c: Cursor) -> bool {
    // An order has the verb's plain form, and "savings" is no "save".
    let is_plain = |word: &&Token| {
        singular(&word.word) == word.word && !(word.word.len() > 5 && word.word.ends_with("ing"))
    };
    let Some(verb) = c.peek().filter(is_plain).map(|word| stem(&word.word)) else { return false };
    let firsts = [&action.name, &action.title, &action.description].map(|text| Name::declared(text));
    firsts.iter().any(|name| name.tokens.first().is_some_and(|first| stem(&first.word) == verb))
        || Deed::of(verb).is_some_and(|deed| Some(deed) == Deed::of_action(action))
}

fn only_fit<'a>(sentence: &Sentence, offered: &[&'a Declaration]) -> Option<Fit<'a>> {
    let [only] = Request::new(sentence).best(offered)[..] else { return None };
    Some(only)
}

fn read<'a>(sentence: &Sentence, action: &'a Declaration) -> Vec<Detail<'a>> {
    details::read(sentence, action, &Args::new(), &|_| Attention::Unasked)
}

pub fn is_free_text(param: &Param) -> bool {
    param.verbatim || is_prose(param)
}

/// Whether the clause could be about the action in progress after all: "and change the time", "and add olives".
fn may_amend(clause: &Sentence, in_progress: &Declaration, fit: Fit) -> bool {
    let edits = matches!(Request::new(clause).main_deed(), Some(Deed::Change | Deed::Create | Deed::Cancel));
    let mut own = Stems::of(&[&in_progress.name]);
    in_progress.all_params().for_each(|param| own.add(&param.label));
    let has_values = !details::read(clause, in_progress, &Args::new(), &|_| Attention::ReadBack).is_empty();
    let points_back =
        clause.places().any(|c| c.follows("the|my|that|this") && c.sees_if(|word| own.has(word)));
    edits && (has_values || points_back) || has_values && fit.topic < 2 && !clause.has(AS_WELL)
}

/// The waiting request that the turn takes back: "forget the export", "don't pay Sue", "drop the last one".
pub fn dropped(
    sentence: &Sentence,
    waiting: &[(&Declaration, &Args)],
    open: Option<&Declaration>,
) -> Option<usize> {
    const DROPPING: &str =
        "drop|cancel|forget|forget about|skip|scrap|remove|never mind|do not|no need to|no need for";
    let mut c = sentence.at(0);
    c.skip("actually|oh|ok|and|but|no|wait|please|you can|,");
    let verb = c.peek()?;
    (c.eat(DROPPING) && sentence.is_short()).then_some(())?;
    let rest = Sentence::new(sentence.quote(c.at..sentence.len()), sentence.situation);
    if rest.has("one|request") && !rest.has("this|that") {
        let is_next = rest.has("next|waiting|other") && waiting.len() == 1;
        return is_next
            .then_some(0)
            .or_else(|| pick::position(&rest, waiting.len()).filter(|_| rest.has("last")));
    }
    let told: Vec<&Token> = rest.iter().filter(|word| word.is_content() || word.is_cardinal()).collect();
    let names = |action: &Declaration| Stems::of(&[&action.name, &action.title]);
    let has_all = |words: &Stems| {
        !told.is_empty() && told.iter().all(|word| words.has(word) || words.contains(&word.written()))
    };
    let is_meant = |(action, args): &(&Declaration, &Args)| {
        let mut words = names(action);
        // "Cancel my order" asks for a `cancel_order` that waits.
        let asks_for_it = words.has(verb);
        args.iter().for_each(|(_, value)| words.add_value(&value.to_string()));
        !asks_for_it && has_all(&words)
    };
    let mut meant = waiting.iter().enumerate().filter(|(_, request)| is_meant(request));
    let (at, _) = meant.next().filter(|_| meant.next().is_none())?;
    open.is_none_or(|open| !has_all(&names(open))).then_some(at)
}
