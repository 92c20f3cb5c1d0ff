use std::{ops::Deref, sync::Arc};

use super::{Dialogue, Output, prompts::Half};
use crate::{
    Args, AvatarError,
    declaration::{Declaration, Kind},
    exchange::Request,
    gate::Origin,
    language::Phrase,
    offers::{Offer, Runner},
    wire::{RunResult, SessionMessage},
};

/// An assistant may look at all of a [`Dialogue`], and change it only through these methods. None of them starts a
/// run that the user has not agreed to.
pub struct AssistantView<'a>(&'a mut Dialogue);

impl Deref for AssistantView<'_> {
    type Target = Dialogue;

    fn deref(&self) -> &Dialogue {
        self.0
    }
}

impl Dialogue {
    pub(crate) fn view(&mut self) -> AssistantView<'_> {
        AssistantView(self)
    }
}

/// Proposing.
impl AssistantView<'_> {
    /// Starts an action or gives it details. Returns its action id, or why not.
    pub(crate) fn propose(&mut self, name: &str, args: &Args) -> Result<String, String> {
        let offer = self.offers.find(name).ok_or("no such action is available right now")?.clone();
        if let Some(bar) = self.bars(&offer.declaration) {
            return Err(bar.into());
        }
        // One request sends one form.
        self.0.may_submit &= offer.declaration.kind != Kind::PageSubmit;
        self.0.put_or_bring_forward(&offer, args)
    }

    /// Has an action that needs a yes wait for the one in progress.
    pub(crate) fn enqueue(&mut self, name: &str, args: &Args) -> Result<(), String> {
        let offer = self.offers.find(name).filter(|offer| offer.declaration.needs_yes()).cloned();
        self.0.enqueue(&offer.ok_or("no such action is available right now")?, args)
    }

    /// Gives other details to the last request that waits, if that is for this action. Returns whether it was.
    pub(crate) fn amend_waiting(&mut self, name: &str, args: &Args) -> bool {
        let Some(last) = self.queue.requests().last().filter(|last| last.shown.name == name) else {
            return false;
        };
        self.0.take_request(|request| request.shown.id == last.shown.id);
        self.enqueue(name, &last.args.overlaid(args)).or_else(|_| self.enqueue(name, &last.args)).is_ok()
    }

    pub(crate) fn drop_request(&mut self, id: u64) -> bool {
        self.0.drop_request(id)
    }

    /// Takes a turn that is nothing but the answer to the question just asked.
    pub(crate) fn take_bare_answer(&mut self, text: &str) -> bool {
        let answer = self.lookup().or(self.action()).filter(|_| self.reads_user()).and_then(|open| {
            let (param, gap) = (open.asked.filter(|_| open.labels.is_empty())?, open.gap());
            let value = self.reader().bare_answer(
                text,
                gap.as_ref().map_or(param, |gap| gap.field),
                self.situation(),
            )?;
            Some((open.declaration.name.clone(), Args::new().with(&param.name, open.answered(value))))
        });
        answer.is_some_and(|(name, args)| self.propose(&name, &args).is_ok())
    }

    /// Drops a detail of the open action, so that it is asked for again.
    pub(crate) fn forget(&mut self, param: &str) {
        self.0.gate.forget(param);
        self.0.gate.advance();
    }

    /// Shows one half of the datetime that is asked for, and asks for the other.
    pub(crate) fn ask_for_rest(&mut self, half: Half) {
        let (value, question) = match half {
            Half::Day(day) => (day.into(), Phrase::new("ask.time_on").with("day", half.shown())),
            Half::Time(time) => (time.into(), Phrase::new("ask.day_at").with("time", half.shown())),
        };
        self.0.gate.note_half(value);
        self.0.gate.advance();
        self.ask(vec![question]);
    }

    pub(crate) fn cancel(&mut self) -> bool {
        self.0.cancel()
    }

    /// Runs the action in review only if the user's own words in this turn agreed. Returns its action id.
    pub(crate) fn confirm(&mut self) -> Option<String> {
        let id = self.action()?.id.to_owned();
        self.0.gate.confirm_by_turn().then_some(id)
    }

    /// Puts an agent's own tool up for review.
    pub(crate) fn ask_approval(&mut self, declaration: Declaration, args: &Args) -> Result<String, String> {
        let declaration = Declaration { kind: Kind::Action, ..declaration };
        self.0.put(
            &Arc::new(Offer { declaration, contract: None, runner: Runner::Agent }),
            args,
            Origin::Words,
        )
    }

    pub(crate) fn finish_approval(&mut self, result: RunResult) {
        self.0.gate.take_agent_result(result);
    }
}

/// Speaking.
impl AssistantView<'_> {
    pub(crate) fn say(&mut self, phrases: Vec<Phrase>) {
        self.0.say(phrases);
    }

    pub(crate) fn say_words(&mut self, text: &str) {
        self.0.say_words(text, true);
    }

    pub(crate) fn say_busy(&mut self) {
        self.0.say_busy();
    }

    /// Asks a question of the assistant's own, in place of the session's next one.
    pub(crate) fn ask(&mut self, phrases: Vec<Phrase>) {
        self.say(phrases);
        self.await_answer();
    }

    /// The assistant has asked something, so the session must not ask its own question over it.
    pub(crate) fn await_answer(&mut self) {
        self.0.owes_prompt = false;
    }

    /// Shows more of what a model is writing.
    pub(crate) fn write(&mut self, text: &str) {
        self.0.gate.digress();
        self.0.gate.send(SessionMessage::Delta { text: text.to_owned() });
    }

    pub(crate) fn report(&mut self, error: AvatarError) {
        self.0.report(error);
    }

    pub(crate) fn ask_model(&mut self, request: Request) {
        self.0.outputs.push(Output::Ask(Box::new(request)));
    }

    pub(crate) fn stop_asking(&mut self) {
        self.0.outputs.push(Output::StopAsking);
    }
}
