//! What has been said, and what is being written.

use leptos::prelude::*;

use super::composer;
use crate::{
    AvatarHandle, Speaker, Utterance,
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
        let (transcript, names) = (avatar.state.transcript.read(), speakers(avatar).concat());
        let groups = transcript.chunk_by(|a, b| group_of(a) == group_of(b)).filter_map(|lines| {
            let (first, last) = (lines.first()?, lines.last()?);
            let (group, version) = (group_of(first), format!("{} {} {names}", first.id, last.id));
            Some(
                el("div", "").key(&group.to_string()).lazy_children(version, move || lines_in(avatar, group)),
            )
        });
        el("div", "ava-log").attr("role", "log").children(groups)
    })
}

/// Neither we nor the browser look into an old group, so a turn costs the same however many lines there are.
/// Going by id keeps a line in its group when older ones leave.
fn group_of(said: &Utterance) -> u64 {
    said.id / 16
}

fn lines_in(avatar: AvatarHandle, group: u64) -> Vec<El> {
    let (transcript, speakers) = (avatar.state.transcript.read(), speakers(avatar));
    let lines = transcript.iter().filter(|said| group_of(said) == group);
    lines.map(|said| line(&speakers, said.speaker, &said.text).key(&said.id.to_string())).collect()
}

/// A line as a model writes it. It is outside the log, which gets the whole line when it is done.
pub(super) fn draft(avatar: AvatarHandle) -> AnyView {
    let status = avatar.state.status;
    when(
        move || status.read().is_thinking || !status.read().draft.is_empty(),
        move || {
            line(&speakers(avatar), Speaker::Assistant, &status.read().draft)
                .attr("data-draft", "")
                .attr("aria-hidden", "true")
        },
    )
}

fn speakers(avatar: AvatarHandle) -> [String; 2] {
    [avatar.words.text("panel.user"), avatar.words.text("panel.assistant")]
}

fn line([user, assistant]: &[String; 2], speaker: Speaker, text: &str) -> El {
    let (role, name) = match speaker {
        Speaker::User => ("user", user),
        Speaker::Assistant => ("assistant", assistant),
    };
    el("div", "ava-line")
        .attr("data-speaker", role)
        .child(el("span", "ava-speaker").text(name))
        .child(el("p", "ava-bubble").attr("dir", "auto").text(text))
}
