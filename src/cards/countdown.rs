//! The time that is left for a yes, and a way to get more (WCAG 2.2.1).

use std::time::Duration;

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::Card;
use crate::{
    announcer::announce,
    browser::clock::{self, Alarm},
    hooks::Request,
    markup::{El, Icon, button, el},
    reactive::watch,
};

const WARNING_SECONDS: u64 = 30;

/// A preview stays at the time that its flow reports.
pub(super) fn countdown(card: Card, reported_ms: u64) -> El {
    let seconds = millis_left(card).unwrap_or(reported_ms).div_ceil(1000);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let time_left = card.words.phrase(&Phrase::new("card.time_left").with("time", time));
    let extend = button("quiet").says(card.words, "card.extend").on("click", move |_| {
        if card.send(Request::Extend) {
            announce(&card.words.text("card.extended"));
        }
    });
    el("div", "ava-countdown")
        .flag("data-urgent", seconds <= WARNING_SECONDS)
        .child(Icon::CLOCK.el())
        .child(el("bdi", "").attr("role", "timer").text(&time_left))
        .child(extend)
}

fn millis_left(card: Card) -> Option<u64> {
    let end = card.source.avatar.state.report.read().review_ends.filter(|_| !card.source.is_preview())?;
    Some(clock::now().millis_until(end))
}

/// Has the card drawn again at each full second, and warns when time runs short.
pub(super) fn count_down(card: Card, reported_ms: u64) {
    let (mut alarm, mut was_long) = (None, reported_ms > WARNING_SECONDS * 1000);
    watch(move || {
        card.own.track();
        let Some(left) = millis_left(card) else { return };
        let is_long = left > WARNING_SECONDS * 1000;
        if std::mem::replace(&mut was_long, is_long) && !is_long && left > 0 {
            announce(&untrack(|| card.words.text("card.time_warning")));
        }
        let next_second = (left > 0).then(|| clock::now() + Duration::from_millis((left - 1) % 1000 + 1));
        alarm.get_or_insert_with(|| Alarm::new(move || card.own.notify())).set(next_second);
    });
}
