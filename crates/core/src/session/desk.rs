//! All that an assistant can see and do. It has no way to start a run that the user has not agreed to.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Output,
    gate::{Attempt, Declined, Gate, Happening, Step},
    offers::{Offer, Offers, Runner},
    packed::Packed,
};
use crate::{
    Args, AvatarError, DateTime,
    assistant::model::Request,
    declaration::{Declaration, Kind},
    language::{self, Phrase},
    limits,
    read::{self, Situation},
    rules::Open,
    time::{Timeline, Zone},
    wire::{ContextEntry, Hello, Line, RunResult, SessionMessage},
};

/// How many lines a resumed client can catch up on.
const KEPT_LINES: usize = 8;

pub struct Desk {
    pub(super) gate: Gate,
    pub(super) offers: Offers,
    pub(super) hello: Hello,
    pub(super) zone: Zone,
    pub(super) timeline: Timeline,
    pub(super) context: Vec<ContextEntry>,
    pub(super) lines: VecDeque<(u64, Packed<Line>)>,
    /// The session's lines that the assistant has not been told of.
    pub(super) unshared: Vec<String>,
    /// Whether the session should ask its next question once all is quiet.
    pub(super) owes_prompt: bool,
    /// Whether the turn being handled asked for a form to be sent.
    pub(super) may_submit: bool,
    pub(super) outputs: Vec<Output>,
}

impl Desk {
    pub(crate) fn now(&self) -> DateTime {
        self.zone.local(self.timeline.on_wall(self.gate.now))
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        Situation { now: self.now(), locale: &self.hello.locale }
    }

    pub(crate) fn zone_name(&self) -> &str {
        &self.hello.zone
    }

    pub(crate) fn language(&self) -> &str {
        &self.hello.language
    }

    /// Whether the readers understand this user.
    pub(crate) fn reads_user(&self) -> bool {
        language::is_english(&self.hello.language)
    }

    pub(crate) fn context(&self) -> &[ContextEntry] {
        &self.context
    }

    pub(crate) fn offers(&self) -> impl Iterator<Item = &Arc<Offer>> {
        self.offers.all.iter()
    }

    /// The action that needs a yes, until it runs.
    pub(crate) fn action(&self) -> Option<Open<'_>> {
        self.gate.action.as_ref().filter(|action| action.is_open()).map(open)
    }

    pub(crate) fn lookup(&self) -> Option<Open<'_>> {
        self.gate.lookup.as_ref().map(open)
    }

    /// Why the last value of the action's asked param was refused.
    pub(crate) fn refusal(&self) -> Option<&str> {
        Some(&self.gate.action.as_ref()?.refused.as_ref()?.refusal.reason)
    }

    pub(crate) fn is_working(&self) -> bool {
        self.gate.is_working()
    }

    /// Whether an action that needed a yes is running.
    pub(crate) fn is_running(&self) -> bool {
        self.running().is_some()
    }

    /// The id of that action.
    pub(crate) fn running(&self) -> Option<&str> {
        self.gate.action.as_ref().filter(|action| !action.is_open()).map(|action| action.id.as_str())
    }

    /// Tells the user that an action is still running. Returns whether one is.
    pub(crate) fn say_busy(&mut self) -> bool {
        let Some(running) = self.gate.action.as_ref().filter(|action| !action.is_open()) else {
            return false;
        };
        let phrase = Phrase::new("talk.busy").with("title", running.offer.declaration.title.as_str());
        self.say(vec![phrase]);
        true
    }

    pub(crate) fn has_yes(&self) -> bool {
        self.gate.has_yes()
    }

    /// Why this page control may not be used now.
    pub(crate) fn bars(&self, action: &Declaration) -> Option<&'static str> {
        // Checks count too: the review follows them with no word from the user.
        let is_in_review =
            self.gate.action.as_ref().is_some_and(|action| !matches!(action.step, Step::Asking));
        if action.is_page_control() && is_in_review {
            Some("page controls are suspended while an action is being confirmed")
        } else if action.kind == Kind::PageSubmit && !self.may_submit {
            Some("a form is sent only when the user's own words ask for it; do not offer to")
        } else {
            None
        }
    }

    /// Starts an action or gives it details. Returns its action id, or why not.
    pub(crate) fn propose(&mut self, name: &str, args: &Args) -> Result<String, String> {
        let offer = self.offers.find(name).ok_or("no such action is available right now")?.clone();
        if let Some(bar) = self.bars(&offer.declaration) {
            return Err(bar.into());
        }
        // One request sends one form.
        self.may_submit &= offer.declaration.kind != Kind::PageSubmit;
        self.put(&offer, args, None)
    }

    pub(super) fn put(
        &mut self,
        offer: &Arc<Offer>,
        args: &Args,
        request: Option<u64>,
    ) -> Result<String, String> {
        let id = self.gate.propose(offer, args, request).map_err(|declined| match declined {
            Declined::Misfit(why) => why,
            Declined::Busy => {
                self.say_busy();
                "an action is running, and cannot be replaced".to_owned()
            }
        })?;
        self.owes_prompt = true;
        self.gate.note_unclear(false);
        self.gate.refuse_skipped_times(&self.zone);
        self.gate.advance();
        Ok(id)
    }

    /// Puts an agent's own tool up for review.
    pub(crate) fn ask_approval(&mut self, declaration: Declaration, args: &Args) -> Result<String, String> {
        let declaration = Declaration { kind: Kind::Action, ..declaration };
        self.put(&Arc::new(Offer { declaration, contract: None, runner: Runner::Agent }), args, None)
    }

    pub(crate) fn finish_approval(&mut self, result: RunResult) {
        self.gate.take_agent_result(result);
    }

    pub(crate) fn forget(&mut self, param: &str) {
        self.gate.forget(param);
        self.gate.advance();
    }

    /// Backs out of the lookup that lacks a detail or, with none, of the open action.
    pub(crate) fn cancel(&mut self) -> bool {
        let id = self.lookup().or(self.action()).map(|open| open.id.to_owned());
        id.is_some_and(|id| self.gate.cancel(&id))
    }

    /// What the user's words allowed does not outlast their turn.
    pub(super) fn end_turn(&mut self) {
        self.may_submit = false;
        self.gate.end_turn();
    }

    /// Gives the review its full time again, and says so.
    pub(super) fn extend(&mut self) -> bool {
        let id = self.action().map(|open| open.id.to_owned());
        let is_extended = id.is_some_and(|id| self.gate.extend(&id));
        if is_extended {
            self.say(vec![Phrase::new("review.extended")]);
        }
        is_extended
    }

    /// Runs the action in review only if the user's own words in this turn agreed. Returns its action id.
    pub(crate) fn confirm(&mut self) -> Option<String> {
        let id = self.action()?.id.to_owned();
        self.gate.confirm_by_turn().then_some(id)
    }

    /// Takes a turn that is nothing but the answer to the question just asked.
    pub(crate) fn take_bare_answer(&mut self, text: &str) -> bool {
        let answer = self.lookup().or(self.action()).filter(|_| self.reads_user()).and_then(|open| {
            let param = open.asked?;
            let value = read::bare_answer(text, param, self.situation())?;
            Some((open.declaration.name.clone(), Args::new().with(&param.name, value)))
        });
        answer.is_some_and(|(name, args)| self.propose(&name, &args).is_ok())
    }

    pub(crate) fn say(&mut self, phrases: Vec<Phrase>) -> u64 {
        let text = language::in_english(&phrases);
        self.unshared.push(text.clone());
        self.add_line(text, phrases)
    }

    /// Says a question of the assistant's own, in place of the session's next one.
    pub(crate) fn ask(&mut self, phrase: Phrase) {
        self.say(vec![phrase]);
        self.await_answer();
    }

    pub(crate) fn await_answer(&mut self) {
        self.owes_prompt = false;
    }

    /// Shows more of what a model is writing.
    pub(crate) fn write(&mut self, text: &str) {
        self.gate.digress();
        self.send(SessionMessage::Delta { text: text.to_owned() });
    }

    pub(crate) fn say_words(&mut self, text: &str) {
        self.gate.note_unclear(false);
        self.add_line(limits::clip(text, limits::TURN_CHARS).to_owned(), Vec::new());
    }

    fn add_line(&mut self, text: String, phrases: Vec<Phrase>) -> u64 {
        self.gate.digress();
        let id = self.lines.back().map_or(1, |(id, _)| id + 1);
        if self.lines.len() >= KEPT_LINES {
            self.lines.pop_front();
        }
        let line = Line { id, text, phrases };
        self.lines.push_back((id, Packed::new(&line)));
        self.send(SessionMessage::Line(line));
        id
    }

    pub(crate) fn report(&mut self, error: AvatarError) {
        self.send(SessionMessage::Error(error));
    }

    pub(crate) fn ask_model(&mut self, request: Request) {
        self.outputs.push(Output::Ask(Box::new(request)));
    }

    pub(crate) fn stop_asking(&mut self) {
        self.outputs.push(Output::StopAsking);
    }

    /// Goes through the gate's queue, so that messages keep the order of what they tell.
    pub(super) fn send(&mut self, message: SessionMessage) {
        self.gate.happenings.push_back(Happening::Send(message));
    }
}

fn open(attempt: &Attempt) -> Open<'_> {
    Open {
        id: &attempt.id,
        declaration: &attempt.offer.declaration,
        args: &attempt.args,
        asked: attempt.asked(),
        suggestions: attempt.refused.as_ref().map_or(&[], |refused| &refused.refusal.suggestions),
        in_review: matches!(attempt.step, Step::Review(_)),
    }
}
