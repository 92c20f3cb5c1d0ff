//! One entry of the transcript. A model's words, the session's read-back and an outcome each have a look of their own.

use leptos::prelude::*;
use leptos_use_clipboard::use_clipboard;

use crate::{
    LineKind,
    hooks::AvatarHandle,
    runtime::{Speaker, Utterance},
    ui::{Glyph, Icon, IconButton, announcer::announce, flag},
};

#[component]
pub(super) fn Entry(avatar: AvatarHandle, said: Utterance) -> impl IntoView {
    if let Some(view) = avatar.result_view(&said) {
        let action = said.result.map(|result| result.0.clone());
        // Its words are announced, and a whole table would drown them.
        return view! { <div class="ava-result-view" data-action=action aria-live="off">{view}</div> }
            .into_any();
    }
    let Utterance { id, speaker, text, kind, on_card, .. } = said;
    if kind == LineKind::Model {
        return view! {
            <Line avatar speaker kind>
                <ModelWords text=text.clone() inert=false/>
                <CopyButton avatar text/>
            </Line>
        }
        .into_any();
    }
    if on_card.is_empty() {
        return view! { <Line avatar speaker kind><Bubble>{text}</Bubble></Line> }.into_any();
    }
    // The part of a line that a card repeats is marked, so that the stylesheet can show it only once.
    let [before, repeated, after] =
        [0..on_card.start, on_card.clone(), on_card.end..text.len()].map(|part| text[part].to_owned());
    let is_whole = before.is_empty() && after.is_empty();
    // A line that has left the card never comes back to it, so it stops listening and costs later turns nothing.
    let on_card = avatar.state.line_on_card;
    let is_on_card = move || on_card.get_untracked() == Some(id) && on_card.get().is_some();
    let mark = move |applies: bool| move || flag(applies && is_on_card());
    view! {
        <Line avatar speaker kind attr:data-on-card=mark(is_whole)>
            <Bubble>
                {before}
                <span data-on-card=mark(!is_whole)>{repeated}{after.starts_with(' ').then_some(" ")}</span>
                {after.trim_start().to_owned()}
            </Bubble>
        </Line>
    }
    .into_any()
}

/// A line as a model writes it. It is outside the log, which gets the whole line when it is done.
#[component]
pub(super) fn Draft(avatar: AvatarHandle) -> impl IntoView {
    let state = avatar.state;
    view! {
        <Show when=move || state.is_thinking.get() || !state.draft.read().is_empty()>
            <Line avatar speaker=Speaker::Assistant kind=LineKind::Model attr:data-draft="" attr:aria-hidden="true">
                <ModelWords text=state.draft inert=true/>
            </Line>
        </Show>
    }
    .into_any()
}

#[component]
fn Line(avatar: AvatarHandle, speaker: Speaker, kind: LineKind, children: Children) -> impl IntoView {
    let (role, name) = match speaker {
        Speaker::User => ("user", "panel.user"),
        Speaker::Assistant => ("assistant", "panel.assistant"),
    };
    let (kind, seal) = match kind {
        LineKind::Model => ("model", None),
        LineKind::ReadBack => ("read-back", Some((Glyph::LIST, "card.review"))),
        LineKind::Done => ("done", Some((Glyph::CHECK, "card.done"))),
        LineKind::Failed => ("failed", Some((Glyph::ALERT, "card.failed"))),
        LineKind::Uncertain => ("uncertain", Some((Glyph::QUESTION, "card.uncertain"))),
        _ => ("plain", None),
    };
    // It is outside the bubble, where no words of a model can reach.
    let seal = seal.map(|(glyph, label)| {
        view! { <span class="ava-seal" role="img" aria-label=avatar.words.live(label)><Icon glyph/></span> }
    });
    view! {
        <div class="ava-line" data-speaker=role data-kind=kind>
            <span class="ava-speaker">{avatar.words.live(name)}</span>
            {seal}
            {children()}
        </div>
    }
}

#[component]
fn Bubble(children: Children) -> impl IntoView {
    view! { <p class="ava-bubble" dir="auto">{children()}</p> }
}

#[cfg(feature = "markdown")]
#[component]
fn ModelWords(#[prop(into)] text: Signal<String>, inert: bool) -> impl IntoView {
    let is_begun = Memo::new(move |_| !text.read().is_empty());
    view! {
        <div class="ava-bubble" dir="auto">{move || is_begun.get().then(|| view! { <crate::Markdown text inert/> })}</div>
    }
}

#[cfg(not(feature = "markdown"))]
#[component]
fn ModelWords(#[prop(into)] text: Signal<String>, inert: bool) -> impl IntoView {
    view! { <p class="ava-bubble" dir="auto" inert=inert>{text}</p> }
}

#[component]
fn CopyButton(avatar: AvatarHandle, text: String) -> impl IntoView {
    let clipboard = use_clipboard();
    let (copied, words) = (clipboard.copied, avatar.words);
    Effect::watch(
        move || copied.get(),
        move |copied, _, _| _ = copied.then(|| announce(&untrack(words.live("panel.copied")))),
        false,
    );
    view! {
        <IconButton
            glyph=move || if copied.get() { Glyph::CHECK } else { Glyph::COPY }
            label=words.live("panel.copy")
            attr:hidden=move || !clipboard.is_supported.get()
            on:click=move |_| (clipboard.copy)(&text)
        />
    }
}
