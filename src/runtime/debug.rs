//! The provider's `debug` switch: the one log that holds values.

use avatar_actions_core::{client::Trace, wire::json_text};

use crate::Value;

pub(super) fn log(trace: &Trace) {
    let line = match trace {
        Trace::Invoked { name, call_id, args } => {
            format!("invoke {name} ({call_id}) {}", json_text(&Value::from(args.clone())))
        }
        Trace::Ran { name, call_id, outcome, data, took_ms } => {
            let verdict = if outcome.ok { "ok" } else { "failed" };
            let (message, data) = (
                json_text(&Value::from(outcome.message.as_str())),
                json_text(data.as_ref().unwrap_or(&Value::Null)),
            );
            format!("result {name} ({call_id}) {verdict} in {took_ms} ms {message} {data}")
        }
        Trace::Asked { kind, name, param, passed, took_ms } => {
            let about = format!("{name}.{param}");
            let verdict = if *passed { "passed" } else { "refused" };
            format!("{kind} {} {verdict} in {took_ms} ms", about.trim_end_matches('.'))
        }
        Trace::Registered => return,
    };
    leptos::logging::log!("avatar-actions: {line}");
}
