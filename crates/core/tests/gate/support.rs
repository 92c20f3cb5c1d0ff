//! The actions that the tests share, and a model that says what each test tells it to.

use std::time::Duration;

use avatar_actions_core::{
    ActionDefinition, Args, Check, ErrorCode, Field, Param, ParamType, Stage,
    assistant::model::{Call, Message, Reply, Request},
    client::Settings as ClientSettings,
    testing::{Conversation, StandIn, world},
};
use proptest::{
    strategy::Strategy,
    test_runner::{Config, TestRng, TestRunner},
};
pub use serde_json::{Value, json};

pub fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub fn args(object: Value) -> Args {
    serde_json::from_value(object).unwrap()
}

/// Each run as its name and args.
pub fn ran(chat: &Conversation) -> Vec<(&str, Value)> {
    chat.runs().iter().map(|run| (run.name.as_str(), run.args.clone().into())).collect()
}

pub const THURSDAY: &str = "2026-06-04T14:00:00";
pub const LATER: &str = "2026-06-04T15:00:00";
/// The one slot that the check refuses.
pub const TAKEN: &str = "2026-06-04T10:00:00";
pub const REQUEST: &str = "Book a demo on Thursday at 2pm. I'm Ada Lovelace, ada@example.com";
pub const READ_BACK: &str = "Book demo. Slot: Thursday, June 4, 2026 at 2:00 PM. Name: Ada Lovelace. \
                             Email: ada@example.com. Shall I go ahead?";
pub const ASKED_AGAIN: &str = "Back to “Book demo”: shall I go ahead?";

pub fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub fn details() -> Value {
    json!({ "slot": THURSDAY, "name": "Ada Lovelace", "email": "ada@example.com" })
}

pub fn booking() -> ActionDefinition {
    (StandIn::new().answers("Booked.").action("book_demo", "Book a product demo."))
        .param(Param::new("slot", ParamType::DateTime).description("Demo start time"))
        .param(Param::new("name", ParamType::String).description("The visitor's full name"))
        .param(Param::new("email", ParamType::Email))
        .param(Param::choice("team_size", ["1-10", "11-50", "51+"]).optional())
        .check(Field::untyped("slot"), |slot: Value, _| async move {
            let refusal = Check::refuse("that time is taken").suggest([json!(THURSDAY), json!(LATER)]);
            Ok(if slot == TAKEN { refusal } else { Check::pass() })
        })
}

/// The booking, with a handler that takes this long.
pub fn slow_booking(chat: &Conversation, time: Duration) -> ActionDefinition {
    StandIn::new().takes(&chat.clock(), time).answers("Booked.").replacing(booking())
}

pub fn trial() -> ActionDefinition {
    StandIn::new().answers("The trial is on.").action("start_trial", "Start a free trial.")
}

pub fn tracking() -> ActionDefinition {
    (StandIn::new().answers("It has shipped.").lookup("track_order", "Look up where an order is."))
        .param(Param::new("order_number", ParamType::String))
}

pub fn app(actions: impl IntoIterator<Item = ActionDefinition>) -> Conversation {
    let mut chat = Conversation::new();
    chat.register_all(actions);
    chat
}

/// A conversation with a session that is reached over a network.
pub fn remote() -> Conversation {
    let mut chat = Conversation::new();
    chat.world().set_client(ClientSettings { remote: true, ..world::settings() });
    chat
}

/// Brings the booking to its read-back.
#[track_caller]
pub fn review(chat: &mut Conversation) {
    chat.input("book_demo", args(details()));
    assert_eq!(chat.stage(), Some(Stage::Review), "{chat:?}");
}

#[track_caller]
pub fn reviewing(mut chat: Conversation) -> Conversation {
    review(&mut chat);
    chat
}

pub fn codes(chat: &Conversation) -> Vec<ErrorCode> {
    chat.errors().iter().map(|error| error.code).collect()
}

/// The outcome as whether it is ok, whether it is uncertain, and its message.
#[track_caller]
pub fn outcome(chat: &Conversation) -> (bool, bool, &str) {
    let outcome = chat.outcome().unwrap_or_else(|| panic!("no outcome in:\n{chat:?}"));
    (outcome.ok, outcome.uncertain, &outcome.message)
}

/// Runs a property on the same cases every time.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(config.rng_algorithm);
    let result = TestRunner::new_with_rng(config, random).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn with_model(chat: Conversation) -> Conversation {
    chat.with_model()
}

pub fn call(name: &str, arguments: Value) -> Reply {
    Reply::Call(Call { name: name.into(), arguments: arguments.to_string(), ..Call::default() })
}

pub fn text(words: &str) -> Reply {
    Reply::Text(words.into())
}

pub fn confirm_call() -> Reply {
    call("confirm_action", json!({}))
}

/// Plays the model.
pub trait Scripted {
    /// Gives a whole answer to the last request.
    fn answer(&mut self, replies: impl IntoIterator<Item = Reply>);

    fn request(&mut self) -> &Request;

    /// How often the model has been asked.
    fn asks(&mut self) -> usize;

    fn tools(&mut self) -> Vec<String> {
        self.request().tools.iter().map(|tool| tool.name.clone()).collect()
    }

    /// The result of each call that the last request shows. It fails if a call has none.
    fn results(&mut self) -> Vec<Value> {
        let calls = self.request().history.iter().flat_map(|entry| match &entry.message {
            Message::Assistant { calls, .. } => calls.as_slice(),
            _ => &[],
        });
        calls.map(|call| serde_json::from_str(call.result.as_ref().unwrap()).unwrap()).collect()
    }

    fn notes(&mut self) -> Vec<String> {
        let note =
            |message: &Message| if let Message::Note(note) = message { Some(note.clone()) } else { None };
        self.request().history.iter().filter_map(|entry| note(&entry.message)).collect()
    }
}

impl Scripted for Conversation {
    fn answer(&mut self, replies: impl IntoIterator<Item = Reply>) {
        self.world().reply(replies.into_iter().chain([Reply::Done]));
    }

    fn request(&mut self) -> &Request {
        self.world().requests.last().unwrap()
    }

    fn asks(&mut self) -> usize {
        self.world().requests.len()
    }
}
