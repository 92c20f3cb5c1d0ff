//! The way from collecting to review: every checked value is vetted first.

use serde_json::Value;

use super::{Attempt, Event, Gate, Review, Step, attempt::Refused};
use crate::{
    Args, Param, ParamType, Refusal, language, limits,
    time::Zone,
    wire::{Ending, SessionMessage, Verdict},
};

impl Gate {
    pub(super) fn advance_action(&mut self) {
        let is_ready = |action: &mut Attempt| matches!(action.step, Step::Asking) && action.refused.is_none();
        let Some(mut action) = self.action.take_if(is_ready) else { return };
        let is_unvetted = |param: &&Param| {
            param.check && action.args.get(&param.name).is_some() && !action.vetted.contains(&param.name)
        };
        if let Some(param) =
            action.offer.declaration.params.iter().find(is_unvetted).map(|param| param.name.clone())
        {
            let check_id = self.next_id();
            self.events.push_back(Event::Send(SessionMessage::Check {
                check_id: check_id.clone(),
                name: action.name().to_owned(),
                param: param.clone(),
                args: action.args.clone(),
            }));
            action.step =
                Step::Checking { param, check_id, deadline: self.now + limits::CHECK_TIME + limits::GRACE };
        } else if action.is_complete() {
            if action.offer.verify(&action.args, true).is_err() {
                return self.finish(action, Ending::Mismatch.into());
            }
            action.step = Step::Review(self.review_of(&action));
            action.read_back = Some(action.args.clone());
        }
        self.action = Some(action);
    }

    fn review_of(&self, action: &Attempt) -> Review {
        let declaration = &action.offer.declaration;
        let has_changed = |name: &&String| {
            action.read_back.as_ref().is_some_and(|old| old.get(name) != action.args.get(name))
        };
        Review {
            deadline: self.now + declaration.review_time(),
            turns: 0,
            changed: declaration
                .params
                .iter()
                .map(|param| &param.name)
                .filter(has_changed)
                .cloned()
                .collect(),
            question: None,
            agreed: false,
            is_read_out: false,
            is_disputed: false,
            was_unclear: false,
        }
    }

    /// Takes a check's answer. One for a value that has since changed matches no id.
    pub fn take_verdict(&mut self, id: &str, verdict: Verdict) {
        let Some(action) = &mut self.action else { return };
        let param = match &action.step {
            Step::Checking { param, check_id, .. } if check_id == id => param.clone(),
            _ => return,
        };
        action.step = Step::Asking;
        if verdict.refused {
            let reason = limits::clip(verdict.reason.trim(), limits::LABEL_CHARS);
            return self.refuse(&param, reason, "refused.value", &verdict.suggestions);
        }
        if let Some(words) = verdict.shown_as.filter(|words| !words.trim().is_empty()) {
            action.shown.insert(&param, limits::clip(&words, limits::LABEL_CHARS).into());
        }
        action.vetted.push(param);
    }

    /// Refuses a time that the user's clock never shows.
    pub fn refuse_skipped_times(&mut self, zone: &Zone) {
        let Some(action) = self.action.as_ref().filter(|action| matches!(action.step, Step::Asking)) else {
            return;
        };
        let mut times =
            action.offer.declaration.params.iter().filter(|param| param.kind == ParamType::DateTime);
        let skipped = times.find_map(|param| {
            Some((param.name.clone(), zone.skips(action.args.text(&param.name)?.parse().ok()?)?))
        });
        if let Some((param, instead)) = skipped {
            self.refuse(&param, "", "refused.skipped_time", &[instead.into()]);
            self.refuse_skipped_times(zone);
        }
    }

    fn refuse(&mut self, name: &str, reason: &str, stock: &str, suggestions: &[Value]) {
        let Some(action) = &mut self.action else { return };
        let Some(param) = action.offer.declaration.param(name) else { return };
        let refusal = Refusal {
            reason: if reason.is_empty() { language::english(stock) } else { reason }.to_owned(),
            code: reason.is_empty().then(|| stock.to_owned()),
            suggestions: fitting(param, suggestions),
        };
        action.args.remove(name);
        if param.required {
            action.refused = Some(Refused { param: name.to_owned(), refusal, is_told: false });
        } else {
            // An optional detail is never asked for, so the action goes on without it.
            self.events.push_back(Event::Say(vec![refusal.phrase()]));
        }
    }
}

/// The suggestions that are values of `param`. Together they may be as large as one call's details.
fn fitting(param: &Param, suggestions: &[Value]) -> Vec<Value> {
    let values: Vec<_> =
        suggestions.iter().take(limits::SUGGESTIONS).filter_map(|it| param.accept(it)).collect();
    if Args::new().with(&param.name, values.clone()).is_oversized() { Vec::new() } else { values }
}
