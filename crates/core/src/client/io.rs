//! What the page tells the client, and what the client has the page do.

use super::{Answer, Connection, QueryId, Said, Started, Trace};
use crate::{
    ActionContext, ActionDefinition, ActionFlow, Args, AvatarError, Language, Record, WaitingRequest,
    definition::LocalFuture,
    wire::{ClientMessage, ContextEntry, RunResult, SessionMessage, Settled},
};

/// Names one registration, so that an old owner's cleanup cannot remove a new owner's action.
pub type Registration = u64;

pub enum Input {
    /// Adds a definition, or replaces the one of this registration.
    Register(Registration, Box<ActionDefinition>),
    Unregister(Registration),
    Context(Vec<ContextEntry>),
    Speak(Language, String),

    Send(String),
    /// A turn or a press came while a card held an edit that the session has not seen.
    Unsaved,
    /// The last turn came before the user could have seen the details in review.
    Unseen,
    Say(String),
    Notify(String),
    /// The flow hook's methods. Without a name they mean the action in progress.
    Details {
        name: Option<String>,
        args: Args,
        request: Option<u64>,
    },
    Confirm(Option<String>),
    Cancel(Option<String>),
    Extend(Option<String>),
    Withdraw(u64),
    /// A card wants the records for what the user has typed. [`Effect::Found`] answers the request.
    Search {
        request: u64,
        name: String,
        param: String,
        words: String,
    },
    /// It no longer wants them.
    DropSearch(u64),
    /// Ends the reply that a model is writing.
    Stop,
    /// Sends the last turn again, after a model has failed on it.
    Retry,
    DropRequest(u64),
    GoOn,
    /// The user is about to talk.
    Wake,
    /// Forgets the conversation, as on logout.
    Reset,
    /// Begins another conversation with the same user, who still hears of runs and doubts from this one.
    Restart,
    /// The actions whose runs an earlier load of the page left in doubt.
    Doubts(Vec<String>),

    Opened,
    Received(SessionMessage),
    /// A message came that could not be read.
    Unreadable(AvatarError),
    Closed,

    Ran {
        call_id: String,
        result: RunResult,
    },
    Answered(QueryId, Answer),
    /// A query has ended before its answer.
    Dropped,
    /// The deadline has come.
    Tick,
}

/// A handler or a query.
pub struct Task {
    pub future: LocalFuture<Input>,
    /// What to give back in its place if it panics.
    pub on_panic: Input,
}

/// What has become of the user's last press on a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delivery {
    /// The session has taken it.
    #[default]
    Taken,
    Pending,
    Refused,
    Lost,
}

pub enum Effect {
    /// Open a connection, and answer with `Opened` or `Closed`.
    Connect,
    /// Drop the connection, and say no more of it.
    Disconnect,
    Send(ClientMessage),
    /// Drive the app's code, and give back the input that it ends with.
    Spawn(Registration, Task),
    /// Call `abort`. It runs the app's listeners, so the client must not be borrowed.
    Abort(ActionContext),
    /// A handler is about to be called.
    Started(Started),
    /// The run with this call id has its result.
    Finished(String),
    /// An action has succeeded with this data. The words of its outcome may follow.
    Result {
        name: String,
        data: serde_json::Value,
    },

    Flow(Option<Box<ActionFlow>>),
    /// More of the line that is being written.
    Writing(String),
    Said(Said),
    Thinking(bool),
    /// Whether [`Input::Retry`] would be taken.
    CanRetry(bool),
    Waiting {
        requests: Vec<WaitingRequest>,
        is_paused: bool,
    },
    Delivery(Delivery),
    Connection(Connection),
    Settled(Settled),
    /// The records for a card's request, or `None` if the search has failed.
    Found(u64, Option<Vec<Record>>),
    Error(AvatarError),
    Warning(String),
    Trace(Trace),
}
