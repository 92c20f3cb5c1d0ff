//! What a step of the session leads to: the store first, then the audit trail, the model and the client.

use avatar_actions_core::{
    assistant::model::Request, audit::Audit, session::Output, time::Moment, wire::SessionMessage,
};
use tracing::{debug, info};

use super::Driver;
use crate::{
    ActionEvent,
    model::{Account, Call},
    rates::Use,
    receipt::Holder,
    store::Lapse,
};

const REMEMBERED_RUNS: usize = 16;

impl Driver {
    /// Nothing of a step is carried out unless this succeeds, so no run starts that the store does not know of.
    pub(super) async fn store(&mut self, outputs: &[Output], now: Moment) -> Result<(), Lapse> {
        let is_connected = self.is_connected();
        let Some(lease) = &mut self.lease else { return Ok(()) };
        let snapshot = {
            let session = self.worker.session();
            session.must_store(outputs).then(|| session.snapshot().to_json())
        };
        lease.save(snapshot, is_connected, now).await
    }

    /// What is sent while there is no client is dropped. The session brings a returning one up to date.
    pub(super) async fn carry_out(&mut self, outputs: Vec<Output>, now: Moment) {
        let mut messages = Vec::with_capacity(outputs.len());
        for output in outputs {
            match output {
                Output::Send(mut message) => {
                    self.observe(&message);
                    self.add_receipt(&mut message);
                    messages.push(message);
                }
                Output::Ask(request) => self.ask(request, now),
                Output::StopAsking => self.call = None,
                Output::Audit(audit) => self.report(audit),
            }
        }
        if !messages.is_empty() {
            self.send(messages, now).await;
        }
    }

    fn add_receipt(&self, message: &mut SessionMessage) {
        if let (SessionMessage::Run(run), Some(key)) = (message, &self.shared.receipt_key) {
            let session = self.worker.session();
            let holder =
                Holder { principal: &self.seat.principal, avatar: &self.avatar.id, zone: session.zone() };
            run.receipt = key.sign(run, holder, &self.shared.clock);
        }
    }

    pub(super) fn report(&self, Audit { kind, action, action_id, call_id, args, rows, .. }: Audit) {
        let (args, rows) = self.shared.has_event_values.then_some((args, rows)).unzip();
        let (principal, avatar, time) =
            (self.seat.principal.clone(), self.avatar.id.clone(), self.shared.clock.0());
        (self.shared.on_event)(ActionEvent {
            kind,
            time,
            principal,
            avatar,
            action,
            action_id,
            call_id,
            args,
            rows,
        });
    }

    fn observe(&mut self, message: &SessionMessage) {
        match message {
            SessionMessage::Run(run) => {
                info!(action = run.name, call = run.call_id, "run started");
                // A client may never answer.
                self.running.insert(0, run.call_id.clone());
                self.running.truncate(REMEMBERED_RUNS);
            }
            SessionMessage::Ack { call_id } => {
                for call in self.running.extract_if(.., |running| running == call_id) {
                    info!(call, "run answered");
                }
            }
            SessionMessage::Flow(flow) => debug!(action = flow.name, stage = ?flow.stage, "flow changed"),
            SessionMessage::Error(error) => debug!(code = error.code.as_str(), "error sent"),
            _ => {}
        }
    }

    fn ask(&mut self, request: Box<Request>, now: Moment) {
        let may_call = self.allows(Use::ModelCall, now);
        let (shared, avatar, principal) = (&self.shared, &self.avatar, &self.seat.principal);
        self.call = avatar.model.as_ref().map(|model| {
            let account = Account { principal, avatar: &avatar.id, may_call, on_usage: &shared.on_usage };
            Call::start(model, request, account, shared.clock.clone())
        });
    }
}
