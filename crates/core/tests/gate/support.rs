//! The actions that the tests share, and a model that says what each test tells it to.

use std::time::Duration;

use avatar_actions_core::{
    Args,
    assistant::model::{Call, Message, ModelAssistant, Reply, Request, Settings},
    testing::Conversation,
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

pub fn with_model(mut chat: Conversation) -> Conversation {
    chat.world().assistant = || Box::new(ModelAssistant::new(Settings::default()));
    chat
}

pub fn call(name: &str, arguments: Value) -> Reply {
    Reply::Call(Call { name: name.into(), arguments: arguments.to_string(), ..Call::default() })
}

pub fn text(words: &str) -> Reply {
    Reply::Text(words.into())
}

/// Plays the model.
pub trait Scripted {
    /// Gives a whole answer to the last request.
    fn answer(&mut self, replies: impl IntoIterator<Item = Reply>);

    fn request(&mut self) -> &Request;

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
}
