//! The state of one conversation, which the session changes and an assistant sees through an [`AssistantView`].

mod open;
mod packed;
pub(crate) mod prompts;
mod queue;
mod recent;
mod saved;
mod transcript;
mod user;
mod view;

pub use open::Open;
pub(crate) use packed::Packed;
pub use recent::Recent;
pub(crate) use saved::SavedDialogue;
pub(crate) use user::User;
pub use view::AssistantView;

use std::sync::Arc;

use queue::Queue;
use transcript::Transcript;

use crate::{
    Args, AvatarError,
    audit::Audit,
    declaration::{Declaration, Kind},
    exchange::Request,
    gate::{Attempt, Declined, Ended, Gate, Origin, Step},
    language::{self, Phrase},
    limits,
    offers::{Offer, Offers},
    reader::{Reader, Readers, Situation},
    time::Timeline,
    wire::{ContextEntry, Line, SessionMessage},
};

/// What the host must do.
pub enum Output {
    Send(SessionMessage),
    /// Ask the model, in place of any request under way. End the answer with `Reply::Done` or `Reply::Failed`.
    Ask(Box<Request>),
    StopAsking,
    Audit(Audit),
}

pub struct Dialogue {
    /// The session's id.
    pub(crate) session: String,
    pub(crate) gate: Gate,
    pub(crate) offers: Offers,
    pub(crate) user: User,
    pub(crate) transcript: Transcript,
    readers: Readers,
    pub(crate) timeline: Timeline,
    pub(crate) context: Vec<ContextEntry>,
    pub(crate) queue: Queue,
    recent: Option<Recent>,
    /// Whether the session should ask its next question once all is quiet.
    pub(crate) owes_prompt: bool,
    /// Whether the turn being handled asked for a form to be sent.
    pub(crate) may_submit: bool,
    pub(crate) outputs: Vec<Output>,
}

/// How things stand.
impl Dialogue {
    pub(crate) fn new(session: String, gate: Gate, user: User, readers: Readers) -> Self {
        let (offers, transcript, timeline, context, outputs) = Default::default();
        Self {
            session,
            gate,
            offers,
            user,
            transcript,
            readers,
            timeline,
            context,
            queue: Queue::default(),
            recent: None,
            owes_prompt: false,
            may_submit: false,
            outputs,
        }
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        self.user.situation(self.timeline.on_wall(self.gate.now()))
    }

    pub(crate) fn reader(&self) -> &'static dyn Reader {
        (self.readers)(self.user.language_to_read())
    }

    /// Whether the reader knows the user's language.
    pub(crate) fn reads_user(&self) -> bool {
        self.reader().knows(&self.user.language)
    }

    pub(crate) fn offers(&self) -> impl Iterator<Item = &Arc<Offer>> {
        self.offers.all.iter()
    }

    /// What a user can ask for by name: every action on offer but the page's controls.
    pub(crate) fn requestable(&self) -> impl Iterator<Item = &Declaration> {
        self.offers().map(|offer| &offer.declaration).filter(|action| !action.is_page_control())
    }

    /// The action that needs a yes, until it runs.
    pub(crate) fn action(&self) -> Option<Open<'_>> {
        self.gate.action().filter(|action| action.is_open()).map(Open::of)
    }

    pub(crate) fn lookup(&self) -> Option<Open<'_>> {
        self.gate.lookup().map(Open::of)
    }

    /// The action that last ended, for ten minutes. One that can start again must still be on offer as it was.
    pub(crate) fn recent(&self) -> Option<&Recent> {
        let is_current =
            |recent: &&Recent| recent.has_succeeded || self.offers.same_as(&recent.offer).is_some();
        self.recent
            .as_ref()
            .filter(|recent| self.gate.now() < recent.until && self.gate.action().is_none())
            .filter(is_current)
    }

    /// The action that needed a yes and is running.
    pub(crate) fn running(&self) -> Option<&Attempt> {
        self.gate.action().filter(|action| !action.is_open())
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running().is_some()
    }

    /// Why this page control may not be used now.
    pub(crate) fn bars(&self, action: &Declaration) -> Option<&'static str> {
        // Queries count too: the review follows them with no word from the user.
        let is_in_review = self.gate.action().is_some_and(|action| !matches!(action.step, Step::Asking));
        if action.is_page_control() && is_in_review {
            Some("page controls are suspended while an action is being confirmed")
        } else if action.kind == Kind::PageSubmit && !self.may_submit {
            Some("a form is sent only when the user's own words ask for it; do not offer to")
        } else {
            None
        }
    }
}

/// What changes it.
impl Dialogue {
    /// Starts an action or gives it details. Returns its action id, or why not.
    pub(crate) fn put(&mut self, offer: &Arc<Offer>, args: &Args, origin: Origin) -> Result<String, String> {
        let id = self.gate.propose(offer, args, origin).map_err(|declined| match declined {
            Declined::Misfit(why) => why,
            Declined::Busy(title) => {
                self.say(vec![Phrase::new("talk.busy").with("title", title)]);
                "an action is running, and cannot be replaced".to_owned()
            }
        })?;
        self.owes_prompt = true;
        self.gate.note_unclear(false);
        self.gate.refuse_skipped_times();
        self.gate.advance();
        Ok(id)
    }

    pub(crate) fn remember(&mut self, ended: &Ended) {
        if ended.offer.declaration.needs_yes() {
            self.pause_unless_done(ended);
            // What has ended in the background is not what "try again" or "cancel that" is about.
            self.recent =
                if ended.was_in_background { self.recent.take() } else { Recent::of(ended, self.gate.now()) };
        }
    }

    /// Backs out of the lookup that lacks a detail or, with none, of the open action.
    pub(crate) fn cancel(&mut self) -> bool {
        let id = self.lookup().or(self.action()).map(|open| open.id.to_owned());
        id.is_some_and(|id| self.gate.cancel(&id))
    }

    /// What the user's words allowed does not outlast their turn.
    pub(crate) fn end_turn(&mut self) {
        (self.may_submit, self.queue.turned_away) = (false, None);
        self.gate.end_turn();
    }

    /// Says stock phrases, and returns the id of their line.
    pub(crate) fn say(&mut self, phrases: Vec<Phrase>) -> u64 {
        let text = language::in_english(&phrases);
        self.transcript.unshared.push(text.clone());
        self.add_line(Line { text, phrases, ..Line::default() })
    }

    /// Says the words of a model or the app.
    pub(crate) fn say_words(&mut self, text: &str, by_model: bool) {
        self.gate.note_unclear(false);
        self.add_line(Line {
            text: limits::clip(text, limits::TURN_CHARS).to_owned(),
            by_model,
            ..Line::default()
        });
    }

    /// Tells the user that an action is still running. Returns whether one is.
    pub(crate) fn say_busy(&mut self) -> bool {
        self.busy_phrase().map(|phrase| self.say(vec![phrase])).is_some()
    }

    fn busy_phrase(&self) -> Option<Phrase> {
        Some(Phrase::new("talk.busy").with("title", self.running()?.offer.declaration.title.as_str()))
    }

    fn add_line(&mut self, line: Line) -> u64 {
        self.gate.digress();
        let line = self.transcript.add(line);
        let id = line.id;
        self.gate.send(SessionMessage::Line(line));
        id
    }

    pub(crate) fn report(&mut self, error: AvatarError) {
        self.gate.send(SessionMessage::Error(error));
    }
}
