//! Asks for one detail.

use avatar_actions_core::language::Phrase;
use leptos::prelude::*;

use super::{
    card::Card,
    details::Details,
    field::{self, Field},
    frame::{CancelButton, DeliveryNews, Frame, Header},
    kind::awaited,
    refusal::{Refused, is_question},
};
use crate::{ActionFlow, Args, Awaiting, Param, hooks::Request, ui::Glyph};

#[component]
pub(super) fn Input(card: Card) -> impl IntoView {
    let param = Memo::new(move |_| asked(&card.flow.read()));
    let refusal = Memo::new(move |_| match &card.flow.read().awaiting {
        Some(Awaiting::Input { refusal, .. }) => refusal.clone(),
        _ => None,
    });
    if let Some(text) = card.flow.get_untracked().staged.submitted {
        field::stage(card, &param.get_untracked(), text);
    }
    let send = Callback::new(move |()| {
        let param = param.get_untracked();
        if let Some(value) = field::read(card, &param) {
            card.send(Request::Input(Args::new().with(&param.name, value)));
        }
    });
    let hint = move || refusal.get().map(|refusal| view! { <Refused card param refusal/> });
    let is_refused = move || refusal.read().as_ref().is_some_and(|refusal| !is_question(refusal));
    view! {
        <Frame card state=move || if is_refused() { "refused" } else { "asking" }>
            <Header card glyph=Glyph::PENCIL status=move || step(card)/>
            <Details card/>
            <Field card param submit="card.continue" on_submit=send hint=hint.into_any()>
                <CancelButton card/>
            </Field>
            <DeliveryNews card/>
        </Frame>
    }
}

/// A bridge's flow may list no params, so `awaiting` alone is enough.
fn asked(flow: &ActionFlow) -> Param {
    flow.param(awaited(flow)).cloned().unwrap_or_else(|| match &flow.awaiting {
        Some(Awaiting::Input { param, kind, values, .. }) => {
            let mut param = Param::new(param, *kind);
            param.values = values.clone();
            param
        }
        _ => Param::default(),
    })
}

fn step(card: Card) -> String {
    let flow = card.flow.read();
    let steps = flow.params.iter().filter(|param| param.required).count();
    if steps < 2 {
        return card.words.text("card.only_step");
    }
    // A later detail that is filled in already, as by a default, makes this one no later a step.
    let place =
        flow.params.iter().filter(|param| param.required).position(|param| param.name == awaited(&flow));
    let step =
        steps.saturating_sub(flow.missing.len().saturating_sub(1)).min(place.map_or(steps, |at| at + 1));
    card.words.phrase(&Phrase::new("card.step").with("step", step).with("steps", steps))
}
