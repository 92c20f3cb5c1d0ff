//! Reads a message, and tells one from a later version apart from one that is broken.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{ClientMessage, SessionMessage};

impl ClientMessage {
    /// `None` for a kind that this version does not know.
    pub fn decode(json: &str) -> Result<Option<Self>, String> {
        let kinds = [
            "hello",
            "declare",
            "turn",
            "input",
            "withdraw",
            "confirm",
            "cancel",
            "extend",
            "stop",
            "dropRequest",
            "goOn",
            "checked",
            "found",
            "prepared",
            "result",
            "correction",
            "context",
            "notify",
            "say",
            "ping",
            "bye",
        ];
        decode(json, &kinds)
    }
}

impl SessionMessage {
    /// `None` for a kind that this version does not know.
    pub fn decode(json: &str) -> Result<Option<Self>, String> {
        let kinds = [
            "welcome", "refused", "resolved", "flow", "delta", "line", "waiting", "thinking", "check",
            "search", "prepare", "abandon", "run", "ack", "settled", "error", "warning", "pong",
        ];
        decode(json, &kinds)
    }
}

/// serde's own messages quote the input, so only the place is passed on.
fn decode<T: DeserializeOwned>(json: &str, kinds: &[&str]) -> Result<Option<T>, String> {
    let column = match serde_json::from_str(json) {
        Ok(message) => return Ok(Some(message)),
        Err(error) => error.column(),
    };
    let object = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json).unwrap_or_default();
    match object.first_key_value().filter(|_| object.len() == 1) {
        Some((kind, _)) if kinds.contains(&kind.as_str()) => {
            Err(format!("a `{kind}` message lacks a field or has a wrong one, near column {column}"))
        }
        Some(_) => Ok(None),
        None => Err("a message must be a JSON object with one key, its kind".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_kind_is_passed_over_and_a_broken_message_is_named_without_its_values() {
        let read = |json: &str| SessionMessage::decode(json).map(|message| message.is_some());
        assert_eq!(read(r#"{"pong": {}}"#), Ok(true));
        assert_eq!(read(r#"{"later": {"on": 1}}"#), Ok(false));
        let broken = read(r#"{"thinking": {"on": "Ada"}}"#).expect_err("a wrong field");
        assert!(broken.contains("`thinking`") && !broken.contains("Ada"), "{broken}");
        let deep = format!(r#"{{"settled": {{"data": {}}}}}"#, "[".repeat(100_000));
        for json in ["", "{}", "[]", r#""pong""#, r#"{"pong": {}, "thinking": {"on": true}}"#, &deep] {
            assert!(read(json).is_err());
        }
    }
}
