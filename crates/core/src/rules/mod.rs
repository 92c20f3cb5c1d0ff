//! The built-in assistant's understanding: from one English turn to the moves it proposes.

mod details;
mod draft;
mod intent;
mod pick;

use serde_json::Value;

use self::{
    draft::Draft,
    intent::{Fit, Request},
};
use crate::{
    Args, Date, Param, ParamType, Time,
    declaration::Declaration,
    read::{
        Situation,
        grammar::Sentence,
        offer::{Attention, Slot, is_prose},
        turn,
        verbs::Deed,
    },
};

/// What the assistant can see when the user speaks.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub situation: Situation<'a>,
    /// Every action on offer.
    pub actions: &'a [&'a Declaration],
    /// The action that needs a yes and is being collected or reviewed.
    pub action: Option<Open<'a>>,
    /// The lookup that lacks a detail. The next answer is its own.
    pub lookup: Option<Open<'a>>,
}

/// An action that has started and not yet run.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    /// Differs each time an action starts.
    pub id: &'a str,
    pub declaration: &'a Declaration,
    pub args: &'a Args,
    /// The param being asked for.
    pub asked: Option<&'a Param>,
    /// What a check offered in place of the value it refused for `asked`.
    pub suggestions: &'a [Value],
    pub in_review: bool,
}

/// One thing to do about a turn. Unless a move asks something, the session then asks its own next question.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// Start this action, or give it these details.
    Propose { action: String, args: Args },
    /// Drop this detail of the open action, so that it is asked for again.
    Forget { param: String },
    /// Back out of the lookup that lacks a detail or, with none, of the open action.
    Cancel,
    /// Ask which of these actions is meant.
    AskWhich { actions: Vec<String> },
    /// Ask for the hour of a date and time whose day is known.
    AskTime { day: Date },
    /// Ask for the day of a date and time whose hour is known.
    AskDay { time: Time },
    /// Ask which detail is wrong.
    AskWhatToChange,
    /// Say what the assistant can do.
    Help,
    /// Say that the turn was not understood.
    Puzzled,
    /// Answer a word of thanks.
    Welcome,
}

/// What the assistant remembers between turns.
#[derive(Default)]
pub struct Rules {
    /// For the open action, and for the lookup beside it.
    drafts: [Draft; 2],
    which: Option<Which>,
    /// The day of the last lookup, for the "10 then" after "what's open on Friday?".
    looked_up_day: Option<Date>,
}

/// A request that fitted several actions, kept until the user says which.
struct Which {
    actions: Vec<String>,
    request: String,
}

impl Rules {
    /// The moves for one turn that did not run or plainly refuse the action in review.
    pub fn understand(&mut self, text: &str, scene: Scene) -> Vec<Move> {
        let sentence = Sentence::new(text, scene.situation);
        let request = Request::new(&sentence);
        let open = scene.lookup.or(scene.action);
        let which = self.which.take();
        for (draft, open) in self.drafts.iter_mut().zip([scene.action, scene.lookup]) {
            draft.follow(open);
        }

        if turn::backs_out(&sentence.tokens)
            && let Some(open) = open
        {
            // In the review of `cancel_order`, "cancel it" could mean either answer.
            let is_two_edged = open.in_review && request.fit(open.declaration).verb > 0;
            return if is_two_edged { Vec::new() } else { vec![Move::Cancel] };
        }
        if let Some(moves) = which.and_then(|which| self.answer_which(&which, &sentence, &request, scene)) {
            return moves;
        }
        let fits = request.best(scene.actions);
        match open {
            Some(open) => self.go_on(open, &fits, &sentence, &request, scene),
            None if turn::thanks(&sentence.tokens) => vec![Move::Welcome],
            None if fits.is_empty() || turn::wants_help(&sentence) => vec![Move::Help],
            None => self.start_two(&sentence, scene).unwrap_or_else(|| self.start_one_of(&fits, &sentence)),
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
        let rivals = rivals(open, fits, request);
        // "Move it to 3pm" corrects the open action, though another one is called `move_booking`.
        let is_correction = request.asks_to(Deed::Change) && !sentence.has("my|existing");
        if !rivals.is_empty() && !is_correction {
            return self.start_one_of(&rivals, sentence);
        }
        for open in [scene.lookup, scene.action].into_iter().flatten() {
            let looked_up_day = self.looked_up_day;
            let moves = self.draft(open.declaration).amend(open, sentence, looked_up_day);
            if !moves.is_empty() {
                self.note_day(open.declaration, &moves);
                return moves;
            }
        }
        let tokens = &sentence.tokens;
        if !rivals.is_empty() {
            self.start_one_of(&rivals, sentence)
        } else if gives_up(sentence, request) {
            vec![Move::Cancel]
        } else if turn::wants_help(sentence) {
            vec![Move::Help]
        } else if turn::thanks(tokens) {
            vec![Move::Welcome]
        } else if turn::stalls(tokens) {
            Vec::new()
        } else if open.in_review && objects(sentence) {
            self.draft(open.declaration).asked_what_to_change = true;
            vec![Move::AskWhatToChange]
        } else if fits.iter().any(|fit| fit.action.name == open.declaration.name && fit.verb > 0) {
            Vec::new()
        } else {
            vec![Move::Puzzled]
        }
    }

    fn start_one_of(&mut self, fits: &[Fit], sentence: &Sentence) -> Vec<Move> {
        if let [only] = fits {
            return self.start(only.action, sentence);
        }
        let actions: Vec<String> = fits.iter().map(|fit| fit.action.name.clone()).collect();
        let request = sentence.quote(0..sentence.tokens.len()).to_owned();
        self.which = Some(Which { actions: actions.clone(), request });
        vec![Move::AskWhich { actions }]
    }

    /// "Open the sales page and show Q3": a lookup, then another action.
    fn start_two(&mut self, sentence: &Sentence, scene: Scene) -> Option<Vec<Move>> {
        let joint = sentence.places().find(|c| c.sees("and|then") && !sentence.is_mentioned(c.at))?.at;
        let halves = [0..joint, joint + 1..sentence.tokens.len()]
            .map(|span| Sentence::new(sentence.quote(span), scene.situation));
        let [first, second] =
            halves.each_ref().map(|half| match Request::new(half).best(scene.actions)[..] {
                [only] if only.topic > 1 => Some(only.action),
                _ => None,
            });
        let (first, second) = (first?, second?);
        if first.needs_yes() || first.name == second.name || sentence.has("saying|that|:") {
            return None;
        }
        let mut moves = self.start(first, &halves[0]);
        moves.append(&mut self.start(second, &halves[1]));
        Some(moves)
    }

    fn start(&mut self, action: &Declaration, sentence: &Sentence) -> Vec<Move> {
        let looked_up_day = self.looked_up_day;
        let moves = self.draft(action).start(action, sentence, looked_up_day);
        self.note_day(action, &moves);
        moves
    }

    fn answer_which(
        &mut self,
        which: &Which,
        sentence: &Sentence,
        request: &Request,
        scene: Scene,
    ) -> Option<Vec<Move>> {
        let offered =
            which.actions.iter().filter_map(|name| scene.actions.iter().find(|action| action.name == *name));
        let offered: Vec<&Declaration> = offered.copied().collect();
        let action = match (pick::position(sentence, which.actions.len()), &request.best(scene.actions)[..]) {
            (Some(position), _) => {
                *offered.iter().find(|action| which.actions.get(position) == Some(&action.name))?
            }
            (None, [only]) if which.actions.contains(&only.action.name) => only.action,
            (None, [_]) => return None,
            (None, _) => match request.best(&offered)[..] {
                [only] => only.action,
                _ => return None,
            },
        };
        // The details came with the request, and more may come with the answer.
        let answer = if pick::position(sentence, which.actions.len()).is_some() {
            ""
        } else {
            sentence.quote(0..sentence.tokens.len())
        };
        Some(self.start(action, &Sentence::new(&format!("{} ; {answer}", which.request), scene.situation)))
    }

    fn draft(&mut self, action: &Declaration) -> &mut Draft {
        &mut self.drafts[usize::from(!action.needs_yes())]
    }

    /// Keeps the day that a lookup was given, until the next details of an action are.
    fn note_day(&mut self, action: &Declaration, moves: &[Move]) {
        self.looked_up_day = match moves.first() {
            Some(Move::Propose { args, .. }) if !action.needs_yes() => {
                args.iter().find_map(|(_, value)| value.as_str()?.parse().ok())
            }
            _ => None,
        };
    }
}

/// The other actions that a turn clearly asks for while `open` is waiting.
fn rivals<'a>(open: Open, fits: &[Fit<'a>], request: &Request) -> Vec<Fit<'a>> {
    let asked = open.asked.filter(|param| param.kind == ParamType::String);
    let wants_prose = asked.is_some_and(|param| Slot::of(param, None, Attention::Asked).iter().any(is_prose));
    let own = request.fit(open.declaration).score();
    let is_clear = |fit: &&Fit| {
        let is_looked_up = !fit.action.needs_yes() && request.is_question;
        // Any words could answer a question for text, so a topic alone is not enough there.
        let is_asked_for = is_looked_up && fit.topic > 0
            || !wants_prose && fit.topic > 1 && (fit.verb > 0 || asked.is_none() && fit.topic > 4 + own);
        fit.action.name != open.declaration.name && fit.score() > own && is_asked_for
    };
    fits.iter().filter(is_clear).copied().collect()
}

/// "Cancel the demo", "I don't want it any more"
fn gives_up(sentence: &Sentence, request: &Request) -> bool {
    let is_declined =
        sentence.has("not want|not need|no longer") && sentence.has("anymore|any more|after all|no longer");
    !request.is_question && sentence.has("cancel|never mind|forget") && !sentence.has("not cancel|not forget")
        || is_declined
}

/// Whether the turn finds fault with a read-back.
fn objects(sentence: &Sentence) -> bool {
    sentence.asks_for_change
        || !sentence.mentions.is_empty()
        || sentence.has(
            "no|nope|wrong|incorrect|not right|not correct|not quite|mistake|instead|actually|rather|but",
        )
}
