//! The labelled list of an action's details.

use leptos::prelude::*;

use super::{
    card::Card,
    editor::{EditButton, Editor},
    editors,
    kind::{Kind, awaited},
    value::{Shape, ShownValue, Text},
};
use crate::{
    Param,
    hooks::{listed_params, showable},
    ui::flag,
};

/// The details that have been given, and then the rows of `prepare`. If `editable`, each detail can be edited, and the optional ones can be added.
#[component]
pub(super) fn Details(card: Card, #[prop(optional)] editable: bool) -> impl IntoView {
    let params = Memo::new(move |_| {
        let flow = card.flow.read();
        let mut params = listed_params(&flow);
        // The input card's field shows what there is of a group.
        let is_in_field = |param: &Param| {
            card.kind == Kind::Input && param.name == awaited(&flow) && editors::has_control(param.editor())
        };
        params.retain(|param| editable || showable(&flow, param).is_some() && !is_in_field(param));
        params
    });
    let row = move |first: Param| {
        // Its label follows the language.
        let latest = move |_: Option<&Param>| {
            params.read().iter().find(|it| it.name == first.name).unwrap_or(&first).clone()
        };
        view! { <Row card param=Memo::new(latest) editable/> }
    };
    let prepared = Memo::new(move |_| card.flow.read().rows.clone());
    let prepared_row =
        move |row: crate::Row| view! { <PreparedRow text=card.words.wording(&row.value) label=row.label/> };
    view! {
        <dl class="ava-details">
            <For each=move || params.get() key=|param| param.name.clone() children=row/>
            {move || prepared.get().into_iter().map(prepared_row).collect_view()}
        </dl>
    }
    .into_any()
}

#[component]
fn PreparedRow(label: String, text: String) -> impl IntoView {
    view! {
        <div class="ava-detail" data-prepared="" data-state="given">
            <dt class="ava-term">{label}</dt>
            <dd class="ava-definition"><Text text/></dd>
        </div>
    }
}

#[component]
fn Row(card: Card, param: Memo<Param>, editable: bool) -> impl IntoView {
    let (flow, words) = (card.flow, card.words);
    let is_changed = move || flow.read().changed.contains(&param.read().name);
    let is_editing =
        Memo::new(move |_| editable && card.drafts.editing().as_ref() == Some(&param.read().name));
    let state = move || match (is_editing.get(), flow.read().args.get(&param.read().name).is_some()) {
        (true, _) => "editing",
        (false, true) => "given",
        (false, false) => "empty",
    };
    let shown = move || {
        view! {
            <ShownValue card param/>
            {editable.then(|| view! { <EditButton card param/> })}
        }
    };
    view! {
        <div
            class="ava-detail"
            data-param=param.get_untracked().name
            data-state=state
            data-changed=move || flag(is_changed())
            data-shape=move || Shape::in_flow(&flow.read(), &param.read()).name()
        >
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
