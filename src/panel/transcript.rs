//! What has been said, and what is being written.

use leptos::prelude::*;

use super::composer;
use crate::{
    AvatarHandle, Speaker,
    cards::focus,
    markup::{El, button, each, el, when},
};

/// The greeting and the starters, until something is said.
pub(super) fn welcome(avatar: AvatarHandle, starters: Signal<Vec<String>>) -> AnyView {
    let starter = move |text: &str| {
        let message = text.to_owned();
        let send = move |event| {
            // The button is about to go.
            focus::send(&event, ".ava-panel", &[composer::MESSAGE_BOX]);
            avatar.send(&message);
        };
        button("chip").plain(text).on("click", send).into()
    };
    when(
        move || avatar.state.transcript.read().is_empty(),
        move || {
            el("div", "ava-welcome")
                .child(el("p", "ava-greeting").says(avatar.words, "panel.greeting"))
                .child(el("div", "ava-starters").child(each(move || starters.get(), starter)))
        },
    )
}

/// The one live region of an open panel. Lines are only ever added to it, so each is announced once.
pub(super) fn log(avatar: AvatarHandle) -> El {
    let transcript = avatar.state.transcript;
    let ids = move || transcript.read().iter().map(|said| said.id.to_string()).collect();
    el("div", "ava-log").attr("role", "log").child(each(ids, move |id| {
        let transcript = transcript.read();
        let said = transcript.iter().rfind(|said| Ok(said.id) == id.parse());
        let (speaker, text) = said.map_or((Speaker::Assistant, ""), |said| (said.speaker, &said.text));
        line(avatar, speaker).child(bubble().plain(text)).into()
    }))
}

/// A line as a model writes it. It is outside the log, which gets the whole line when it is done.
pub(super) fn draft(avatar: AvatarHandle) -> AnyView {
    let state = avatar.state;
    when(
        move || state.thinking.get() || !state.draft.read().is_empty(),
        move || {
            line(avatar, Speaker::Assistant)
                .attr("data-draft", "")
                .attr("aria-hidden", "true")
                .child(bubble().text(move || state.draft.get()))
        },
    )
}

fn line(avatar: AvatarHandle, speaker: Speaker) -> El {
    let (name, code) = match speaker {
        Speaker::User => ("user", "panel.user"),
        Speaker::Assistant => ("assistant", "panel.assistant"),
    };
    el("div", "ava-line").attr("data-speaker", name).child(el("span", "ava-speaker").says(avatar.words, code))
}

fn bubble() -> El {
    el("p", "ava-bubble").attr("dir", "auto")
}
