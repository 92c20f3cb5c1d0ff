//! Requests that wait for the gate's one slot. Each gets its own read-back and its own yes when its turn comes.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Dialogue, Packed, prompts};
use crate::{
    Args, Param,
    gate::{Ended, Origin},
    language::Phrase,
    limits,
    offers::Offer,
    wire::{SessionMessage, Waiting},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Queue {
    requests: VecDeque<Packed<Request>>,
    ids: u64,
    /// The action before them did not go through, so the user may no longer want them.
    is_paused: bool,
    /// The line that asked whether to go on.
    #[serde(skip)]
    question: Option<u64>,
    /// The last action in this turn for which there was no room.
    #[serde(skip)]
    pub(super) turned_away: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request {
    pub shown: Waiting,
    pub args: Args,
    /// Given now, so that it is the same in each copy of the conversation.
    action_id: String,
}

impl Queue {
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        self.requests.iter().filter_map(Packed::unpack)
    }

    /// The request that this line asked about.
    pub fn asked_by(&self, line: u64) -> Option<Request> {
        self.requests().next().filter(|_| self.is_paused && self.question == Some(line))
    }

    pub fn report(&self) -> SessionMessage {
        SessionMessage::Waiting {
            requests: self.requests().map(|it| it.shown).collect(),
            paused: self.is_paused,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }
}

impl Dialogue {
    /// Puts a request last, and says so. Otherwise it tells the user, and returns why not.
    pub(crate) fn enqueue(&mut self, offer: &Arc<Offer>, args: &Args) -> Result<(), String> {
        let (action, args) = (&offer.declaration, offer.declaration.accept(args)?);
        let say = |dialogue: &mut Self, code| {
            let about = Phrase::new(code).with("title", action.title.as_str());
            dialogue.say(dialogue.busy_phrase().into_iter().chain([about]).collect())
        };
        self.owes_prompt = true;
        if self.queue.requests().any(|waiting| waiting.shown.name == action.name && waiting.args == args) {
            say(self, "queue.added");
            return Err("the same request is already waiting".into());
        }
        if self.queue.requests.len() >= limits::QUEUED_REQUESTS {
            // A model may make many such calls at once, and the user need hear of each action only once.
            if self.queue.turned_away.replace(action.name.clone()).as_ref() != Some(&action.name) {
                say(self, "queue.full");
            }
            return Err("5 requests are already waiting, so this one was not taken".into());
        }
        let wording = |param: &Param| Some(param.wording(args.get(&param.name).filter(|it| !it.is_null())?));
        let (name, title) = (action.name.clone(), action.title.clone());
        self.queue.ids += 1;
        let shown = Waiting {
            id: self.queue.ids,
            name,
            title,
            details: action.params.iter().filter_map(wording).collect(),
        };
        self.queue.requests.push_back(Packed::new(&Request { shown, args, action_id: self.gate.next_id() }));
        self.report_queue();
        say(self, "queue.added");
        Ok(())
    }

    /// Returns whether such a request was waiting.
    pub(crate) fn drop_request(&mut self, id: u64) -> bool {
        let Some(Request { shown, args, .. }) = self.take_request(|it| it.shown.id == id) else {
            return false;
        };
        let mut phrases = vec![Phrase::new("queue.dropped").with("title", shown.title)];
        // A title alone would not tell which is gone and which is left.
        if let Some(twin) = self.action().filter(|open| open.declaration.name == shown.name) {
            phrases.extend(prompts::details(twin.declaration, &args, &Args::new()));
            self.gate.dispute();
        }
        self.say(phrases);
        self.owes_prompt = true;
        true
    }

    pub(super) fn take_request(&mut self, is_it: impl Fn(&Request) -> bool) -> Option<Request> {
        let (at, request) = self.queue.requests().enumerate().find(|(_, it)| is_it(it))?;
        self.queue.requests.remove(at);
        self.report_queue();
        Some(request)
    }

    /// Starts an action or gives it details. If that asks again for a request that waits, the request goes first, and
    /// the open action waits in its place.
    pub(super) fn put_or_bring_forward(&mut self, offer: &Arc<Offer>, args: &Args) -> Result<String, String> {
        let action = &offer.declaration;
        let open = self.gate.action().map(|open| (open.offer.clone(), open.labelled_args()));
        let can_start = self.gate.obstacle_to(action).is_none()
            && action.accept(args).is_ok()
            && open.as_ref().is_none_or(|(open, _)| open.declaration.name != action.name);
        let is_it =
            |it: &Request| can_start && it.shown.name == action.name && action.could_be_same(&it.args, args);
        let Some(request) = self.take_request(is_it) else { return self.put(offer, args, Origin::Words) };
        if let Some((offer, args)) = open.filter(|(offer, _)| !offer.is_agents()) {
            _ = self.enqueue(&offer, &args);
        }
        self.put(offer, &request.args.overlaid(args), Origin::Waiting(request.action_id))
    }

    /// Ends a pause. Returns whether there was one.
    pub(crate) fn go_on(&mut self) -> bool {
        std::mem::take(&mut self.queue.is_paused).then(|| self.report_queue()).is_some()
    }

    pub(super) fn pause_unless_done(&mut self, ended: &Ended) {
        let is_done = ended.is_replaced || ended.outcome.as_ref().is_some_and(|outcome| outcome.ok);
        if !self.queue.is_empty() && !ended.was_in_background {
            self.queue.is_paused = !is_done;
            self.report_queue();
        }
    }

    /// With the gate free, starts the next request or, if a question `is_owed`, asks whether to. Returns whether it
    /// did either.
    pub(crate) fn serve_queue(&mut self, is_owed: bool) -> bool {
        let about = |code, shown: &Waiting| vec![Phrase::new(code).with("title", shown.title.as_str())];
        if self.gate.is_holding() {
            return false;
        } else if self.queue.is_paused {
            let next = self.queue.requests().next().filter(|_| is_owed);
            let question = next.map(|next| self.say(about("queue.ask", &next.shown)));
            self.queue.question = question.or(self.queue.question);
            return question.is_some();
        }
        let offer_of = |request: &Request| {
            self.offers.find(&request.shown.name).filter(|offer| offer.declaration.needs_yes()).cloned()
        };
        // One whose action still runs in the background waits on.
        let is_free =
            |it: &Request| offer_of(it).is_none_or(|it| self.gate.obstacle_to(&it.declaration).is_none());
        let Some(next) = self.queue.requests().find(is_free) else { return false };
        let offer = offer_of(&next);
        self.take_request(|it| it.shown.id == next.shown.id);
        let done =
            self.recent().filter(|it| it.has_succeeded && it.is_repeated_by(&next.shown.name, &next.args));
        let phrases = if let Some(done) = done {
            [
                about("queue.repeat", &next.shown),
                prompts::details(&done.offer.declaration, &done.args, &done.shown),
            ]
            .concat()
        } else if offer
            .is_some_and(|offer| self.put(&offer, &next.args, Origin::Waiting(next.action_id)).is_ok())
        {
            about("queue.next", &next.shown)
        } else {
            about("outcome.expired", &next.shown)
        };
        self.say(phrases);
        true
    }

    fn report_queue(&mut self) {
        self.queue.is_paused &= !self.queue.is_empty();
        self.gate.send(self.queue.report());
    }
}
