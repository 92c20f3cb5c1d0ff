//! A list's items, which can be added, edited and removed.

use avatar_actions_core::language::Phrase;
use leptos::{html, prelude::*};

use super::fieldset::{Fieldset, Part};
use crate::{
    Value,
    browser::{clock::after_render, focus},
    cards::wiring::Wiring,
    ui::{Glyph, Icon, IconButton, announcer::announce},
};

#[component]
pub(super) fn Rows(wiring: Wiring) -> impl IntoView {
    let Wiring { card, param, .. } = wiring;
    let list = NodeRef::<html::Div>::new();
    let length = Memo::new(move |_| wiring.draft().as_array().map_or(0, Vec::len));
    let can_add = move || length.get() < *param.read().item_count().end();
    // To remove the last row of an optional list leaves the list out.
    let can_remove = move || length.get() > *param.read().item_count().start() || !param.read().required;
    let phrase = move |code, label: String| card.words.phrase(&Phrase::new(code).with("label", label));
    let rows = move || if let Value::Array(rows) = untrack(|| wiring.draft()) { rows } else { Vec::new() };
    let add = move |_| {
        let mut rows = rows();
        rows.push(untrack(|| param.read().item().draft(None, &card.words.locale())));
        focus_row(list, rows.len());
        wiring.note(rows);
    };
    // A row stands for a place, and shows whichever item is there.
    let row = move |at: usize| {
        let item = Memo::new(move |_| {
            let item = param.read().item().clone();
            let label = Phrase::new("card.row").with("label", item.label.as_str()).with("row", at + 1);
            item.label(&card.words.phrase(&label))
        });
        let inner = wiring.inner(at, item);
        let remove = move |_| {
            let left: Vec<_> = rows()
                .into_iter()
                .enumerate()
                .filter(|(place, _)| *place != at)
                .map(|(_, row)| row)
                .collect();
            announce(&untrack(|| phrase("card.row_removed", inner.label())));
            focus_row(list, left.len().min(at + 1));
            wiring.note(left);
        };
        view! {
            <div class="ava-row">
                <Part wiring=inner/>
                <Show when=can_remove>
                    <IconButton glyph=Glyph::CROSS label=move || phrase("card.remove_row", inner.label()) on:click=remove/>
                </Show>
            </div>
        }
    };
    view! {
        <Fieldset wiring>
            <div class="ava-rows" node_ref=list>
                <For each=move || 0..length.get() key=|at| *at children=row/>
                <Show when=can_add>
                    <button type="button" class="ava-button" data-variant="quiet" on:click=add>
                        <Icon glyph=Glyph::PLUS/>
                        {move || phrase("card.add_row", param.read().item().label.clone())}
                    </button>
                </Show>
            </div>
        </Fieldset>
    }
}

/// Focuses the row with this number, from 1, once it is drawn. With no such row, the button that adds one.
fn focus_row(list: NodeRef<html::Div>, number: usize) {
    let Some(list) = list.try_get_untracked().flatten() else { return };
    after_render(move || {
        let row = focus::find(&list, &format!(":scope > .ava-row:nth-child({number})"));
        row.or_else(|| focus::find(&list, ":scope > button")).inspect(|part| _ = focus::enter(part));
    });
}
