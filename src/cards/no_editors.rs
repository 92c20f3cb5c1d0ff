//! What stands in for `editors` in an app that leaves that feature off.

use std::sync::Once;

use avatar_actions_core::declaration::Editor;
use leptos::prelude::*;

use super::{
    control::{Label, Line},
    kind::Kind,
    value::ShownValue,
    wiring::Wiring,
};
use crate::{Param, Value, browser};

pub(super) fn has_control(editor: Editor) -> bool {
    matches!(editor, Editor::Line { .. } | Editor::Area | Editor::Choices | Editor::Search)
}

pub(super) fn control(wiring: Wiring) -> AnyView {
    static WARNING: Once = Once::new();
    let Wiring { card, param, .. } = wiring;
    if wiring.editor() == Editor::Search {
        return view! { <Label wiring/> <Line wiring purpose=Some("off")/> }.into_any();
    }
    WARNING.call_once(|| {
        browser::warn(
            "a card needs the feature `editors` for money, a period, a duration, a list or a group",
        );
    });
    view! {
        <p class="ava-label">{move || wiring.label()}</p>
        // The chat can change it while this is open, and a yes is for what is shown.
        {(card.kind == Kind::Review).then(|| view! { <ShownValue card param/> })}
        <p class="ava-caption">{card.words.live("card.in_conversation")}</p>
    }
    .into_any()
}

/// No draft has fields.
pub(super) fn follow(_: &Param, _: &mut Value, _: Option<&Value>, _: &Value, _: &str) {}
