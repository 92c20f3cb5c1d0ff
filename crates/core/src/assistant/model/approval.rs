//! An agent's interrupts. One that asks for approval is reviewed like an action, and each is answered once.

use super::{Call, ModelAssistant, Resume, turn::Response};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    dialogue::AssistantView,
    language::Phrase,
    limits,
    value::hides_text,
    wire::{Ending, RunResult},
};

/// The result of a call whose interrupt is left unanswered.
const UNASKED: &str = "It was not run: the user has not approved it.";

pub(super) struct Interrupt {
    pub id: String,
    pub call_id: Option<String>,
    pub message: String,
    pub takes_no: bool,
}

pub(super) struct Approval {
    interrupt_id: String,
    call_id: String,
    pub action_id: String,
    takes_no: bool,
    is_given: bool,
}

/// The call as an action to review. Its params are required and fixed, since the agent runs what it proposed.
fn reviewable(call: &Call, message: &str) -> Option<(Declaration, Args)> {
    let args = call.args().filter(|args| !hides_text(&args.clone().into()))?;
    let name = limits::clip(&call.name, limits::ACTION_NAME_CHARS);
    let params = args
        .iter()
        .map(|(name, value)| Param { required: !value.is_null(), ..Param::new(name, ParamType::Json) })
        .collect();
    // A stock message only spells the call out as code, which the details show better.
    let is_for_people = |text: &String| !text.is_empty() && !text.contains(&format!("{name}("));
    let subject = Some(limits::clip(message.trim(), limits::LABEL_CHARS).to_owned()).filter(is_for_people);
    let timeout_ms = Some(crate::time::millis(limits::LONGEST_RUN_TIME));
    Some((Declaration { params, subject, timeout_ms, ..Declaration::new(name, "") }, args))
}

impl ModelAssistant {
    pub(super) fn awaits_approval(&self) -> bool {
        self.approval.as_ref().is_some_and(|approval| !approval.is_given)
    }

    /// Puts the first interrupt up for review, and declines the rest. An agent wants all of them answered at once, so
    /// if one can be neither shown nor safely declined, none is answered.
    pub(super) fn take_interrupts(&mut self, interrupts: Vec<Interrupt>, view: &mut AssistantView) {
        let Some((first, rest)) = interrupts.split_first() else { return };
        let call = self.history.calls().find(|call| Some(&call.id) == first.call_id.as_ref()).cloned();
        let can_answer_rest = self.approval.is_none() && rest.iter().all(|other| other.takes_no);
        self.turn.leave(Response::Owed);
        let approval = call.filter(|_| can_answer_rest).and_then(|call| {
            let (declaration, args) = reviewable(&call, &first.message)?;
            let action_id = view.ask_approval(declaration, &args).ok()?;
            let (interrupt_id, takes_no) = (first.id.clone(), first.takes_no);
            Some(Approval { interrupt_id, call_id: call.id, action_id, takes_no, is_given: false })
        });
        if approval.is_none() {
            interrupts
                .iter()
                .filter_map(|it| it.call_id.as_ref())
                .for_each(|id| self.history.answer(id, UNASKED.into()));
            view.say(vec![Phrase::new("talk.unanswerable")]);
            // Asked again, it would only come to the same question.
            self.turn.calls_left = 0;
            return;
        }
        self.approval = approval;
        self.resumes
            .extend(rest.iter().map(|other| Resume { interrupt_id: other.id.clone(), approved: false }));
    }

    pub(super) fn give_approval(&mut self) {
        if let Some(approval) = self.approval.as_mut().filter(|approval| !approval.is_given) {
            approval.is_given = true;
            self.resumes.push(Resume { interrupt_id: approval.interrupt_id.clone(), approved: true });
            self.turn.calls_left = self.settings.calls_per_turn;
            self.want_answer();
        }
    }

    pub(super) fn decline_approval(&mut self) {
        let Some(approval) = self.approval.take_if(|approval| !approval.is_given) else { return };
        if approval.takes_no {
            self.resumes.push(Resume { interrupt_id: approval.interrupt_id, approved: false });
            self.want_answer();
        } else {
            self.resumes.clear();
            self.history.answer(&approval.call_id, UNASKED.into());
        }
    }

    /// The run that carried an approval is over. Only the agent's result for the call shows that the tool ran.
    pub(super) fn close_approval(&mut self, view: &mut AssistantView) {
        if let Some(approval) = self.approval.take_if(|approval| approval.is_given && self.resumes.is_empty())
        {
            let call = self.history.calls().find(|call| call.id == approval.call_id);
            let has_run = call.is_some_and(|call| call.result.is_some());
            view.finish_approval(RunResult::from(if has_run { Ending::Done } else { Ending::Lost }));
        }
    }
}
