//! Lets the assistant use the page's own buttons and fields.

mod act;
mod control;
mod guard;
mod label;
mod native;
mod secrets;

use std::rc::Rc;

use avatar_actions_core::{declaration::Kind, wire::ContextEntry};
use leptos::prelude::*;

use crate::{
    ActionDefinition, ActionError, Args, Param, ParamType,
    hooks::{AvatarHandle, use_avatar},
    runtime::Contribution,
};
use act::Act;
use control::Control;

/// Shows the assistant the page's labelled controls, and lets it click and fill them. It renders nothing.
///
/// It does nothing until the backend grants page controls. A click or a fill never sends a form, and a form is sent
/// only when the user's own words ask for it. Password, payment and hidden fields are never read or touched, nor is
/// anything inside an element with the attribute `data-avatar-off-limits`.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn App() -> impl IntoView {
///     view! {
///         <AvatarProvider backend=Backend::in_page().page_controls(true)>
///             <PageControls/>
///             <label>"Search" <input/></label>
///             <button data-avatar-off-limits>"Delete my account"</button>
///         </AvatarProvider>
///     }
/// }
/// ```
#[component]
pub fn PageControls() -> impl IntoView {
    let avatar = use_avatar();
    let label = || {
        Param::new("label", ParamType::String).description("Its label, exactly as `page controls` lists it")
    };
    let value = Param::new("value", ParamType::String).description("The text, or the option's label");

    let click = "Click a button, link, tab or checkbox on the page. It never sends a form.";
    let fill = "Fill a field on the page, or choose from its list. It never sends a form.";
    let submit =
        "Send a form on the page by its submit button. Use it only when the user asks, and never offer to.";
    for definition in [
        define(avatar, "page_click", click, Kind::PageControl, act::click).param(label()),
        define(avatar, "page_fill", fill, Kind::PageControl, act::fill).param(label()).param(value),
        define(avatar, "page_submit", submit, Kind::PageSubmit, act::submit).param(label()),
    ] {
        avatar.register_action(definition);
    }

    avatar.contribute(Contribution::Context(Rc::new(move || {
        let is_granted = avatar.runtime()?.client.borrow().grants()?.page_controls;
        is_granted.then(|| ContextEntry { name: "page controls".into(), text: control::listing() })
    })));
}

fn define(avatar: AvatarHandle, name: &str, description: &str, kind: Kind, act: Act) -> ActionDefinition {
    let handler = move |args: Args, _| async move {
        let control = Control::find(args.text("label").unwrap_or_default())?;
        let act = || act(&control, args.text("value").unwrap_or_default());
        guard::drive(avatar, kind == Kind::PageSubmit, &act).await?;
        Ok::<_, ActionError>(())
    };
    ActionDefinition::new(name, description, handler).of_kind(kind)
}
