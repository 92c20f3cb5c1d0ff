//! The assistant that asks a model or an agent. The host carries each [`Request`] and brings back its [`Reply`]s.

mod answer;
mod approval;
mod briefing;
mod calls;
mod exchange;
mod grounding;
mod history;

pub use briefing::schema_of;
pub use exchange::{Call, Entry, Message, Reply, Request, Resume, Tool};

use answer::Answer;
use approval::Approval;
use calls::Batch;
use grounding::Evidence;
use history::History;

use super::{Assistant, Turn};
use crate::{
    Args, Stage,
    language::Phrase,
    read::Stance,
    session::{Desk, Ended},
};

#[derive(Clone)]
pub struct Settings {
    pub instructions: String,
    pub calls_per_turn: u32,
    /// How many messages the model is shown.
    pub history_length: usize,
    /// Whether a detail that will be read back must come from the user or the app.
    pub grounds_details: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { instructions: String::new(), calls_per_turn: 5, history_length: 40, grounds_details: true }
    }
}

pub struct ModelAssistant {
    settings: Settings,
    history: History,
    evidence: Evidence,
    work: Work,
    requests: u64,
    wants_answer: bool,
    calls_left: u32,
    /// The user's turn has had no words and no action in answer.
    owes_reply: bool,
    /// The last answer had words that the user was given.
    has_spoken: bool,
    /// The user's turn asks for other details than were read back.
    is_correction: bool,
    /// The action that the model confirmed in this turn.
    confirmed: Option<String>,
    /// What the model wrote while it could not know the outcome. Only a success lets it out.
    held: String,
    /// An action has failed in this turn, and the session's words about it must stand alone.
    is_muted: bool,
    /// Outcomes that the model is to tell. The session tells them if it does not.
    untold: Vec<Phrase>,
    approval: Option<Approval>,
    resumes: Vec<Resume>,
}

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    Asking(Answer),
    Calling(Batch),
}

impl ModelAssistant {
    pub fn new(settings: Settings) -> Self {
        Self {
            history: History::new(settings.history_length),
            calls_left: settings.calls_per_turn,
            settings,
            evidence: Evidence::default(),
            work: Work::Idle,
            requests: 0,
            wants_answer: false,
            owes_reply: false,
            has_spoken: false,
            is_correction: false,
            confirmed: None,
            held: String::new(),
            is_muted: false,
            untold: Vec::new(),
            approval: None,
            resumes: Vec::new(),
        }
    }

    fn ask(&mut self, desk: &mut Desk) {
        self.calls_left -= 1;
        self.has_spoken = false;
        self.requests += 1;
        let resumes = std::mem::take(&mut self.resumes);
        if resumes.is_empty() {
            // What is still open here is an agent's own call, whose answer never came.
            self.history
                .calls()
                .for_each(|call| _ = call.result.get_or_insert_with(|| "No result came.".into()));
        }
        let is_blind = desk.has_yes() || (desk.is_running() && self.approval.is_none());
        self.work = Work::Asking(Answer::new(is_blind || self.is_muted));
        desk.ask_model(Request {
            id: self.requests,
            instructions: briefing::instructions(&self.settings.instructions, desk),
            context: desk.context().to_vec(),
            history: self.history.entries(),
            tools: briefing::tools(desk),
            resumes,
        });
    }

    /// The model has no more to say, so nothing may be left unanswered.
    fn wind_up(&mut self, desk: &mut Desk) -> bool {
        let is_owed = std::mem::take(&mut self.owes_reply);
        if !self.untold.is_empty() {
            self.tell_untold(desk);
        } else if is_owed && desk.is_running() {
            desk.say_busy();
        } else if is_owed && desk.action().or(desk.lookup()).is_none() {
            desk.say(vec![Phrase::new("talk.puzzled")]);
        } else {
            return false;
        }
        true
    }

    fn tell_untold(&mut self, desk: &mut Desk) {
        if !self.untold.is_empty() {
            desk.say(std::mem::take(&mut self.untold));
        }
    }
}

impl Assistant for ModelAssistant {
    fn interrupt(&mut self, desk: &mut Desk) {
        match std::mem::take(&mut self.work) {
            Work::Asking(answer) => {
                desk.stop_asking();
                self.cut_short(answer, desk);
            }
            Work::Calling(batch) => self.abandon(batch),
            Work::Idle => {}
        }
        self.tell_untold(desk);
        (self.wants_answer, self.owes_reply) = (false, false);
    }

    fn hear(&mut self, turn: Turn, desk: &mut Desk) {
        (self.calls_left, self.confirmed, self.is_muted) = (self.settings.calls_per_turn, None, false);
        self.is_correction = turn.stance == Some(Stance::Change);
        self.held.clear();
        self.evidence.add_turn(turn.text);
        if self.awaits_approval() {
            // An agent takes no message before its interrupt is answered, so our reader alone decides.
            let is_yes = matches!(turn.stance, Some(Stance::Yes(_)));
            if turn.is_settled || is_yes || desk.take_bare_answer(turn.text) {
                desk.confirm();
                return;
            }
            // The first to go may be a lookup that lacks a detail.
            while desk.cancel() {}
            self.decline_approval();
        }
        self.history.push(Message::User(turn.text.to_owned()));
        self.owes_reply = !turn.is_settled && !desk.take_bare_answer(turn.text);
        self.wants_answer |= self.owes_reply;
    }

    fn overhear(&mut self, line: &str) {
        // An agent's open interrupt must stay the last thing in its thread.
        if self.approval.is_none() && self.resumes.is_empty() {
            self.history.push(Message::Assistant { text: line.to_owned(), calls: Vec::new() });
        }
    }

    fn see_input(&mut self, args: &Args) {
        args.iter().filter_map(|(_, value)| value.as_str()).for_each(|text| self.evidence.add(text));
    }

    fn notify(&mut self, text: &str) {
        self.evidence.add(text);
        self.history.note("This has happened:", &text.into());
    }

    fn reply(&mut self, request: u64, reply: Reply, desk: &mut Desk) {
        if request == self.requests {
            self.take_reply(reply, desk);
        }
    }

    fn approved(&mut self, _desk: &mut Desk) {
        self.give_approval();
    }

    fn tells(&mut self, ended: &Ended, desk: &mut Desk) -> bool {
        if self.approval.as_ref().is_some_and(|approval| approval.action_id == ended.action_id) {
            // Only the user earns an agent another run, or it could ask and expire for ever.
            self.calls_left = self.calls_left.max((ended.stage == Stage::Cancelled).into());
            self.decline_approval();
            self.approval = None;
        }
        let Some(outcome) = &ended.outcome else { return false };
        let (action, result) = (&ended.offer.declaration, calls::ending(ended));
        if ended.offer.is_agents() {
            self.untold.extend((outcome.ok && !self.has_spoken).then(|| outcome.phrase()));
            return outcome.ok;
        }
        self.evidence.add(&outcome.message);
        if let Some(data) = &ended.data {
            self.evidence.add(&data.to_string());
        }
        // A project's model reasons about results. A page's action is told in its handler's words alone.
        let wants_follow_up =
            !action.needs_yes() || (ended.offer.contract.is_some() && (!outcome.ok || ended.data.is_some()));
        if action.needs_yes() {
            (self.is_muted, self.owes_reply) = (!outcome.ok, false);
        }
        if self.confirmed.as_ref() == Some(&ended.action_id) && outcome.ok && !self.held.is_empty() {
            let held = std::mem::take(&mut self.held);
            self.speak(&held, desk);
        }
        if let Work::Calling(batch) = &mut self.work
            && let Some(current) = batch.current.take_if(|current| current.action_id == ended.action_id)
        {
            batch.wants_follow_up |= wants_follow_up;
            self.answer(current, result);
            if !action.needs_yes() && (action.has_effects() || !action.is_page_control()) {
                self.untold.push(outcome.phrase());
            }
            return !action.needs_yes();
        }
        self.history.note("An action has ended:", &result);
        // Without a model, all that the user would hear of a lookup that returns only data is "Done."
        let needs_words =
            !action.needs_yes() && !ended.is_requested && ended.data.is_some() && outcome.code.is_some();
        if self.is_busy() || !(needs_words || (wants_follow_up && action.needs_yes())) {
            return false;
        }
        self.calls_left = self.settings.calls_per_turn;
        self.wants_answer = true;
        self.untold.extend(needs_words.then(|| outcome.phrase()));
        needs_words
    }

    fn advance(&mut self, desk: &mut Desk) -> bool {
        match std::mem::take(&mut self.work) {
            Work::Calling(batch) => return self.work_on(batch, desk),
            Work::Asking(answer) => self.work = Work::Asking(answer),
            // An agent takes no request while its interrupt is open.
            Work::Idle if self.awaits_approval() => return self.wind_up(desk),
            Work::Idle if std::mem::take(&mut self.wants_answer) && self.calls_left > 0 => {
                self.ask(desk);
                return true;
            }
            Work::Idle => return self.wind_up(desk),
        }
        false
    }

    fn is_busy(&self) -> bool {
        !matches!(self.work, Work::Idle)
    }
}
