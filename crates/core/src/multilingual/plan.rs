//! What to do about a turn.

use serde_json::Value;

use super::{
    answer,
    details::{self, Details},
    intent::{self, Request, Wording},
    sentence::Sentence,
    slot::only,
    steps::{Step, fill, slots, unused},
};
use crate::{
    Args,
    declaration::Declaration,
    dialogue::{Dialogue, Open},
    language::{Phrase, formatted, vocabulary::Meaning::*},
};

/// So many times a turn is parted at "and" to look for a further request.
const MOST_SPLITS: usize = 5;

pub fn plan(sentence: &Sentence, view: &Dialogue) -> Vec<Step> {
    let offered = view.requestable().collect();
    Planner { view, offered, open: view.lookup().or(view.action()) }.steps(sentence)
}

struct Planner<'a> {
    view: &'a Dialogue,
    offered: Vec<&'a Declaration>,
    open: Option<Open<'a>>,
}

impl Planner<'_> {
    fn steps(&self, sentence: &Sentence) -> Vec<Step> {
        let steps = self.answer(sentence).or_else(|| {
            (!sentence.is_too_long()).then_some(())?;
            self.small_talk(sentence)
                .or_else(|| self.requests(sentence, false))
                .or_else(|| self.amendment(sentence))
                .or_else(|| self.by_values(sentence))
        });
        steps.unwrap_or_else(|| match self.open {
            Some(open) if open.in_review && sentence.inquires() => Vec::new(),
            Some(_) => vec![Step::Say(Phrase::new("talk.puzzled")), Step::Say(Phrase::new("talk.use_card"))],
            None => vec![self.help("talk.cannot")],
        })
    }

    fn answer(&self, sentence: &Sentence) -> Option<Vec<Step>> {
        let open = self.open?;
        let slots = slots(open.declaration, Some(open), sentence);
        let slot = slots.iter().find(|slot| slot.is_asked)?;
        // A turn that opens with "no" or "rather", or is nothing but another request, is no text to take.
        let is_command = || {
            let corrects = sentence.at(0).sees_if(|it| it.means_any(&[No, Change]));
            let is_whole = |it: &Request| it.words.len() > 1 && self.details(sentence, it).accounts_for_all();
            !slot.item().verbatim
                && !sentence.is_too_long()
                && (corrects && !details::read(sentence, &slots, &[]).fillings.is_empty()
                    || intent::requests(sentence, &self.offered).iter().any(is_whole))
        };
        let value = answer::pick(sentence, slot)
            .or_else(|| answer::free_text(sentence, slot).filter(|_| !is_command()))?;
        let args = Args::new().with(&open.asked?.name, open.answered(value));
        Some(vec![Step::Propose { action: open.declaration.name.clone(), args }])
    }

    fn small_talk(&self, sentence: &Sentence) -> Option<Vec<Step>> {
        let wants_help = sentence.has(Help) && sentence.tokens.iter().all(|it| !it.is_unknown());
        if wants_help {
            Some(vec![self.help("talk.help")])
        } else if sentence.is_only(&[Greeting], &[Filler]) {
            Some(vec![Step::Say(Phrase::new("talk.hello")), self.help("talk.help")])
        } else if sentence.is_only(&[Thanks], &[Filler, WeakYes, BesideYes]) && self.open.is_none() {
            Some(vec![Step::Say(Phrase::new("talk.welcome"))])
        } else if sentence.is_only(&[Retry], &[Filler, Want, Yes, WeakYes]) {
            let failed = self.view.recent().filter(|recent| !recent.has_succeeded)?;
            Some(vec![Step::Propose {
                action: failed.offer.declaration.name.clone(),
                args: failed.labelled_args(),
            }])
        } else {
            // The session asks its question again.
            (self.open.is_some() && sentence.is_only(&[MoreTime, Yes, WeakYes, Thanks], &[Filler]))
                .then(Vec::new)
        }
    }

    /// Each request of the turn. Those after the first wait their turn.
    fn requests(&self, sentence: &Sentence, must_wait: bool) -> Option<Vec<Step>> {
        let part = |text| Sentence::new(text, sentence.lexicon, sentence.situation);
        let ands = sentence.tokens.iter().filter(|it| it.means(And)).take(MOST_SPLITS);
        let mut halves =
            ands.map(|and| (part(&sentence.text[..and.bytes.start]), part(&sentence.text[and.bytes.end..])));
        let has_request = |half: &Sentence| {
            intent::requests(half, &self.offered).iter().any(|it| it.words.len() > 1 || !it.has_subject)
        };
        let Some((first, rest)) = halves.find(|(first, rest)| has_request(first) && has_request(rest)) else {
            return self.request(sentence, must_wait);
        };
        let or_unused = |steps: Option<Vec<Step>>, half: &Sentence| {
            steps.unwrap_or_else(|| vec![unused(half.text.trim())])
        };
        let mut steps = or_unused(self.request(&first, must_wait), &first);
        steps.extend(or_unused(self.requests(&rest, true), &rest));
        Some(steps)
    }

    fn request(&self, sentence: &Sentence, must_wait: bool) -> Option<Vec<Step>> {
        let mut requests = intent::requests(sentence, &self.offered);
        // Words that are not known may make it a request for something else, or a mere remark.
        let has_wish = sentence.has(Want) || sentence.is_question();
        requests.retain(|it| {
            it.has_subject && (has_wish || it.words.len() > 1) || self.details(sentence, it).unused.is_empty()
        });
        // "Der Termin ist falsch" is about the open action, though another has that word.
        let params = self.open.iter().flat_map(|open| &open.declaration.params);
        let labels: Vec<_> = params.map(|param| Wording::new(&param.label, sentence.lexicon)).collect();
        let is_label = |at: &usize| labels.iter().any(|label| label.has(&sentence.tokens[*at]));
        requests.retain(|it| !it.words.iter().all(is_label));
        let request = match requests.as_slice() {
            [] => return None,
            [only] => only,
            several => return Some(vec![self.ask_which(several.iter().map(|it| it.action))]),
        };
        let (action, open) = (request.action, self.open_as(request.action).filter(|_| !must_wait));
        let slots = slots(action, open, sentence);
        let details = details::read(sentence, &slots, &request.words);
        if request.is_negated {
            let only_refuses =
                details.unused.is_empty() && details.unclear.is_none_or(|words| !words.contains(' '));
            return only_refuses.then(|| match open {
                Some(_) => vec![Step::Cancel],
                None => vec![Step::Say(Phrase::new("outcome.cancelled"))],
            });
        }
        let is_busy = self.view.gate.action().is_some_and(|it| it.name() != action.name || !it.is_open());
        let replaces = !self.view.is_running() && (sentence.has(Change) || sentence.has(No));
        let waits = action.needs_yes() && (must_wait || is_busy && !replaces);
        Some(fill(action, open, &slots, details, waits))
    }

    /// New details for the open action, or the wish to change one.
    fn amendment(&self, sentence: &Sentence) -> Option<Vec<Step>> {
        let open = self.open.filter(|_| !sentence.inquires())?;
        let slots = slots(open.declaration, Some(open), sentence);
        let details = details::read(sentence, &slots, &[]);
        if !details.fillings.is_empty() || details.unclear.is_some() {
            return Some(fill(open.declaration, Some(open), &slots, details, false));
        }
        let named = only(details.named.iter().map(|at| &open.declaration.params[*at]));
        match named.filter(|param| open.args.get(&param.name).is_some() && !sentence.is_question()) {
            _ if !details.unused.is_empty() => None,
            Some(param) => Some(vec![Step::Forget { param: param.name.clone() }]),
            None => sentence.has(Change).then(|| vec![Step::Ask(Phrase::new("ask.change"))]),
        }
    }

    /// A turn that is nothing but values starts the action that takes them.
    fn by_values(&self, sentence: &Sentence) -> Option<Vec<Step>> {
        let has_verb =
            sentence.tokens.iter().flat_map(|it| &it.meanings).any(|it| matches!(it, Verb(_) | Change));
        (self.view.gate.action().is_none() && !sentence.inquires() && !has_verb).then_some(())?;
        let takers = self.offered.iter().filter_map(|action| {
            let slots = slots(action, None, sentence);
            let details = details::read(sentence, &slots, &[]);
            (details.accounts_for_all() && !details.fillings.is_empty())
                .then(|| (*action, fill(action, None, &slots, details, false)))
        });
        let mut takers: Vec<_> = takers.collect();
        if takers.len() > 1 {
            return Some(vec![self.ask_which(takers.iter().map(|(action, _)| *action))]);
        }
        takers.pop().map(|(_, steps)| steps)
    }

    fn open_as(&self, action: &Declaration) -> Option<Open<'_>> {
        self.view.lookup().into_iter().chain(self.view.action()).find(|it| it.declaration.name == action.name)
    }

    fn details<'a>(&self, sentence: &Sentence<'a>, request: &Request) -> Details<'a> {
        details::read(sentence, &slots(request.action, None, sentence), &request.words)
    }

    fn ask_which<'a>(&self, actions: impl Iterator<Item = &'a Declaration>) -> Step {
        Step::Ask(Phrase::new("ask.which").with("actions", titles(actions)))
    }

    fn help(&self, code: &str) -> Step {
        Step::Say(match self.offered.is_empty() {
            true => Phrase::new("talk.no_actions"),
            false => Phrase::new(code).with("actions", titles(self.offered.iter().copied())),
        })
    }
}

fn titles<'a>(actions: impl Iterator<Item = &'a Declaration>) -> Value {
    actions.map(|action| formatted("quoted", action.title.as_str())).collect()
}
