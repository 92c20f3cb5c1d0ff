//! The rule-based assistant: it carries out what [`Rules`] makes of a turn.

use serde_json::Value;

use super::{
    grammar::{Doubt, Sentence},
    rules::{
        Flat, Move, Rules, Scene,
        requests::{self, Before},
    },
};
use crate::{
    assistant::{Assistant, Memory, Turn},
    dialogue::{
        AssistantView, Dialogue, Open, Recent,
        prompts::{self, Half, question, unusable},
    },
    gate::{Attempt, Ended},
    language::Phrase,
    limits,
    reader::Stance,
};

/// The action and the lookup that a turn may be about.
type Opens<'a> = [Option<(Open<'a>, &'a Attempt)>; 2];

#[derive(Default)]
pub struct BuiltIn {
    rules: Rules,
    /// What a turn asks for after a lookup. It waits, since the lookup may change what it acts on.
    later: Vec<Move>,
}

impl BuiltIn {
    /// What the rules make of a turn, when they are shown flat groups and records by their labels.
    fn understand(
        &mut self,
        text: &str,
        view: &Dialogue,
        opens: Opens,
        recent: Option<&Recent>,
    ) -> Vec<Move> {
        let mut flats = Vec::from_iter(view.requestable().map(|action| {
            let open = opens.iter().flatten().find(|(open, _)| open.declaration.name == action.name);
            Flat::new(action, open.map(|it| it.0), open.map(|it| it.1.labelled_args()).unwrap_or_default())
        }));
        let place = |flats: &[Flat], name: &str| flats.iter().position(|it| it.declaration.name == name);
        let [action, lookup] = opens.map(|open| {
            let (mut open, attempt) = open?;
            // Of too many matches only the first few are known, so no word can tell one from all the others.
            if attempt.refused.as_ref().is_some_and(|it| it.refusal.code.as_deref() == Some("refused.many")) {
                (open.suggestions, open.labels) = (&[], &[]);
            }
            Some(place(&flats, &open.declaration.name).map_or(open, |at| flats[at].shown(open)))
        });
        let mut current = action.and_then(|open| place(&flats, &open.declaration.name));
        let (situation, was_asked_what) = (view.situation(), self.rules.has_asked_what_to_change());
        if let Some(step) = current.and_then(|at| flats[at].rejected(text, situation, was_asked_what)) {
            return vec![step];
        }
        let actions: Vec<_> = flats.iter().map(|flat| &*flat.declaration).collect();
        let scene = Scene { situation, actions: &actions, action, lookup, recent };
        let mut moves = Vec::new();
        for step in self.rules.understand(text, scene) {
            if let Move::Propose { action, .. } | Move::AskFor { action, .. } = &step {
                current = place(&flats, action);
            }
            moves.extend(match current {
                Some(at) => flats[at].fold(step),
                None => vec![step],
            });
        }
        moves
    }
}

impl Assistant for BuiltIn {
    fn hear(&mut self, turn: Turn, view: &mut AssistantView) {
        let is_yes = matches!(turn.stance, Some(Stance::Yes(_)));
        if turn.is_settled {
            return;
        }
        let is_idle = view.gate.action().is_none() && view.lookup().is_none();
        let further = turn.further.or_else(|| is_idle.then(|| next_request(turn.text, view)).flatten());
        let (text, further) =
            further.and_then(|at| turn.text.split_at_checked(at)).unwrap_or((turn.text, ""));
        let lookups = take_further(further, view);
        if !further.is_empty() && (text.is_empty() || is_yes) {
            return lookups.into_iter().for_each(|step| carry_out(step, view));
        }
        // A yes that the gate cannot take needs only the session's question again.
        if is_yes && view.confirm().is_none() {
            return;
        }
        let opens = [view.action().zip(view.gate.action()), view.lookup().zip(view.gate.lookup())];
        let mut moves = self.understand(text, view, opens, view.recent());
        // "No, the credit card" corrects the request that has just been put to wait.
        let may_correct = view.is_running() && !has_verb(text, view);
        moves.retain(|step| !matches!(step, Move::Propose { action, args } if may_correct && view.amend_waiting(action, args)));
        moves.extend(lookups);
        let is_lookup = |name: &String| !needs_yes(view, name);
        if is_yes {
            // What follows a yes can only be a question for a lookup.
            moves.retain(|step| matches!(step, Move::Propose { action, .. } if is_lookup(action)));
        }
        let changes = moves.iter().any(|step| matches!(step, Move::Propose { .. } | Move::Forget { .. }));
        if turn.stance == Some(Stance::Recheck) && !changes {
            // The read-back that follows is the answer.
            moves.retain(|step| !matches!(step, Move::Puzzled | Move::PassOver { .. }));
        }
        let is_action = |step: &Move| matches!(step, Move::Propose { action, .. } if !is_lookup(action));
        let follows_lookup =
            |at: &usize| moves[..*at].iter().any(|step| matches!(step, Move::Propose { .. }));
        let first_action = moves.iter().position(is_action).filter(follows_lookup);
        self.later = first_action.map(|at| moves.split_off(at)).unwrap_or_default();
        moves.into_iter().for_each(|step| carry_out(step, view));
    }

    fn advance(&mut self, view: &mut AssistantView) -> bool {
        let is_due = !self.later.is_empty() && !view.gate.is_working();
        if is_due {
            self.later.drain(..).for_each(|step| carry_out(step, view));
        }
        is_due
    }

    fn tells(&mut self, ended: &Ended, _: &mut AssistantView) -> bool {
        let declaration = &ended.offer.declaration;
        if !declaration.needs_yes() && ended.outcome.is_some() {
            self.rules.note_lookup(declaration, &ended.args);
        }
        false
    }

    fn memory(&self) -> Memory {
        Memory { parts: self.rules.parts(), ..Memory::default() }
    }

    fn recall(&mut self, memory: Memory) {
        self.rules = Rules::with_parts(memory.parts);
    }
}

/// Where a turn that opens with a request goes on to another.
fn next_request(text: &str, view: &Dialogue) -> Option<usize> {
    let offered: Vec<_> = view.requestable().collect();
    requests::further(&Sentence::new(text, view.situation()), Before::Nothing, &offered)
}

fn has_verb(text: &str, view: &Dialogue) -> bool {
    Sentence::new(text, view.situation())
        .places()
        .any(|c| view.requestable().any(|action| requests::opens(action, c)))
}

/// Has each request in `text` wait its turn. Returns those for lookups, which need not.
fn take_further(mut text: &str, view: &mut AssistantView) -> Vec<Move> {
    let mut lookups = Vec::new();
    while !text.is_empty() {
        let request;
        (request, text) = next_request(text, view)
            .filter(|at| *at > 0)
            .and_then(|at| text.split_at_checked(at))
            .unwrap_or((text, ""));
        let moves = BuiltIn::default().understand(request, view, [None, None], None);
        for step in moves {
            // Half a date and time cannot wait, so the user hears that it is to be given again.
            let unused = |half: Half| vec![Phrase::new("unclear.unused").with("words", half.shown())];
            match step {
                Move::Propose { action, args } if needs_yes(view, &action) => {
                    _ = view.enqueue(&action, &args)
                }
                Move::Propose { .. } => lookups.push(step),
                Move::AskTime { day } => view.say(unused(Half::Day(day))),
                Move::AskDay { time } => view.say(unused(Half::Time(time))),
                Move::PassOver { .. } | Move::Refuse(_) => carry_out(step, view),
                _ => carry_out(Move::PassOver { words: request.trim().to_owned(), doubt: None }, view),
            }
        }
    }
    lookups
}

fn needs_yes(view: &Dialogue, name: &str) -> bool {
    view.requestable().any(|action| action.name == name && action.needs_yes())
}

fn titles(view: &Dialogue, is_meant: impl Fn(&String) -> bool) -> Vec<Value> {
    view.requestable()
        .filter(|action| is_meant(&action.name))
        .map(|action| ["“", &action.title, "”"].concat().into())
        .collect()
}

fn carry_out(step: Move, view: &mut AssistantView) {
    let remark = match step {
        Move::Propose { action, args }
            if needs_yes(view, &action) && view.running().is_some_and(|it| it.name() != action) =>
        {
            _ = view.enqueue(&action, &args);
            return;
        }
        Move::Propose { action, args } => {
            let is_busy =
                view.requestable().any(|it| it.name == action && view.gate.obstacle_to(it).is_some());
            if view.propose(&action, &args).is_ok() || is_busy {
                return;
            }
            unusable()
        }
        Move::Forget { param } => return view.forget(&param),
        Move::Cancel if view.cancel() => return,
        Move::Cancel if !view.is_running() => Phrase::new("outcome.cancelled"),
        Move::AskWhich { actions } => {
            return view.ask(vec![
                Phrase::new("ask.which").with("actions", titles(view, |name| actions.contains(name))),
            ]);
        }
        Move::AskTime { day } => return view.ask_for_rest(Half::Day(day)),
        Move::AskDay { time } => return view.ask_for_rest(Half::Time(time)),
        Move::AskFor { action, param } => {
            let param = view
                .requestable()
                .find(|offered| offered.name == action)
                .and_then(|action| action.param(&param));
            return view.ask(
                param.map_or(vec![Phrase::new("talk.puzzled")], |param| question(param, None, &view.user)),
            );
        }
        Move::Ask(question) => return view.ask(vec![question]),
        Move::Refuse(cause) => cause,
        Move::AskWhatToChange => return view.ask(vec![Phrase::new("ask.change")]),
        Move::PassOver { words, doubt } => {
            let code = match doubt {
                None => "unclear.unused",
                Some(Doubt::Inexact) => "unclear.value",
                Some(Doubt::NoSuchDay) => "unclear.day",
                Some(Doubt::Repeats) => "unclear.repeats",
                Some(Doubt::Zone) => "unclear.zone",
                Some(Doubt::Email) => "unclear.email",
            };
            Phrase::new(code).with("words", limits::clip(&words, limits::LABEL_CHARS))
        }
        Move::Reassure => {
            return view.recent().map(prompts::still_stands).into_iter().for_each(|it| view.say(it));
        }
        Move::Greet => return view.say(vec![Phrase::new("talk.hello"), help(view, "talk.help")]),
        Move::Insist => Phrase::new("talk.needed"),
        Move::Welcome => Phrase::new("talk.welcome"),
        Move::Puzzled | Move::Cancel => Phrase::new("talk.puzzled"),
        Move::Help if view.is_running() => return view.say_busy(),
        Move::Help => help(view, "talk.help"),
        Move::Decline => help(view, "talk.cannot"),
    };
    view.say(vec![remark]);
}

fn help(view: &Dialogue, code: &str) -> Phrase {
    match titles(view, |_| true) {
        titles if titles.is_empty() => Phrase::new("talk.no_actions"),
        titles => Phrase::new(code).with("actions", titles),
    }
}
