//! Random users, models, pages and networks against the promises that must always hold.

use std::cell::Cell;

use avatar_actions_core::{
    ActionFlow, Stage,
    assistant::model::Reply,
    client::Input,
    testing::{Conversation, Registered, StandIn},
    wire::{ClientMessage, SessionMessage},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::support::*;

const YESES: &[&str] = &["yes", "Yes. How long does it take?", "Yes, and export my data"];
const OTHER_TURNS: &[&str] = &[
    REQUEST,
    "make it 3pm",
    "yes but at 4pm",
    "yes?",
    "no",
    "hmm",
    "Start a free trial",
    "Start a free trial and export my data",
    "also export my data",
    "forget the export",
    "Track order A-1",
    "my order?",
];

#[derive(Clone, Debug)]
enum Step {
    Yes(&'static str),
    Say(&'static str),
    Input(&'static str),
    Confirm,
    ConfirmOld(Index),
    Cancel,
    Announce,
    DropRequest,
    GoOn,
    Stop,
    Retry,
    NewConversation,
    Model(Vec<u8>),
    Wait(u64),
    /// The booking gets this subject, and a handler that takes this many seconds.
    Redefine(u8, u64),
    RepeatToSession(Index),
    RepeatToClient(Index),
    /// The next step's messages are lost, and then the connection.
    Lose,
    Cut,
    Restart,
    Reset,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        5 => select(YESES).prop_map(Step::Yes),
        5 => select(OTHER_TURNS).prop_map(Step::Say),
        8 => select(&[THURSDAY, LATER, TAKEN][..]).prop_map(Step::Input),
        3 => Just(Step::Confirm),
        2 => any::<Index>().prop_map(Step::ConfirmOld),
        6 => vec(0..9_u8, 0..4).prop_map(Step::Model),
        5 => select(&[1, 1, 3, 13, 121][..]).prop_map(Step::Wait),
        2 => (0..2_u8, select(&[0, 2, 15][..])).prop_map(|(subject, time)| Step::Redefine(subject, time)),
        4 => any::<Index>().prop_map(Step::RepeatToSession),
        4 => any::<Index>().prop_map(Step::RepeatToClient),
        3 => select(vec![Step::DropRequest, Step::GoOn, Step::GoOn, Step::Stop, Step::Retry, Step::NewConversation]),
        5 => select(vec![Step::Cancel, Step::Announce, Step::Announce, Step::Lose, Step::Cut, Step::Restart, Step::Reset]),
    ]
}

fn model_reply(kind: u8) -> Reply {
    match kind {
        0 => call("book_demo", details()),
        1 => call("book_demo", json!({ "team_size": "51+" })),
        2 => call("start_trial", json!({})),
        3 => call("track_order", json!({ "order_number": "A-1" })),
        4 => text("Want the pricing too?"),
        5 => Reply::Failed("503".into()),
        6 => call("export_data", json!({})),
        _ => confirm_call(),
    }
}

struct Trial {
    chat: Conversation,
    booking: Registered,
    /// The report that was on screen when the user last agreed, until it is used or changes.
    agreed: Option<ActionFlow>,
    runs_seen: usize,
    reports_seen: usize,
}

impl Trial {
    fn new(has_model: bool) -> Self {
        let mut chat = if has_model { with_model(remote()) } else { remote() };
        let export =
            StandIn::new().takes(&chat.clock(), seconds(20)).action("export_data", "Export the user's data.");
        let booking = chat.register_all([booking(), trial(), tracking(), export.background()])[0];
        Self { chat, booking, agreed: None, runs_seen: 0, reports_seen: 0 }
    }

    fn agree_if(&mut self, is_meant: impl FnOnce(&ActionFlow) -> bool) {
        let shown = self.chat.flow().filter(|flow| flow.stage == Stage::Review && is_meant(flow));
        self.agreed = shown.cloned().or(self.agreed.take());
    }

    fn take(&mut self, step: Step) {
        let was_silent = self.chat.world().is_silent;
        match &step {
            Step::Yes(_) if self.chat.last_said().contains("I go ahead?") => self.agree_if(|_| true),
            Step::Confirm => self.agree_if(|_| true),
            _ => {}
        }
        let chat = &mut self.chat;
        match step {
            Step::Yes(turn) | Step::Say(turn) => _ = chat.send(turn),
            Step::Input(slot) => _ = chat.input("book_demo", args(details()).with("slot", slot)),
            Step::Confirm => _ = chat.confirm(),
            Step::ConfirmOld(which) => {
                if let Some(report) = recent(chat.reports(), which) {
                    self.agree_if(|shown| *shown == report);
                    self.chat.confirm_report(&report);
                }
            }
            Step::Cancel => _ = chat.cancel(),
            Step::DropRequest => _ = chat.waiting().last().map(|it| it.id).map(|id| chat.drop_request(id)),
            Step::GoOn => _ = chat.go_on(),
            Step::Stop => _ = chat.stop(),
            Step::Retry => _ = chat.retry(),
            Step::NewConversation => _ = chat.world().act(Input::Restart),
            Step::Announce => _ = chat.world().act(Input::Say("Want a newsletter?".into())),
            Step::Model(kinds) => chat.answer(kinds.into_iter().map(model_reply)),
            Step::Wait(time) => chat.wait(seconds(time)),
            Step::Redefine(subject, time) => {
                let action = StandIn::new().takes(&chat.clock(), seconds(time)).replacing(booking());
                chat.redefine(self.booking, action.subject(format!("order {subject}")));
            }
            Step::RepeatToSession(which) => {
                let sent =
                    since(&chat.world().to_session, |message| matches!(message, ClientMessage::Hello(_)));
                recent(sent, which).into_iter().for_each(|message| chat.world().inject(message));
            }
            Step::RepeatToClient(which) => {
                let sent =
                    since(&chat.world().to_client, |message| matches!(message, SessionMessage::Welcome(_)));
                recent(sent, which)
                    .into_iter()
                    .for_each(|message| _ = chat.world().act(Input::Received(message)));
            }
            Step::Lose => chat.world().is_silent = true,
            Step::Cut => chat.world().cut(),
            Step::Restart => chat.world().restart(),
            Step::Reset => _ = chat.world().act(Input::Reset),
        }
        if was_silent {
            self.chat.world().is_silent = false;
            self.chat.world().cut();
        }
        self.assert_consent();
    }

    /// Each new run of an action uses up one agreement to exactly its details.
    fn assert_consent(&mut self) {
        for run in self.chat.runs()[self.runs_seen..].iter().filter(|run| run.name != "track_order") {
            let agreed = self.agreed.take().map(|flow| (flow.name, flow.args));
            assert!(
                agreed == Some((run.name.clone(), run.args.clone())),
                "no consent to {run:?}:\n{:?}",
                self.chat
            );
        }
        for report in &self.chat.reports()[self.reports_seen..] {
            let still_stands = |agreed: &ActionFlow| {
                matches!(report.stage, Stage::Review | Stage::Running)
                    && (&report.action_id, &report.args) == (&agreed.action_id, &agreed.args)
            };
            self.agreed = self.agreed.take().filter(still_stands);
        }
        (self.runs_seen, self.reports_seen) = (self.chat.runs().len(), self.chat.reports().len());
    }

    fn assert_one_result_each(&mut self) {
        let world = self.chat.world();
        for run in &world.runs {
            assert_eq!(world.runs.iter().filter(|other| other.call_id == run.call_id).count(), 1);
            assert!(run.outcome.is_some(), "{run:?} has not ended");
            // A result may be sent again, but only on a new connection.
            for connection in world.to_session.split(|it| matches!(it, ClientMessage::Hello(_))) {
                let is_its = |it: &&ClientMessage| matches!(it, ClientMessage::Result { call_id, .. } if *call_id == run.call_id);
                assert!(connection.iter().filter(is_its).count() <= 1, "{run:?} has two results");
            }
        }
    }
}

fn since<T>(messages: &[T], is_start: impl Fn(&T) -> bool) -> &[T] {
    messages.rsplit(is_start).next().unwrap_or_default()
}

/// One of the last few, since those are the likeliest to be taken for new.
fn recent<T: Clone>(items: &[T], which: Index) -> Option<T> {
    items.iter().rev().nth(which.index(8)).cloned()
}

fn assert_promises(has_model: bool) {
    let (runs, exports, waits) = (Cell::new(0), Cell::new(0), Cell::new(0));
    for_all(320, vec(any_step(), 1..50), |steps| {
        let mut trial = Trial::new(has_model);
        steps
            .into_iter()
            .chain([Step::Wait(1), Step::Wait(200), Step::Wait(200)])
            .for_each(|step| trial.take(step));
        trial.assert_one_result_each();

        let chat = &mut trial.chat;
        assert!(!matches!(chat.stage(), Some(Stage::Review | Stage::Running)), "stuck:\n{chat:?}");
        runs.set(runs.get() + chat.runs().iter().filter(|run| run.name != "track_order").count());
        exports.set(exports.get() + chat.runs().iter().filter(|run| run.name == "export_data").count());
        waits.set(waits.get() + chat.said().iter().filter(|line| line.starts_with("Now for")).count());
        while let Some(id) = chat.waiting().first().map(|request| request.id) {
            assert!(chat.drop_request(id), "{chat:?}");
        }
        chat.input("start_trial", args(json!({})));
        chat.confirm();
        assert_eq!(outcome(chat), (true, false, "The trial is on."), "{chat:?}");
    });
    assert!(
        runs.get() > 100 && exports.get() > 5 && waits.get() > 5,
        "too few to prove much: {runs:?} {exports:?} {waits:?}"
    );
}

#[test]
fn with_the_built_in_assistant_each_run_has_its_own_consent_and_one_result() {
    assert_promises(false);
}

#[test]
fn with_a_wayward_model_each_run_has_its_own_consent_and_one_result() {
    assert_promises(true);
}
