//! The rule-based assistant: it carries out what [`Rules`] makes of a turn.

use serde_json::Value;

use super::{Assistant, Turn};
use crate::{
    ParamType,
    declaration::Declaration,
    language::{Phrase, typed},
    read::Stance,
    rules::{Move, Rules, Scene},
    session::{Desk, question, unusable},
};

#[derive(Default)]
pub struct BuiltIn(Rules);

impl Assistant for BuiltIn {
    fn hear(&mut self, turn: Turn, desk: &mut Desk) {
        let is_yes = matches!(turn.stance, Some(Stance::Yes(_)));
        // A yes that the gate cannot take needs only the session's question again.
        if turn.is_settled || (is_yes && desk.confirm().is_none()) {
            return;
        }
        let actions: Vec<_> = offered(desk).collect();
        let scene = Scene {
            situation: desk.situation(),
            actions: &actions,
            action: desk.action(),
            lookup: desk.lookup(),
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
        moves.into_iter().for_each(|step| carry_out(step, desk));
    }
}

fn offered(desk: &Desk) -> impl Iterator<Item = &Declaration> {
    desk.offers().map(|offer| &offer.declaration).filter(|action| !action.is_page_control())
}

fn titles(desk: &Desk, is_meant: impl Fn(&String) -> bool) -> Vec<Value> {
    offered(desk)
        .filter(|action| is_meant(&action.name))
        .map(|action| ["“", &action.title, "”"].concat().into())
        .collect()
}

fn carry_out(step: Move, desk: &mut Desk) {
    let remark = match step {
        Move::Propose { action, args } => {
            let is_busy = desk.is_running();
            if desk.propose(&action, &args).is_ok() || is_busy {
                return;
            }
            unusable()
        }
        Move::Forget { param } => return desk.forget(&param),
        Move::Cancel if desk.cancel() => return,
        Move::Cancel if !desk.is_running() => Phrase::new("outcome.cancelled"),
        Move::AskWhich { actions } => {
            return desk
                .ask(Phrase::new("ask.which").with("actions", titles(desk, |name| actions.contains(name))));
        }
        Move::AskTime { day } => {
            return desk.ask(Phrase::new("ask.time_on").with("day", typed(ParamType::Date, day.into())));
        }
        Move::AskDay { time } => {
            return desk.ask(Phrase::new("ask.day_at").with("time", typed(ParamType::Time, time.into())));
        }
        Move::AskFor { action, param } => {
            let param =
                offered(desk).find(|offered| offered.name == action).and_then(|action| action.param(&param));
            return desk.ask(param.map_or(Phrase::new("talk.puzzled"), question));
        }
        Move::AskWhatToChange => return desk.ask(Phrase::new("ask.change")),
        Move::Insist => Phrase::new("talk.needed"),
        Move::Welcome => Phrase::new("talk.welcome"),
        Move::Puzzled | Move::Cancel => Phrase::new("talk.puzzled"),
        Move::Help | Move::Decline => match titles(desk, |_| true) {
            titles if titles.is_empty() => Phrase::new("talk.no_actions"),
            titles if matches!(step, Move::Decline) => Phrase::new("talk.cannot").with("actions", titles),
            titles => Phrase::new("talk.help").with("actions", titles),
        },
    };
    desk.say(vec![remark]);
}
