//! A developer's view of the conversation.

mod journal;

pub(crate) use journal::{Journal, record};

use avatar_actions_core::language::Phrase;
use journal::Entry;
use leptos::prelude::*;

use crate::{
    ActionFlow,
    markup::{El, always, el, root},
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
    let inspector = always(move || {
        let timeline = timeline.read();
        let flow = state.report.read().flow.as_ref().map(as_json);
        let flow =
            flow.map_or_else(|| nothing(words), |json| el("pre", "ava-code").attr("dir", "ltr").text(&json));
        let refusals = timeline.iter().filter(|entry| entry.is_refusal());
        root("section", "ava-inspector", class, words)
            .named(words, "inspector.title")
            .child(list(part(words, "registered", "inspector.registered"), words, registered.read().iter()))
            .child(list(part(words, "refused", "inspector.refusals"), words, refusals))
            .child(part(words, "flow", "inspector.flow").child(flow))
            .child(list(part(words, "timeline", "inspector.timeline"), words, timeline.iter()))
    });
    let sheet = (!is_unstyled.get_value()).then(|| style::embed(include_str!("../../style/inspector.css")));
    (sheet, inspector)
}

fn part(words: Words, name: &str, title: &str) -> El {
    el("details", "ava-part")
        .attr("open", "")
        .attr("data-part", name)
        .child(el("summary", "ava-summary").says(words, title))
}

fn nothing(words: Words) -> El {
    el("p", "ava-caption").says(words, "inspector.nothing")
}

fn list<'a>(part: El, words: Words, entries: impl Iterator<Item = &'a Entry>) -> El {
    let mut rows = entries.map(|entry| row(words, entry)).peekable();
    let nothing = rows.peek().is_none().then(|| nothing(words));
    part.child(el("ul", "ava-entries").children(rows)).child_if(nothing)
}

fn row(words: Words, Entry { id, state, name, detail, took_ms }: &Entry) -> El {
    let duration = |ms| words.phrase(&Phrase::new("inspector.took").with("ms", ms));
    el("li", "ava-entry")
        .key(&id.to_string())
        .attr("data-state", state)
        .child(el("span", "ava-tag").says(words, &format!("inspector.{state}")))
        .child_if((!name.is_empty()).then(|| el("code", "ava-code").text(name)))
        .child_if(took_ms.map(|ms| el("span", "ava-duration").text(&duration(ms))))
        .child_if((!detail.is_empty()).then(|| el("p", "ava-caption").attr("dir", "auto").text(detail)))
}

/// The fields that change as a flow moves, one to a line.
fn as_json(flow: &ActionFlow) -> String {
    let flow = serde_json::to_value(flow).unwrap_or_default();
    let fields = ["name", "actionId", "revision", "stage", "args", "missing", "awaiting", "outcome"];
    fields.map(|field| format!("{field}: {}", flow[field])).join("\n")
}
