use super::use_avatar;
use crate::ActionDefinition;

/// Offers an action for as long as the component lives.
///
/// Give it a definition, or a closure that returns one or `None`. The closure runs again when a signal that it read
/// changes. A definition that is refused is reported as an `INVALID_INPUT` error. On the server it does nothing.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn Trial(is_active: RwSignal<bool>) -> impl IntoView {
///     use_avatar_action(move || {
///         let start = ActionDefinition::new("start_trial", "Start a free trial.", move |(), _| async move {
///             is_active.set(true);
///             Ok("Your trial is on.")
///         });
///         (!is_active.get()).then_some(start)
///     });
/// }
/// ```
pub fn use_avatar_action(action: impl IntoAction) {
    use_avatar().register_action(action);
}

/// An [`ActionDefinition`], or a closure that returns one or an `Option` of one.
#[diagnostic::on_unimplemented(
    note = "give an `ActionDefinition`, or a closure that returns one or an `Option` of one"
)]
pub trait IntoAction: 'static {
    #[doc(hidden)]
    fn into_action(self) -> Box<dyn Fn() -> Option<ActionDefinition>>;
}

impl IntoAction for ActionDefinition {
    fn into_action(self) -> Box<dyn Fn() -> Option<ActionDefinition>> {
        Box::new(move || Some(self.clone()))
    }
}

impl<F: Fn() -> R + 'static, R: Into<Option<ActionDefinition>>> IntoAction for F {
    fn into_action(self) -> Box<dyn Fn() -> Option<ActionDefinition>> {
        Box::new(move || self().into())
    }
}
