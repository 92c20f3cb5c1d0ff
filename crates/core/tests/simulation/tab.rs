//! One load of a page: the real client, its app, and the yeses that its user has given.

use std::{
    cell::RefCell,
    collections::{BTreeSet, VecDeque},
    rc::Rc,
    task::{Context, Poll, Waker},
};

use avatar_actions_core::{
    ActionDefinition, ActionFlow, Args, Check, Field, Param, ParamType, Prepared,
    client::{Client, Delivery, Input, Settings, Started},
    definition::LocalFuture,
    testing::{StandIn, world},
};
use serde_json::Value;

/// What all tabs of a browser share: the action ids that one of them has claimed.
pub type Claims = Rc<RefCell<BTreeSet<String>>>;

/// What a tab's storage holds.
#[derive(Clone, Default)]
pub struct Kept {
    pub client: Option<String>,
    pub snapshot: Option<String>,
    pub doubts: Vec<String>,
}

pub struct Yes {
    pub action_id: String,
    pub args: Args,
    pub is_button: bool,
}

pub struct Tab {
    pub client: Client,
    pub link: Option<usize>,
    /// What the app's handlers and checks have ended with, and the client has yet to hear.
    pub answers: VecDeque<Input>,
    pub started: Option<Started>,
    /// The snapshot that its first session in the page is restored from.
    pub snapshot: Option<String>,
    pub flow: Option<ActionFlow>,
    pub is_thinking: bool,
    pub delivery: Delivery,
    pub is_restored: bool,
    pub yeses: Vec<Yes>,
    /// The args of each call of a handler that needs a yes.
    pub calls: Rc<RefCell<Vec<Args>>>,
}

impl Tab {
    pub fn new(seed: u64, remote: bool, claims: Claims) -> Self {
        let mut client = Client::new(Settings { seed, remote, ..world::settings() });
        client.claim_runs(move |action_id| claims.borrow_mut().insert(action_id.to_owned()));
        let (link, answers, started, snapshot, flow, is_thinking, delivery, is_restored, yeses, calls) =
            Default::default();
        Self {
            client,
            link,
            answers,
            started,
            snapshot,
            flow,
            is_thinking,
            delivery,
            is_restored,
            yeses,
            calls,
        }
    }

    pub fn actions(&self) -> [ActionDefinition; 3] {
        let action = |name: &str, description: &str| {
            let calls = self.calls.clone();
            ActionDefinition::new(name, description, move |args: Args, _| {
                calls.borrow_mut().push(args);
                async { Ok("Done.") }
            })
        };
        let pay = action("pay", "Pay an amount.")
            .param(Param::new("amount", ParamType::Number))
            .check(Field::untyped("amount"), |_: Value, _| async { Ok(Check::pass()) })
            .prepare(|_: Args| async { Ok(Prepared::new(()).row("Fee", "1")) });
        [
            pay,
            action("export", "Export the data.").background(),
            StandIn::new().lookup("balance", "Show the balance."),
        ]
    }

    pub fn spawn(&mut self, mut task: LocalFuture<Input>) {
        let Poll::Ready(input) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            panic!("the app's code waits for nothing")
        };
        self.answers.push_back(input);
    }
}
