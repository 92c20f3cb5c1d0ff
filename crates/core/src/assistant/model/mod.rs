//! The assistant that asks a model or an agent. The host carries each [`Request`] and brings back its [`Reply`]s.

mod answer;
mod approval;
mod briefing;
mod calls;
mod grounding;
mod history;
mod turn;

pub use crate::exchange::{Call, Entry, Message, Reply, Request, Resume, Tool};

use answer::Answer;
use approval::Approval;
use calls::Batch;
use grounding::Evidence;
use history::History;
use turn::{Further, Response, TurnState};

use super::{Assistant, Memory, Turn};
use crate::{Args, Stage, dialogue::AssistantView, gate::Ended, language::Phrase, reader::Stance};

#[derive(Clone)]
pub struct Settings {
    pub instructions: String,
    pub calls_per_turn: u32,
    /// How many messages the model is shown.
    pub history_length: usize,
    /// Whether a detail that will be read back must come from the user or the app.
    pub grounds_details: bool,
    /// Whether news goes in one message with the user's latest words, since some agents read no other.
    pub joins_news: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            instructions: String::new(),
            calls_per_turn: 5,
            history_length: 40,
            grounds_details: true,
            joins_news: false,
        }
    }
}

pub struct ModelAssistant {
    settings: Settings,
    history: History,
    evidence: Evidence,
    work: Work,
    requests: u64,
    turn: TurnState,
    /// Outcomes that the model is to tell. The session tells them if it does not.
    untold: Vec<Phrase>,
    approval: Option<Approval>,
    resumes: Vec<Resume>,
}

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    /// The model is to be asked, as soon as nothing stands in the way.
    Due,
    Asking(Answer),
    Calling(Batch),
}

impl ModelAssistant {
    pub fn new(settings: Settings) -> Self {
        Self {
            history: History::new(settings.history_length),
            turn: TurnState { calls_left: settings.calls_per_turn, ..TurnState::default() },
            settings,
            evidence: Evidence::default(),
            work: Work::Idle,
            requests: 0,
            untold: Vec::new(),
            approval: None,
            resumes: Vec::new(),
        }
    }

    /// Has the model asked once the work in hand is done.
    fn want_answer(&mut self) {
        match &mut self.work {
            Work::Idle => self.work = Work::Due,
            Work::Calling(batch) => batch.wants_follow_up = true,
            Work::Due | Work::Asking(_) => {}
        }
    }

    fn ask(&mut self, view: &mut AssistantView) {
        self.turn.calls_left -= 1;
        self.turn.leave(Response::Spoken);
        self.requests += 1;
        let resumes = std::mem::take(&mut self.resumes);
        if resumes.is_empty() {
            // What is still open here is an agent's own call, whose answer never came.
            self.history
                .calls()
                .for_each(|call| _ = call.result.get_or_insert_with(|| "No result came.".into()));
        }
        self.history.close(self.settings.joins_news);
        let is_blind = view.gate.has_yes() || (view.is_running() && self.approval.is_none());
        self.work = Work::Asking(Answer::new(is_blind || self.turn.response == Response::Failure));
        view.ask_model(Request {
            id: self.requests,
            conversation: view.session.clone(),
            instructions: briefing::instructions(&self.settings.instructions, view),
            context: view.context.clone(),
            history: self.history.entries(),
            tools: briefing::tools(view),
            resumes,
        });
    }

    /// The model has no more to say, so nothing may be left unanswered.
    fn wind_up(&mut self, view: &mut AssistantView) -> bool {
        let is_owed = self.turn.is_owed();
        self.turn.leave(Response::Owed);
        if !self.untold.is_empty() {
            self.tell_untold(view);
        } else if is_owed && view.is_running() {
            view.say_busy();
        } else if is_owed && view.action().or(view.lookup()).is_none() {
            view.say(vec![Phrase::new("talk.puzzled")]);
        } else {
            return false;
        }
        true
    }

    fn tell_untold(&mut self, view: &mut AssistantView) {
        if !self.untold.is_empty() {
            view.say(std::mem::take(&mut self.untold));
        }
    }
}

impl Assistant for ModelAssistant {
    fn interrupt(&mut self, view: &mut AssistantView) {
        match std::mem::take(&mut self.work) {
            Work::Asking(answer) => {
                view.stop_asking();
                self.cut_short(answer, view);
            }
            Work::Calling(batch) => self.abandon(batch, view),
            Work::Idle | Work::Due => {}
        }
        self.tell_untold(view);
        self.turn.leave(Response::Owed);
    }

    fn hear(&mut self, turn: Turn, view: &mut AssistantView) {
        self.turn = TurnState {
            stance: turn.stance,
            further: match (turn.further, turn.stance) {
                (None, _) => Further::None,
                (Some(0), _) | (_, Some(Stance::Yes(_))) => Further::All,
                _ => Further::OtherActions,
            },
            calls_left: self.settings.calls_per_turn,
            ..TurnState::default()
        };
        self.evidence.add_turn(turn.text);
        if self.awaits_approval() {
            // An agent takes no message before its interrupt is answered, so our reader alone decides.
            let is_yes = matches!(turn.stance, Some(Stance::Yes(_)));
            if turn.is_settled || is_yes || view.take_bare_answer(turn.text) {
                view.confirm();
                return;
            }
            // The first to go may be a lookup that lacks a detail.
            while view.cancel() {}
            self.decline_approval();
        }
        self.history.push(Message::User(turn.text.to_owned()));
        if !turn.is_settled && !view.take_bare_answer(turn.text) {
            self.turn.response = Response::Owed;
            self.want_answer();
        }
    }

    fn overhear(&mut self, line: &str) {
        // An agent's open interrupt must stay the last thing in its thread.
        if self.approval.is_none() && self.resumes.is_empty() {
            self.history.push(Message::Assistant { text: line.to_owned(), calls: Vec::new() });
        }
    }

    fn see_input(&mut self, args: &Args) {
        args.iter().for_each(|(_, value)| self.evidence.add_value(value));
    }

    fn notify(&mut self, text: &str) {
        self.evidence.add(text);
        self.history.note("This has happened:", &text.into());
    }

    fn reply(&mut self, request: u64, reply: Reply, view: &mut AssistantView) {
        if request == self.requests {
            self.take_reply(reply, view);
        }
    }

    fn approved(&mut self, _view: &mut AssistantView) {
        self.give_approval();
    }

    fn tells(&mut self, ended: &Ended, view: &mut AssistantView) -> bool {
        if self.approval.as_ref().is_some_and(|approval| approval.action_id == ended.action_id) {
            // Only the user earns an agent another run, or it could ask and expire for ever.
            self.turn.calls_left = self.turn.calls_left.max((ended.stage == Stage::Cancelled).into());
            self.decline_approval();
            self.approval = None;
        }
        let Some(outcome) = &ended.outcome else { return false };
        let (action, result) = (&ended.offer.declaration, calls::ending(ended));
        if ended.offer.is_agents() {
            self.untold
                .extend((outcome.ok && self.turn.response != Response::Spoken).then(|| outcome.phrase()));
            return outcome.ok;
        }
        self.evidence.add(&outcome.message);
        if let Some(data) = &ended.data {
            self.evidence.add(&data.to_string());
        }
        if ended.was_in_background {
            // The session tells it, and whatever the model is doing goes on.
            self.history.note("An action has ended:", &result);
            return false;
        }
        // A project's model reasons about results. A page's action is told in its handler's words alone.
        let wants_follow_up =
            !action.needs_yes() || (ended.offer.contract.is_some() && (!outcome.ok || ended.data.is_some()));
        if action.needs_yes() {
            self.turn.response = if outcome.ok { Response::Given } else { Response::Failure };
        }
        if self.turn.confirmed.as_ref() == Some(&ended.action_id) && outcome.ok && !self.turn.held.is_empty()
        {
            let held = std::mem::take(&mut self.turn.held);
            let extra = self.turn.held_extra.take();
            self.speak(&held, extra, view);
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
        self.turn.calls_left = self.settings.calls_per_turn;
        self.want_answer();
        self.untold.extend(needs_words.then(|| outcome.phrase()));
        needs_words
    }

    fn advance(&mut self, view: &mut AssistantView) -> bool {
        match std::mem::take(&mut self.work) {
            Work::Calling(batch) => return self.work_on(batch, view),
            Work::Asking(answer) => self.work = Work::Asking(answer),
            // An agent takes no request while its interrupt is open.
            Work::Due if self.awaits_approval() => {
                self.work = Work::Due;
                return self.wind_up(view);
            }
            Work::Due if self.turn.calls_left > 0 => {
                self.ask(view);
                return true;
            }
            Work::Idle | Work::Due => return self.wind_up(view),
        }
        false
    }

    fn is_busy(&self) -> bool {
        matches!(self.work, Work::Asking(_) | Work::Calling(_))
    }

    fn memory(&self) -> Memory {
        Memory { history: self.history.entries(), evidence: self.evidence.texts(), ..Memory::default() }
    }

    fn recall(&mut self, Memory { history, evidence, .. }: Memory) {
        history.into_iter().for_each(|entry| self.history.add(entry));
        self.history.close(false);
        evidence.iter().for_each(|text| self.evidence.add(text));
    }
}
