//! The panel's parts for voice. Each shows only while a `Voice` is mounted.

use leptos::prelude::*;

use crate::{
    AvatarHandle,
    markup::{El, Icon, each, el, icon_button, when},
};

const MICROPHONE: Icon = Icon("M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zm-4 5a7 7 0 0 0 14 0m-7 7v3");
const SOUND: Icon = Icon("M11 5 6 9H3v6h3l5 4zm4.5 4a4.5 4.5 0 0 1 0 6m3-9a8.5 8.5 0 0 1 0 12");
const MUTED: Icon = Icon("M11 5 6 9H3v6h3l5 4zm5 4 6 6m0-6-6 6");
const STOP: Icon = Icon("M7 7h10v10H7z");

fn with_voice(avatar: AvatarHandle, view: fn(AvatarHandle) -> El) -> AnyView {
    let is_available = avatar.voice().is_available();
    when(move || is_available.get(), move || view(avatar))
}

fn toggle(button: El, is_on: Signal<bool>, set: impl Fn(bool) + 'static) -> El {
    button.bind("aria-pressed", move || Some(is_on.get().to_string())).on("click", move |_| set(!is_on.get()))
}

pub(super) fn microphone(avatar: AvatarHandle) -> AnyView {
    with_voice(avatar, |avatar| {
        let (voice, button) = (avatar.voice(), icon_button(MICROPHONE, avatar.words, "voice.microphone"));
        toggle(button, voice.is_microphone_on(), move |on| voice.set_microphone(on))
    })
}

/// Stop stays in the page when there is nothing to stop, so that it never takes the focus away with it.
pub(super) fn speech_buttons(avatar: AvatarHandle) -> AnyView {
    with_voice(avatar, |avatar| {
        let (voice, words) = (avatar.voice(), avatar.words);
        let is_speaking = voice.is_speaking();
        let stop = icon_button(STOP, words, "voice.stop")
            .flag("aria-disabled", move || !is_speaking.get())
            .on("click", move |_| voice.interrupt());
        let is_muted = voice.is_muted();
        let icon = move |_: &str| if is_muted.get() { MUTED } else { SOUND }.into();
        let mute = icon_button(each(move || vec![is_muted.get().to_string()], icon), words, "voice.mute");
        let mute = toggle(mute, is_muted, move |on| voice.set_muted(on));
        el("div", "ava-speech").child(stop).child(mute)
    })
}

/// Captions are not announced, since the microphone would hear the screen reader.
pub(super) fn captions(avatar: AvatarHandle) -> AnyView {
    with_voice(avatar, |avatar| {
        let (caption, problem) = (avatar.voice().caption(), avatar.voice().problem());
        el("div", "ava-captions")
            .child(el("p", "ava-caption").attr("dir", "auto").text(move || caption.get()))
            .child(el("p", "").attr("role", "status").text(move || problem.get().unwrap_or_default()))
    })
}

/// `speaking` or `listening`, while voice is in use.
pub(super) fn activity(avatar: AvatarHandle) -> Option<&'static str> {
    let status = avatar.state.voice.status.read();
    let is_listening = status.is_on && !avatar.state.thinking.get();
    status.is_speaking.then_some("speaking").or(is_listening.then_some("listening"))
}
