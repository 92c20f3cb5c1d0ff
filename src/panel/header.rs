//! The face, the title and the state of the connection.

use leptos::prelude::*;

use super::Panel;
use crate::{
    Connection,
    hooks::AvatarHandle,
    ui::{Glyph, IconButton},
};

/// Its children are buttons.
#[component]
pub(super) fn Header(panel: Panel, children: Children) -> impl IntoView {
    let heading = move || match panel.slots.header.render() {
        Some(own) => view! { <div class="ava-heading">{own}</div> }.into_any(),
        None => view! { <Face panel/> <Heading panel/> }.into_any(),
    };
    #[cfg(feature = "voice")]
    let speech_buttons = view! { <super::voice::SpeechButtons avatar=panel.avatar/> };
    #[cfg(not(feature = "voice"))]
    let speech_buttons = None::<()>;
    let avatar = panel.avatar;
    let start_afresh = move |_| {
        panel.focus_message_box();
        avatar.new_conversation();
    };
    view! {
        <div class="ava-panel-header">
            {heading}
            {speech_buttons}
            <Show when=move || !avatar.state.transcript.read().is_empty()>
                <IconButton glyph=Glyph::NEW label=avatar.words.live("panel.new") on:click=start_afresh/>
            </Show>
            {children()}
        </div>
    }
    .into_any()
}

#[component]
fn Heading(panel: Panel) -> impl IntoView {
    let avatar = panel.avatar;
    let connection = move || match avatar.state.connection.get() {
        Connection::Connecting => "connecting",
        Connection::Reconnecting => "reconnecting",
        Connection::Disconnected => "disconnected",
        _ => "ready",
    };
    let status = move || match (connection(), mood(avatar)) {
        (status, "idle") | ("ready", status) | (status, _) => avatar.words.text(&format!("panel.{status}")),
    };
    view! {
        <div class="ava-heading">
            <p class="ava-title">{panel.title}</p>
            <p class="ava-connection" data-state=connection>{status}</p>
        </div>
    }
}

#[component]
pub(super) fn Face(panel: Panel) -> impl IntoView {
    let mood = Memo::new(move |_| mood(panel.avatar));
    move || match panel.slots.face.render() {
        Some(own) => {
            view! { <span class="ava-own-face" aria-hidden="true" data-state=mood>{own}</span> }.into_any()
        }
        None => view! {
            <span class="ava-face" aria-hidden="true" data-state=mood>
                <span class="ava-eye"></span>
                <span class="ava-eye"></span>
                <span class="ava-mouth"></span>
            </span>
        }
        .into_any(),
    }
}

/// `idle`, `thinking`, `listening` or `speaking`.
fn mood(avatar: AvatarHandle) -> &'static str {
    #[cfg(feature = "voice")]
    if let Some(activity) = super::voice::activity(avatar) {
        return activity;
    }
    if !avatar.state.draft.read().is_empty() {
        "speaking"
    } else if avatar.state.is_thinking.get() {
        "thinking"
    } else {
        "idle"
    }
}
