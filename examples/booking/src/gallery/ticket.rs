use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

/// A review card with nothing of the library's but the hook.
#[component]
pub fn Ticket(name: &'static str) -> impl IntoView {
    let action = use_avatar_action_flow(name);
    let flow = move || action.flow.get().unwrap_or_default();
    let guests = move || action.details().pop().map(|guests| format!("Table for {}", guests.text));
    let confirm = move |_| _ = action.confirm();
    view! {
        <Show when=move || flow().stage == Stage::Review>
            <div class="ticket" role="group" aria-label="Your table">
                <strong>{guests}</strong>
                <button aria-disabled=move || (!action.can_confirm.get()).to_string() on:click=confirm>
                    "Reserve it"
                </button>
                <button on:click=move |_| _ = action.cancel()>"Not now"</button>
            </div>
        </Show>
    }
}
