//! The time that is left for a yes, and a way to get more (WCAG 2.2.1).

use std::time::Duration;

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::Card;
use crate::{
    announcer::announce,
    browser::clock::{self, Alarm},
    markup::{El, Icon, button, el, watch},
};

const WARNING_SECONDS: u64 = 30;

pub(super) fn countdown(card: Card) -> El {
    let seconds = RwSignal::new(card.flow().expires_in_ms.unwrap_or_default().div_ceil(1000));
    if !card.handle.is_preview {
        count_down(card, seconds);
    }
    let time_left = move || {
        let time = format!("{}:{:02}", seconds.get() / 60, seconds.get() % 60);
        card.words.phrase(&Phrase::new("card.time_left").with("time", time))
    };
    let extend = button("quiet").says(card.words, "card.extend").on("click", move |_| {
        if card.sent(card.handle.extend()) {
            announce(&card.words.text("card.extended"));
        }
    });
    el("div", "ava-countdown")
        .flag("data-urgent", move || seconds.get() <= WARNING_SECONDS)
        .child(Icon::CLOCK)
        .child(el("bdi", "").attr("role", "timer").text(time_left))
        .child(extend)
}

fn count_down(card: Card, seconds: RwSignal<u64>) {
    let tick = RwSignal::new(false);
    let mut alarm = None;
    watch(move || {
        tick.track();
        let Some(end) = card.handle.avatar.state.review_ends.get() else { return };
        let left = clock::now().millis_until(end);
        let left_seconds = left.div_ceil(1000);
        if seconds.get_untracked() > WARNING_SECONDS && (1..=WARNING_SECONDS).contains(&left_seconds) {
            announce(&untrack(|| card.words.text("card.time_warning")));
        }
        seconds.set(left_seconds);
        let next_second = (left > 0).then(|| clock::now() + Duration::from_millis((left - 1) % 1000 + 1));
        alarm.get_or_insert_with(|| Alarm::new(move || tick.set(true))).set(next_second);
    });
}
