//! Panels with conversations of their own. Each is mounted on request, so that the page has one text box at first.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::{Specimen, canned, office::Office};

const MODEL_CODE: &str = "// With the feature `markdown`, and a backend that has a model.\n<Avatar/>";

pub fn specimens() -> AnyView {
    let starters = || ["What does it cost?", "Fail, please"].map(str::to_owned).to_vec();
    view! {
        <Specimen title="Results, a long run and several requests" code=include_str!("office.rs")>
            <OnRequest label="Talk to the office">
                <AvatarProvider backend=Backend::in_page()><Office/></AvatarProvider>
            </OnRequest>
        </Specimen>
        <Specimen title="A model's Markdown, to stop, retry and copy" code=MODEL_CODE>
            <OnRequest label="Talk to a canned model">
                <AvatarProvider backend=canned::backend()><Avatar title="Sales" starters=starters()/></AvatarProvider>
            </OnRequest>
        </Specimen>
    }
    .into_any()
}

#[component]
fn OnRequest(label: &'static str, children: ChildrenFn) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>{label}</button>
        {move || is_open.get().then(|| children())}
    }
}
