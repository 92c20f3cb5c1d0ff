//! Every stated limit, in one place.

use std::time::Duration;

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

/// Whether `text` has more than `chars` characters, without reading all of a long one.
pub fn exceeds(text: &str, chars: usize) -> bool {
    text.chars().nth(chars).is_some()
}

/// The first `chars` characters of `text`.
pub fn clip(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}
