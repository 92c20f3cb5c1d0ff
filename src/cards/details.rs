//! The labelled list of an action's details.

use leptos::prelude::*;

use super::{
    card::Card,
    editor::{EditButton, Editor},
};
use crate::{Param, hooks::listed_params, ui::flag};

/// The details that have been given. If `editable`, each can be edited, and the optional ones can be added.
#[component]
pub(super) fn Details(card: Card, #[prop(optional)] editable: bool) -> impl IntoView {
    let params = Memo::new(move |_| {
        let flow = card.flow.read();
        let mut params = listed_params(&flow);
        params.retain(|param| editable || flow.args.get(&param.name).is_some());
        params
    });
    let row = move |first: Param| {
        // Its label follows the language.
        let latest = move |_: Option<&Param>| {
            params.read().iter().find(|it| it.name == first.name).unwrap_or(&first).clone()
        };
        view! { <Row card param=Memo::new(latest) editable/> }
    };
    view! {
        <dl class="ava-details">
            <For each=move || params.get() key=|param| param.name.clone() children=row/>
        </dl>
    }
    .into_any()
}

#[component]
fn Row(card: Card, param: Memo<Param>, editable: bool) -> impl IntoView {
    let (flow, words) = (card.flow, card.words);
    let is_changed = move || flow.read().changed.contains(&param.read().name);
    let is_editing =
        Memo::new(move |_| editable && card.drafts.editing().as_ref() == Some(&param.read().name));
    let value = Memo::new(move |_| {
        let (flow, param) = (flow.read(), param.read());
        Some(words.value(&param, flow.args.get(&param.name)?, &flow.shown))
    });
    let text = move || {
        value.get().unwrap_or_else(|| words.text(if is_changed() { "card.none" } else { "card.optional" }))
    };
    let state = move || match (is_editing.get(), value.read().is_some()) {
        (true, _) => "editing",
        (false, true) => "given",
        (false, false) => "empty",
    };
    let shown = move || {
        view! {
            // Isolated, so that an address or a number keeps its order in a right-to-left page.
            <span class="ava-value"><bdi>{text}</bdi></span>
            {editable.then(|| view! { <EditButton card param/> })}
        }
    };
    view! {
        <div class="ava-detail" data-param=param.get_untracked().name data-state=state data-changed=move || flag(is_changed())>
            <dt class="ava-term">
                <span>{move || param.read().label.clone()}</span>
                <Show when=is_changed>
                    <span class="ava-badge">{words.live("card.changed")}</span>
                </Show>
            </dt>
            <dd class="ava-definition">
                <Show when=move || is_editing.get() fallback=shown>
                    <Editor card param/>
                </Show>
            </dd>
        </div>
    }
}
