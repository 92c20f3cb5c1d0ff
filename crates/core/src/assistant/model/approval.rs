//! An agent's interrupts. One that asks for approval is reviewed like an action, and each is answered once.

use super::{Call, ModelAssistant, Resume};
use crate::{
    Args, Param, ParamType,
    declaration::Declaration,
    limits,
    session::Desk,
    wire::{Ending, RunResult},
};

pub(super) struct Interrupt {
    pub id: String,
    pub call_id: Option<String>,
    pub message: String,
}

pub(super) struct Approval {
    interrupt_id: String,
    call_id: String,
    pub action_id: String,
    is_given: bool,
}

/// The call as an action to review. Its params are required and fixed, since the agent runs what it proposed.
fn reviewable(call: &Call, message: &str) -> Option<(Declaration, Args)> {
    let args = call.args()?;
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

    /// Puts the first approval up for review, and declines the rest.
    pub(super) fn take_interrupts(&mut self, interrupts: Vec<Interrupt>, desk: &mut Desk) {
        for Interrupt { id, call_id, message } in interrupts {
            let call = self.history.calls().find(|call| Some(&call.id) == call_id.as_ref()).cloned();
            let action_id = call.as_ref().filter(|_| self.approval.is_none()).and_then(|call| {
                let (declaration, args) = reviewable(call, &message)?;
                desk.ask_approval(declaration, &args).ok()
            });
            match call.zip(action_id) {
                Some((call, action_id)) => {
                    self.owes_reply = false;
                    self.approval =
                        Some(Approval { interrupt_id: id, call_id: call.id, action_id, is_given: false });
                }
                None => self.resumes.push(Resume { interrupt_id: id, approved: None }),
            }
        }
        self.wants_answer |= self.approval.is_none() && !self.resumes.is_empty();
    }

    pub(super) fn give_approval(&mut self) {
        if let Some(approval) = self.approval.as_mut().filter(|approval| !approval.is_given) {
            approval.is_given = true;
            self.resumes.push(Resume { interrupt_id: approval.interrupt_id.clone(), approved: Some(true) });
            self.calls_left = self.settings.calls_per_turn;
            self.wants_answer = true;
        }
    }

    pub(super) fn decline_approval(&mut self) {
        if let Some(approval) = self.approval.take_if(|approval| !approval.is_given) {
            self.resumes.push(Resume { interrupt_id: approval.interrupt_id, approved: Some(false) });
            self.wants_answer = true;
        }
    }

    /// The run that carried an approval is over. Only the agent's result for the call shows that the tool ran.
    pub(super) fn close_approval(&mut self, desk: &mut Desk) {
        if let Some(approval) = self.approval.take_if(|approval| approval.is_given && self.resumes.is_empty())
        {
            let call = self.history.calls().find(|call| call.id == approval.call_id);
            let has_run = call.is_some_and(|call| call.result.is_some());
            desk.finish_approval(RunResult::from(if has_run { Ending::Done } else { Ending::Lost }));
        }
    }
}
