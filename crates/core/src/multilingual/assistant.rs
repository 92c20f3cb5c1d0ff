//! Carries out what is planned for a turn.

use serde_json::Value;

use super::{TableReader, plan::plan, slot::Said, steps::Step};
use crate::{
    assistant::Turn,
    dialogue::{AssistantView, prompts::unusable},
    language::{Phrase, formatted},
    reader::Stance,
};

impl TableReader {
    /// The built-in assistant's answer. It keeps nothing between turns but what the session holds.
    pub(crate) fn hear(&self, turn: Turn, view: &mut AssistantView) {
        // A yes that the gate has not taken needs only the session's question again.
        if turn.is_settled || matches!(turn.stance, Some(Stance::Yes(_))) {
            return;
        }
        let mut remarks = Vec::new();
        for step in plan(&self.sentence(turn.text, view.situation()), view) {
            if let Step::Say(remark) = step {
                remarks.push(remark);
            } else {
                say(std::mem::take(&mut remarks), view);
                carry_out(step, view);
            }
        }
        say(remarks, view);
    }
}

fn say(remarks: Vec<Phrase>, view: &mut AssistantView) {
    if !remarks.is_empty() {
        view.say(remarks);
    }
}

fn carry_out(step: Step, view: &mut AssistantView) {
    match step {
        Step::Say(remark) => view.say(vec![remark]),
        Step::Ask(question) => view.ask(vec![question]),
        Step::Propose { action, args } => {
            if view.propose(&action, &args).is_err() && !view.is_running() {
                view.say(vec![unusable()]);
            }
        }
        Step::Enqueue { action, args } => _ = view.enqueue(&action, &args),
        Step::Half { param, half: Said::Day(day) } => {
            ask_rest(&param, day.into(), "date", ("ask.time_on", "day"), view)
        }
        Step::Half { param, half: Said::Time(time) } => {
            ask_rest(&param, time.into(), "time", ("ask.day_at", "time"), view)
        }
        Step::Half { .. } => {}
        Step::Forget { param } => view.forget(&param),
        Step::Cancel => _ = view.cancel(),
    }
}

/// The session holds half a datetime only while it asks for that param. Otherwise the user hears that it was not used.
fn ask_rest(param: &str, half: Value, format: &str, (code, name): (&str, &str), view: &mut AssistantView) {
    let shown = formatted(format, half.clone());
    if view.lookup().or(view.action()).and_then(|open| open.asked).is_some_and(|asked| asked.name == param) {
        view.note_half(half);
        view.ask(vec![Phrase::new(code).with(name, shown)]);
    } else {
        view.say(vec![Phrase::new("unclear.unused").with("words", shown)]);
    }
}
