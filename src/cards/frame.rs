//! What every card has: its root, its heading, its Cancel button and the news of its last press.

use std::time::Duration;

use avatar_actions_core::client::Delivery;
use leptos::prelude::*;
use leptos_use_timeout_fn::use_timeout_fn;

use super::{
    card::Card,
    focus_trail,
    kind::{Kind, awaited},
};
use crate::{
    browser::IS_BROWSER,
    hooks::Request,
    ui::{Glyph, Icon, announcer::announce, classes, flag},
};

/// A shorter wait is over before anyone could read or hear of it.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(1);

#[component]
pub(super) fn Frame(
    card: Card,
    #[prop(into)] state: Signal<&'static str>,
    children: Children,
) -> impl IntoView {
    let flow = card.flow;
    view! {
        <div
            class=move || classes("ava-card", card.class.get())
            role="group"
            tabindex="-1"
            lang=move || card.words.tag()
            aria-label=move || flow.read().title.clone()
            data-card=card.kind.name()
            data-state=state
            data-action=move || flow.read().name.clone()
            data-param=move || Some(awaited(&flow.read()).to_owned()).filter(|param| !param.is_empty())
            data-destructive=move || flag(card.kind == Kind::Review && flow.read().destructive)
            data-sending=move || flag(card.is_sending())
            data-preview=card.source.is_preview().then_some("")
            data-avatar-off-limits=""
            on:focusin=focus_trail::follow
        >
            {children()}
        </div>
    }
    .into_any()
}

/// The action's title and subject, over a line that says where it stands.
#[component]
pub(super) fn Header(
    card: Card,
    #[prop(into)] glyph: Signal<Glyph>,
    #[prop(into)] status: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let subject = move || card.flow.read().subject.clone();
    view! {
        <div class="ava-header">
            <span class="ava-mark"><Icon glyph/></span>
            <div class="ava-heading">
                <p class="ava-title">{move || card.flow.read().title.clone()}</p>
                {move || subject().map(|subject| view! { <p class="ava-subject">{subject}</p> })}
                <p class="ava-status">{status}</p>
            </div>
            {children.map(|children| children())}
        </div>
    }
    .into_any()
}

#[component]
pub(super) fn CancelButton(card: Card) -> impl IntoView {
    view! {
        <button type="button" class="ava-button" data-variant="secondary" on:click=move |_| _ = card.send(Request::Cancel)>
            {card.words.live("card.cancel")}
        </button>
    }
    .into_any()
}

#[component]
pub(super) fn Notice(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <div class="ava-notice"><Icon glyph=Glyph::ALERT/><p>{text}</p></div> }.into_any()
}

#[component]
pub(super) fn Problem(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <p class="ava-problem" role="alert">{text}</p> }.into_any()
}

/// Says that a press is taking long, or that it came to nothing. A field tells of its own refusal.
#[component]
pub(super) fn DeliveryNews(card: Card) -> impl IntoView {
    let delivery = Memo::new(move |_| card.delivery());
    let has_field = move || card.kind == Kind::Input || card.drafts.editing().is_some();
    move || match delivery.get() {
        Delivery::Pending => Some(view! { <Sending card/> }.into_any()),
        Delivery::Refused if has_field() => None,
        Delivery::Refused | Delivery::Lost => {
            Some(view! { <Problem text=card.words.live("card.not_sent")/> }.into_any())
        }
        Delivery::Taken => None,
    }
}

#[component]
fn Sending(card: Card) -> impl IntoView {
    let is_slow = announce_wait(move || Some(card.words.text("card.sending")));
    view! {
        <Show when=move || is_slow.get()>
            <p class="ava-caption">{card.words.live("card.sending")}</p>
        </Show>
    }
}

/// Announces `news` if the current owner is still there after a noticeable wait. Returns whether that has passed.
pub(super) fn announce_wait(news: impl Fn() -> Option<String> + Send + Sync + 'static) -> Signal<bool> {
    let has_waited = RwSignal::new(false);
    if IS_BROWSER {
        let timeout =
            use_timeout_fn(move |()| _ = has_waited.try_set(true), NOTICEABLE_WAIT.as_secs_f64() * 1000.0);
        untrack(|| (timeout.start)(()));
    }
    Effect::watch(
        move || has_waited.track(),
        move |(), _, _| _ = untrack(&news).inspect(|news| announce(news)),
        false,
    );
    has_waited.into()
}
