use serde_json::Value;

use crate::assistant::model::{Call, Message, Reply, Request};

/// One answer of a scripted model.
///
/// ```
/// # use avatar_actions_core::{testing::*, *};
/// # use serde_json::json;
/// let mut chat = Conversation::new().with_model();
/// chat.register(StandIn::new().action("invite", "Invite a colleague.").param(Param::new("email", ParamType::Email)));
///
/// chat.script(ModelAnswer::new().calls("invite", json!({ "email": "made.up@example.com" })));
/// chat.send("Invite my colleague");
/// assert_eq!(chat.asked(), Some("email"));
/// assert!(chat.model_requests()[0].tools.contains(&"invite".to_owned()));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ModelAnswer {
    replies: Vec<Reply>,
    is_unfinished: bool,
}

impl ModelAnswer {
    /// An answer with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds words.
    pub fn says(mut self, words: &str) -> Self {
        self.replies.push(Reply::Text(words.to_owned()));
        self
    }

    /// Adds a call of an action, or of `confirm_action` or `cancel_action`.
    pub fn calls(mut self, name: &str, arguments: Value) -> Self {
        self.replies.push(Reply::Call(Call {
            name: name.to_owned(),
            arguments: arguments.to_string(),
            ..Call::default()
        }));
        self
    }

    /// Ends it as a provider's fault does.
    pub fn fails(mut self) -> Self {
        self.replies.push(Reply::Failed("the scripted model has failed".into()));
        self.unfinished()
    }

    /// Leaves it being written.
    pub fn unfinished(self) -> Self {
        Self { is_unfinished: true, ..self }
    }

    pub(super) fn into_replies(self) -> impl Iterator<Item = Reply> {
        self.replies.into_iter().chain((!self.is_unfinished).then_some(Reply::Done))
    }
}

impl std::fmt::Debug for ModelAnswer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ModelAnswer").finish_non_exhaustive()
    }
}

/// What a scripted model was shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelRequest {
    /// Its instructions, with the app's live context.
    pub prompt: String,
    /// The names of the tools on offer.
    pub tools: Vec<String>,
    /// The text of each message so far, and the result of each call, oldest first.
    pub messages: Vec<String>,
}

impl ModelRequest {
    pub(super) fn of(request: &Request) -> Self {
        let texts = request.history.iter().flat_map(|entry| match &entry.message {
            Message::User(text) | Message::Note(text) => vec![text],
            Message::Assistant { text, calls } => {
                [text].into_iter().chain(calls.iter().flat_map(|it| &it.result)).collect()
            }
        });
        Self {
            prompt: request.system_prompt(),
            tools: request.tools.iter().map(|tool| tool.name.clone()).collect(),
            messages: texts.filter(|text| !text.is_empty()).cloned().collect(),
        }
    }
}
