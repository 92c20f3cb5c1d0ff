//! The cards that ask for nothing: a check, a search or `prepare` under way, and a run with its outcome.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    card::Card,
    claims::Claims,
    details::Details,
    frame::{CancelButton, DeliveryNews, Frame, Header, announce_wait},
    kind::awaited,
};
use crate::{
    ActionFlow, Awaiting, Stage,
    ui::{Glyph, IconButton, ProgressBar},
};

#[component]
pub(super) fn CheckPending(card: Card) -> impl IntoView {
    let checking = move || {
        let flow = card.flow.read();
        let param = flow.param(awaited(&flow));
        let code = match param {
            _ if flow.awaiting == Some(Awaiting::Prepare) => "card.preparing",
            // A record that has its label has been found, and is now being checked.
            Some(param) if param.search && flow.shown.get(&param.name).is_none() => "card.searching",
            _ => "card.checking",
        };
        card.words
            .phrase(&Phrase::new(code).with("label", param.map_or(awaited(&flow), |param| &param.label)))
    };
    // The assistant says nothing while it waits for the app, so the card does.
    announce_wait(move || (!card.source.is_preview()).then(checking));
    view! {
        <Frame card state=Signal::stored("checking")>
            <Header card glyph=Glyph::SPINNER status=checking/>
            <Details card/>
            <div class="ava-buttons"><CancelButton card/></div>
            <DeliveryNews card/>
        </Frame>
    }
}

#[component]
pub(super) fn Outcome(card: Card) -> impl IntoView {
    let (flow, words, is_live) = (card.flow, card.words, !card.source.is_preview());
    let state = move || state_of(&flow.read()).0;
    let is_over = move || flow.read().stage != Stage::Running;
    announce_wait(move || (is_live && !is_over()).then(|| words.text("card.running")));
    let result = move || {
        let message = flow.get().outcome.unwrap_or_default().message;
        words.phrase(&Phrase::new(&format!("card.{}_text", state())).with("message", message))
    };
    let progress = Memo::new(move |_| {
        let (flow, running) = (flow.read(), card.source.avatar.state.running.read());
        let run = running.iter().find(|run| run.action_id == flow.action_id);
        run.map_or(&flow.staged.progress, |run| &run.progress).clone()
    });
    let dismiss = move |_| _ = flow.try_with(|flow| Claims::of(card.source.avatar).dismiss(flow));
    view! {
        <Frame card state>
            <Header card glyph=move || state_of(&flow.read()).1 status=move || words.text(&format!("card.{}", state()))>
                <Show when=move || is_live && is_over()>
                    <IconButton glyph=Glyph::CROSS label=words.live("card.dismiss") on:click=dismiss/>
                </Show>
            </Header>
            <Show when=move || !is_over() && progress.read().is_some()>
                <ProgressBar label=move || flow.read().title.clone() progress/>
            </Show>
            <Show when=is_over>
                <p class="ava-result" dir="auto">{result}</p>
            </Show>
        </Frame>
    }
}

/// The value of `data-state`, which also names its phrases, and its icon.
fn state_of(flow: &ActionFlow) -> (&'static str, Glyph) {
    match (flow.stage, &flow.outcome) {
        (Stage::Running, _) => ("running", Glyph::SPINNER),
        (Stage::Cancelled, _) => ("cancelled", Glyph::CROSS),
        (Stage::Expired, _) => ("expired", Glyph::CLOCK),
        (_, Some(outcome)) if outcome.ok => ("done", Glyph::CHECK),
        (_, Some(outcome)) if !outcome.uncertain => ("failed", Glyph::ALERT),
        _ => ("uncertain", Glyph::QUESTION),
    }
}
