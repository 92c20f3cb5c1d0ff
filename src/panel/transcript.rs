//! What has been said.

use leptos::prelude::*;

use super::{Panel, activity::MessageChip, line::Entry};
use crate::{hooks::AvatarHandle, runtime::Utterance};

/// The greeting and the starters, until something is said.
#[component]
pub(super) fn Welcome(panel: Panel, starters: Signal<Vec<String>>) -> impl IntoView {
    let avatar = panel.avatar;
    let greeting = move || {
        let stock = || view! { <p class="ava-greeting">{avatar.words.live("panel.greeting")}</p> }.into_any();
        panel.slots.empty.render().unwrap_or_else(stock)
    };
    view! {
        <Show when=move || avatar.state.transcript.read().is_empty()>
            <div class="ava-welcome">
                {greeting}
                <div class="ava-starters">
                    <For each=move || starters.get() key=String::clone let:message>
                        <MessageChip panel message/>
                    </For>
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
    let entry = move |said: Utterance| {
        let is_old = said.id <= avatar.state.last_restored.get_value();
        view! { <Entry avatar said attr:aria-live=is_old.then_some("off")/> }
    };
    let group = move |group: u64| {
        let is_own = move |said: &&Utterance| group_of(said) == group;
        // A line never changes, so a group is copied only when it gains or loses one.
        let ids =
            Memo::new(move |_| Vec::from_iter(transcript.read().iter().filter(is_own).map(|said| said.id)));
        let lines =
            move || ids.with(|_| Vec::from_iter(transcript.read_untracked().iter().filter(is_own).cloned()));
        view! {
            <div>
                <For each=lines key=|said| said.id children=entry/>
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
