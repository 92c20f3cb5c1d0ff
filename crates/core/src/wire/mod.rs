//! What the client and the session send each other. `docs/protocol.md` describes it for other implementers.
//!
//! A message is a JSON object with one key, its kind. None is `Debug`, since most hold a user's words.

mod decode;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    ActionFlow, Args, AvatarError, Outcome, Record, Row, Stage, audit::Agreement, declaration::Declaration,
    language::Phrase, limits,
};

pub use crate::{
    flow::{Ending, RunResult},
    json::json_text,
};

pub const VERSION: u32 = 1;

/// What a session or a client can do beyond the first release, as its greeting names them.
pub mod ability {
    /// It answers each set of handlers with `resolved`.
    pub const RESOLVED: &str = "resolved";
    /// It counts `input` and `cancel` among the turns, and so takes each only once.
    pub const NUMBERS: &str = "numbers";
    /// It takes `stop`.
    pub const STOP: &str = "stop";
    /// A client names this if it gives a project's handler its args in the form that the schema wants. It is none of [`all`].
    pub const FORMS: &str = "forms";
    /// A client that draws a model's Markdown names this. It is none of [`all`].
    pub const MARKDOWN: &str = "markdown";
    /// A client names this if it wants a language other than English to be read. It is none of [`all`].
    pub const READER: &str = "reader";

    /// Those of a session, with all that an action [`needs`](crate::declaration::Declaration::needs).
    pub fn all() -> Vec<String> {
        let types = ["money", "daterange", "duration", "list", "group"];
        let settings =
            ["consent", "bounds", "tense", "verbatim", "search", "prepare", "default", "background"];
        [RESOLVED, NUMBERS, STOP].into_iter().chain(types).chain(settings).map(str::to_owned).collect()
    }
}

/// What the assistant is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// It converses and offers actions.
    #[default]
    Call,
    /// It only says what the app gives it.
    #[serde(other)]
    Narrate,
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Narrate => "narrate",
        }
    }

    /// The mode with this name, in any case. No name means the default.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_it = |mode: &Self| name.is_empty() || mode.name().eq_ignore_ascii_case(name.trim());
        [Self::Call, Self::Narrate].into_iter().find(is_it)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ClientMessage {
    Hello(Box<Hello>),
    /// The whole set of what the page can run.
    Declare {
        #[serde(default)]
        actions: Vec<Declared>,
        #[serde(default)]
        handlers: Vec<Handler>,
    },
    /// `heard` is the last line that the user had been given, so a yes is never taken for a later question.
    Turn {
        number: u64,
        text: String,
        heard: u64,
    },
    /// Exact details. With a `request`, a `Settled` tells how the action ended.
    Input {
        action: String,
        args: Args,
        #[serde(default)]
        request: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        number: Option<u64>,
    },
    /// The sender of this request no longer wants its action.
    Withdraw {
        request: u64,
    },
    Confirm {
        action_id: String,
        revision: u64,
    },
    Cancel {
        action_id: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        number: Option<u64>,
    },
    /// More time for the review.
    Extend {
        action_id: String,
    },
    /// Ends the reply that a model is writing.
    Stop {},
    /// Drops a request that is waiting.
    DropRequest {
        id: u64,
    },
    /// Goes on with the requests that wait after a failure or a cancel.
    GoOn {},
    Checked {
        check_id: String,
        verdict: Verdict,
    },
    /// The answer to a `Search`. It has no records if the search failed.
    Found {
        query_id: String,
        #[serde(default)]
        records: Option<Vec<Record>>,
    },
    Prepared {
        query_id: String,
        preparation: Preparation,
    },
    /// The one result of a run. It is sent again on each connection until an `Ack`.
    Result {
        call_id: String,
        result: RunResult,
    },
    /// A run that was reported as timed out has succeeded after all.
    Correction {
        call_id: String,
        result: RunResult,
    },
    /// The whole of the live context.
    Context {
        entries: Vec<ContextEntry>,
    },
    Notify {
        text: String,
    },
    Say {
        text: String,
    },
    Ping {},
    /// The client will not resume this session.
    Bye {},
}

impl ClientMessage {
    /// Its place among the things that the user has said and done, if it may be sent again.
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Turn { number, .. } => Some(*number),
            Self::Input { number, .. } | Self::Cancel { number, .. } => *number,
            _ => None,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SessionMessage {
    Welcome(Welcome),
    /// The connection is refused or ended. With `retry`, another attempt may succeed.
    Refused {
        reason: String,
        #[serde(default)]
        retry: bool,
        /// What to tell the user.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        notice: Option<Phrase>,
    },
    /// What the project says of the page's handlers, so that the client can check their runs.
    Resolved {
        actions: Vec<Declared>,
    },
    Flow(Box<ActionFlow>),
    /// More of a line that a model is writing. A `Line` with all of it follows.
    Delta {
        text: String,
    },
    Line(Line),
    /// All the requests that wait, first in line first. If `paused`, none starts until the user says so.
    Waiting {
        requests: Vec<Waiting>,
        #[serde(default)]
        paused: bool,
    },
    Thinking {
        on: bool,
    },
    Check {
        check_id: String,
        name: String,
        param: String,
        args: Args,
    },
    Search {
        query_id: String,
        name: String,
        param: String,
        words: String,
        /// They have come from the app or from a pick, and not from what somebody said.
        #[serde(default)]
        may_be_id: bool,
    },
    Prepare {
        query_id: String,
        name: String,
        args: Args,
    },
    /// The answer to this check, search or `prepare` is no longer wanted.
    Abandon {
        query_id: String,
    },
    Run(Run),
    Ack {
        call_id: String,
    },
    Settled(Settled),
    Error(AvatarError),
    /// For the developer's console.
    Warning {
        message: String,
    },
    Pong {},
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Hello {
    pub version: u32,
    pub token: Option<String>,
    /// As it was sent, so that the session can name one that it does not know.
    pub mode: String,
    /// The BCP 47 tag of what the user speaks.
    pub language: String,
    /// The BCP 47 tag that orders numeric dates.
    pub locale: String,
    /// An IANA name.
    pub zone: String,
    pub yes_phrases: Vec<String>,
    pub no_phrases: Vec<String>,
    /// Actions whose last run may have gone through.
    pub uncertain: Vec<String>,
    /// Differs with each load of the page, which numbers its turns, requests and registrations anew.
    pub epoch: String,
    pub resume: Option<Resume>,
    /// See [`ability`].
    pub abilities: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Resume {
    pub session: String,
    pub heard: u64,
    /// Runs that the client has started and whose results are not acknowledged.
    pub calls: Vec<String>,
    /// Requests that the client has sent and that are not settled.
    pub requests: Vec<u64>,
    /// The number of its last turn. Any up to it that the session has not had will follow at once.
    pub turns: u64,
    /// That of the last report that the client has had.
    pub revision: u64,
    /// The revision at which the client last began a run that was agreed to.
    pub last_run: u64,
    /// In a page that has been loaded anew and not yet welcomed, the number of the last turn before that.
    pub reloaded_after: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Welcome {
    pub version: u32,
    pub session: String,
    pub resumed: bool,
    pub grants: Grants,
    /// The number of the last turn that the session has had.
    pub last_turn: u64,
    /// In a resume, the ids of the actions that it has yet to report on. It has lost any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_hand: Option<Vec<String>>,
    /// See [`ability`].
    pub abilities: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Grants {
    pub site_actions: bool,
    pub page_controls: bool,
    /// How many actions a page may declare.
    pub max_actions: usize,
}

impl Default for Grants {
    fn default() -> Self {
        Self { site_actions: false, page_controls: false, max_actions: limits::ACTIONS }
    }
}

/// An action that the page declares. Its `serial` changes with its owner, schema or subject.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declared {
    pub serial: u64,
    pub action: Declaration,
}

/// The page's handler for a project's action.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub serial: u64,
    pub key: String,
    pub version: u32,
    /// What the action acts on in this page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContextEntry {
    pub name: String,
    pub text: String,
}

/// Something the assistant says. `text` is `phrases` in English, or the words of a model or the app.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub id: u64,
    pub text: String,
    pub phrases: Vec<Phrase>,
    #[serde(rename = "byModel", skip_serializing_if = "std::ops::Not::not")]
    pub by_model: bool,
}

/// A request that waits for the action before it. Each of `details` is a phrase's value.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Waiting {
    pub id: u64,
    pub name: String,
    pub title: String,
    pub details: Vec<Value>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub call_id: String,
    pub action_id: String,
    pub name: String,
    pub serial: u64,
    pub args: Args,
    pub timeout_ms: u64,
    /// The server's signed word that the user has agreed to this run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub receipt: Option<String>,
    /// What a receipt is made from: how the user agreed, the rows that they saw, and the args as the handler gets them.
    #[serde(skip)]
    pub agreed: Option<(Agreement, Vec<Row>, Args)>,
}

/// A check's answer. The default lets the value through.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Verdict {
    pub refused: bool,
    pub reason: String,
    pub suggestions: Vec<Value>,
    pub shown_as: Option<String>,
}

/// The answer of a `prepare`. The default allows no review.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preparation {
    pub rows: Option<Vec<Row>>,
    /// The app's words for why there are none.
    pub reason: String,
}

/// How the action of a `request` ended. One that never started is `expired`, and its outcome says why.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settled {
    pub request: u64,
    pub stage: Stage,
    pub args: Args,
    pub outcome: Option<Outcome>,
    pub data: Option<Value>,
}

impl Settled {
    pub(crate) fn refused(request: u64, why: &str) -> Self {
        Self { request, stage: Stage::Expired, outcome: Some(Outcome::failure(why)), ..Self::default() }
    }

    /// Nobody can tell any more how the request's action ended.
    pub(crate) fn lost(request: u64) -> Self {
        let outcome = Some(Outcome::of(&Ending::Lost.into(), true));
        Self { request, stage: Stage::Done, outcome, ..Self::default() }
    }
}

impl ContextEntry {
    pub(crate) fn fits(&self) -> bool {
        !limits::exceeds(&self.name, limits::LABEL_CHARS)
            && !limits::exceeds(&self.text, limits::CONTEXT_CHARS)
    }
}
