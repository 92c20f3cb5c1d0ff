//! Carries out what is planned for a turn.

use super::{TableReader, plan::plan, steps::Step};
use crate::{
    assistant::Turn,
    dialogue::{
        AssistantView,
        prompts::{Half, unusable},
    },
    language::Phrase,
    reader::Stance,
};

impl TableReader {
    /// The built-in assistant's answer. It keeps nothing between turns but what the session holds.
    pub(crate) fn hear(&self, turn: Turn, view: &mut AssistantView) {
        // A yes that the gate has not taken needs only the session's question again.
        if turn.is_settled || matches!(turn.stance, Some(Stance::Yes(_))) {
            return;
        }
        let mut steps = plan(&self.sentence(turn.text, view.situation()), view).into_iter().peekable();
        while let Some(step) = steps.next() {
            match step {
                // Remarks that follow each other make one line.
                Step::Say(remark) => {
                    let mut line = vec![remark];
                    while let Some(Step::Say(more)) = steps.next_if(|it| matches!(it, Step::Say(_))) {
                        line.push(more);
                    }
                    view.say(line);
                }
                Step::Ask(question) => view.ask(vec![question]),
                Step::Propose { action, args } => {
                    if view.propose(&action, &args).is_err() && !view.is_running() {
                        view.say(vec![unusable()]);
                    }
                }
                Step::Enqueue { action, args } => _ = view.enqueue(&action, &args),
                Step::Half { param, half } => take_half(&param, half, view),
                Step::Forget { param } => view.forget(&param),
                Step::Cancel => _ = view.cancel(),
            }
        }
    }
}

/// The session holds half a datetime only while it asks for that param. Otherwise the user hears that it was not used.
fn take_half(param: &str, half: Half, view: &mut AssistantView) {
    if view.lookup().or(view.action()).and_then(|open| open.asked).is_some_and(|asked| asked.name == param) {
        view.ask_for_rest(half);
    } else {
        view.say(vec![Phrase::new("unclear.unused").with("words", half.shown())]);
    }
}
