//! Offers the registered actions to the browser's own agent, through WebMCP.

mod call;
mod registry;
mod tool;

use avatar_actions_core::client::{self, Trace};
use leptos::prelude::*;

use crate::{
    browser::{IS_BROWSER, reflect},
    hooks::use_avatar,
};
use registry::ToolRegistry;

/// Makes each registered action a tool of `document.modelContext`, for as long as both live. It renders nothing.
///
/// A call starts the action's flow, so the page needs cards or a panel to show it. It resolves once the user has
/// answered, and no tool can answer for them. An agent that can click the page itself is beyond this gate.
///
/// On the server, and in a browser without WebMCP, it does nothing.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn App() -> impl IntoView {
///     view! { <AvatarProvider backend=Backend::in_page()> <WebMcp/> <Avatar/> </AvatarProvider> }
/// }
/// ```
#[component]
pub fn WebMcp() -> impl IntoView {
    let avatar = use_avatar();
    let context = IS_BROWSER.then(|| reflect::get(&document(), "modelContext"));
    let Some(context) = context.filter(|context| context.is_object()) else { return };
    let registry = StoredValue::new_local(ToolRegistry::new(avatar, context));
    let update = move || _ = registry.try_update_value(ToolRegistry::update);
    // In an effect, so that on a route change the last page's `WebMcp` has given up its names.
    Effect::new(move || untrack(update));
    avatar.observe(move |effect| {
        if matches!(effect, client::Effect::Trace(Trace::Registered)) {
            update();
        }
    });
}
