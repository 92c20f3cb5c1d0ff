//! What stands in for `editors` in an app that leaves that feature off.

use std::sync::Once;

use avatar_actions_core::declaration::Editor;
use leptos::prelude::*;

use super::{
    control::{InConversation, Label, Line},
    wiring::Wiring,
};
use crate::{Param, Value, browser};

pub(super) fn has_control(editor: Editor) -> bool {
    matches!(editor, Editor::Line { .. } | Editor::Area | Editor::Choices | Editor::Search)
}

pub(super) fn control(wiring: Wiring) -> AnyView {
    static WARNING: Once = Once::new();
    if wiring.editor() == Editor::Search {
        return view! { <Label wiring/> <Line wiring purpose=Some("off")/> }.into_any();
    }
    WARNING.call_once(|| {
        browser::warn(
            "a card needs the feature `editors` for money, a period, a duration, a list or a group",
        );
    });
    view! { <InConversation wiring/> }.into_any()
}

/// No draft has fields.
pub(super) fn follow(_: &Param, _: &mut Value, _: Option<&Value>, _: &Value, _: &str) {}
