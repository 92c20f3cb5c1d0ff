//! The built-in assistant's understanding: from one English turn to the moves it proposes.

mod details;
mod draft;
mod intent;
mod pick;
mod revise;
mod scene;

pub use scene::{Move, Open, Scene};

use self::{
    draft::Draft,
    intent::{Fit, Request},
};
use crate::{
    Args, Date, ParamType,
    declaration::Declaration,
    read::{
        grammar::{Anchor, Sentence},
        offer::{Attention, is_prose},
        turn,
        verbs::Deed,
    },
};

/// How many requests one turn can hold.
const MOST_CLAUSES: usize = 6;

/// What the assistant remembers between turns.
#[derive(Default)]
pub struct Rules {
    /// For the open action, and for the lookup beside it.
    drafts: [Draft; 2],
    /// A request that fitted these actions alike, kept until the user says which.
    unsure: Option<(String, Vec<String>)>,
    /// The lookup of the last turn, for "and on Monday?".
    last_lookup: Option<String>,
    /// The day of the last lookup, for the "10 then" after "what's open on Friday?".
    looked_up_day: Option<Date>,
}

impl Rules {
    /// The moves for one turn that did not run or plainly refuse the action in review.
    pub fn understand(&mut self, text: &str, scene: Scene) -> Vec<Move> {
        let anchor = scene.action.map(|open| Anchor::of(open.declaration, open.args)).unwrap_or_default();
        let sentence = Sentence::near(text, scene.situation, anchor);
        let request = Request::new(&sentence);
        let open = scene.lookup.or(scene.action);
        let (unsure, last_lookup) = (self.unsure.take(), self.last_lookup.take());
        self.drafts[0].follow(scene.action);
        self.drafts[1].follow(scene.lookup);

        let backs_out = turn::backs_out_of(&sentence.tokens, open.and_then(|open| open.asked));
        if let Some(open) = open.filter(|_| backs_out) {
            // In the review of `cancel_order`, "cancel it" could mean either answer.
            let is_two_edged = open.in_review && request.fit(open.declaration).verb > 0;
            return if is_two_edged { Vec::new() } else { vec![Move::Cancel] };
        }
        if let Some((asked, actions)) = unsure {
            if let Some((action, answer)) = chosen(&actions, &request, &sentence, scene) {
                // The details came with the request, and more may come with the answer.
                return self.start(action, &Sentence::new(&(asked + " ; " + answer), scene.situation));
            } else if backs_out {
                return vec![Move::Cancel];
            }
        }
        let fits = request.best(scene.actions);
        let last_lookup = last_lookup.and_then(|name| scene.find(&name)).filter(|_| scene.lookup.is_none());
        if let Some(lookup) =
            last_lookup.filter(|lookup| follows_up(lookup, &fits, &sentence, open.is_some()))
        {
            return self.start(lookup, &sentence);
        }
        match open {
            Some(open) => self.go_on(open, &fits, &sentence, &request, scene),
            None if turn::thanks(&sentence.tokens) => vec![Move::Welcome],
            None if fits.is_empty() || turn::wants_help(&sentence) => vec![Move::Help],
            None => {
                self.start_several(&sentence, scene).unwrap_or_else(|| self.start_one_of(&fits, &sentence))
            }
        }
    }

    /// A turn while something is open: a detail, a correction, or a request for something else.
    fn go_on(
        &mut self,
        open: Open,
        fits: &[Fit],
        sentence: &Sentence,
        request: &Request,
        scene: Scene,
    ) -> Vec<Move> {
        let wants_prose = open.asked.is_some_and(is_prose);
        let rivals = rivals(open, fits, request, wants_prose);
        // "Move it to 3pm" corrects the open action, though another one is called `move_booking`.
        let is_correction = request.asks_to(Deed::Change) && !sentence.has("my|existing");
        if !rivals.is_empty() && !is_correction {
            return self.start_one_of(&rivals, sentence);
        }
        let gives_up = gives_up(open, sentence, request);
        // Any words could be text, but "cancel the demo" is no name.
        if gives_up
            && !wants_prose
            && sentence.mentions.is_empty()
            && open.asked.is_some_and(|param| param.kind == ParamType::String)
        {
            return vec![Move::Cancel];
        }
        for open in [scene.lookup, scene.action] {
            let Some(open) = open else { continue };
            let looked_up_day = self.looked_up_day;
            let moves = self.draft(open.declaration).amend(open, sentence, looked_up_day);
            if !moves.is_empty() {
                self.remember(open.declaration, &moves);
                return moves;
            }
        }
        let tokens = &sentence.tokens;
        let repeats_itself = fits.iter().any(|fit| fit.action.name == open.declaration.name && fit.verb > 0);
        let step = if !rivals.is_empty() {
            return self.start_one_of(&rivals, sentence);
        } else if gives_up {
            Move::Cancel
        } else if turn::wants_help(sentence) {
            Move::Help
        } else if turn::thanks(tokens) {
            Move::Welcome
        } else if open.in_review && !turn::stalls(tokens) && objects(sentence) {
            self.draft(open.declaration).asked_what_to_change = true;
            Move::AskWhatToChange
        } else if turn::stalls(tokens) || repeats_itself {
            return Vec::new();
        } else {
            Move::Puzzled
        };
        vec![step]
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
        let end = sentence.tokens.len();
        let ends_clause =
            |&at: &usize| at == end || sentence.at(at).sees("and|then|,") && !sentence.is_mentioned(at);
        let (mut moves, mut clause_start) = (Vec::new(), 0);
        // The action that the clauses so far ask for, and where they start.
        let mut current: Option<(&Declaration, usize)> = None;
        for joint in (0..=end).filter(ends_clause).take(MOST_CLAUSES) {
            if let [Fit { action, topic: 2.., .. }] =
                Request::new(&part(clause_start..joint)).best(scene.actions)[..]
                && current.is_none_or(|(current, _)| current.name != action.name)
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
        let looked_up_day = self.looked_up_day;
        let moves = self.draft(action).start(action, sentence, looked_up_day);
        self.remember(action, &moves);
        moves
    }

    fn draft(&mut self, action: &Declaration) -> &mut Draft {
        &mut self.drafts[usize::from(!action.needs_yes())]
    }

    /// Keeps what a lookup was asked, until the next details of an action come.
    fn remember(&mut self, action: &Declaration, moves: &[Move]) {
        self.last_lookup = (!action.needs_yes()).then(|| action.name.clone());
        self.looked_up_day = match moves.first() {
            Some(Move::Propose { args, .. }) if !action.needs_yes() => {
                Anchor::of(action, args).day.map(Date::from)
            }
            _ => None,
        };
    }
}

/// The one of `names` that the turn picks, and the words in it that may hold details.
fn chosen<'a>(
    names: &[String],
    request: &Request,
    sentence: &Sentence<'a>,
    scene: Scene<'a>,
) -> Option<(&'a Declaration, &'a str)> {
    if let Some(position) = pick::position(sentence, names.len()) {
        return Some((scene.find(names.get(position)?)?, ""));
    }
    let mut fits = request.best(scene.actions);
    fits.retain(|fit| names.contains(&fit.action.name));
    let [only] = fits[..] else { return None };
    Some((only.action, sentence.text))
}

/// Whether the turn only gives the last lookup other details: "and on Monday?"
fn follows_up(lookup: &Declaration, fits: &[Fit], sentence: &Sentence, is_busy: bool) -> bool {
    // While an action waits, a bare "Monday" answers its question.
    let asks_again = !is_busy || sentence.at(0).sees("and|what about|how about");
    let details = details::read(sentence, lookup, &Args::new(), &|_| Attention::Unasked);
    fits.is_empty()
        && asks_again
        && sentence.is_terse
        && !details.is_empty()
        && details.len() >= sentence.mentions.len()
}

/// The other actions that a turn clearly asks for while `open` is waiting.
fn rivals<'a>(open: Open, fits: &[Fit<'a>], request: &Request, wants_prose: bool) -> Vec<Fit<'a>> {
    let wants_text = open.asked.is_some_and(|param| param.kind == ParamType::String);
    let own = request.fit(open.declaration).score();
    let mut rivals = fits.to_vec();
    rivals.retain(|fit| {
        let is_lookup = !fit.action.needs_yes();
        // Any words could answer a question for text, so a topic alone is not enough there.
        let is_clear =
            fit.verb > 0 || !wants_text && (fit.topic > 4 + own || is_lookup && request.asks_to(Deed::Find));
        let is_asked_for =
            is_lookup && request.is_question && fit.topic > 0 && (!wants_prose || fit.verb > 0)
                || !wants_prose && fit.topic > 1 && is_clear;
        fit.action.name != open.declaration.name && fit.score() > own && is_asked_for
    });
    rivals
}

/// "Cancel the demo", "I don't want it any more", or "keep it" when the action cancels something.
fn gives_up(open: Open, sentence: &Sentence, request: &Request) -> bool {
    let is_declined =
        sentence.has("not want|not need|no longer") && sentence.has("anymore|any more|after all|no longer");
    let (ends, spares) = (sentence.has("cancel|never mind|forget"), sentence.has("not cancel|not forget"));
    if Deed::of_action(open.declaration) == Some(Deed::Cancel) {
        spares || sentence.has("keep|never mind")
    } else {
        !request.is_question && ends && !spares || is_declined
    }
}

/// Whether the turn finds fault with a read-back.
fn objects(sentence: &Sentence) -> bool {
    sentence.asks_for_change
        || !sentence.mentions.is_empty()
        || sentence.has(
            "no|nope|wrong|incorrect|not right|not correct|not quite|mistake|instead|actually|rather|but",
        )
}
