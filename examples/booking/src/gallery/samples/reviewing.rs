use leptos_avatar_actions::prelude::*;

/// A flow in review with this one detail.
pub fn reviewing(title: &str, label: &str, value: &str) -> ActionFlow {
    let action = ActionDefinition::new("sample", "A sample.", |_: Args, _| async { Ok(()) });
    let detail = Param::new("detail", ParamType::String).label(label);
    ActionFlow::preview(&action.title(title).param(detail), Args::new().with("detail", value))
}
