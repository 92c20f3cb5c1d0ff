//! What a browser's agent is told of an action.

use avatar_actions_core::{declaration::Declaration, offers::Catalog};
use serde_json::{Value, json};

const GATED: &str = "Give only details that the user has said: the page asks them for the rest. Nothing runs until \
they confirm on the page, and the call resolves when they have answered.";

/// A tool without its `execute`. There is none for a page control, which such an agent does not need, nor for a
/// project's action whose schema the page does not hold.
pub(super) fn describe(
    action: &Declaration,
    version: Option<u32>,
    project: Option<&dyn Catalog>,
) -> Option<Value> {
    match version {
        Some(version) => {
            let (action, contract) = project?.resolve(&action.name, version).ok()?;
            Some(tool(&action, contract.schema().clone()))
        }
        None => (!action.is_page_control()).then(|| tool(action, action.schema())),
    }
}

fn tool(action: &Declaration, mut schema: Value) -> Value {
    let mut description = action.description.clone();
    if let Some(subject) = &action.subject {
        description += &format!(" It acts on {}.", Value::from(subject.as_str()));
    }
    if action.needs_yes() {
        description += &format!(" {GATED}");
        // A required property invites a guess.
        schema.as_object_mut().map(|schema| schema.remove("required"));
    }
    json!({
        "name": action.name,
        "title": action.title,
        "description": description,
        "inputSchema": schema,
        "annotations": { "readOnlyHint": !action.needs_yes(), "consequentialHint": action.needs_yes() },
    })
}
