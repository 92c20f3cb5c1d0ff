//! The rule-based assistant: it carries out what [`Rules`] makes of a turn.

use serde_json::Value;

use super::rules::{Move, Rules, Scene};
use crate::{
    ParamType,
    assistant::{Assistant, Turn},
    declaration::Declaration,
    dialogue::{
        AssistantView, Dialogue,
        prompts::{question, unusable},
    },
    language::{Phrase, typed},
    reader::Stance,
};

#[derive(Default)]
pub struct BuiltIn(Rules);

impl Assistant for BuiltIn {
    fn hear(&mut self, turn: Turn, view: &mut AssistantView) {
        let is_yes = matches!(turn.stance, Some(Stance::Yes(_)));
        // A yes that the gate cannot take needs only the session's question again.
        if turn.is_settled || (is_yes && view.confirm().is_none()) {
            return;
        }
        let actions: Vec<_> = offered(view).collect();
        let scene = Scene {
            situation: view.situation(),
            actions: &actions,
            action: view.action(),
            lookup: view.lookup(),
        };
        let mut moves = self.0.understand(turn.text, scene);
        if is_yes {
            // What follows a yes can only be a question for a lookup.
            let is_lookup =
                |name: &String| actions.iter().any(|action| action.name == *name && !action.needs_yes());
            moves.retain(|step| matches!(step, Move::Propose { action, .. } if is_lookup(action)));
        }
        if turn.stance == Some(Stance::Recheck) {
            // The read-back that follows is the answer.
            moves.retain(|step| *step != Move::Puzzled);
        }
        moves.into_iter().for_each(|step| carry_out(step, view));
    }
}

fn offered(view: &Dialogue) -> impl Iterator<Item = &Declaration> {
    view.offers().map(|offer| &offer.declaration).filter(|action| !action.is_page_control())
}

fn titles(view: &Dialogue, is_meant: impl Fn(&String) -> bool) -> Vec<Value> {
    offered(view)
        .filter(|action| is_meant(&action.name))
        .map(|action| ["“", &action.title, "”"].concat().into())
        .collect()
}

fn carry_out(step: Move, view: &mut AssistantView) {
    let remark = match step {
        Move::Propose { action, args } => {
            let is_busy = view.is_running();
            if view.propose(&action, &args).is_ok() || is_busy {
                return;
            }
            unusable()
        }
        Move::Forget { param } => return view.forget(&param),
        Move::Cancel if view.cancel() => return,
        Move::Cancel if !view.is_running() => Phrase::new("outcome.cancelled"),
        Move::AskWhich { actions } => {
            return view
                .ask(Phrase::new("ask.which").with("actions", titles(view, |name| actions.contains(name))));
        }
        Move::AskTime { day } => {
            view.note_half(day.into());
            return view.ask(Phrase::new("ask.time_on").with("day", typed(ParamType::Date, day.into())));
        }
        Move::AskDay { time } => {
            view.note_half(time.into());
            return view.ask(Phrase::new("ask.day_at").with("time", typed(ParamType::Time, time.into())));
        }
        Move::AskFor { action, param } => {
            let param =
                offered(view).find(|offered| offered.name == action).and_then(|action| action.param(&param));
            return view.ask(param.map_or(Phrase::new("talk.puzzled"), question));
        }
        Move::AskWhatToChange => return view.ask(Phrase::new("ask.change")),
        Move::Insist => Phrase::new("talk.needed"),
        Move::Welcome => Phrase::new("talk.welcome"),
        Move::Puzzled | Move::Cancel => Phrase::new("talk.puzzled"),
        Move::Help | Move::Decline => match titles(view, |_| true) {
            titles if titles.is_empty() => Phrase::new("talk.no_actions"),
            titles if matches!(step, Move::Decline) => Phrase::new("talk.cannot").with("actions", titles),
            titles => Phrase::new("talk.help").with("actions", titles),
        },
    };
    view.say(vec![remark]);
}
