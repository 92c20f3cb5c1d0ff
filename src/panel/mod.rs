//! The conversation panel.

mod composer;
mod header;
mod scroll;
mod transcript;
#[cfg(feature = "voice")]
mod voice;

pub(crate) use scroll::scroll_to_end;

use std::sync::{Arc, Mutex};

use leptos::prelude::*;

use crate::{
    AvatarHandle, browser,
    cards::{Host, InPanel, focus},
    markup::{El, Icon, always, el, icon_button, root},
    reactive::watch,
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
    let panel = Panel { avatar, floating, open };
    // An owner of its own keeps the context from the panel's siblings.
    let owner = Owner::new();
    let view = owner.with(|| {
        provide_context(InPanel(open));
        let mut content =
            vec![transcript::welcome(avatar, starters), transcript::log(avatar), transcript::draft(avatar)];
        if cards {
            content.push(Host::in_panel(avatar));
        }
        if let Some(children) = children {
            content.push(children());
        }
        panel.view(title, class, content)
    });
    on_cleanup(move || drop(owner));
    view
}

#[derive(Clone, Copy)]
struct Panel {
    avatar: AvatarHandle,
    floating: bool,
    open: RwSignal<bool>,
}

impl Panel {
    fn view(self, title: MaybeProp<String>, class: MaybeProp<String>, content: Vec<AnyView>) -> AnyView {
        let Self { avatar, floating, .. } = self;
        watch(move || {
            if self.is_open() {
                avatar.state.board.open_panel();
            }
        });
        scroll::keep_replies_in_view(avatar);
        // The app's children can be made only once, so the first drawing takes them.
        let content = Arc::new(Mutex::new(content));
        always(move || {
            let content = Arc::clone(&content);
            let take =
                move || content.lock().map(|mut views| std::mem::take(&mut *views)).unwrap_or_default();
            let title = title.get().unwrap_or_else(|| avatar.words.text("panel.title"));
            root("section", "ava-avatar", class, avatar.words)
                .attr("data-layout", if floating { "floating" } else { "inline" })
                .attr("data-state", if self.is_open() { "open" } else { "closed" })
                .attr("aria-label", &title)
                .child(self.frame(&title, el("div", "ava-content").guests(take)))
                .child_if(floating.then(|| self.launcher()))
        })
    }

    fn is_open(self) -> bool {
        !self.floating || self.open.get()
    }

    fn frame(self, title: &str, content: El) -> El {
        let words = self.avatar.words;
        let close = self.floating.then(|| {
            icon_button(Icon::CROSS).named(words, "panel.close").on("click", move |event| self.close(&event))
        });
        // It scrolls, so a keyboard must be able to reach it.
        let body = el("div", "ava-body").attr("role", "group").attr("tabindex", "0");
        el("div", "ava-panel")
            .attr_if("hidden", (!self.is_open()).then_some(""))
            .child(header::header(self.avatar, title).child_if(close))
            .child(body.named(words, "panel.transcript").child(content))
            .child(composer::composer(self.avatar))
            .on("keydown", move |event| {
                if self.floating && browser::is_key(&event, "Escape") {
                    self.close(&event);
                }
            })
    }

    fn close(self, event: &web_sys::Event) {
        self.open.set(false);
        // A closed panel could not show that it listens.
        #[cfg(feature = "voice")]
        self.avatar.voice().set_microphone(false);
        focus::send(event, ".ava-avatar", &[".ava-launcher"]);
    }

    fn launcher(self) -> El {
        el("button", "ava-launcher")
            .attr("type", "button")
            .attr_if("hidden", self.is_open().then_some(""))
            .named(self.avatar.words, "panel.open")
            .child(header::face(self.avatar))
            .on("click", move |event| {
                self.open.set(true);
                focus::send(&event, ".ava-avatar", &[composer::MESSAGE_BOX]);
            })
    }
}
