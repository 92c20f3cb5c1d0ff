//! From an action to its slots, and from what a turn gives for them to the steps that follow.

use serde_json::Value;

use super::{
    details::Details,
    sentence::Sentence,
    slot::{Filling, Slot, only},
};
use crate::{
    Args, DateTime,
    declaration::Declaration,
    dialogue::{Open, prompts::Half},
    language::Phrase,
    limits,
};

pub enum Step {
    Say(Phrase),
    /// A question in place of the session's next one.
    Ask(Phrase),
    Propose {
        action: String,
        args: Args,
    },
    /// Like `Propose`, for an action that must wait for the one in progress.
    Enqueue {
        action: String,
        args: Args,
    },
    Half {
        param: String,
        half: Half,
    },
    Forget {
        param: String,
    },
    Cancel,
}

/// One for each of the action's params. That of a group stands for the field that is asked for.
pub fn slots<'a>(action: &'a Declaration, open: Option<Open<'a>>, sentence: &Sentence) -> Vec<Slot<'a>> {
    let slot = |param| {
        let Some(open) = open.filter(|open| open.asked == Some(param)) else {
            let mut slot = Slot::new(param, sentence.lexicon);
            slot.held = open.and_then(|open| open.args.get(&param.name)).cloned();
            return slot;
        };
        let mut slot = Slot::new(open.gap().map_or(param, |gap| gap.field), sentence.lexicon);
        if !open.suggestions.is_empty() {
            slot.offer(open.suggestions, open.labels, sentence.lexicon);
        }
        // "14:30" picks among times that are offered on one day.
        let days =
            open.suggestions.iter().filter_map(|it| Some(it.as_str()?.parse::<DateTime>().ok()?.date()));
        let mut days: Vec<_> = days.collect();
        days.dedup();
        (slot.is_asked, slot.held) = (true, open.half.cloned().or(only(days).map(Value::from)));
        slot
    };
    action.params.iter().map(slot).collect()
}

pub fn fill(
    action: &Declaration,
    open: Option<Open>,
    slots: &[Slot],
    details: Details,
    waits: bool,
) -> Vec<Step> {
    let mut steps = Vec::from_iter(details.unused.into_iter().map(unused));
    if let Some(words) = details.unclear {
        steps.push(Step::Say(
            Phrase::new("unclear.value").with("words", limits::clip(words, limits::LABEL_CHARS)),
        ));
        steps.push(Step::Say(Phrase::new("talk.use_card")));
    }
    let (mut args, mut later) = (Args::new(), Vec::new());
    // The read-back shows a choice that has no alternative, so it needs no question.
    for slot in slots.iter().filter(|slot| open.is_none() && action.needs_yes() && slot.param.required) {
        if let [only] = slot.param.values.as_slice() {
            args.insert(&slot.param.name, only.as_str().into());
        }
    }
    for (at, filling) in details.fillings {
        let param = action.params[at].name.clone();
        match filling {
            Filling::Value(value) => match open.filter(|_| slots[at].is_asked) {
                Some(open) => args.insert(&param, open.answered(value)),
                None => args.insert(&param, value),
            },
            Filling::Half(half) => later.push(Step::Half { param, half }),
            Filling::Misfit(cause) => {
                steps.push(Step::Say(cause));
                // What it was to replace must not be read back as if it were still wanted.
                later.extend(open.filter(|it| it.args.get(&param).is_some()).map(|_| Step::Forget { param }));
            }
        }
    }
    let action = action.name.clone();
    if waits {
        steps.push(Step::Enqueue { action, args });
    } else if open.is_none() || !args.is_empty() {
        steps.push(Step::Propose { action, args });
    }
    steps.extend(later);
    steps
}

pub fn unused(words: &str) -> Step {
    Step::Say(Phrase::new("unclear.unused").with("words", limits::clip(words, limits::LABEL_CHARS)))
}
