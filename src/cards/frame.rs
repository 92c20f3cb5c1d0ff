//! What every card has: its root, its heading and its Cancel button.

use leptos::prelude::*;

use super::{Card, Kind, focus};
use crate::{
    ActionFlow,
    hooks::Request,
    markup::{El, Icon, button, el, root},
};

pub(super) fn frame(card: Card, flow: &ActionFlow, kind: Kind, state: &str) -> El {
    focus::guarded(root("div", "ava-card", card.class, card.words), card.source)
        .attr("role", "group")
        .attr("data-card", kind.name())
        .attr("data-state", state)
        .attr("data-action", &flow.name)
        .attr("aria-label", &flow.title)
}

/// The action's title and subject, over a line that says where it stands.
pub(super) fn header(flow: &ActionFlow, icon: Icon, status: &str) -> El {
    let heading = el("div", "ava-heading")
        .child(el("p", "ava-title").text(&flow.title))
        .child_if(flow.subject.as_ref().map(|subject| el("p", "ava-subject").text(subject)))
        .child(el("p", "ava-status").text(status));
    el("div", "ava-header").child(el("span", "ava-mark").child(icon.el())).child(heading)
}

pub(super) fn cancel(card: Card) -> El {
    button("secondary").says(card.words, "card.cancel").on("click", move |_| _ = card.send(Request::Cancel))
}

pub(super) fn notice(text: &str) -> El {
    el("div", "ava-notice").child(Icon::ALERT.el()).child(el("p", "").text(text))
}

pub(super) fn problem(text: &str) -> El {
    el("p", "ava-problem").attr("role", "alert").text(text)
}

/// Says so when a press could not be sent.
pub(super) fn unsent(card: Card) -> Option<El> {
    card.own.read().is_unsent.then(|| problem(&card.words.text("card.not_sent")))
}
