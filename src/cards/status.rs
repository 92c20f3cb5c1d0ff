//! The cards that ask for nothing: a check under way, and a run with its outcome.

use std::time::Duration;

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    Card, Kind, awaited, details, focus,
    frame::{cancel, frame, header, unsent},
};
use crate::{
    ActionFlow, Stage,
    announcer::announce,
    browser::clock::{self, Alarm},
    markup::{El, Icon, each, el, icon_button, watch, when},
};

/// A shorter wait is over before a screen reader could tell of it.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(1);

pub(super) fn check_pending(card: Card) -> El {
    let status = move || {
        let flow = card.flow();
        let label = flow.param(awaited(&flow)).map_or(awaited(&flow), |param| &param.label);
        card.words.phrase(&Phrase::new("card.checking").with("label", label))
    };
    announce_wait(card, move || Some(status()));
    frame(card, Kind::CheckPending)
        .attr("data-state", "checking")
        .attr("data-param", awaited(&card.flow()))
        .child(header(card, Icon::SPINNER.into(), status))
        .child(details::so_far(card))
        .child(el("div", "ava-buttons").child(cancel(card)))
        .child(unsent(card))
}

/// The value of `data-state`, which also names its phrases, and its icon.
fn state_of(flow: &ActionFlow) -> (&'static str, Icon) {
    match (flow.stage, &flow.outcome) {
        (Stage::Running, _) => ("running", Icon::SPINNER),
        (Stage::Cancelled, _) => ("cancelled", Icon::CROSS),
        (Stage::Expired, _) => ("expired", Icon::CLOCK),
        (_, Some(outcome)) if outcome.ok => ("done", Icon::CHECK),
        (_, Some(outcome)) if !outcome.uncertain => ("failed", Icon::ALERT),
        _ => ("uncertain", Icon::QUESTION),
    }
}

pub(super) fn outcome(card: Card) -> El {
    let state = move || state_of(&card.flow()).0;
    let status = move || card.words.text(&format!("card.{}", state()));
    announce_wait(card, move || (state() == "running").then(status));
    let icon = each(move || vec![state().to_owned()], move |_| state_of(&card.flow()).1.into());
    let message = move || {
        let message = card.flow().outcome.map(|outcome| outcome.message).unwrap_or_default();
        let phrase = Phrase::new(&format!("card.{}_text", state()));
        card.words.phrase(&phrase.with("message", message))
    };
    let dismiss = move || {
        on_cleanup(focus::rescue);
        icon_button(Icon::CROSS, card.words, "card.dismiss")
            .on("click", move |_| card.board.dismiss(&card.flow()))
    };
    let is_over = move || state() != "running";
    frame(card, Kind::Outcome)
        .bind("data-state", move || Some(state().to_owned()))
        .child(header(card, icon, status).child(when(move || is_over() && !card.handle.is_preview, dismiss)))
        .child(when(is_over, move || el("p", "ava-result").attr("dir", "auto").text(message)))
}

/// The assistant says nothing while it waits for the app, so the card does.
fn announce_wait(card: Card, status: impl Fn() -> Option<String> + Copy + 'static) {
    if !card.handle.is_preview {
        let mut alarm = None;
        watch(move || {
            let tell = move || _ = untrack(status).inspect(|status| announce(status));
            alarm.get_or_insert_with(|| Alarm::new(tell)).set(Some(clock::now() + NOTICEABLE_WAIT));
        });
    }
}
