//! What holds several controls under one label, and one field or item among them.

use leptos::prelude::*;

use crate::cards::{
    control::{Control, label_class},
    wiring::{Hints, Wiring},
};

#[component]
pub(super) fn Fieldset(wiring: Wiring, children: Children) -> impl IntoView {
    view! {
        <fieldset class="ava-fieldset" data-at=wiring.pointer() aria-describedby=wiring.hint_id()>
            <legend><span class=label_class(wiring)>{move || wiring.label()}</span></legend>
            {children()}
        </fieldset>
    }
}

#[component]
pub(super) fn Part(wiring: Wiring) -> impl IntoView {
    view! { <div class="ava-part"><Control wiring/> <Hints wiring/></div> }
}
