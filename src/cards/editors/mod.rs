//! The controls for money, periods, durations, lists, groups and records. Lists and groups hold any of the others.

mod checkboxes;
mod combobox;
mod fields;
mod fieldset;
mod follow;
mod matches;
mod period;
mod quantity;
mod rows;

use avatar_actions_core::declaration::Editor;
use leptos::prelude::*;

pub(super) use follow::follow;

use super::wiring::Wiring;
use checkboxes::Checkboxes;
use combobox::Combobox;
use fields::Fields;
use period::Period;
use quantity::{Amount, Length};
use rows::Rows;

pub(super) fn has_control(editor: Editor) -> bool {
    editor != Editor::None
}

pub(super) fn control(wiring: Wiring) -> AnyView {
    match wiring.editor() {
        Editor::Search => view! { <Combobox wiring/> }.into_any(),
        Editor::Money => view! { <Amount wiring/> }.into_any(),
        Editor::Period => view! { <Period wiring/> }.into_any(),
        Editor::Duration => view! { <Length wiring/> }.into_any(),
        Editor::Checkboxes => view! { <Checkboxes wiring/> }.into_any(),
        Editor::Rows => view! { <Rows wiring/> }.into_any(),
        Editor::Fields => view! { <Fields wiring/> }.into_any(),
        // `Control` draws these itself.
        Editor::Line { .. } | Editor::Area | Editor::Choices | Editor::None => ().into_any(),
    }
}
