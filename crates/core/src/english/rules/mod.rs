//! The built-in assistant's understanding: from one English turn to the moves it proposes.

mod aim;
mod details;
mod edits;
mod filling;
mod groups;
mod intent;
mod leftovers;
mod lists;
mod loan;
mod pick;
mod record;
mod refusals;
pub mod requests;
mod revise;
mod rows;
mod scene;
mod search;
mod values;
pub mod waiting;

pub use groups::Flat;
pub use scene::{Move, Scene};

use self::{
    aim::{adds_on, answers, chosen, denial, follows_up, gives_up, left_rough, objects, rivals, wants_text},
    filling::{Filling, cleared, moves, unasked},
    intent::{Fit, Request},
    loan::Loan,
};
use crate::{
    Args, Date,
    declaration::Declaration,
    dialogue::Open,
    english::{
        candidates::is_prose,
        grammar::{Anchor, Sentence},
        turn,
        verbs::Deed,
    },
};

/// How many requests one turn can hold.
const MOST_CLAUSES: usize = 6;
const JOINTS: &str = "and|then|,";

/// What the assistant remembers between turns.
#[derive(Default)]
pub struct Rules {
    /// For the open action, and for the lookup beside it.
    fillings: [Filling; 2],
    /// A request that fitted these actions alike, kept until the user says which.
    unsure: Option<(String, Vec<String>)>,
    /// The lookup of the last turn, for "and on Monday?".
    last_lookup: Option<(String, Args)>,
    /// The day of the last lookup, for the "10 then" after "what's open on Friday?".
    looked_up_day: Option<Date>,
    loan: Loan,
    /// What was said of a day or an hour that is still to be named.
    roughly: Anchor,
}

impl Rules {
    pub fn parts(&self) -> serde_json::Value {
        serde_json::json!(self.fillings)
    }

    pub fn with_parts(parts: serde_json::Value) -> Self {
        Self { fillings: serde_json::from_value(parts).unwrap_or_default(), ..Self::default() }
    }

    /// The moves for one turn that did not run or plainly refuse the action in review.
    pub fn understand(&mut self, text: &str, scene: Scene) -> Vec<Move> {
        let open = scene.lookup.or(scene.action);
        let held = scene.action.map(|open| Anchor::of(open.declaration, open.args)).unwrap_or_default();
        let roughly = if open.is_some_and(|open| !open.in_review) { self.roughly } else { Anchor::default() };
        let lacks_hour =
            matches!(open.and_then(|open| self.fillings[0].half_question(open)), Some(Move::AskTime { .. }));
        let anchor = Anchor { day: held.day, time: held.time, lacks_hour, ..roughly };
        let sentence = Sentence::near(text, scene.situation, anchor);
        self.roughly = left_rough(&sentence);
        let request = Request::new(&sentence);
        let (unsure, last_lookup) = (self.unsure.take(), self.last_lookup.take());
        self.fillings[0].follow(scene.action);
        self.fillings[1].follow(scene.lookup);
        let day_in_hand = held.day.map(Date::from).or(self.fillings[0].half_day());
        self.loan = Loan::new(scene, last_lookup.as_ref().map(|(_, args)| args), day_in_hand);

        let backs_out = turn::backs_out_of(&sentence, open.and_then(|open| open.asked));
        if let Some(open) = open.filter(|_| backs_out) {
            // In the review of `cancel_order`, "cancel it" could mean either answer.
            let is_two_edged = open.in_review && request.fit(open.declaration).verb > 0;
            return if is_two_edged { Vec::new() } else { vec![Move::Cancel] };
        }
        if let Some((asked, actions)) = unsure {
            if let Some((action, answer)) = chosen(&actions, &request, scene) {
                // The details came with the request, and more may come with the answer.
                return self.start(action, &Sentence::new(&(asked + " ; " + answer), scene.situation));
            } else if backs_out {
                return vec![Move::Cancel];
            }
        }
        if let Some(open) = open.filter(|open| open.asked.is_some_and(|param| param.verbatim)) {
            return self.filling(open.declaration).amend(open, &sentence, None);
        }
        let fits = request.best(scene.actions);
        if let Some((name, earlier)) = last_lookup.filter(|_| scene.lookup.is_none())
            && let Some(lookup) = scene.find(&name)
        {
            if follows_up(lookup, &fits, &sentence, open.is_some()) {
                let kept = if adds_on(&sentence) { earlier } else { Args::new() };
                return self.start_from(lookup, &sentence, kept);
            } else if matches!(fits[..], [only] if only.action.name == name)
                && let Some(kept) = cleared(lookup, &earlier, &sentence)
            {
                return self.start_from(lookup, &sentence, kept);
            }
        }
        if !open.is_some_and(wants_text)
            && !fits.is_empty()
            && let Some(moves) = self.start_several(&sentence, scene)
        {
            return moves;
        }
        if open.is_none()
            && let Some(moves) = self.take_up(&fits, &request, scene)
        {
            return moves;
        }
        if let Some(pointed_at) = values::point_at(&fits, &request, scene, self.looked_up_day.is_some()) {
            return self.start_one_of(&pointed_at, &sentence);
        }
        let wants_a_deed = request.gives_order() && !backs_out || request.looks_back() && request.is_inquiry;
        let is_done = scene.recent.is_some_and(|recent| recent.has_succeeded);
        match open {
            Some(open) => self.go_on(open, &fits, &request, scene),
            None if turn::thanks(&sentence) => vec![Move::Welcome],
            None if turn::wants_help(&sentence) && turn::greets(&sentence) => vec![Move::Greet],
            None if fits.is_empty() && request.looks_back() && is_done => vec![Move::Decline, Move::Reassure],
            None if fits.is_empty() && wants_a_deed => vec![Move::Decline],
            None if fits.is_empty() || turn::wants_help(&sentence) => vec![Move::Help],
            None => self.start_one_of(&fits, &sentence),
        }
    }

    /// Starts an action that failed or expired from its details, for a turn that changes one or says "try again".
    fn take_up(&mut self, fits: &[Fit], request: &Request, scene: Scene) -> Option<Vec<Move>> {
        let sentence = request.sentence;
        let recent = scene.recent.filter(|recent| !recent.has_succeeded)?;
        let declaration = scene.find(&recent.offer.declaration.name)?;
        let is_new_request = !fits.is_empty() && (!request.is_bare || sentence.has("a|an|another|new"));
        if is_new_request
            || request.is_inquiry
            || fits.iter().any(|fit| fit.action.name != declaration.name && fit.topic > 1)
        {
            return None;
        }
        let kept = Open { in_review: true, ..unasked(declaration, &recent.args) };
        *self.filling(declaration) = Filling::new(declaration);
        let mut moves = self.amend(kept, sentence);
        (!moves.is_empty() || turn::retries(sentence)).then_some(())?;
        // The records are searched for again, and by their labels, since an id is not the user's words.
        let mut args = recent.labelled_args();
        if let Some(Move::Propose { args: changes, .. }) = moves.first() {
            changes.iter().for_each(|(name, value)| args.insert(name, value.clone()));
            moves.remove(0);
        }
        moves.insert(0, Move::Propose { action: declaration.name.clone(), args });
        Some(moves)
    }

    /// A turn while something is open: a detail, a correction, or a request for something else.
    fn go_on(&mut self, open: Open, fits: &[Fit], request: &Request, scene: Scene) -> Vec<Move> {
        let sentence = request.sentence;
        let wants_name = wants_text(open) && !open.asked.is_some_and(is_prose);
        if turn::starts_over(sentence) {
            return self.filling(open.declaration).start_over(open);
        }
        let rivals = if answers(open, sentence, fits) { Vec::new() } else { rivals(open, fits, request) };
        // "Move it to 3pm" corrects the open action, though another one is called `move_booking`.
        let is_correction = request.asks_to(Deed::Change) && !sentence.has("my|existing");
        if !rivals.is_empty() && !is_correction {
            return self.start_one_of(&rivals, sentence);
        }
        let gives_up = gives_up(open, request);
        // Any words could be text, but "cancel the demo" is no name.
        if gives_up && wants_name && sentence.mentions.is_empty() {
            return vec![Move::Cancel];
        }
        // Nor is the request itself, said again. An example may have a name in it, as "call Ada" does.
        let has_proper_noun = || sentence.iter().skip(1).any(|word| word.is_proper());
        if wants_name && request.only_restates(open.declaration) && !has_proper_noun() {
            return Vec::new();
        }
        if let Some(step) = denial(open, sentence) {
            self.filling(open.declaration).asked_what_to_change = matches!(step, Move::AskWhatToChange);
            return vec![step];
        }
        for open in [scene.lookup, scene.action].into_iter().flatten() {
            let moves = self.amend(open, sentence);
            if !moves.is_empty() {
                self.looked_up_day = None;
                return moves;
            }
        }
        if !rivals.is_empty() {
            self.start_one_of(&rivals, sentence)
        } else if gives_up {
            vec![Move::Cancel]
        } else {
            self.remark(open, fits, sentence)
        }
    }

    /// The reply to a turn that moves nothing on.
    fn remark(&mut self, open: Open, fits: &[Fit], sentence: &Sentence) -> Vec<Move> {
        let filling = self.filling(open.declaration);
        let question = filling.half_question(open);
        let only_waits = turn::stalls(sentence) || turn::asks_to_repeat(sentence);
        let repeats_itself = fits.iter().any(|fit| fit.action.name == open.declaration.name && fit.verb > 0);
        let rules_out = open.in_review && turn::finds_fault(sentence) && sentence.has("not");
        let offers_value = !(only_waits || rules_out || turn::is_inquiry(sentence));
        let is_rejected = !open.suggestions.is_empty() && turn::rejects_all(sentence);
        if let Some(param) = open.asked.filter(|_| is_rejected) {
            return vec![Move::AskFor { action: open.declaration.name.clone(), param: param.name.clone() }];
        }
        let remark = if open.asked.is_some() && turn::withholds(sentence) {
            Some(Move::Insist)
        } else if turn::thanks(sentence) {
            Some(Move::Welcome)
        } else if turn::wants_help(sentence) {
            Some(Move::Help)
        } else if let Some(remark) = leftovers::instead(sentence).filter(|_| offers_value) {
            Some(remark)
        } else if open.in_review && !only_waits && !open.args.is_empty() && objects(sentence) {
            filling.asked_what_to_change = true;
            Some(Move::AskWhatToChange)
        } else {
            let narrows_the_hour =
                question.is_some() && sentence.is_terse && sentence.has("morning|afternoon|evening");
            (!only_waits && !repeats_itself && !narrows_the_hour).then_some(Move::Puzzled)
        };
        moves([remark, question])
    }

    fn start_one_of(&mut self, fits: &[Fit], sentence: &Sentence) -> Vec<Move> {
        if let [only] = fits {
            return self.start(only.action, sentence);
        }
        let actions: Vec<String> = fits.iter().map(|fit| fit.action.name.clone()).collect();
        self.unsure = Some((sentence.text.to_owned(), actions.clone()));
        vec![Move::AskWhich { actions }]
    }

    /// "Open the sales page, show Q3 and export it": lookups, and then perhaps an action.
    fn start_several(&mut self, sentence: &Sentence, scene: Scene) -> Option<Vec<Move>> {
        let part = |span| Sentence::new(sentence.quote(span), scene.situation);
        let end = sentence.len();
        sentence.has(JOINTS).then_some(())?;
        let ends_clause =
            |&at: &usize| at == end || sentence.at(at).sees(JOINTS) && !sentence.is_mentioned(at);
        let (mut moves, mut clause_start) = (Vec::new(), 0);
        // The action that the clauses so far ask for, and where they start.
        let mut current: Option<(&Declaration, usize)> = None;
        for joint in (0..=end).filter(ends_clause).take(MOST_CLAUSES) {
            let clause = part(clause_start..joint);
            // ", the savings account" is a detail of the clause before, though another action is about accounts.
            let is_detail =
                || current.is_some_and(|(current, _)| !requests::read(&clause, current).is_empty());
            if let [Fit { action, topic: 2.., verb, .. }] = Request::new(&clause).best(scene.actions)[..]
                && current.is_none_or(|(current, _)| current.name != action.name)
                && !clause.at(0).sees("not|but not|do not")
                && !(verb == 0 && sentence.at(clause_start).follows(",") && is_detail())
            {
                if let Some((done, start)) = current {
                    moves.append(&mut self.start(done, &part(start..clause_start - 1)));
                }
                current = Some((action, if moves.is_empty() { 0 } else { clause_start }));
                if action.needs_yes() || action.params.iter().any(is_prose) {
                    break;
                }
            }
            clause_start = joint + 1;
        }
        let (last, start) = current.filter(|_| !moves.is_empty())?;
        moves.append(&mut self.start(last, &part(start..end)));
        Some(moves)
    }

    fn start(&mut self, action: &Declaration, sentence: &Sentence) -> Vec<Move> {
        self.start_from(action, sentence, Args::new())
    }

    /// Starts `action` with the details in `sentence`, and those of `earlier` that it leaves alone.
    fn start_from(&mut self, action: &Declaration, sentence: &Sentence, mut earlier: Args) -> Vec<Move> {
        let looked_up_day = self.looked_up_day.take();
        let mut moves = self.filling(action).start(action, sentence, looked_up_day);
        if let Some(Move::Propose { args, .. }) = moves.first_mut() {
            self.loan.lend(action, sentence, &mut earlier);
            args.iter().for_each(|(name, value)| earlier.insert(name, value.clone()));
            *args = earlier;
        }
        moves
    }

    fn amend(&mut self, open: Open, sentence: &Sentence) -> Vec<Move> {
        let looked_up_day = self.looked_up_day;
        self.filling(open.declaration).amend(open, sentence, looked_up_day)
    }

    fn filling(&mut self, action: &Declaration) -> &mut Filling {
        &mut self.fillings[usize::from(!action.needs_yes())]
    }

    pub fn has_asked_what_to_change(&self) -> bool {
        self.fillings[0].asked_what_to_change
    }

    /// Keeps what a lookup was asked, by words or by a press, until the next details of an action come.
    pub fn note_lookup(&mut self, lookup: &Declaration, args: &Args) {
        self.looked_up_day = Anchor::of(lookup, args).day.map(Date::from);
        self.last_lookup = Some((lookup.name.clone(), args.clone()));
    }
}
