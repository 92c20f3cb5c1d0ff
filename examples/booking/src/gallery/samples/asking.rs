use leptos_avatar_actions::prelude::*;

/// A flow that asks for this one param.
pub fn asking(param: Param) -> ActionFlow {
    let action = ActionDefinition::new("plan_event", "Plan an event.", |_: Args, _| async { Ok(()) });
    ActionFlow::preview(&action.title("Plan an event").param(param), Args::new())
}
