//! The conversation panel.

mod activity;
mod composer;
mod header;
mod line;
mod scroll;
mod slots;
mod transcript;
#[cfg(feature = "voice")]
mod voice;

pub use slots::{EmptySlot, FaceSlot, HeaderSlot};

use activity::{Background, Suggestions, Waiting};
use composer::Composer;
use header::{Face, Header};
use leptos::{ev, html, prelude::*};
use line::Draft;
use slots::Slots;
use transcript::{Log, Welcome};

use crate::{
    browser::{self, clock::after_render, focus},
    cards::{OnCardShown, PanelCards},
    hooks::{AvatarHandle, use_avatar},
    ui::{Glyph, IconButton, classes, flag, lasting, outlive_caller},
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
///     view! {
///         <Avatar floating=true title="Front desk" starters=vec!["Book a table".to_owned()]>
///             <FaceSlot slot><img src="/concierge.png" alt=""/></FaceSlot>
///         </Avatar>
///     }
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
    /// Replaces the face, the title and the status. The buttons beside them stay.
    #[prop(optional)]
    header_slot: Option<HeaderSlot>,
    /// Replaces the face, in the header and on the launcher.
    #[prop(optional)]
    face_slot: Option<FaceSlot>,
    /// Replaces the greeting that shows until something is said. The starters stay.
    #[prop(optional)]
    empty_slot: Option<EmptySlot>,
    /// Shown under the transcript, such as an `ActionCards` with slots.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let avatar = use_avatar();
    outlive_caller(avatar, move |caller| {
        let (words, wants_open, title, class) = (avatar.words, lasting(open), lasting(title), lasting(class));
        let panel = Panel {
            avatar,
            slots: Slots::new(caller, header_slot, face_slot, empty_slot),
            title: Signal::derive(move || title.get().unwrap_or_else(|| words.text("panel.title"))),
            open,
            is_open: Memo::new(move |_| !floating || wants_open.get()),
            body: NodeRef::new(),
            message_box: NodeRef::new(),
            launcher: NodeRef::new(),
        };
        panel.count_while_open();
        scroll::follow_conversation(avatar, panel.body);

        let on_shown = OnCardShown(Callback::new(move |()| panel.show_card()));
        let children = children.and_then(|children| {
            untrack(|| {
                caller.render(|| {
                    provide_context(on_shown);
                    children()
                })
            })
        });
        let close_on_escape = move |event: ev::KeyboardEvent| {
            if floating && browser::is_key(&event, "Escape") {
                panel.close();
            }
        };
        let is_closed = move || !panel.is_open.get();
        let close_button = floating.then(|| {
            view! { <IconButton glyph=Glyph::CROSS label=words.live("panel.close") on:click=move |_| panel.close()/> }
        });
        view! {
            <section
                class=move || classes("ava-avatar", class.get())
                lang=move || words.is_hydrated().then(|| words.tag())
                aria-label=panel.title
                data-layout=if floating { "floating" } else { "inline" }
                data-state=move || words.is_hydrated().then(|| if panel.is_open.get() { "open" } else { "closed" })
                data-empty=move || flag(avatar.state.transcript.read().is_empty())
                data-avatar-off-limits=""
            >
                <div class="ava-panel" hidden=is_closed prop:hidden=is_closed on:keydown=close_on_escape>
                    <Header panel>{close_button}</Header>
                    // It scrolls, so a keyboard must be able to reach it.
                    <div class="ava-body" role="group" tabindex="0" aria-label=words.live("panel.transcript") node_ref=panel.body>
                        <div class="ava-content">
                            <Welcome panel starters=lasting(starters)/>
                            <Log avatar/>
                            <Draft avatar/>
                            <Background panel/>
                            {cards.then(|| view! { <PanelCards avatar on_shown/> })}
                            {children}
                            <Waiting panel/>
                            <Suggestions panel/>
                        </div>
                    </div>
                    <Composer panel/>
                </div>
                {floating.then(|| view! { <Launcher panel/> })}
            </section>
        }
        .into_any()
    })
}

/// What the parts of one panel share.
#[derive(Clone, Copy)]
struct Panel {
    avatar: AvatarHandle,
    slots: Slots,
    title: Signal<String>,
    /// The app's prop, which an inline panel ignores.
    open: RwSignal<bool>,
    is_open: Memo<bool>,
    body: NodeRef<html::Div>,
    message_box: NodeRef<html::Textarea>,
    launcher: NodeRef<html::Button>,
}

impl Panel {
    fn count_while_open(self) {
        let open_panels = self.avatar.state.open_panels;
        Effect::new(move || {
            if self.is_open.get() {
                open_panels.update_value(|count| *count += 1);
                on_cleanup(move || open_panels.update_value(|count| *count -= 1));
            }
        });
    }

    fn show_card(self) {
        self.open.try_set(true);
        scroll::show_card(self.body);
    }

    fn close(self) {
        self.open.try_set(false);
        // A closed panel could not show that it listens.
        #[cfg(feature = "voice")]
        self.avatar.voice().set_microphone(false);
        after_render(move || {
            _ = self.launcher.try_get_untracked().flatten().map(|launcher| focus::give(&launcher))
        });
    }

    fn focus_message_box(self) {
        self.message_box.try_get_untracked().flatten().inspect(|message_box| _ = focus::give(message_box));
    }
}

#[component]
fn Launcher(panel: Panel) -> impl IntoView {
    let open = move |_| {
        panel.open.try_set(true);
        after_render(move || panel.focus_message_box());
    };
    view! {
        <button
            type="button"
            class="ava-launcher"
            hidden=panel.is_open
            prop:hidden=panel.is_open
            aria-label=panel.avatar.words.live("panel.open")
            node_ref=panel.launcher
            on:click=open
        >
            <Face panel/>
        </button>
    }
}
