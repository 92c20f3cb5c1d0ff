//! The panel's parts for voice. Each shows only while a `Voice` is mounted.

use leptos::prelude::*;

use crate::{
    AvatarHandle,
    markup::{El, Icon, el, icon_button},
    voice::Status,
};

const MICROPHONE: Icon = Icon("M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zm-4 5a7 7 0 0 0 14 0m-7 7v3");
const SOUND: Icon = Icon("M11 5 6 9H3v6h3l5 4zm4.5 4a4.5 4.5 0 0 1 0 6m3-9a8.5 8.5 0 0 1 0 12");
const MUTED: Icon = Icon("M11 5 6 9H3v6h3l5 4zm5 4 6 6m0-6-6 6");
const STOP: Icon = Icon("M7 7h10v10H7z");

fn toggle(button: El, is_on: bool, set: impl Fn(bool) + 'static) -> El {
    button.attr("aria-pressed", if is_on { "true" } else { "false" }).on("click", move |_| set(!is_on))
}

fn status(avatar: AvatarHandle) -> Option<Status> {
    avatar.state.voice.is_mounted().then(|| avatar.state.voice.status.get())
}

pub(super) fn microphone(avatar: AvatarHandle) -> Option<El> {
    let button = icon_button(MICROPHONE).named(avatar.words, "voice.microphone");
    Some(toggle(button, status(avatar)?.is_on, move |on| avatar.voice().set_microphone(on)))
}

/// Stop stays in the page when there is nothing to stop, so that it never takes the focus away with it.
pub(super) fn speech_buttons(avatar: AvatarHandle) -> Option<El> {
    let (Status { is_speaking, is_muted, .. }, voice) = (status(avatar)?, avatar.voice());
    let stop = icon_button(STOP)
        .named(avatar.words, "voice.stop")
        .flag("aria-disabled", !is_speaking)
        .on("click", move |_| voice.interrupt());
    let mute = icon_button(if is_muted { MUTED } else { SOUND }).named(avatar.words, "voice.mute");
    Some(el("div", "ava-speech").child(stop).child(toggle(mute, is_muted, move |on| voice.set_muted(on))))
}

/// Captions are not announced, since the microphone would hear the screen reader.
pub(super) fn captions(avatar: AvatarHandle) -> Option<El> {
    let Status { caption, trouble, .. } = status(avatar)?;
    let trouble = trouble.map(|code| avatar.words.text(code)).unwrap_or_default();
    let captions = el("div", "ava-captions")
        .child(el("p", "ava-caption").attr("dir", "auto").text(&caption))
        .child(el("p", "").attr("role", "status").text(&trouble));
    Some(captions)
}

/// `speaking` or `listening`, while voice is in use.
pub(super) fn activity(avatar: AvatarHandle) -> Option<&'static str> {
    let status = avatar.state.voice.status.read();
    let is_listening = status.is_on && !avatar.state.status.read().is_thinking;
    status.is_speaking.then_some("speaking").or(is_listening.then_some("listening"))
}
