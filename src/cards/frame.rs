//! What every card has: its root, its heading and its Cancel button.

use leptos::prelude::*;

use super::{Card, Kind, focus};
use crate::markup::{El, Icon, button, el, root, when};

pub(super) fn frame(card: Card, kind: Kind) -> El {
    focus::guarded(root("div", "ava-card", card.class, card.words), card.handle)
        .attr("role", "group")
        .attr("data-card", kind.name())
        .bind("data-action", move || Some(card.flow().name))
        .bind("aria-label", move || Some(card.flow().title))
}

/// The action's title and subject, over a line that says where it stands.
pub(super) fn header(card: Card, icon: AnyView, status: impl Fn() -> String + Send + Sync + 'static) -> El {
    let subject = move || el("p", "ava-subject").text(move || card.flow().subject.unwrap_or_default());
    let heading = el("div", "ava-heading")
        .child(el("p", "ava-title").text(move || card.flow().title))
        .child(when(move || card.flow().subject.is_some(), subject))
        .child(el("p", "ava-status").text(status));
    el("div", "ava-header").child(el("span", "ava-mark").child(icon)).child(heading)
}

pub(super) fn cancel(card: Card) -> El {
    button("secondary")
        .says(card.words, "card.cancel")
        .on("click", move |_| _ = card.sent(card.handle.cancel()))
}

pub(super) fn notice(text: El) -> El {
    el("div", "ava-notice").child(Icon::ALERT).child(text)
}

/// Says so when a press could not be sent.
pub(super) fn unsent(card: Card) -> AnyView {
    let problem = move || el("p", "ava-problem").attr("role", "alert").says(card.words, "card.not_sent");
    when(move || card.is_unsent.get(), problem)
}
