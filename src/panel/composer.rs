//! The text box and its buttons.

use leptos::{ev, prelude::*};

use super::Panel;
use crate::{
    browser,
    ui::{Glyph, IconButton},
};

/// It is no `<form>`, which before hydration would reload the page and lose the text.
#[component]
pub(super) fn Composer(panel: Panel) -> impl IntoView {
    let (avatar, words) = (panel.avatar, panel.avatar.words);
    let send = move || {
        let Some(message_box) = panel.message_box.try_get_untracked().flatten() else { return };
        let text = message_box.value();
        // A message that is refused stays in the box.
        if !text.trim().is_empty() && avatar.send(&text) {
            message_box.set_value("");
        }
        panel.focus_message_box();
    };
    let send_on_enter = move |event: ev::KeyboardEvent| {
        if browser::is_key(&event, "Enter") && !event.shift_key() {
            event.prevent_default();
            send();
        }
    };
    let can_stop = avatar.can_stop();
    let stop = move |_| {
        panel.focus_message_box();
        avatar.stop();
    };
    #[cfg(feature = "voice")]
    let microphone = view! { <super::voice::Microphone avatar/> };
    #[cfg(not(feature = "voice"))]
    let microphone = None::<()>;
    view! {
        <div class="ava-composer">
            <textarea
                class="ava-message"
                rows="1"
                name="message"
                enterkeyhint="send"
                aria-label=words.live("panel.message")
                placeholder=words.live("panel.placeholder")
                node_ref=panel.message_box
                on:focus=move |_| avatar.connect()
                on:keydown=send_on_enter
            ></textarea>
            {microphone}
            <Show when=move || can_stop.get()>
                <IconButton glyph=Glyph::SQUARE label=words.live("panel.stop") on:click=stop/>
            </Show>
            <IconButton glyph=Glyph::SEND label=words.live("panel.send") attr:data-variant="primary" on:click=move |_| send()/>
        </div>
    }
    .into_any()
}
