//! A developer's view of the conversation.

mod journal;

pub(crate) use journal::{Journal, record};

use avatar_actions_core::language::Phrase;
use journal::Entry;
use leptos::prelude::*;

use crate::{
    ActionFlow,
    markup::{El, each, el, root, when},
    style, use_avatar,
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
    let (words, state) = (avatar.words, avatar.state);
    let Journal { registered, timeline, is_unstyled } = state.journal;
    let refusals = Signal::derive(move || timeline.get().into_iter().filter(Entry::is_refusal).collect());
    let flow = move || {
        el("pre", "ava-code")
            .attr("dir", "ltr")
            .text(move || state.flow.get().map(as_json).unwrap_or_default())
    };
    let is_idle = move || state.flow.read().is_none();
    let flow = part(words, "flow", "inspector.flow")
        .child(when(move || !is_idle(), flow))
        .child(nothing(words, is_idle));
    let inspector = root("section", "ava-inspector", class, words)
        .bind("aria-label", move || Some(words.text("inspector.title")))
        .child(list(part(words, "registered", "inspector.registered"), words, registered.into()))
        .child(list(part(words, "refused", "inspector.refusals"), words, refusals))
        .child(flow)
        .child(list(part(words, "timeline", "inspector.timeline"), words, timeline.into()));
    let sheet = (!is_unstyled.get_value()).then(|| style::embed(include_str!("../../style/inspector.css")));
    (sheet, AnyView::from(inspector))
}

fn part(words: Words, name: &str, title: &'static str) -> El {
    el("details", "ava-part")
        .attr("open", "")
        .attr("data-part", name)
        .child(el("summary", "ava-summary").says(words, title))
}

fn nothing(words: Words, is_empty: impl Fn() -> bool + Send + 'static) -> AnyView {
    when(is_empty, move || el("p", "ava-caption").says(words, "inspector.nothing"))
}

fn list(part: El, words: Words, entries: Signal<Vec<Entry>>) -> El {
    let ids = move || entries.read().iter().map(|entry| entry.id.to_string()).collect();
    let rows = each(ids, move |id| {
        let entry = entries.read().iter().find(|entry| Ok(entry.id) == id.parse()).cloned();
        row(words, entry.unwrap_or_default()).into()
    });
    part.child(el("ul", "ava-entries").child(rows)).child(nothing(words, move || entries.read().is_empty()))
}

fn row(words: Words, Entry { state, name, detail, took_ms, .. }: Entry) -> El {
    let duration = |ms| {
        el("span", "ava-duration").text(move || words.phrase(&Phrase::new("inspector.took").with("ms", ms)))
    };
    el("li", "ava-entry")
        .attr("data-state", state)
        .child(el("span", "ava-tag").text(move || words.text(&format!("inspector.{state}"))))
        .children((!name.is_empty()).then(|| el("code", "ava-code").plain(&name)))
        .children(took_ms.map(duration))
        .children((!detail.is_empty()).then(|| el("p", "ava-caption").attr("dir", "auto").plain(&detail)))
}

/// The fields that change as a flow moves, one to a line.
fn as_json(flow: ActionFlow) -> String {
    let flow = serde_json::to_value(flow).unwrap_or_default();
    let fields = ["name", "actionId", "revision", "stage", "args", "missing", "awaiting", "outcome"];
    fields.map(|field| format!("{field}: {}", flow[field])).join("\n")
}
