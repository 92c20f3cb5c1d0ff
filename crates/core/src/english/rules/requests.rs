//! Several requests in one turn: "freeze my card and export my transactions", "yes, and also pay Sue 20".

use super::{
    details::{self, Detail, is_used},
    intent::{Fit, Request},
};
use crate::{
    Args, Param,
    declaration::Declaration,
    english::{
        candidates::{Attention, is_prose},
        grammar::{
            Cursor, Name, Sentence, Span, Token, tokenize,
            words::{FILLER, NEGATION, Stems, YES, singular, stem},
        },
        turn::{self, CONDITION},
        verbs::Deed,
    },
    limits,
};

const JOINTS: &str = "and|then|also|plus|,|.|;|after that|afterwards";
/// These say that an action is wanted once more, and not with other details.
pub const AS_WELL: &str = "also|too|as well|another|after that|afterwards|and then";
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

/// A clause that asks for an action.
struct Clause<'a> {
    fit: Fit<'a>,
    values: usize,
    /// It has every detail that would be asked for.
    is_whole: bool,
}

impl<'a> Clause<'a> {
    fn read(words: &Sentence, offered: &[&'a Declaration]) -> Option<Self> {
        let fit = only_fit(words, offered)?;
        let (action, details) = (fit.action, read(words, fit.action));
        let is_said = |param: &Param| details.iter().any(|it| it.param == param && !it.value.is_null());
        let required = || action.params.iter().filter(|param| param.required);
        let is_whole = required().any(is_said)
            && required().all(|param| is_said(param) || action.defaults.get(&param.name).is_some());
        Some(Self { fit, values: details.len(), is_whole })
    }

    /// Whether it has more of its action than the verb.
    fn is_clear(&self) -> bool {
        self.fit.topic > 1 || self.values > 0
    }

    /// Whether it is apart from the request in `head`, with which `sentence` opens.
    fn stands_apart(&self, head: &Sentence, sentence: &Sentence, offered: &[&Declaration]) -> bool {
        let Some(Fit { action: first, .. }) = only_fit(head, offered) else { return false };
        let details = read(head, first);
        let is_dictated = details.iter().any(|it| is_free_text(it.param) && it.span.end == head.len())
            && only_fit(sentence, offered).is_none_or(|all| all.action.name == first.name);
        // The rules themselves go on from a lookup to an action that is named by its subject.
        let must_wait = first.needs_yes() || self.fit.action.needs_yes() && self.fit.topic < 2;
        // "I want to make a payment. Pay Bob 50" is one request.
        let is_second = (self.values > 1 || self.is_whole) && details.iter().any(|it| !it.value.is_null());
        must_wait
            && !is_dictated
            && if first.name == self.fit.action.name { is_second } else { self.is_clear() }
    }
}

/// The byte at which the turn goes on to a request of its own.
pub fn further(sentence: &Sentence, before: Before, offered: &[&Declaration]) -> Option<usize> {
    let part = |span| Sentence::new(sentence.quote(span), sentence.situation);
    let starts = starts(sentence, offered);
    starts.iter().enumerate().find_map(|(at, &(joint, verb))| {
        let end = starts.get(at + 1).map_or(sentence.len(), |(next, _)| next.at);
        let (head, words) = (part(0..joint.at), part(verb.at..end));
        let clause = Clause::read(&words, offered).filter(|clause| opens(clause.fit.action, verb))?;
        let is_as_well = (joint.at..end).any(|at| sentence.at(at).sees(AS_WELL));
        let is_further = match before {
            Before::Nothing => {
                // Lookups may have come before it, and they need not wait.
                let last = starts[..at].last().map(|(_, verb)| part(verb.at..joint.at));
                let head = last.as_ref().filter(|last| only_fit(last, offered).is_some()).unwrap_or(&head);
                clause.stands_apart(head, sentence, offered)
            }
            // A bare "and pay Sue" takes the place of what is in progress, as any other request does.
            Before::InProgress(_) if joint.at == 0 && !is_as_well => false,
            Before::InProgress(action) if action.name != clause.fit.action.name => {
                clause.is_clear() && !may_amend(&words, action, clause.fit)
            }
            Before::InProgress(_) if is_as_well && clause.values > 1 => true,
            // "Yes, also book for 4" may yet be a change, so its yes must not count.
            Before::InProgress(_) => {
                let is_another = is_as_well && clause.values > 0
                    || clause.is_whole && is_added(sentence, joint.at..verb.at);
                return (is_another && head.places().all(|c| c.sees_any(&[YES, FILLER]))).then_some(0);
            }
        };
        Some(joint.peek().filter(|_| is_further)?.bytes.start)
    })
}

/// Whether the text adds requests with an "and", and has no word that is not part of one.
pub fn is_only_requests(sentence: &Sentence, offered: &[&Declaration]) -> bool {
    const LINKS: &str = "my|our|the|a|an|me|us|to|for|from|of|on|at|in|with|?";
    /// The reader of a value may take these in, yet they may be about the yes.
    const QUALIFYING: &str = "but|instead|first|before|rather|actually";
    let starts = starts(sentence, offered);
    let is_accounted_for = |(at, &(_, verb)): (usize, &(Cursor, Cursor))| {
        let end = starts.get(at + 1).map_or(sentence.len(), |(next, _)| next.at);
        let clause = Sentence::new(sentence.quote(verb.at..end), sentence.situation);
        let Some(Fit { action, .. }) = only_fit(&clause, offered) else { return false };
        let mut own = Stems::of(&[&action.name, &action.title, &action.description]);
        action.all_params().for_each(|param| own.add(&param.label));
        let mut details = read(&clause, action);
        // Any words can pass for a name, "Bob Cancel That" too.
        let backs_out = |Span { start, end }| {
            (start..end).any(|at| turn::backs_out_of(&tokenize(clause.quote(at..end)), None))
        };
        details.retain(|detail| !is_free_text(detail.param) && !backs_out(detail.span.clone()));
        let mut c = clause.at(1);
        while !c.is_done() {
            if c.sees_if(|word| own.has(word)) || is_used(&(c.at..c.at + 1), &details) {
                c = c.ahead(1);
            } else if ![LINKS, AS_WELL, JOINTS, FILLER].iter().any(|words| c.eat(words)) {
                return false;
            }
        }
        true
    };
    starts.first().is_some_and(|(joint, verb)| joint.at == 0 && is_added(sentence, 0..verb.at))
        && !sentence.places().any(|c| c.sees_any(&[NEGATION, CONDITION, QUALIFYING]))
        && starts.iter().enumerate().all(is_accounted_for)
}

/// "Yes, freeze my card" may be a yes to what the user takes for a freeze. "Yes, and freeze my card" is not.
fn is_added(sentence: &Sentence, mut joints: Span) -> bool {
    joints.any(|at| sentence.at(at).sees_any(&["and|then|plus", AS_WELL]))
}

/// Each joint that leads to an action's verb, with that verb.
fn starts<'a>(sentence: &'a Sentence, offered: &[&Declaration]) -> Vec<(Cursor<'a>, Cursor<'a>)> {
    let is_joint = |c: &Cursor| c.sees(JOINTS) && !c.follows(JOINTS) && !sentence.is_mentioned(c.at);
    // What follows these is to be written down, whatever it says.
    let is_open = |c: &Cursor| sentence.is_mentioned(c.at) || !c.sees("\"|:|saying|that says");
    let joints =
        sentence.places().take_while(|c| sentence.len() <= MOST_TOKENS && is_open(c)).filter(is_joint);
    joints
        .filter_map(|joint| Some((joint, verb_after(joint, offered)?)))
        .take(limits::QUEUED_REQUESTS + 2)
        .collect()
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
pub fn opens(action: &Declaration, c: Cursor) -> bool {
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

pub fn read<'a>(sentence: &Sentence, action: &'a Declaration) -> Vec<Detail<'a>> {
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
