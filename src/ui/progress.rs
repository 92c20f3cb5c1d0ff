use leptos::prelude::*;

use crate::Progress;

/// How far a run has come. The announcer tells a screen reader, so this is no live region.
#[component]
pub fn ProgressBar(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] progress: Signal<Option<Progress>>,
) -> impl IntoView {
    let words = move || progress.get().map(|it| it.words).filter(|words| !words.is_empty());
    view! {
        <progress class="ava-progress" aria-label=label value=move || progress.get().and_then(|it| it.fraction)></progress>
        {move || words().map(|words| view! { <p class="ava-caption" dir="auto">{words}</p> })}
    }
    .into_any()
}
