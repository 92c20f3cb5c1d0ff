use leptos::{ev::SubmitEvent, prelude::*};
use leptos_avatar_actions::prelude::*;
use serde::Deserialize;

const NOTE_CHARS: usize = 500;

#[derive(Deserialize)]
struct Draft {
    text: String,
}

/// A form that the assistant can prefill, and that the user sends.
#[component]
pub fn Notes() -> impl IntoView {
    let (avatar, draft, notes) = (use_avatar(), RwSignal::new(String::new()), RwSignal::new(Vec::new()));
    use_avatar_action(ActionDefinition::for_project_sync("prefillNote", 1, move |Draft { text }| {
        // What the user has typed stays.
        let whole = format!("{} {text}", draft.read().trim()).trim_start().to_owned();
        if whole.chars().count() > NOTE_CHARS {
            return Err(ActionError::new("that does not fit beside what is in the form already"));
        }
        draft.set(whole);
        Ok("The note is in the form, for you to save.")
    }));
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        notes.write().push(draft.get());
        draft.set(String::new());
        avatar.notify("The note was saved.");
    };
    view! {
        <form class="sheet" on:submit=save>
            <h2>"Notes"</h2>
            <ul class="rows">{move || notes.get().into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}</ul>
            <div class="note">
                <input aria-label="Note" placeholder="Kept until you leave the page" required maxlength=NOTE_CHARS bind:value=draft/>
                <button>"Save note"</button>
            </div>
        </form>
    }
}
