//! The text box and its buttons.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlTextAreaElement};

use crate::{
    AvatarHandle, browser,
    cards::focus,
    markup::{El, Icon, el, icon_button},
};

pub(super) const MESSAGE_BOX: &str = ".ava-message";

/// It is no `<form>`, which before hydration would reload the page and lose the text.
pub(super) fn composer(avatar: AvatarHandle) -> El {
    let words = avatar.words;
    let message_box = el("textarea", "ava-message")
        .attr("rows", "1")
        .attr("name", "message")
        .attr("enterkeyhint", "send")
        .named(words, "panel.message")
        .attr("placeholder", &words.text("panel.placeholder"))
        .on("focus", move |_| avatar.connect())
        .on("keydown", move |event| {
            if browser::is_key(&event, "Enter") && browser::get(&event, "shiftKey").is_falsy() {
                event.prevent_default();
                send(avatar, &event);
            }
        });
    let send_button = icon_button(Icon::SEND)
        .key("send")
        .named(words, "panel.send")
        .attr("data-variant", "primary")
        .on("click", move |event| _ = send(avatar, &event));
    let composer = el("div", "ava-composer").child(message_box);
    #[cfg(feature = "voice")]
    let composer =
        composer.child_if(super::voice::microphone(avatar)).child_if(super::voice::captions(avatar));
    composer.child(send_button)
}

/// A message that is refused stays in the box.
fn send(avatar: AvatarHandle, event: &Event) -> Option<()> {
    let panel = focus::closest(&event_target(event), ".ava-panel")?;
    let message_box: HtmlTextAreaElement = focus::find(&panel, MESSAGE_BOX)?.unchecked_into();
    let text = message_box.value();
    if !text.trim().is_empty() && avatar.send(&text) {
        message_box.set_value("");
    }
    focus::give(&message_box);
    Some(())
}
