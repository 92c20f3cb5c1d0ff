//! The time and the turns that are left for a yes, and a way to get more (WCAG 2.2.1).

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;
use leptos_use_interval_fn::use_interval_fn;

use super::card::Card;
use crate::{
    browser::clock,
    hooks::Request,
    ui::{Glyph, Icon, announcer::announce, flag},
};

const WARNING_SECONDS: u64 = 30;
/// A tick of a whole second would drift, and show some seconds twice and others never.
const TICK_MS: u64 = 250;

#[component]
pub(super) fn Countdown(card: Card) -> impl IntoView {
    let words = card.words;
    let seconds = seconds_left(card);
    let is_late = Memo::new(move |_| seconds.get() <= WARNING_SECONDS);
    let is_last_turn = Memo::new(move |_| card.flow.read().is_last_turn);
    let warn = move |code, has_begun: bool| {
        if has_begun && seconds.get_untracked() > 0 && !card.source.is_preview() {
            announce(&untrack(|| words.text(code)));
        }
    };
    Effect::watch(move || is_late.get(), move |is_late, _, _| warn("card.time_warning", *is_late), false);
    Effect::watch(move || is_last_turn.get(), move |is_last, _, _| warn("card.last_turn", *is_last), false);

    let time_left = move || {
        let time = format!("{}:{:02}", seconds.get() / 60, seconds.get() % 60);
        words.phrase(&Phrase::new("card.time_left").with("time", time))
    };
    let extend = move |_| {
        if card.send(Request::Extend) {
            announce(&words.text("card.extended"));
        }
    };
    view! {
        <div class="ava-countdown" data-urgent=move || flag(is_late.get() || is_last_turn.get())>
            <Icon glyph=Glyph::CLOCK/>
            <bdi role="timer">{time_left}</bdi>
            <button type="button" class="ava-button" data-variant="quiet" on:click=extend>
                {words.live("card.extend")}
            </button>
            <Show when=move || is_last_turn.get()>
                <p class="ava-last-turn">{words.live("card.last_turn")}</p>
            </Show>
        </div>
    }
    .into_any()
}

/// A preview stays at the time that its flow reports.
fn seconds_left(card: Card) -> Memo<u64> {
    if card.source.is_preview() {
        return Memo::new(move |_| card.flow.read().expires_in_ms.unwrap_or_default().div_ceil(1000));
    }
    let tick = ArcTrigger::new();
    let ticked = tick.clone();
    use_interval_fn(move || tick.notify(), TICK_MS);
    Memo::new(move |_| {
        ticked.track();
        card.source
            .avatar
            .state
            .review_ends
            .get()
            .map_or(0, |end| clock::now().millis_until(end).div_ceil(1000))
    })
}
