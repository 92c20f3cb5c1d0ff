//! The open slots that the assistant has found, as buttons in the conversation.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::Demo;
use crate::lingo::Lingo;

#[component]
pub fn OpenSlots(slots: Vec<DateTime>) -> impl IntoView {
    let (lingo, booking) = (Lingo::current(), use_avatar_action_flow("book_demo"));
    let first = *slots.first()?;
    let button = move |slot: DateTime| {
        let start = move |_| {
            if booking.input(Args::new().with(Demo::SLOT, slot)) {
                booking.focus_card();
            }
        };
        view! { <button on:click=start>{move || lingo.time(slot)}</button> }
    };
    let label = move || lingo.fill("Open on {}", &[&lingo.day(first)]);
    Some(
        view! { <div class="offers" role="group" aria-label=label>{slots.into_iter().map(button).collect_view()}</div> },
    )
}
