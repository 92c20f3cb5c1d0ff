//! A model's answer as it streams in, and what is done with it when it ends.

use serde_json::Value;

use super::{Call, Message, ModelAssistant, Reply, Work, approval::Interrupt, calls::Batch, turn::Response};
use crate::{AvatarError, ErrorCode, dialogue::AssistantView, language::Phrase, limits};

/// The calls and interrupts of one answer. A model that writes more has lost its way.
const CALLS_PER_ANSWER: usize = 16;

#[derive(Default)]
pub(super) struct Answer {
    text: String,
    /// Whether its text is kept from the user, since the model cannot know an outcome or must not gloss it.
    is_held: bool,
    calls: Vec<Call>,
    extra: Option<Value>,
    interrupts: Vec<Interrupt>,
    /// How many calls came past the limit.
    excess_calls: usize,
}

impl Answer {
    pub fn new(is_held: bool) -> Self {
        Self { is_held, ..Self::default() }
    }
}

impl ModelAssistant {
    pub(super) fn take_reply(&mut self, reply: Reply, view: &mut AssistantView) {
        let Work::Asking(answer) = &mut self.work else { return };
        match reply {
            Reply::Text(text) => {
                let text =
                    limits::clip(&text, limits::TURN_CHARS.saturating_sub(answer.text.chars().count()));
                answer.text.push_str(text);
                if !answer.is_held && !text.is_empty() && !answer.text.trim().is_empty() {
                    view.write(text);
                }
            }
            Reply::Call(call) if answer.calls.len() < CALLS_PER_ANSWER => answer.calls.push(call),
            Reply::Interrupt { id, call_id, message, takes_no }
                if answer.interrupts.len() < CALLS_PER_ANSWER =>
            {
                answer.interrupts.push(Interrupt { id, call_id, message, takes_no });
            }
            Reply::Call(_) => answer.excess_calls += 1,
            Reply::Interrupt { .. } => {}
            Reply::Served { call_id, result } => {
                let result = limits::clip(&result, limits::DATA_BYTES).to_owned();
                self.evidence.add(&result);
                match answer.calls.iter_mut().find(|call| call.id == call_id) {
                    Some(call) => call.result = Some(result),
                    None => self.history.answer(&call_id, result),
                }
            }
            Reply::Extra { call_id, fields } => {
                let mut calls = answer.calls.iter_mut().chain(self.history.calls());
                let extra = match call_id {
                    Some(id) => calls.find(|call| call.id == id).map(|call| &mut call.extra),
                    None => Some(&mut answer.extra),
                };
                if let (Some(Value::Object(kept)), Value::Object(fields)) =
                    (extra.map(|it| it.get_or_insert(serde_json::json!({}))), fields)
                {
                    kept.extend(fields);
                }
            }
            Reply::Done => {
                let answer = std::mem::take(answer);
                self.finish(answer, view);
            }
            Reply::Failed(reason) => {
                let answer = std::mem::take(answer);
                self.work = Work::Idle;
                self.turn.leave(Response::Owed);
                self.cut_short(answer, view);
                self.tell_untold(view);
                view.say(vec![Phrase::new("talk.model_down")]);
                view.report(AvatarError::new(ErrorCode::AssistantFailed, reason));
            }
        }
    }

    fn finish(&mut self, answer: Answer, view: &mut AssistantView) {
        let Answer { text, is_held, mut calls, extra, interrupts, excess_calls } = answer;
        let waiting = self.claim(&mut calls, &interrupts);
        let text = text.trim();
        let spoken = if is_held { "" } else { text };
        if is_held {
            (self.turn.held, self.turn.held_extra) =
                (text.to_owned(), extra.clone().filter(|_| calls.is_empty()));
        } else if !text.is_empty() {
            self.untold.clear();
            self.turn.response = Response::Spoken;
            view.say_words(text);
            if calls.is_empty() && text.contains(['?', '？']) {
                view.await_answer();
            }
        }
        // Some agents end their run after a tool of their own, before their model has seen its result.
        let wants_follow_up =
            self.turn.is_owed() && !calls.is_empty() && calls.iter().all(|call| call.result.is_some());
        if !(spoken.is_empty() && calls.is_empty()) {
            self.history.push_with(Message::Assistant { text: spoken.to_owned(), calls }, extra);
        }
        if excess_calls > 0 && interrupts.is_empty() {
            let about = "One answer can make 16 calls. Those after them were not taken, and have not run:";
            self.history.note(about, &serde_json::json!({ "not_taken": excess_calls }));
        }
        self.close_approval(view);
        self.take_interrupts(interrupts, view);
        self.work = Work::Calling(Batch::of(waiting, wants_follow_up));
    }

    /// The calls that are ours to answer, and not an agent's own. Their copies in `calls` are made fit to send back.
    fn claim(&mut self, calls: &mut [Call], interrupts: &[Interrupt]) -> Vec<Call> {
        let mut ours = Vec::new();
        for at in 0..calls.len() {
            let Call { id, result, .. } = &calls[at];
            if result.is_some() || interrupts.iter().any(|wait| wait.call_id.as_ref() == Some(id)) {
                continue;
            }
            // Some servers give no ids, or the same one each time. Mistral takes only nine letters and digits.
            let is_taken = |call: &Call| call.id == *id;
            if id.is_empty()
                || calls[..at].iter().any(is_taken)
                || self.history.calls().any(|call| is_taken(call))
            {
                calls[at].id = format!("c{:06}{at:02}", self.history.last_id() % 1_000_000);
            }
            ours.push(calls[at].clone());
            // Some refuse every later request whose history holds broken arguments.
            if calls[at].args().is_none() || calls[at].arguments.trim().is_empty() {
                calls[at].arguments = "{}".into();
            }
        }
        ours
    }

    /// Ends an answer that will not be finished. What the user has seen of it stays.
    pub(super) fn cut_short(&mut self, answer: Answer, view: &mut AssistantView) {
        let text = answer.text.trim();
        if !answer.is_held && !text.is_empty() {
            self.speak(text, None, view);
        }
        self.close_approval(view);
    }

    pub(super) fn speak(&mut self, text: &str, extra: Option<Value>, view: &mut AssistantView) {
        view.say_words(text);
        self.history.push_with(Message::Assistant { text: text.to_owned(), calls: Vec::new() }, extra);
    }
}
