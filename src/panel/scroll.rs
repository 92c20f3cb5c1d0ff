//! What of a panel's body is in view. It is laid out from its end, so a `scrollTop` of 0 is the bottom.

use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::{AvatarHandle, cards::focus, reactive::watch};

const LAST_USER_LINE: &str =
    ".ava-log>:nth-last-child(1 of :has([data-speaker=user]))>:nth-last-child(1 of [data-speaker=user])";
const MARGIN: f64 = 8.0;

fn for_each_body(work: fn(&Element)) {
    let Ok(bodies) = document().query_selector_all(".ava-body") else { return };
    for at in 0..bodies.length() {
        bodies.get(at).inspect(|body| work(body.unchecked_ref()));
    }
}

pub fn scroll_to_end() {
    for_each_body(|body| body.set_scroll_top(0));
}

/// On a phone a card can fill the body. A reply that leaves the card as it was would then go unseen.
pub(super) fn keep_replies_in_view(avatar: AvatarHandle) {
    let (mut last_turn, mut revision_at_turn) = (untrack(|| avatar.state.last_user_turn()), None);
    watch(move || {
        let turn = avatar.state.last_user_turn();
        let revision = untrack(|| avatar.state.report.read().flow.as_ref().map(|flow| flow.revision));
        if std::mem::replace(&mut last_turn, turn) != turn {
            revision_at_turn = revision;
            scroll_to_end();
        }
        let is_answered = avatar.state.transcript.read().last().map(|said| said.id) != turn;
        if is_answered && revision.is_some() && revision == revision_at_turn {
            set_timeout(|| for_each_body(show_last_turn), Duration::ZERO);
        }
    });
}

fn show_last_turn(body: &Element) {
    let top = |element: &Element| element.get_bounding_client_rect().top();
    let hidden = focus::find(body, LAST_USER_LINE).map_or(0.0, |line| top(body) + MARGIN - top(&line));
    if hidden > 0.0 {
        body.set_scroll_top(body.scroll_top() - hidden as i32);
    }
}
