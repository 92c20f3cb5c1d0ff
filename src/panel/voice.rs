//! The panel's parts for voice. Each shows only while a `Voice` is mounted.

use leptos::prelude::*;

use crate::{
    hooks::AvatarHandle,
    ui::{Glyph, IconButton, flag},
};

const MICROPHONE: Glyph = Glyph("M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zm-4 5a7 7 0 0 0 14 0m-7 7v3");
const SOUND: Glyph = Glyph("M11 5 6 9H3v6h3l5 4zm4.5 4a4.5 4.5 0 0 1 0 6m3-9a8.5 8.5 0 0 1 0 12");
const MUTED: Glyph = Glyph("M11 5 6 9H3v6h3l5 4zm5 4 6 6m0-6-6 6");
const STOP: Glyph = Glyph("M7 7h10v10H7z");

/// The button, and what it hears. Captions are not announced, since the microphone would hear the screen reader.
#[component]
pub(super) fn Microphone(avatar: AvatarHandle) -> impl IntoView {
    let voice = avatar.voice();
    let (is_available, is_on, problem) = (voice.is_available(), voice.is_microphone_on(), voice.problem());
    view! {
        <Show when=move || is_available.get()>
            <IconButton
                glyph=MICROPHONE
                label=avatar.words.live("voice.microphone")
                attr:aria-pressed=move || is_on.get().to_string()
                on:click=move |_| voice.set_microphone(is_on.try_get() == Some(false))
            />
            <div class="ava-captions">
                <p class="ava-caption" dir="auto">{voice.caption()}</p>
                <p role="status">{problem}</p>
            </div>
        </Show>
    }
    .into_any()
}

/// Stop stays in the page when there is nothing to stop, so that it never takes the focus away with it.
#[component]
pub(super) fn SpeechButtons(avatar: AvatarHandle) -> impl IntoView {
    let (voice, words) = (avatar.voice(), avatar.words);
    let (is_available, is_speaking, is_muted) = (voice.is_available(), voice.is_speaking(), voice.is_muted());
    view! {
        <Show when=move || is_available.get()>
            <div class="ava-speech">
                <IconButton
                    glyph=STOP
                    label=words.live("voice.stop")
                    attr:aria-disabled=move || flag(!is_speaking.get())
                    on:click=move |_| voice.interrupt()
                />
                <IconButton
                    glyph=move || if is_muted.get() { MUTED } else { SOUND }
                    label=words.live("voice.mute")
                    attr:aria-pressed=move || is_muted.get().to_string()
                    on:click=move |_| voice.set_muted(is_muted.try_get() == Some(false))
                />
            </div>
        </Show>
    }
    .into_any()
}

/// `speaking` or `listening`, while voice is in use.
pub(super) fn activity(avatar: AvatarHandle) -> Option<&'static str> {
    let voice = avatar.voice();
    let is_listening = voice.is_microphone_on().get() && !avatar.state.is_thinking.get();
    voice.is_speaking().get().then_some("speaking").or(is_listening.then_some("listening"))
}
