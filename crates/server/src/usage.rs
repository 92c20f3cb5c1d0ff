use std::{sync::Arc, time::Duration};

/// One call of a model, however it ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// The `sub` of the session's token.
    pub principal: String,
    /// The avatar's id.
    pub avatar: String,
    /// The model's name.
    pub model: String,
    /// The prompt's tokens. `None` if the endpoint did not say, as after an answer that was cut short.
    pub input_tokens: Option<u64>,
    /// The answer's tokens, likewise.
    pub output_tokens: Option<u64>,
    /// The HTTP requests that it took, retries included.
    pub attempts: u32,
    /// From the first request to the end.
    pub duration: Duration,
    /// Whether a whole answer came. Otherwise the call failed, or the user spoke over it.
    pub is_complete: bool,
}

pub(crate) type OnUsage = Arc<dyn Fn(Usage) + Send + Sync>;
