//! Every stated limit, in one place.

use std::time::Duration;

use serde_json::{Map, Value};

pub const ACTIONS: usize = 8;
pub const PROJECT_ACTIONS: usize = 64;
pub const PARAMS: usize = 8;
pub const CHOICES: usize = 20;
pub const SUGGESTIONS: usize = 5;
pub const EXAMPLES: usize = 10;

pub const ACTION_NAME_CHARS: usize = 64;
pub const PARAM_NAME_CHARS: usize = 40;
pub const DESCRIPTION_CHARS: usize = 300;
pub const PARAM_DESCRIPTION_CHARS: usize = 120;
/// Titles, labels, choices, subjects, example phrases and the reasons of checks.
pub const LABEL_CHARS: usize = 200;
pub const RESULT_CHARS: usize = 1000;
/// One user turn, one text value, or one `say`.
pub const TURN_CHARS: usize = 4000;

/// A result's structured data, or one call's args, as JSON.
pub const DATA_BYTES: usize = 16 * 1024;
pub const DATA_DEPTH: usize = 32;
/// One live context entry or notification.
pub const CONTEXT_CHARS: usize = 4000;
pub const CONTEXT_ENTRIES: usize = 16;

pub const RUN_TIME: Duration = Duration::from_secs(12);
pub const LONGEST_RUN_TIME: Duration = Duration::from_secs(300);
pub const CHECK_TIME: Duration = Duration::from_millis(2500);
pub const REVIEW_TIME: Duration = Duration::from_secs(120);
pub const LONGEST_REVIEW_TIME: Duration = Duration::from_secs(3600);
pub const REVIEW_TURNS: u8 = 3;
/// Lookups that may wait for their turn.
pub const QUEUED_LOOKUPS: usize = 16;

/// Actions that are remembered as having left doubt.
pub const DOUBTS: usize = 16;

/// How much later than the client the session gives up on a run or a check.
pub const GRACE: Duration = Duration::from_secs(2);
/// Messages that may wait for a connection.
pub const QUEUED_MESSAGES: usize = 32;

/// How long `value` is as compact JSON. Counting spares a page the serializer.
pub fn json_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => quoted_bytes(text),
        Value::Array(items) => 1 + items.iter().map(|item| json_bytes(item) + 1).sum::<usize>().max(1),
        Value::Object(map) => object_bytes(map),
        Value::Number(number) => number.to_string().len(),
        Value::Null | Value::Bool(true) => 4,
        Value::Bool(false) => 5,
    }
}

pub fn object_bytes(map: &Map<String, Value>) -> usize {
    1 + map.iter().map(|(key, item)| quoted_bytes(key) + json_bytes(item) + 2).sum::<usize>().max(1)
}

fn quoted_bytes(text: &str) -> usize {
    let escaped = |byte| match byte {
        b'"' | b'\\' | b'\n' | b'\r' | b'\t' | 0x08 | 0x0c => 2,
        ..b' ' => 6,
        _ => 1,
    };
    2 + text.bytes().map(escaped).sum::<usize>()
}

/// Whether `text` has more than `chars` characters, without reading all of a long one.
pub fn exceeds(text: &str, chars: usize) -> bool {
    text.chars().nth(chars).is_some()
}

/// The first `chars` characters of `text`.
pub fn clip(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).and_then(|(end, _)| text.get(..end)).unwrap_or(text)
}

/// A name from outside, short and plain enough for an error or a log. A valid name is printable ASCII.
pub fn printable(name: &str) -> String {
    let plain = |c| if matches!(c, ' '..='~') { c } else { '?' };
    name.chars().take(ACTION_NAME_CHARS).map(plain).collect()
}

/// Whether a result's data is small and shallow enough to send.
pub fn fits_data(data: &Value) -> bool {
    !is_deeper(data, DATA_DEPTH) && json_bytes(data) <= DATA_BYTES
}

pub fn is_deeper(value: &Value, levels: usize) -> bool {
    let is_too_deep = |item| levels == 0 || is_deeper(item, levels - 1);
    match value {
        Value::Array(items) => items.iter().any(is_too_deep),
        Value::Object(map) => map.values().any(is_too_deep),
        _ => false,
    }
}
