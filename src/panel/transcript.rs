//! What has been said, and what is being written.

use leptos::prelude::*;

use super::composer;
use crate::{
    AvatarHandle, Speaker,
    cards::focus,
    markup::{El, always, button, el, when},
};

/// The greeting and the starters, until something is said.
pub(super) fn welcome(avatar: AvatarHandle, starters: Signal<Vec<String>>) -> AnyView {
    let starter = move |text: &String| {
        let message = text.clone();
        button("chip").key(text).text(text).on("click", move |event| {
            // The button is about to go.
            focus::send(&event, ".ava-panel", &[composer::MESSAGE_BOX]);
            avatar.send(&message);
        })
    };
    when(
        move || avatar.state.transcript.read().is_empty(),
        move || {
            el("div", "ava-welcome")
                .child(el("p", "ava-greeting").says(avatar.words, "panel.greeting"))
                .child(el("div", "ava-starters").children(starters.read().iter().map(starter)))
        },
    )
}

/// The one live region of an open panel. Lines are only ever added to it, so each is announced once.
pub(super) fn log(avatar: AvatarHandle) -> AnyView {
    always(move || {
        let (transcript, line) = (avatar.state.transcript.read(), line_maker(avatar));
        let lines = transcript.iter().map(|said| line(said.speaker, &said.text).key(&said.id.to_string()));
        el("div", "ava-log").attr("role", "log").children(lines)
    })
}

/// A line as a model writes it. It is outside the log, which gets the whole line when it is done.
pub(super) fn draft(avatar: AvatarHandle) -> AnyView {
    let status = avatar.state.status;
    when(
        move || status.read().is_thinking || !status.read().draft.is_empty(),
        move || {
            line_maker(avatar)(Speaker::Assistant, &status.read().draft)
                .attr("data-draft", "")
                .attr("aria-hidden", "true")
        },
    )
}

/// The speakers' names are looked up once, and not for each of up to 200 lines.
fn line_maker(avatar: AvatarHandle) -> impl Fn(Speaker, &str) -> El {
    let (user, assistant) = (avatar.words.text("panel.user"), avatar.words.text("panel.assistant"));
    move |speaker, text| {
        let (role, name) = match speaker {
            Speaker::User => ("user", &user),
            Speaker::Assistant => ("assistant", &assistant),
        };
        el("div", "ava-line")
            .attr("data-speaker", role)
            .child(el("span", "ava-speaker").text(name))
            .child(el("p", "ava-bubble").attr("dir", "auto").text(text))
    }
}
