//! What the session sends, and what the client does when the session is out of reach.

use super::{Client, Conversation, Delivery, Effect, QueryId, Reviewed, connection::Due, runs::Asker};
use crate::{
    ActionFlow, AvatarError, ErrorCode, Outcome, Stage, WaitingRequest,
    language::Phrase,
    limits,
    wire::{self, ClientMessage, Ending, Hello, Resume, SessionMessage, Settled, Waiting, Welcome, ability},
};

impl Client {
    pub(super) fn wake(&mut self) {
        if self.connection.wake(self.now) {
            self.effects.push(Effect::Connect);
        }
    }

    fn hello(&self) -> Hello {
        let Self { settings, conversation, .. } = self;
        let mut uncertain = self.uncertain.clone();
        self.runs.orphans().for_each(|name| uncertain.push(name.to_owned()));
        Hello {
            version: wire::VERSION,
            token: None,
            mode: settings.mode.name().to_owned(),
            language: settings.language.tag().to_owned(),
            locale: settings.locale.clone(),
            zone: (settings.zone)(),
            yes_phrases: settings.language.yes.clone(),
            no_phrases: settings.language.no.clone(),
            uncertain,
            epoch: format!("{:016x}", settings.seed),
            abilities: ability::all()
                .into_iter()
                .chain([ability::FORMS.into()])
                .chain(settings.markdown.then(|| ability::MARKDOWN.into()))
                .chain(settings.language.is_read.then(|| ability::READER.into()))
                .collect(),
            resume: conversation.session.clone().map(|session| Resume {
                session,
                heard: conversation.heard,
                calls: self.runs.unacknowledged(),
                requests: self.sent_requests(),
                turns: conversation.turns,
                revision: conversation.flow.as_ref().map_or(0, |flow| flow.revision),
                last_run: conversation.last_run,
                reloaded_after: conversation.reloaded_after,
            }),
        }
    }

    /// A live session is greeted again to learn what has changed.
    pub(super) fn greet(&mut self) {
        self.owes_greeting = false;
        self.effects.push(Effect::Send(ClientMessage::Hello(Box::new(self.hello()))));
    }

    pub(super) fn receive(&mut self, message: SessionMessage) -> Result<(), AvatarError> {
        self.connection.hear(self.now, !matches!(message, SessionMessage::Pong {}));
        if self.connection.is_live()
            && matches!(message, SessionMessage::Ack { .. } | SessionMessage::Pong {})
        {
            self.connection.trust();
        }
        self.note_answer(&message);
        match message {
            SessionMessage::Welcome(welcome) => self.begin(welcome),
            SessionMessage::Refused { retry: true, notice, .. } => {
                if let Some(notice) = notice.filter(|_| !self.conversation.has_notice) {
                    self.conversation.has_notice = true;
                    self.tell(&notice);
                }
                self.effects.push(Effect::Disconnect);
                self.lose_connection()?;
            }
            SessionMessage::Refused { reason, .. } => {
                self.effects.push(Effect::Disconnect);
                return Err(self.give_up(&reason));
            }
            SessionMessage::Error(error) => {
                if error.code == ErrorCode::AssistantFailed {
                    self.set_retry(self.conversation.retry.clone().map(|(turn, _)| (turn, true)));
                }
                return Err(error);
            }
            // Without a welcome it is from no session that the client knows.
            _ if !self.connection.is_live() => {}
            SessionMessage::Resolved { actions } => self.conversation.resolved = actions,
            SessionMessage::Flow(flow) => self.follow(*flow),
            SessionMessage::Delta { text } => self.effects.push(Effect::Writing(text)),
            SessionMessage::Line(line) if line.id > self.conversation.heard => {
                self.conversation.heard = line.id;
                self.conversation.has_digressed = false;
                self.show_line(line);
            }
            SessionMessage::Waiting { requests, paused } => self.show_waiting(requests, paused),
            SessionMessage::Thinking { on } => self.think(on),
            SessionMessage::Check { check_id, name, param, args } => {
                self.start_check(check_id, &name, &param, args)
            }
            SessionMessage::Search { query_id, name, param, words, may_be_id } => {
                self.start_search(QueryId::Session(query_id), &name, &param, words, may_be_id)
            }
            SessionMessage::Prepare { query_id, name, args } => self.start_prepare(query_id, &name, args),
            SessionMessage::Abandon { query_id } => self.queries.abandon(&QueryId::Session(query_id)),
            SessionMessage::Run(run) => self.start_run(run),
            SessionMessage::Ack { call_id } => self.runs.acknowledge(&call_id),
            SessionMessage::Settled(settled) if self.conversation.requests.contains(&settled.request) => {
                self.conversation.requests.retain(|request| *request != settled.request);
                self.effects.push(Effect::Settled(settled));
            }
            SessionMessage::Warning { message } => self.effects.push(Effect::Warning(message)),
            SessionMessage::Line(_) | SessionMessage::Settled(_) | SessionMessage::Pong {} => {}
        }
        Ok(())
    }

    /// Notes a message that shows the session to have had what was sent.
    fn note_answer(&mut self, message: &SessionMessage) {
        let delivery = match message {
            SessionMessage::Error(_) => Delivery::Refused,
            SessionMessage::Flow(_) | SessionMessage::Line(_) | SessionMessage::Run(_) => Delivery::Taken,
            // A press can leave all as it was. A turn is answered only by words or a run.
            SessionMessage::Pong {} => return self.end_delivery(Delivery::Taken),
            _ => return,
        };
        let last = self.conversation.sent.back().and_then(ClientMessage::number).unwrap_or_default();
        if last > self.conversation.answered {
            self.conversation.answered = last;
            self.connection.trust();
        }
        let is_press = |message: &ClientMessage| {
            matches!(
                message,
                ClientMessage::Input { .. } | ClientMessage::Cancel { .. } | ClientMessage::Confirm { .. }
            )
        };
        if !self.outbox.iter().any(is_press) {
            self.end_delivery(delivery);
        }
    }

    pub(super) fn show_waiting(&mut self, requests: Vec<Waiting>, is_paused: bool) {
        let renderer = self.settings.renderer();
        let worded = |Waiting { id, name, title, details }| WaitingRequest {
            id,
            name,
            title,
            details: details.iter().map(|value| renderer.wording(value)).collect(),
        };
        let requests: Vec<_> = requests.into_iter().take(limits::QUEUED_REQUESTS).map(worded).collect();
        self.conversation.waiting = requests.iter().map(|request| request.title.clone()).collect();
        self.effects.push(Effect::Waiting { requests, is_paused });
    }

    fn think(&mut self, on: bool) {
        if std::mem::replace(&mut self.conversation.thinking, on) != on {
            self.effects.push(Effect::Thinking(on));
        }
    }

    fn follow(&mut self, flow: ActionFlow) {
        // A resumed session repeats its last report, which may be behind an outcome that the client has shown.
        let is_stale = self.conversation.flow.as_ref().is_some_and(|shown| flow.revision <= shown.revision);
        if is_stale {
            return;
        }
        match flow.stage {
            Stage::Review => {
                let ActionFlow { action_id, name, args, rows, .. } = flow.clone();
                self.conversation.reviewed =
                    Some(Reviewed { action_id, name, args, rows, is_confirmed: false });
            }
            Stage::Running | Stage::Unknown => {}
            _ => self.conversation.reviewed = None,
        }
        self.show(flow);
    }

    fn begin(&mut self, welcome: Welcome) {
        if !welcome.resumed && self.conversation.session.is_some() {
            self.abandon_session();
        }
        welcome.in_hand.inspect(|ids| self.drop_flow_unless_among(ids));
        self.connection.establish(self.now);
        self.registry.forget_sent(!welcome.resumed);
        let conversation = &mut self.conversation;
        conversation.session = Some(welcome.session);
        conversation.grants = Some(welcome.grants);
        conversation.context_is_sent = self.context.is_empty() && !welcome.resumed;
        (conversation.untold, conversation.reloaded_after, conversation.has_notice) = (None, None, false);
        conversation.abilities = welcome.abilities;

        // A resumed session says what it has had. For a new one, only an answer showed that.
        let had = if welcome.resumed { welcome.last_turn } else { conversation.answered };
        let counts_presses = !welcome.resumed || conversation.can(ability::NUMBERS);
        let mut again = self.runs.unacknowledged_results();
        for message in std::mem::take(&mut conversation.sent).into_iter().filter(|it| it.number() > Some(had))
        {
            match message {
                // Having heard nothing, a repeated yes cannot run anything.
                ClientMessage::Turn { number, text, .. } => {
                    again.push(ClientMessage::Turn { number, text, heard: 0 })
                }
                ClientMessage::Cancel { .. } if !welcome.resumed => {}
                press if counts_presses => again.push(press),
                _ => {}
            }
        }
        again.append(&mut self.outbox);
        self.outbox = again;
    }

    /// A restored session may never report on an action that it has lost, whose card would then wait for ever.
    fn drop_flow_unless_among(&mut self, ids: &[String]) {
        let is_lost = |flow: &mut ActionFlow| {
            (flow.stage.is_open() || flow.stage == Stage::Running) && !ids.contains(&flow.action_id)
        };
        if self.conversation.flow.take_if(is_lost).is_some() {
            self.conversation.reviewed = None;
            self.effects.push(Effect::Flow(None));
        }
    }

    /// The session is gone, so the client ends what it left unfinished.
    pub(super) fn abandon_session(&mut self) {
        if let Some(flow) = self.conversation.flow.clone() {
            if flow.stage.is_open() {
                self.tell(&Phrase::new("outcome.expired").with("title", flow.title.as_str()));
                self.show(flow.expired());
            } else if flow.stage == Stage::Running && !self.runs.is_running(&flow.action_id) {
                let outcome = self.runs.outcome_of(&flow.action_id);
                // A run that was agreed to in another load of the page went to that one.
                let is_own =
                    self.conversation.reviewed.as_ref().is_some_and(|it| it.action_id == flow.action_id)
                        || self.registry.find(&flow.name).is_some_and(|it| !it.declaration.needs_yes());
                let ending = if is_own { Ending::NotStarted } else { Ending::Lost };
                let outcome = outcome.unwrap_or_else(|| Outcome::of(&ending.into(), true));
                self.show_outcome(&flow.action_id, outcome);
            }
        }
        if let Some(phrase) = self.conversation.untold.take() {
            self.tell(&phrase);
        }
        for (title, outcome) in self.runs.untold_from_background() {
            self.tell_outcome(Some(&title), &outcome);
        }
        for title in std::mem::take(&mut self.conversation.waiting) {
            self.tell(&Phrase::new("outcome.expired").with("title", title));
        }
        self.show_waiting(Vec::new(), false);
        self.set_retry(None);
        self.settle_requests();
        self.runs.disown(Asker::Gone);
        self.queries.abandon_sessions();
        self.owes_greeting |= self.runs.orphans().next().is_some();
        self.think(false);
        let Conversation { flow, turns, sent, answered, delivery, requests, .. } =
            std::mem::take(&mut self.conversation);
        // A new session counts its revisions and lines from the start.
        let flow = flow.map(|flow| ActionFlow { revision: 0, ..flow });
        self.conversation =
            Conversation { flow, turns, sent, answered, delivery, requests, ..Conversation::default() };
        self.void_queued_yeses();
        self.outbox.retain(|message| {
            !matches!(
                message,
                ClientMessage::Cancel { .. }
                    | ClientMessage::Extend { .. }
                    | ClientMessage::DropRequest { .. }
            )
        });
    }

    /// Shows how a run ended when the session cannot.
    pub(super) fn show_outcome(&mut self, action_id: &str, outcome: Outcome) {
        if let Some(flow) = self.conversation.flow.clone().filter(|flow| flow.action_id == action_id) {
            self.conversation.untold =
                Some(outcome.phrase()).filter(|_| !self.runs.is_in_background(action_id));
            self.owes_greeting |= outcome.uncertain;
            self.show(flow.done(outcome));
        }
    }

    /// The unsettled requests that have left the outbox.
    fn sent_requests(&self) -> Vec<u64> {
        let is_queued = |wanted: u64| {
            let is_it = |queued: &ClientMessage| matches!(queued, ClientMessage::Input { request, .. } if *request == Some(wanted));
            self.outbox.iter().any(is_it)
        };
        self.conversation.requests.iter().copied().filter(|request| !is_queued(*request)).collect()
    }

    /// Answers the requests that were sent. Those still in the outbox go to the next session.
    pub(super) fn settle_requests(&mut self) {
        for request in self.sent_requests() {
            self.conversation.requests.retain(|waiting| *waiting != request);
            self.effects.push(Effect::Settled(Settled::lost(request)));
        }
    }

    pub(super) fn lose_connection(&mut self) -> Result<(), AvatarError> {
        // A Confirm is for the details on screen now. Results are kept with their runs.
        self.outbox.retain(|message| {
            !matches!(
                message,
                ClientMessage::Confirm { .. }
                    | ClientMessage::Result { .. }
                    | ClientMessage::Correction { .. }
            )
        });
        // Unlike details, a Confirm is never sent again.
        if self.conversation.reviewed.as_ref().is_some_and(|reviewed| reviewed.is_confirmed) {
            self.end_delivery(Delivery::Lost);
        }
        if self.connection.lose(self.now) {
            Ok(())
        } else {
            Err(self.give_up("the assistant cannot be reached"))
        }
    }

    fn give_up(&mut self, reason: &str) -> AvatarError {
        self.connection.end();
        let Conversation { sent, answered, .. } = &mut self.conversation;
        let is_owed = std::mem::take(sent).iter().chain(&self.outbox).any(|it| it.number() > Some(*answered));
        self.end_delivery(Delivery::Lost);
        self.drop_outbox(reason);
        self.abandon_session();
        if is_owed {
            self.tell(&Phrase::new("talk.offline"));
        }
        AvatarError::new(ErrorCode::NotConnected, reason)
    }

    pub(super) fn drop_outbox(&mut self, why: &str) {
        for message in std::mem::take(&mut self.outbox) {
            if let ClientMessage::Input { request: Some(request), .. } = message {
                self.conversation.requests.retain(|waiting| *waiting != request);
                self.effects.push(Effect::Settled(Settled::refused(request, why)));
            }
        }
    }

    pub(super) fn hang_up(&mut self) {
        if self.connection.is_live() {
            self.effects.push(Effect::Send(ClientMessage::Bye {}));
        }
        self.effects.push(Effect::Disconnect);
        self.connection.rest();
    }

    pub(super) fn watch_connection(&mut self) -> Result<(), AvatarError> {
        let is_at_work = self.conversation.thinking
            || self.runs.deadline().is_some()
            || self
                .conversation
                .flow
                .as_ref()
                .is_some_and(|flow| matches!(flow.stage, Stage::Review | Stage::Running));
        match self.connection.due(self.now, is_at_work) {
            Some(Due::Connect) => self.effects.push(Effect::Connect),
            Some(Due::Ping) => self.effects.push(Effect::Send(ClientMessage::Ping {})),
            Some(Due::Silence) => {
                self.effects.push(Effect::Disconnect);
                self.lose_connection()?;
            }
            Some(Due::Idleness) => {
                self.hang_up();
                self.abandon_session();
                self.conversation.sent.clear();
            }
            None => {}
        }
        Ok(())
    }
}
