//! The conversation panel.

mod composer;
mod header;
mod transcript;
#[cfg(feature = "voice")]
mod voice;

use leptos::prelude::*;

use crate::{
    AvatarHandle, browser,
    cards::{Host, Place, focus},
    markup::{El, Icon, el, icon_button, root, watch},
    use_avatar,
};

/// The conversation: a transcript, the card of the action in progress, and a text box.
///
/// It shows a card only if no [`ActionCards`](crate::ActionCards) or single card of the app's does. On the server it
/// renders its empty state.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn Help() -> impl IntoView {
///     view! { <Avatar floating=true title="Front desk" starters=vec!["Book a table".to_owned()]/> }
/// }
/// ```
#[component]
pub fn Avatar(
    /// Puts it in a corner of the window, behind a launcher. By default it is inline and always open.
    #[prop(optional)]
    floating: bool,
    /// Whether a floating panel is open. It opens by itself, without taking focus, to show a card.
    #[prop(optional)]
    open: RwSignal<bool>,
    /// Its heading. By default, the phrase `panel.title`.
    #[prop(optional, into)]
    title: MaybeProp<String>,
    /// Messages that are offered as buttons until the conversation starts.
    #[prop(optional, into)]
    starters: Signal<Vec<String>>,
    /// Set it to `false` if the app shows cards of its own, built on the hook.
    #[prop(default = true)]
    cards: bool,
    /// Added to the panel's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
    /// Shown under the transcript, such as an `ActionCards` with slots.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let avatar = use_avatar();
    let words = avatar.words;
    let is_open = move || !floating || open.get();
    let title = move || title.get().unwrap_or_else(|| words.text("panel.title"));
    count_while_open(avatar, is_open);

    let reveal = Box::new(move || {
        open.set(true);
        document().document_element().inspect(scroll_to_end);
    });
    let own_cards = cards.then(|| Host { reveal: Some(reveal), ..Host::at(Place::Panel) }.view());
    let content = el("div", "ava-content")
        .child(transcript::welcome(avatar, starters))
        .child(transcript::log(avatar))
        .child(transcript::draft(avatar));
    let content = own_cards.into_iter().chain(children.map(|children| children())).fold(content, El::child);
    // It scrolls, so a keyboard must be able to reach it.
    let body = el("div", "ava-body")
        .attr("role", "group")
        .attr("tabindex", "0")
        .bind("aria-label", move || Some(words.text("panel.transcript")))
        .child(content);

    let close = move |event: web_sys::Event| {
        open.set(false);
        // A closed panel could not show that it listens.
        #[cfg(feature = "voice")]
        avatar.voice().set_microphone(false);
        focus::send(&event, ".ava-avatar", &[".ava-launcher"]);
    };
    let close_button = floating.then(|| icon_button(Icon::CROSS, words, "panel.close").on("click", close));
    let panel = el("div", "ava-panel")
        .bind("hidden", move || (!is_open()).then(String::new))
        .child(header::header(avatar, title).children(close_button))
        .child(body)
        .child(composer::composer(avatar))
        .on("keydown", move |event| {
            if floating && browser::is_key(&event, "Escape") {
                close(event);
            }
        });
    let avatar = root("section", "ava-avatar", class, words)
        .attr("data-layout", if floating { "floating" } else { "inline" })
        .bind("data-state", move || Some(if is_open() { "open" } else { "closed" }.into()))
        .bind("aria-label", move || Some(title()))
        .child(panel)
        .children(floating.then(|| launcher(avatar, open)));
    AnyView::from(avatar)
}

fn scroll_to_end(around: &web_sys::Element) {
    // The body is laid out from its end.
    focus::find(around, ".ava-body").inspect(|body| body.set_scroll_top(0));
}

fn launcher(avatar: AvatarHandle, open: RwSignal<bool>) -> El {
    el("button", "ava-launcher")
        .attr("type", "button")
        .bind("hidden", move || open.get().then(String::new))
        .bind("aria-label", move || Some(avatar.words.text("panel.open")))
        .child(header::face(avatar))
        .on("click", move |event| {
            open.set(true);
            focus::send(&event, ".ava-avatar", &[".ava-message"]);
        })
}

fn count_while_open(avatar: AvatarHandle, is_open: impl Fn() -> bool + 'static) {
    let open_panels = avatar.state.board.open_panels;
    watch(move || {
        if is_open() {
            open_panels.update_value(|count| *count += 1);
            on_cleanup(move || open_panels.update_value(|count| *count -= 1));
        }
    });
}
