use serde_json::Value;

use crate::{Args, Outcome};

/// What happened, with its values. Only the `debug` switch and the inspector look at it.
#[derive(Clone)]
pub enum Trace {
    /// The registered set may have changed.
    Registered,
    /// A query has ended. Its `kind` is "check", "search" or "prepare", which has no `param`.
    Asked {
        kind: &'static str,
        name: String,
        param: String,
        passed: bool,
        took_ms: u64,
    },
    Invoked {
        name: String,
        call_id: String,
        args: Args,
    },
    Ran {
        name: String,
        call_id: String,
        outcome: Outcome,
        data: Option<Value>,
        took_ms: u64,
    },
}
