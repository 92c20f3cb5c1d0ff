//! A session's history in the order that the strictest providers want: the user first and last, and roles that alternate.

use avatar_actions_core::assistant::model::{Call, Message, Request};
use serde_json::Value;

/// Mistral, Bedrock and Gemini refuse a conversation that the assistant begins.
const BEGIN: &str = "[From the app, not the user. The conversation so far follows.]";
/// Some endpoints take a last message of the assistant's as the start of the answer, or refuse it.
const GO_ON: &str =
    "[From the app, not the user. The user has been told the above. Go on if more is needed.]";
/// Mistral refuses a user's message that follows a tool's result.
const AFTER_RESULTS: &str = "I have the results.";

pub(super) enum Turn<'a> {
    User(String),
    /// The results of its calls follow it.
    Assistant {
        text: String,
        calls: &'a [Call],
        extra: Option<&'a Value>,
    },
}

pub(super) fn turns(request: &Request) -> Vec<Turn<'_>> {
    let mut turns = Vec::new();
    for entry in &request.history {
        match (&entry.message, turns.last_mut()) {
            (Message::User(more) | Message::Note(more), Some(Turn::User(text))) => join(text, more),
            (Message::User(text) | Message::Note(text), last) => {
                if matches!(last, Some(Turn::Assistant { calls: [_, ..], .. })) {
                    turns.push(Turn::Assistant { text: AFTER_RESULTS.into(), calls: &[], extra: None });
                }
                turns.push(Turn::User(text.clone()));
            }
            (
                Message::Assistant { text: more, calls: made },
                Some(Turn::Assistant { text, calls: calls @ [], extra }),
            ) => {
                join(text, more);
                (*calls, *extra) = (made, entry.extra.as_ref());
            }
            (Message::Assistant { text, calls }, last) => {
                let begin = last.is_none().then(|| Turn::User(BEGIN.into()));
                turns.extend(begin);
                turns.push(Turn::Assistant { text: text.clone(), calls, extra: entry.extra.as_ref() });
            }
        }
    }
    if matches!(turns.last(), None | Some(Turn::Assistant { calls: [], .. })) {
        turns.push(Turn::User(GO_ON.into()));
    }
    turns
}

fn join(text: &mut String, more: &str) {
    if !more.is_empty() {
        text.extend(["\n\n", more]);
    }
}

/// An endpoint refuses a history with a malformed name, even one that it wrote, and the session would be stuck.
pub(super) fn name_of(call: &Call) -> &str {
    let is_name = (1..=64).contains(&call.name.len())
        && call.name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if is_name { &call.name } else { "unknown" }
}
