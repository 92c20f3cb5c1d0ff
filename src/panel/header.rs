//! The face, the title and the state of the connection.

use leptos::prelude::*;

use crate::{
    AvatarHandle, Connection,
    markup::{El, el},
};

pub(super) fn header(avatar: AvatarHandle, title: &str) -> El {
    let connection = match avatar.state.status.read().connection {
        Connection::Connecting => "connecting",
        Connection::Reconnecting => "reconnecting",
        Connection::Disconnected => "disconnected",
        _ => "ready",
    };
    let status = if connection == "ready" && mood(avatar) != "idle" { mood(avatar) } else { connection };
    let status = el("p", "ava-connection")
        .attr("data-state", connection)
        .says(avatar.words, &format!("panel.{status}"));
    let header = el("div", "ava-panel-header")
        .child(face(avatar))
        .child(el("div", "ava-heading").child(el("p", "ava-title").text(title)).child(status));
    #[cfg(feature = "voice")]
    let header = header.child_if(super::voice::speech_buttons(avatar));
    header
}

pub(super) fn face(avatar: AvatarHandle) -> El {
    el("span", "ava-face")
        .attr("aria-hidden", "true")
        .attr("data-state", mood(avatar))
        .children(["ava-eye", "ava-eye", "ava-mouth"].into_iter().map(|part| el("span", part)))
}

/// `idle`, `thinking`, `listening` or `speaking`.
fn mood(avatar: AvatarHandle) -> &'static str {
    #[cfg(feature = "voice")]
    if let Some(activity) = super::voice::activity(avatar) {
        return activity;
    }
    let status = avatar.state.status.read();
    if !status.draft.is_empty() {
        "speaking"
    } else if status.is_thinking {
        "thinking"
    } else {
        "idle"
    }
}
