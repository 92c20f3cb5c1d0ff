//! What goes on beside the card: runs in the background, requests that wait, and things that the user could say next.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::Panel;
use crate::{
    Running, WaitingRequest,
    ui::{Glyph, IconButton, ProgressBar},
};

/// A run that still has the card is shown there.
#[component]
pub(super) fn Background(panel: Panel) -> impl IntoView {
    let state = panel.avatar.state;
    let runs = Memo::new(move |_| {
        let on_card = state.flow.read().as_ref().map(|flow| flow.action_id.clone());
        let mut runs = state.running.get();
        runs.retain(|run| run.is_background && Some(&run.action_id) != on_card.as_ref());
        runs
    });
    let row = move |Running { call_id, name, title, .. }| {
        let progress =
            Signal::derive(move || runs.read().iter().find(|run| run.call_id == call_id)?.progress.clone());
        view! {
            <div class="ava-task" data-action=name>
                <p class="ava-title">{title.clone()}</p>
                <ProgressBar label=title progress/>
            </div>
        }
    };
    view! { <For each=move || runs.get() key=|run| run.call_id.clone() children=row/> }.into_any()
}

#[component]
pub(super) fn Waiting(panel: Panel) -> impl IntoView {
    let (avatar, words) = (panel.avatar, panel.avatar.words);
    let row = move |WaitingRequest { id, title, details, .. }| {
        let details = details.join(" · ");
        let named = Phrase::new("panel.drop").with("request", format!("{title} {details}").trim());
        let drop = move |_| {
            panel.focus_message_box();
            avatar.drop_request(id);
        };
        view! {
            <li class="ava-request">
                <div class="ava-heading">
                    <p class="ava-title">{title}</p>
                    <p class="ava-caption"><bdi>{details}</bdi></p>
                </div>
                <IconButton glyph=Glyph::CROSS label=move || words.phrase(&named) on:click=drop/>
            </li>
        }
    };
    view! {
        <Show when=move || !avatar.state.waiting.read().is_empty()>
            <div class="ava-waiting" role="group" aria-label=words.live("panel.waiting")>
                <p class="ava-caption" aria-hidden="true">{words.live("panel.waiting")}</p>
                <ol class="ava-requests">
                    <For each=move || avatar.state.waiting.get() key=|request| request.id children=row/>
                </ol>
                <Show when=move || avatar.state.is_paused.get() && !avatar.state.is_in_progress()>
                    <Chip panel press=move || avatar.go_on()>{words.live("panel.go_on")}</Chip>
                </Show>
            </div>
        </Show>
    }
    .into_any()
}

/// The app's suggestions, and another try after a model's failure.
#[component]
pub(super) fn Suggestions(panel: Panel) -> impl IntoView {
    let (avatar, state) = (panel.avatar, panel.avatar.state);
    let suggestions = avatar.suggestions();
    let is_users_turn = Memo::new(move |_| !state.is_thinking.get() && !state.transcript.read().is_empty());
    view! {
        <Show when=move || is_users_turn.get() && (state.can_retry.get() || !suggestions.read().is_empty())>
            <div class="ava-starters" role="group" aria-label=avatar.words.live("panel.suggestions")>
                <Show when=move || state.can_retry.get()>
                    <Chip panel press=move || avatar.retry()>{avatar.words.live("panel.retry")}</Chip>
                </Show>
                <For each=move || suggestions.get() key=String::clone let:message>
                    <MessageChip panel message/>
                </For>
            </div>
        </Show>
    }
    .into_any()
}

#[component]
pub(super) fn MessageChip(panel: Panel, message: String) -> impl IntoView {
    let text = message.clone();
    view! { <Chip panel press=move || panel.avatar.send(&message)>{text}</Chip> }
}

/// A button that its own press may take away, so it hands the focus to the text box.
#[component]
fn Chip(panel: Panel, press: impl Fn() -> bool + 'static, children: Children) -> impl IntoView {
    let press = move |_| {
        panel.focus_message_box();
        press();
    };
    view! { <button type="button" class="ava-button" data-variant="chip" on:click=press>{children()}</button> }
}
