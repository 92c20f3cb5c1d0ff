//! What the inspector shows. It is kept from the provider's start, since refusals come before any view.

use avatar_actions_core::client::{Effect, Trace};
use leptos::prelude::*;

use crate::{ErrorCode, Value, hooks::AvatarHandle};

const LENGTH: usize = 200;

/// One line of the inspector.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub id: u64,
    /// Its `data-state`, and the end of its phrase's code.
    pub state: &'static str,
    pub name: String,
    pub detail: String,
    pub took_ms: Option<u64>,
}

impl Entry {
    pub fn is_refusal(&self) -> bool {
        matches!(self.state, "invalid" | "warning")
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Journal {
    pub(super) registered: RwSignal<Vec<Entry>>,
    /// Newest first.
    pub(super) timeline: RwSignal<Vec<Entry>>,
    /// The provider's switch, which holds for the inspector's own stylesheet too.
    pub(super) is_unstyled: StoredValue<bool>,
}

pub(crate) fn record(avatar: AvatarHandle, is_unstyled: bool) {
    let journal = avatar.shared(Journal::default);
    journal.is_unstyled.set_value(is_unstyled);
    avatar.observe(move |effect| {
        let Some(runtime) = avatar.runtime() else { return };
        if let Effect::Trace(Trace::Registered) = effect {
            journal.registered.set(registered(&runtime.client.borrow()));
        } else if let Effect::Flow(None) = effect {
            // Only a reset clears the flow.
            journal.timeline.set(Vec::new());
        } else if let Some(entry) = event(effect) {
            journal.timeline.update(|timeline| {
                timeline.truncate(LENGTH - 1);
                timeline.insert(0, Entry { id: avatar.state.next_id(), ..entry });
            });
        }
    });
}

fn registered(client: &avatar_actions_core::client::Client) -> Vec<Entry> {
    let entries = client.registered().map(|(id, declaration, version)| {
        let params = declaration.params.iter().map(|param| {
            let kind = serde_json::to_value(param.kind).unwrap_or_default();
            format!(
                "{}{}: {}",
                param.name,
                if param.required { "" } else { "?" },
                kind.as_str().unwrap_or_default()
            )
        });
        let (state, detail) = match version {
            Some(version) => ("handler", format!("v{version}")),
            None => (
                if declaration.needs_yes() { "action" } else { "lookup" },
                params.collect::<Vec<_>>().join(", "),
            ),
        };
        Entry { id, state, name: declaration.name.clone(), detail, took_ms: None }
    });
    entries.collect()
}

fn event(effect: &Effect) -> Option<Entry> {
    let entry = |state, name: &str, detail: &str, took_ms| {
        Some(Entry { id: 0, state, name: name.to_owned(), detail: detail.to_owned(), took_ms })
    };
    match effect {
        Effect::Trace(Trace::Asked { kind: "check", name, param, passed, took_ms }) => {
            entry(if *passed { "passed" } else { "refused" }, &format!("{name}.{param}"), "", Some(*took_ms))
        }
        Effect::Trace(Trace::Asked { kind, name, param, passed, took_ms }) => entry(
            if *passed { "done" } else { "failed" },
            name,
            format!("{kind} {param}").trim(),
            Some(*took_ms),
        ),
        Effect::Trace(Trace::Invoked { name, args, .. }) => {
            entry("started", name, &Value::from(args.clone()).to_string(), None)
        }
        Effect::Trace(Trace::Ran { name, outcome, data, took_ms, .. }) => {
            let state = match (outcome.ok, outcome.uncertain) {
                (true, _) => "done",
                (false, true) => "uncertain",
                (false, false) => "failed",
            };
            let data = data.as_ref().map(|data| format!(" {data}")).unwrap_or_default();
            entry(state, name, &format!("{}{data}", outcome.message), Some(*took_ms))
        }
        Effect::Error(error) => {
            let is_refusal = matches!(error.code, ErrorCode::InvalidInput | ErrorCode::InvalidMode);
            entry(if is_refusal { "invalid" } else { "error" }, error.code.as_str(), &error.message, None)
        }
        Effect::Warning(warning) => entry("warning", "", warning, None),
        _ => None,
    }
}
