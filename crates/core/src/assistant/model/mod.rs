//! The assistant that asks a model or an agent. The host carries each [`Request`] and brings back its [`Reply`]s.

mod approval;
mod briefing;
mod calls;
mod exchange;
mod grounding;
mod history;

pub use briefing::schema_of;
pub use exchange::{Call, Entry, Message, Reply, Request, Resume, Tool};

use approval::{Approval, Interrupt};
use calls::Batch;
use grounding::Evidence;
use history::History;

use super::{Assistant, Turn};
use crate::{
    AvatarError, ErrorCode,
    language::Phrase,
    limits,
    read::Consent,
    session::{Desk, Ended},
};

/// The calls and interrupts of one answer. A model that writes more has lost its way.
const CALLS_PER_ANSWER: usize = 16;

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

#[derive(Default)]
struct Answer {
    text: String,
    is_held: bool,
    calls: Vec<Call>,
    interrupts: Vec<Interrupt>,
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
            confirmed: None,
            held: String::new(),
            is_muted: false,
            untold: Vec::new(),
            approval: None,
            resumes: Vec::new(),
        }
    }

    fn ask(&mut self, desk: &mut Desk) {
        if self.calls_left == 0 && self.resumes.is_empty() {
            return self.tell_untold(desk);
        }
        self.calls_left = self.calls_left.saturating_sub(1);
        self.requests += 1;
        let resumes = std::mem::take(&mut self.resumes);
        if resumes.is_empty() {
            // What is still open here is an agent's own call, whose answer never came.
            self.history
                .calls()
                .for_each(|call| _ = call.result.get_or_insert_with(|| "No result came.".into()));
        }
        let is_blind = desk.has_yes() || (desk.is_running() && self.approval.is_none());
        self.work = Work::Asking(Answer { is_held: is_blind || self.is_muted, ..Answer::default() });
        desk.ask_model(Request {
            id: self.requests,
            instructions: briefing::instructions(&self.settings.instructions, desk),
            context: desk.context().to_vec(),
            history: self.history.entries(),
            tools: briefing::tools(desk),
            resumes,
        });
    }

    fn finish(&mut self, answer: Answer, desk: &mut Desk) {
        let Answer { text, is_held, mut calls, interrupts } = answer;
        // Some servers give no ids, or the same one each time.
        for at in 0..calls.len() {
            let id = &calls[at].id;
            if id.is_empty()
                || calls[..at].iter().any(|call| call.id == *id)
                || self.history.calls().any(|call| call.id == *id)
            {
                calls[at].id = format!("call_{}_{at}", self.requests);
            }
        }
        let text = text.trim();
        let spoken = if is_held { "" } else { text };
        if is_held {
            text.clone_into(&mut self.held);
        } else if !text.is_empty() {
            self.untold.clear();
            desk.say_words(text);
            if calls.is_empty() && text.contains(['?', '？']) {
                desk.await_answer();
            }
        }
        let is_ours = |call: &&Call| {
            call.result.is_none() && !interrupts.iter().any(|wait| wait.call_id.as_ref() == Some(&call.id))
        };
        let waiting = calls.iter().filter(is_ours).cloned().collect();
        if calls.is_empty() {
            self.tell_untold(desk);
            if spoken.is_empty()
                && self.calls_left + 1 == self.settings.calls_per_turn
                && desk.action().is_none()
                && !is_held
            {
                desk.say(vec![Phrase::new("talk.puzzled")]);
            }
        }
        if !(spoken.is_empty() && calls.is_empty()) {
            self.history.push(Message::Assistant { text: spoken.to_owned(), calls });
        }
        self.close_approval(desk);
        self.take_interrupts(interrupts, desk);
        self.work = Work::Calling(Batch { waiting, ..Batch::default() });
    }

    /// Ends an answer that will not be finished. What the user has seen of it stays.
    fn cut_short(&mut self, answer: Answer, desk: &mut Desk) {
        let text = answer.text.trim();
        if !answer.is_held && !text.is_empty() {
            desk.say_words(text);
            self.history.push(Message::Assistant { text: text.to_owned(), calls: Vec::new() });
        }
        self.close_approval(desk);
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
        self.wants_answer = false;
    }

    fn hear(&mut self, turn: Turn, desk: &mut Desk) {
        (self.calls_left, self.confirmed, self.is_muted) = (self.settings.calls_per_turn, None, false);
        self.held.clear();
        self.evidence.add_turn(turn.text);
        if self.approval.as_ref().is_some_and(|approval| !approval.is_given) {
            // An agent takes no message before its interrupt is answered, so our reader alone decides.
            let is_yes = matches!(turn.consent, Some(Consent::Yes { .. }));
            if turn.is_settled || is_yes {
                desk.confirm();
                return;
            }
            desk.cancel();
            self.decline_approval();
        }
        self.history.push(Message::User(turn.text.to_owned()));
        self.wants_answer |= !turn.is_settled && !desk.take_bare_answer(turn.text);
    }

    fn overhear(&mut self, line: &str) {
        // An agent's open interrupt must stay the last thing in its thread.
        if self.approval.is_none() && self.resumes.is_empty() {
            self.history.push(Message::Assistant { text: line.to_owned(), calls: Vec::new() });
        }
    }

    fn notify(&mut self, text: &str) {
        self.evidence.add(text);
        self.history.note("This has happened:", &text.into());
    }

    fn reply(&mut self, request: u64, reply: Reply, desk: &mut Desk) {
        let Work::Asking(answer) = &mut self.work else { return };
        if request != self.requests {
            return;
        }
        match reply {
            Reply::Text(text) => {
                let text =
                    limits::clip(&text, limits::TURN_CHARS.saturating_sub(answer.text.chars().count()));
                answer.text.push_str(text);
                if !answer.is_held && !text.is_empty() && !answer.text.trim().is_empty() {
                    desk.write(text);
                }
            }
            Reply::Call(call) if answer.calls.len() < CALLS_PER_ANSWER => answer.calls.push(call),
            Reply::Interrupt { id, call_id, message } if answer.interrupts.len() < CALLS_PER_ANSWER => {
                answer.interrupts.push(Interrupt { id, call_id, message });
            }
            Reply::Call(_) | Reply::Interrupt { .. } => {}
            Reply::Served { call_id, result } => {
                let result = limits::clip(&result, limits::DATA_BYTES).to_owned();
                self.evidence.add(&result);
                match answer.calls.iter_mut().find(|call| call.id == call_id) {
                    Some(call) => call.result = Some(result),
                    None => self.history.answer(&call_id, result),
                }
            }
            Reply::Done => {
                let answer = std::mem::take(answer);
                self.finish(answer, desk);
            }
            Reply::Failed(reason) => {
                let answer = std::mem::take(answer);
                self.work = Work::Idle;
                self.cut_short(answer, desk);
                self.tell_untold(desk);
                desk.say(vec![Phrase::new("talk.model_down")]);
                desk.report(AvatarError::new(ErrorCode::AssistantFailed, reason));
            }
        }
    }

    fn approved(&mut self, _desk: &mut Desk) {
        self.give_approval();
    }

    fn tells(&mut self, ended: &Ended, desk: &mut Desk) -> bool {
        if self.approval.as_ref().is_some_and(|approval| approval.action_id == ended.action_id) {
            self.decline_approval();
            self.approval = None;
        }
        let Some(outcome) = &ended.outcome else { return false };
        let (action, result) = (&ended.offer.declaration, calls::ending(ended));
        if ended.offer.is_agents() {
            return outcome.ok;
        }
        self.evidence.add(&outcome.message);
        if let Some(data) = &ended.data {
            self.evidence.add(&data.to_string());
        }
        // A project's model reasons about results. A page's action is told in its handler's words alone.
        let wants_follow_up =
            !action.needs_yes() || (ended.offer.contract.is_some() && (!outcome.ok || ended.data.is_some()));
        self.is_muted |= action.needs_yes() && !outcome.ok;
        if self.confirmed.as_ref() == Some(&ended.action_id) && outcome.ok && !self.held.is_empty() {
            desk.say_words(&std::mem::take(&mut self.held));
        }
        if let Work::Calling(batch) = &mut self.work
            && let Some(current) = batch.current.take_if(|current| current.action_id == ended.action_id)
        {
            batch.wants_follow_up |= wants_follow_up;
            self.answer(current, result);
            if !action.needs_yes() && !action.is_page_control() {
                self.untold.push(outcome.phrase());
            }
            return !action.needs_yes();
        }
        self.history.note("An action has ended:", &result);
        if wants_follow_up && action.needs_yes() && matches!(self.work, Work::Idle) {
            self.calls_left = self.settings.calls_per_turn;
            self.wants_answer = true;
        }
        false
    }

    fn advance(&mut self, desk: &mut Desk) -> bool {
        match std::mem::take(&mut self.work) {
            Work::Calling(batch) => return self.work_on(batch, desk),
            Work::Asking(answer) => self.work = Work::Asking(answer),
            Work::Idle if std::mem::take(&mut self.wants_answer) => {
                self.ask(desk);
                return true;
            }
            Work::Idle => {}
        }
        false
    }

    fn is_busy(&self) -> bool {
        !matches!(self.work, Work::Idle)
    }
}
