//! What has been said, and what is being written.

use leptos::prelude::*;

use super::Panel;
use crate::{
    hooks::AvatarHandle,
    runtime::{Speaker, Utterance},
    ui::flag,
};

/// The greeting and the starters, until something is said.
#[component]
pub(super) fn Welcome(panel: Panel, starters: Signal<Vec<String>>) -> impl IntoView {
    let avatar = panel.avatar;
    let greeting = move || {
        let stock = || view! { <p class="ava-greeting">{avatar.words.live("panel.greeting")}</p> }.into_any();
        panel.slots.empty.render().unwrap_or_else(stock)
    };
    let starter = move |text: String| {
        let message = text.clone();
        let send = move |_| {
            // The button is about to go.
            panel.focus_message_box();
            avatar.send(&message);
        };
        view! { <button type="button" class="ava-button" data-variant="chip" on:click=send>{text}</button> }
    };
    view! {
        <Show when=move || avatar.state.transcript.read().is_empty()>
            <div class="ava-welcome">
                {greeting}
                <div class="ava-starters">
                    <For each=move || starters.get() key=String::clone children=starter/>
                </div>
            </div>
        </Show>
    }
    .into_any()
}

/// The one live region of an open panel. Lines are only ever added to it, so each is announced once.
#[component]
pub(super) fn Log(avatar: AvatarHandle) -> impl IntoView {
    let transcript = avatar.state.transcript;
    let groups = move || {
        let mut groups: Vec<_> = transcript.read().iter().map(group_of).collect();
        groups.dedup();
        groups
    };
    let group = move |group: u64| {
        let lines = Memo::new(move |_| {
            transcript.read().iter().filter(|said| group_of(said) == group).cloned().collect::<Vec<_>>()
        });
        view! {
            <div>
                <For each=move || lines.get() key=|said| said.id let:said>
                    <Said avatar said/>
                </For>
            </div>
        }
    };
    view! { <div class="ava-log" role="log"><For each=groups key=|group| *group children=group/></div> }
        .into_any()
}

/// The browser skips a group that is out of view, so layout costs the same however many lines there are.
/// Going by id keeps a line in its group when older ones leave.
fn group_of(said: &Utterance) -> u64 {
    said.id / 16
}

/// The part of a line that a card repeats is marked, so that the stylesheet can show it only once.
#[component]
fn Said(avatar: AvatarHandle, said: Utterance) -> impl IntoView {
    let Utterance { id, speaker, text, on_card } = said;
    if on_card.is_empty() {
        return view! { <Line avatar speaker>{text}</Line> }.into_any();
    }
    let [before, repeated, after] =
        [0..on_card.start, on_card.clone(), on_card.end..text.len()].map(|part| text[part].to_owned());
    let is_whole = before.is_empty() && after.is_empty();
    let mark = move |applies: bool| move || flag(applies && avatar.state.line_on_card.get() == Some(id));
    view! {
        <Line avatar speaker attr:data-on-card=mark(is_whole)>
            {before}
            <span data-on-card=mark(!is_whole)>{repeated}{after.starts_with(' ').then_some(" ")}</span>
            {after.trim_start().to_owned()}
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
            <Line avatar speaker=Speaker::Assistant attr:data-draft="" attr:aria-hidden="true">{state.draft}</Line>
        </Show>
    }
    .into_any()
}

#[component]
fn Line(avatar: AvatarHandle, speaker: Speaker, children: Children) -> impl IntoView {
    let (role, name) = match speaker {
        Speaker::User => ("user", "panel.user"),
        Speaker::Assistant => ("assistant", "panel.assistant"),
    };
    view! {
        <div class="ava-line" data-speaker=role>
            <span class="ava-speaker">{avatar.words.live(name)}</span>
            <p class="ava-bubble" dir="auto">{children()}</p>
        </div>
    }
}
