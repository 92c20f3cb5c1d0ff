use avatar_actions_core::assistant::model::Reply;

/// Why a run gave no answer. An agent's own error text may hold a user's values, so none is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoHeaders,
    BadHeader,
    Unreachable,
    Status(u16),
    Silent,
    NoEvents,
    Cut,
    Malformed,
    Oversized,
    Cancelled,
    Reported { code: Option<String> },
}

impl From<Fault> for Reply {
    fn from(fault: Fault) -> Self {
        Self::Failed(match fault {
            Fault::NoHeaders => "the backend's `headers` function failed".into(),
            Fault::BadHeader => {
                "the backend's `headers` function gave a header that HTTP does not allow".into()
            }
            Fault::Unreachable => "the agent cannot be reached: check its URL and its CORS settings".into(),
            Fault::Status(status) => format!("the agent answered with HTTP {status}"),
            Fault::Silent => "the agent sent nothing within the backend's `timeout`".into(),
            Fault::NoEvents => "the answer held no AG-UI events: check the agent's URL".into(),
            Fault::Cut => "the agent's stream ended before its run did".into(),
            Fault::Malformed => "the agent sent an event that breaks the AG-UI protocol".into(),
            Fault::Oversized => {
                "the agent sent over 256 tool calls, or over 4 MB in them or in one event".into()
            }
            Fault::Cancelled => "the agent cancelled its run".into(),
            Fault::Reported { code } => {
                format!("the agent reported {}: see its own log", code.as_deref().unwrap_or("RUN_ERROR"))
            }
        })
    }
}
