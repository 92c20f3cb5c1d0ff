//! Finds a record while the user types: ARIA's combobox with list autocomplete.
//!
//! The list is part of the card's flow, since the panel would cut off one that floats. So a click elsewhere leaves it
//! open: to close it would move the button from under the pointer.

use leptos::{ev, html, prelude::*};
use serde_json::json;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::matches::Matches;
use crate::{
    Record,
    browser::{self, focus},
    cards::{
        control::{Label, Line},
        wiring::Wiring,
    },
    ui::flag,
};

#[component]
pub(super) fn Combobox(wiring: Wiring) -> impl IntoView {
    let words = wiring.card.words;
    // The place of the option that Enter would pick.
    let active = RwSignal::new(None::<usize>);
    let matches = Matches::new(wiring.card.source, wiring.name(), Callback::new(move |()| active.set(None)));
    let (records, text) = (matches.records, wiring.text());
    let is_open = move || !records.read().is_empty();
    let list_id = move || format!("{}-list", wiring.id());
    let option_id = move |at: usize| format!("{}-{at}", list_id());
    let close = move || {
        active.set(None);
        matches.clear();
    };
    let pick = move |record: &Record| {
        wiring.note(json!({ "id": record.id, "label": record.label }));
        close();
    };
    let on_input = move |event| {
        active.set(None);
        matches.look_for(event_target_value(&event));
    };
    let on_key = move |event: ev::KeyboardEvent| {
        let (Some(found), Some(at)) = (records.try_get_untracked(), active.try_get_untracked()) else {
            return;
        };
        let is = |key| browser::is_key(&event, key);
        if is("ArrowDown") || is("ArrowUp") {
            event.prevent_default();
            match found.len() {
                0 => matches.look_for(text.get_untracked()),
                count if is("ArrowDown") => active.set(Some(at.map_or(0, |at| (at + 1) % count))),
                count => active.set(Some((at.unwrap_or(0) + count - 1) % count)),
            }
        } else if let Some(record) = at.and_then(|at| found.get(at)).filter(|_| is("Enter")) {
            event.prevent_default();
            pick(record);
        } else if is("Escape") && !found.is_empty() {
            // It closes the list, and not the editor or the panel around it.
            event.stop_propagation();
            close();
        } else if ["Enter", "Escape", "Tab"].into_iter().any(is) {
            close();
        }
    };
    let list = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let option = active
            .get()
            .zip(list.get())
            .and_then(|(at, list)| focus::find(&list, &format!("#{}", option_id(at))));
        let nearest = ScrollIntoViewOptions::new();
        nearest.set_block(ScrollLogicalPosition::Nearest);
        option.inspect(|option| option.scroll_into_view_with_scroll_into_view_options(&nearest));
    });
    let option = move |(at, record): (usize, Record)| {
        let label = record.label.clone();
        view! {
            <div role="option" id=option_id(at) aria-selected=move || flag(active.get() == Some(at)) on:click=move |_| pick(&record)>
                <bdi>{label}</bdi>
            </div>
        }
    };
    let hint = move || match matches.news() {
        Some(_) => String::new(),
        None if matches.is_busy() => words.text("card.search_busy"),
        None if wiring.draft().is_object() => words.text("card.picked"),
        None => words.text("card.search_hint"),
    };
    view! {
        <Label wiring/>
        <div class="ava-combobox" data-failed=move || flag(matches.has_failed()) on:input=on_input on:keydown=on_key>
            <Line
                wiring
                purpose=Some("off")
                attr:role="combobox"
                attr:spellcheck="false"
                attr:aria-autocomplete="list"
                attr:aria-expanded=move || is_open().to_string()
                attr:aria-controls=list_id()
                attr:aria-activedescendant=move || active.get().map(option_id)
            />
            <div
                role="listbox"
                id=list_id()
                node_ref=list
                tabindex="-1"
                hidden=move || !is_open()
                aria-label=move || wiring.label()
                // The focus stays in the text box.
                on:mousedown=|event| event.prevent_default()
            >
                // With a key, an option under the pointer cannot come to stand for another record.
                <For
                    each=move || records.get().into_iter().enumerate()
                    key=|(at, record)| (*at, record.id.clone(), record.label.clone())
                    children=option
                />
            </div>
            <p class="ava-caption">
                <span>{hint}</span>
                <span role="status">{move || matches.news().map(|news| words.phrase(&news))}</span>
            </p>
        </div>
    }
}
