//! Talking with the assistant.

mod driver;
mod endpointing;
mod handle;
mod recording;
mod services;
mod text;
mod turn_taking;
mod web_speech;

pub use handle::VoiceHandle;
pub use recording::ServerRecognizer;
pub use services::{ListenError, Listening, Recognizer, Speaking, SpeechServices, Synthesizer};

use avatar_actions_core::{client, wire::ClientMessage};
use leptos::{ev, prelude::*};
use leptos_use_document_visibility::use_document_visibility;
use leptos_use_event_listener::use_event_listener;

use crate::{browser::IS_BROWSER, hooks::use_avatar};
use driver::Driver;
use turn_taking::{Input, TurnTaking};

/// Lets the user talk with the assistant, and gives the panel its microphone button. It renders nothing.
///
/// Replies are spoken while the microphone is on. On the server it does nothing.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn App() -> impl IntoView {
///     view! { <AvatarProvider backend=Backend::in_page()> <Voice/> </AvatarProvider> }
/// }
/// ```
#[component]
pub fn Voice(
    /// The browser's by default.
    #[prop(optional)]
    services: SpeechServices,
    /// Speaks replies while the microphone is off too, as a narrator does.
    #[prop(optional)]
    always_speak: bool,
) -> impl IntoView {
    let avatar = use_avatar();
    if !IS_BROWSER {
        return;
    }
    let voice = avatar.voice();
    let driver = StoredValue::new_local(Driver::new(avatar, services, always_speak));
    // After the first render, which must match the server's. Any input shows the status.
    Effect::new(move || {
        voice.driver.set(Some(driver));
        voice.handle(Input::Tick);
    });
    on_cleanup(move || {
        // On a route change the next page's `Voice` may be in place already.
        if voice.driver.try_get_untracked() == Some(Some(driver)) {
            voice.driver.set(None);
            voice.show(&TurnTaking::default());
        }
    });
    if always_speak {
        // No press on the microphone will come.
        let unlock = move || _ = driver.try_with_value(|driver| driver.unlock_speech());
        _ = use_event_listener(window(), ev::click, move |_| unlock());
        _ = use_event_listener(window(), ev::keydown, move |_| unlock());
    }
    // A hidden page cannot show that it listens, and a yes said to someone else must not reach it.
    let visibility = use_document_visibility();
    Effect::new(move || {
        visibility.track();
        if document().hidden() {
            voice.set_microphone(false);
        }
    });
    avatar.observe(move |effect| {
        let input = match effect {
            client::Effect::Said(said) => Input::Line(crate::ui::announcer::spoken(said)),
            client::Effect::Send(
                ClientMessage::Turn { .. }
                | ClientMessage::Input { .. }
                | ClientMessage::Confirm { .. }
                | ClientMessage::Cancel { .. },
            ) => Input::Interrupt,
            // A reset clears the flow, and so does a session that has lost it.
            client::Effect::Flow(None) => Input::Microphone(false),
            _ => return,
        };
        driver.try_get_value().inspect(|driver| driver.handle(input));
    });
}
