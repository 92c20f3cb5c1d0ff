use std::fmt;

use serde::{Deserialize, Serialize};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The provider is in [`Mode::Narrate`](crate::Mode::Narrate), which has no actions and no turns.
    InvalidMode,
    /// A definition, a value or a request does not fit.
    InvalidInput,
    /// The connection is lost, was refused or has ended.
    NotConnected,
    /// The server takes no more turns for the moment.
    RateLimited,
    /// The model or agent gave no answer.
    AssistantFailed,
    /// The tab's storage is full, blocked or damaged, so the conversation does not outlast a reload.
    StorageFailed = 6,
    /// A code from a later server.
    // serde wants it last, and a cast must give what it did in the first release.
    #[serde(other)]
    Unknown = 5,
}

impl ErrorCode {
    /// The code as it is on the wire, such as `INVALID_INPUT`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidMode => "INVALID_MODE",
            Self::InvalidInput => "INVALID_INPUT",
            Self::NotConnected => "NOT_CONNECTED",
            Self::RateLimited => "RATE_LIMITED",
            Self::AssistantFailed => "ASSISTANT_FAILED",
            Self::StorageFailed => "STORAGE_FAILED",
            Self::Unknown => "UNKNOWN",
        }
    }
}

/// A problem for the developer to see. It never ends the session, and never holds a user's values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvatarError {
    /// Its kind.
    pub code: ErrorCode,
    /// What went wrong, in English.
    pub message: String,
}

impl AvatarError {
    #[doc(hidden)]
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }
}

impl fmt::Display for AvatarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code.as_str(), self.message)
    }
}

impl std::error::Error for AvatarError {}
