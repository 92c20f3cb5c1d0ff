//! What the app and the user can ask for.

use super::{Client, Connection, Conversation, Delivery, Effect, queries::Queries, runs::Asker};
use crate::{
    ActionFlow, Args, AvatarError, ErrorCode, Language, Stage,
    language::Phrase,
    limits::{self, exceeds},
    wire::{ClientMessage, ContextEntry},
};

fn require(holds: bool, otherwise: &str) -> Result<(), AvatarError> {
    if holds { Ok(()) } else { Err(AvatarError::invalid(otherwise)) }
}

impl Client {
    pub(super) fn send(&mut self, text: &str) -> Result<(), AvatarError> {
        self.require_call()?;
        if exceeds(text, limits::TURN_CHARS) {
            self.tell(&Phrase::new("talk.too_long"));
            return Err(AvatarError::invalid("a message is over 4,000 characters"));
        }
        let text = text.trim();
        require(!text.is_empty(), "a message is empty")?;
        self.send_turn(text, if self.conversation.has_digressed { 0 } else { self.conversation.heard })
    }

    fn send_turn(&mut self, text: &str, heard: u64) -> Result<(), AvatarError> {
        let number = self.conversation.turns + 1;
        self.queue(ClientMessage::Turn { number, text: text.to_owned(), heard })?;
        self.conversation.turns = number;
        self.set_retry(Some((text.to_owned(), false)));
        self.wake();
        Ok(())
    }

    /// The turn answers no line, so that a yes in it cannot count for what has been read back since.
    pub(super) fn retry(&mut self) -> Result<(), AvatarError> {
        let failed = self.conversation.retry.clone().filter(|(_, has_failed)| *has_failed);
        self.send_turn(
            &failed.ok_or(AvatarError::invalid("`retry` needs a turn that a model has failed on"))?.0,
            0,
        )
    }

    pub(super) fn set_retry(&mut self, retry: Option<(String, bool)>) {
        let can_retry = |retry: &Option<(String, bool)>| matches!(retry, Some((_, true)));
        if can_retry(&retry) != can_retry(&self.conversation.retry) {
            self.effects.push(Effect::CanRetry(can_retry(&retry)));
        }
        self.conversation.retry = retry;
    }

    pub(super) fn stop(&mut self) -> Result<(), AvatarError> {
        require(self.conversation.thinking, "`stop` needs a reply that is being written")?;
        require(self.can_stop(), "the server is too old to stop a reply")?;
        self.steer(ClientMessage::Stop {})
    }

    /// Sends what makes sense only to the session as it is now.
    pub(super) fn steer(&mut self, message: ClientMessage) -> Result<(), AvatarError> {
        self.require_connection()?;
        require(self.connection.is_live(), "nothing is under way")?;
        self.queue(message)
    }

    /// A yes would be for the details before the edit, so it must not count.
    pub(super) fn remind_to_save(&mut self) {
        self.void_queued_yeses();
        self.tell(&Phrase::new("review.unsaved"));
    }

    /// Makes the turns that wait answer no line.
    pub(super) fn void_queued_yeses(&mut self) {
        for message in &mut self.outbox {
            if let ClientMessage::Turn { heard, .. } = message {
                *heard = 0;
            }
        }
    }

    pub(super) fn say(&mut self, text: String) -> Result<(), AvatarError> {
        require(
            !text.trim().is_empty() && !exceeds(&text, limits::TURN_CHARS),
            "`say` takes 1 to 4,000 characters",
        )?;
        self.queue(ClientMessage::Say { text })?;
        self.wake();
        Ok(())
    }

    /// A notification is no reason to connect, so only the latest ones wait for a connection.
    pub(super) fn notify(&mut self, text: String) -> Result<(), AvatarError> {
        require(!exceeds(&text, limits::CONTEXT_CHARS), "a notification is over 4,000 characters")?;
        let is_notification = |message: &ClientMessage| matches!(message, ClientMessage::Notify { .. });
        if self.outbox.iter().filter(|message| is_notification(message)).count() >= limits::CONTEXT_ENTRIES
            && let Some(oldest) = self.outbox.iter().position(is_notification)
        {
            self.outbox.remove(oldest);
        }
        self.queue(ClientMessage::Notify { text })
    }

    pub(super) fn set_context(&mut self, mut entries: Vec<ContextEntry>) -> Result<(), AvatarError> {
        let given = entries.len();
        entries.retain(ContextEntry::fits);
        entries.truncate(limits::CONTEXT_ENTRIES);
        let left_out = given - entries.len();
        if entries != self.context {
            self.context = entries;
            self.conversation.context_is_sent = false;
        }
        // The context is given again before each message, so only a new loss is reported.
        let is_new_loss = std::mem::replace(&mut self.context_left_out, left_out) < left_out;
        require(!is_new_loss, "live context was left out: 16 entries of 4,000 characters fit")
    }

    pub(super) fn speak(&mut self, language: Language, locale: String) {
        (self.settings.language, self.settings.locale) = (language, locale);
        self.owes_greeting = true;
    }

    pub(super) fn details(
        &mut self,
        name: Option<String>,
        args: &Args,
        request: Option<u64>,
    ) -> Result<(), AvatarError> {
        self.require_call()?;
        // Like a turn, it tries a connection that was given up.
        if self.connection.status() != Connection::Disconnected {
            self.require_connection()?;
        }
        let name = match name {
            Some(name) => name,
            None => self.flow_at(None, Stage::is_open, "no action is in progress")?.name.clone(),
        };
        let entry = self.registry.find(&name).ok_or_else(|| {
            let name = limits::printable(&name);
            AvatarError::invalid(format!("no action named `{name}` is registered"))
        })?;
        require(
            self.grants().is_none_or(|grants| grants.site_actions),
            "actions not granted for this avatar",
        )?;
        let args = if entry.is_handler() {
            // Only the session has a project's schema.
            require(!args.is_oversized(), &format!("the details are {}", limits::OVERSIZED))?;
            args.clone()
        } else {
            let is_busy =
                self.conversation.flow.as_ref().is_some_and(|flow| self.runs.is_gated(&flow.action_id));
            require(
                !(is_busy && entry.declaration.needs_yes()),
                "an action is running, and cannot be replaced",
            )?;
            entry.declaration.accept(args).map_err(AvatarError::invalid)?
        };
        require(
            request.is_none() || self.conversation.requests.len() < limits::QUEUED_MESSAGES,
            "32 requests are already waiting for their actions",
        )?;
        let number = Some(self.conversation.turns + 1);
        self.press(ClientMessage::Input { action: name, args, request, number })?;
        self.conversation.requests.extend(request);
        self.wake();
        Ok(())
    }

    pub(super) fn confirm(&mut self, name: Option<&str>) -> Result<(), AvatarError> {
        self.require_connection()?;
        let flow =
            self.flow_at(name, |stage| stage == Stage::Review, "`confirm` needs an action in review")?;
        let (action_id, revision) = (flow.action_id.clone(), flow.revision);
        let is_repeat = self.outbox.iter().any(|message| matches!(message, ClientMessage::Confirm { .. }));
        require(!is_repeat, "the action is already confirmed")?;
        self.press(ClientMessage::Confirm { action_id, revision })?;
        self.conversation.reviewed.iter_mut().for_each(|reviewed| reviewed.is_confirmed = true);
        Ok(())
    }

    /// Queues what a card sends, which is pending until the session answers.
    fn press(&mut self, message: ClientMessage) -> Result<(), AvatarError> {
        let turns = message.number().unwrap_or(self.conversation.turns);
        self.queue(message)?;
        self.conversation.turns = turns;
        self.note_delivery(Delivery::Pending);
        Ok(())
    }

    pub(super) fn cancel(&mut self, name: Option<&str>) -> Result<(), AvatarError> {
        self.require_connection()?;
        let flow =
            self.flow_at(name, Stage::is_open, "`cancel` needs an action that has started and not yet run")?;
        let number = Some(self.conversation.turns + 1);
        self.press(ClientMessage::Cancel { action_id: flow.action_id.clone(), number })
    }

    pub(super) fn extend(&mut self, name: Option<&str>) -> Result<(), AvatarError> {
        self.require_connection()?;
        let flow =
            self.flow_at(name, |stage| stage == Stage::Review, "`extend` needs an action in review")?;
        self.queue(ClientMessage::Extend { action_id: flow.action_id.clone() })
    }

    pub(super) fn reset(&mut self) {
        self.hang_up();
        self.drop_outbox("the conversation was reset");
        self.settle_requests();
        self.runs.disown(Asker::Forgotten);
        self.effects.extend(self.queries.card_requests().map(|request| Effect::Found(request, None)));
        self.queries = Queries::default();
        self.uncertain.clear();
        self.note_delivery(Delivery::Taken);
        self.forget_conversation();
    }

    pub(super) fn restart(&mut self) {
        self.hang_up();
        self.drop_outbox("a new conversation has begun");
        // The user has chosen to drop what had not run, and need not be told of it.
        self.conversation.flow.take_if(|flow| flow.stage.is_open());
        self.conversation.waiting.clear();
        self.abandon_session();
        self.note_delivery(Delivery::Taken);
        self.forget_conversation();
    }

    fn forget_conversation(&mut self) {
        self.set_retry(None);
        self.conversation = Conversation::default();
        self.show_waiting(Vec::new(), false);
        self.effects.extend([Effect::Flow(None), Effect::Thinking(false)]);
    }

    fn require_connection(&mut self) -> Result<(), AvatarError> {
        if !matches!(self.connection.status(), Connection::Reconnecting | Connection::Disconnected) {
            return Ok(());
        }
        self.wake();
        // A press outside a card, as on a calendar, has no other place for words.
        if !self.conversation.flow.as_ref().is_some_and(|flow| flow.stage.is_open()) {
            self.tell(&Phrase::new("talk.offline"));
        }
        Err(AvatarError::new(ErrorCode::NotConnected, "there is no connection to the assistant"))
    }

    fn flow_at(
        &self,
        name: Option<&str>,
        fits: fn(Stage) -> bool,
        otherwise: &str,
    ) -> Result<&ActionFlow, AvatarError> {
        let flow = self.conversation.flow.as_ref();
        flow.filter(|flow| name.is_none_or(|name| name == flow.name) && fits(flow.stage))
            .ok_or_else(|| AvatarError::invalid(otherwise))
    }
}
