//! The cards that ask for nothing: a check under way, and a run with its outcome.

use std::time::Duration;

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    Card, Kind, awaited, details,
    frame::{cancel, frame, header, unsent},
};
use crate::{
    ActionFlow, Stage,
    announcer::announce,
    browser::clock::{self, Alarm},
    markup::{El, Icon, el, icon_button},
    reactive::watch,
};

/// A shorter wait is over before a screen reader could tell of it.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(1);

fn checking(card: Card, flow: &ActionFlow) -> String {
    let label = flow.param(awaited(flow)).map_or(awaited(flow), |param| &param.label);
    card.words.phrase(&Phrase::new("card.checking").with("label", label))
}

pub(super) fn check_pending(card: Card, flow: &ActionFlow) -> El {
    frame(card, flow, Kind::CheckPending, "checking")
        .attr("data-param", awaited(flow))
        .child(header(flow, Icon::SPINNER, &checking(card, flow)))
        .child(details::so_far(card, flow))
        .child(el("div", "ava-buttons").child(cancel(card)))
        .child_if(unsent(card))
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

pub(super) fn outcome(card: Card, flow: &ActionFlow) -> El {
    let (state, icon) = state_of(flow);
    let is_over = flow.stage != Stage::Running;
    let dismiss = (is_over && !card.source.is_preview()).then(|| {
        let dismiss = move |_| _ = card.source.flow().inspect(|flow| card.board().dismiss(flow));
        icon_button(Icon::CROSS).named(card.words, "card.dismiss").on("click", dismiss)
    });
    let result = is_over.then(|| {
        let message = flow.outcome.as_ref().map_or("", |outcome| &outcome.message);
        let phrase = Phrase::new(&format!("card.{state}_text")).with("message", message);
        el("p", "ava-result").attr("dir", "auto").text(&card.words.phrase(&phrase))
    });
    frame(card, flow, Kind::Outcome, state)
        .child(header(flow, icon, &card.words.text(&format!("card.{state}"))).child_if(dismiss))
        .child_if(result)
}

/// The assistant says nothing while it waits for the app, so the card does.
pub(super) fn announce_wait(card: Card) {
    let tell = move || match card.source.flow() {
        Some(flow) if flow.stage == Stage::Running => announce(&card.words.text("card.running")),
        Some(flow) if flow.stage == Stage::Collecting => announce(&checking(card, &flow)),
        _ => {}
    };
    let mut alarm = None;
    watch(move || alarm.insert(Alarm::new(move || untrack(tell))).set(Some(clock::now() + NOTICEABLE_WAIT)));
}
