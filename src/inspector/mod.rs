//! A developer's view of the conversation.

mod journal;

pub(crate) use journal::record;

use avatar_actions_core::language::Phrase;
use journal::{Entry, Journal};
use leptos::prelude::*;

use crate::{
    ActionFlow,
    hooks::use_avatar,
    ui::{classes, lasting, outlive_caller, stylesheet},
    words::Words,
};

/// Shows what is registered, what was refused and why, the current flow, and the last 200 checks, runs and errors.
///
/// It shows **the user's values**, so keep it out of production. On the server its lists are empty.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn DevTools() -> impl IntoView {
///     cfg!(debug_assertions).then(|| view! { <ActionInspector/> })
/// }
/// ```
#[component]
pub fn ActionInspector(
    /// Added to the inspector's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
) -> impl IntoView {
    let avatar = use_avatar();
    let Journal { registered, timeline, is_unstyled } = avatar.shared(Journal::default);
    let sheet =
        (!is_unstyled.get_value()).then(|| stylesheet::embed(include_str!("../../style/inspector.css")));
    let inspector = outlive_caller(avatar, move |_| {
        let (words, class) = (avatar.words, lasting(class));
        let refusals = Signal::derive(move || timeline.get().into_iter().filter(Entry::is_refusal).collect());
        let flow = move || match avatar.state.flow.read().as_ref().map(as_json) {
            Some(json) => view! { <pre class="ava-code" dir="ltr">{json}</pre> }.into_any(),
            None => view! { <p class="ava-caption">{words.live("inspector.nothing")}</p> }.into_any(),
        };
        view! {
            <section
                class=move || classes("ava-inspector", class.get())
                lang=move || words.tag()
                aria-label=words.live("inspector.title")
                data-avatar-off-limits=""
            >
                <Part words name="registered" title="inspector.registered"><Entries words entries=registered.into()/></Part>
                <Part words name="refused" title="inspector.refusals"><Entries words entries=refusals/></Part>
                <Part words name="flow" title="inspector.flow">{flow}</Part>
                <Part words name="timeline" title="inspector.timeline"><Entries words entries=timeline.into()/></Part>
            </section>
        }
        .into_any()
    });
    (sheet, inspector)
}

#[component]
fn Part(words: Words, name: &'static str, title: &'static str, children: Children) -> impl IntoView {
    view! {
        <details class="ava-part" open data-part=name>
            <summary class="ava-summary">{words.live(title)}</summary>
            {children()}
        </details>
    }
}

#[component]
fn Entries(words: Words, entries: Signal<Vec<Entry>>) -> impl IntoView {
    view! {
        <ul class="ava-entries">
            <For each=move || entries.get() key=Entry::clone let:entry>
                <Row words entry/>
            </For>
        </ul>
        <Show when=move || entries.read().is_empty()>
            <p class="ava-caption">{words.live("inspector.nothing")}</p>
        </Show>
    }
}

#[component]
fn Row(words: Words, entry: Entry) -> impl IntoView {
    let Entry { state, name, detail, took_ms, .. } = entry;
    let duration = move |ms| move || words.phrase(&Phrase::new("inspector.took").with("ms", ms));
    view! {
        <li class="ava-entry" data-state=state>
            <span class="ava-tag">{move || words.text(&format!("inspector.{state}"))}</span>
            {(!name.is_empty()).then(|| view! { <code class="ava-code">{name}</code> })}
            {took_ms.map(|ms| view! { <span class="ava-duration">{duration(ms)}</span> })}
            {(!detail.is_empty()).then(|| view! { <p class="ava-caption" dir="auto">{detail}</p> })}
        </li>
    }
}

/// The fields that change as a flow moves, one to a line.
fn as_json(flow: &ActionFlow) -> String {
    let flow = serde_json::to_value(flow).unwrap_or_default();
    let fields = ["name", "actionId", "revision", "stage", "args", "missing", "awaiting", "outcome"];
    fields.map(|field| format!("{field}: {}", flow[field])).join("\n")
}
