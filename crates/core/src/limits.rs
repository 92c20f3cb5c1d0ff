//! Every stated limit, in one place.

use std::time::Duration;

use serde_json::Value;

/// A page's actions, unless the app raises it, and how far it can.
pub const ACTIONS: usize = 8;
pub const MOST_ACTIONS: usize = 64;
pub const PROJECT_ACTIONS: usize = 64;
pub const PARAMS: usize = 8;
/// An action's params, with all their fields and items.
pub const NESTED_PARAMS: usize = 48;
pub const GROUP_DEPTH: usize = 3;
pub const LIST_ITEMS: usize = 50;
/// The records that one search gives, and the rows that `prepare` gives.
pub const RECORDS: usize = 20;
pub const ROWS: usize = 16;
pub const CHOICES: usize = 20;
pub const ALIASES: usize = 4;
pub const SUGGESTIONS: usize = 5;
pub const EXAMPLES: usize = 10;
pub const UI_INPUTS: usize = 32;
/// The yes-phrases of a greeting, and its no-phrases.
pub const PHRASES: usize = 64;
pub const PHRASE_CHARS: usize = 64;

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
/// The values in one call's args, and the objects among them. Parsed, even a tiny object takes 600 bytes.
pub const ARGS_VALUES: usize = 2000;
pub const ARGS_OBJECTS: usize = 200;
pub const OVERSIZED: &str = "over 16 KB, 32 levels, 2,000 values or 200 objects";
/// One live context entry or notification.
pub const CONTEXT_CHARS: usize = 4000;
pub const CONTEXT_ENTRIES: usize = 16;

pub const RUN_TIME: Duration = Duration::from_secs(12);
pub const LONGEST_RUN_TIME: Duration = Duration::from_secs(300);
pub const BACKGROUND_TIME: Duration = Duration::from_secs(3600);
pub const CHECK_TIME: Duration = Duration::from_millis(2500);
pub const SEARCH_TIME: Duration = Duration::from_secs(5);
pub const REVIEW_TIME: Duration = Duration::from_secs(120);
pub const LONGEST_REVIEW_TIME: Duration = Duration::from_secs(3600);
pub const REVIEW_TURNS: u8 = 3;
/// How long the details of an action that has ended are remembered.
pub const RECENT_TIME: Duration = Duration::from_secs(600);
/// How long a restored action waits for the page to offer it again.
pub const HOLD_TIME: Duration = Duration::from_secs(10);
/// Requests that may wait for the action in progress, and runs that may go on in the background.
pub const QUEUED_REQUESTS: usize = 5;
pub const BACKGROUND_RUNS: usize = 4;
/// Lookups that may wait for their turn.
pub const QUEUED_LOOKUPS: usize = 16;

/// Actions that are remembered as having left doubt.
pub const DOUBTS: usize = 16;

/// How much later than the client the session gives up on a run or a check.
pub const GRACE: Duration = Duration::from_secs(2);
/// Messages that may wait for a connection.
pub const QUEUED_MESSAGES: usize = 32;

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
    !is_deeper(data, DATA_DEPTH) && data.to_string().len() <= DATA_BYTES
}

pub fn is_deeper(value: &Value, levels: usize) -> bool {
    let is_too_deep = |item| levels == 0 || is_deeper(item, levels - 1);
    match value {
        Value::Array(items) => items.iter().any(is_too_deep),
        Value::Object(map) => map.values().any(is_too_deep),
        _ => false,
    }
}

/// A client's count, cut so that it can go on rising and JavaScript can still read it.
pub fn count(number: u64) -> u64 {
    number.min(1 << 52)
}
