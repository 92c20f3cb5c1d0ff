use std::rc::Rc;

use leptos::prelude::*;

use super::{
    driver::Driver,
    floor::{Floor, Input},
};
use crate::AvatarHandle;

/// The microphone and the spoken replies, for a panel of your own. See [`AvatarHandle::voice`].
#[derive(Clone, Copy)]
pub struct VoiceHandle(AvatarHandle);

/// What the provider holds of voice.
#[derive(Clone, Copy, Default)]
pub(crate) struct VoiceState {
    pub(super) driver: RwSignal<Option<StoredValue<Rc<Driver>, LocalStorage>>>,
    pub status: RwSignal<Status>,
}

impl VoiceState {
    pub fn is_mounted(self) -> bool {
        self.driver.read().is_some()
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Status {
    pub is_on: bool,
    pub is_muted: bool,
    pub is_speaking: bool,
    pub caption: String,
    pub trouble: Option<&'static str>,
}

impl AvatarHandle {
    /// The controls of the provider's [`Voice`](crate::Voice). Without one they do nothing.
    ///
    /// ```
    /// # use leptos::prelude::*;
    /// # use leptos_avatar_actions::prelude::*;
    /// #[component]
    /// fn Talk() -> impl IntoView {
    ///     let voice = use_avatar().voice();
    ///     let is_on = voice.is_microphone_on();
    ///     view! {
    ///         <button on:click=move |_| voice.set_microphone(!is_on.get())>"Talk"</button>
    ///         <p>{voice.caption()}</p>
    ///     }
    /// }
    /// ```
    pub fn voice(self) -> VoiceHandle {
        VoiceHandle(self)
    }
}

impl VoiceHandle {
    /// Turns the microphone on or off. Browsers ask for permission only in answer to a press.
    pub fn set_microphone(self, on: bool) {
        if on {
            self.0.connect();
        }
        self.handle(Input::Microphone(on));
    }

    /// Silences the replies, or lets them be spoken again.
    pub fn set_muted(self, muted: bool) {
        self.handle(Input::Mute(muted));
    }

    /// Stops what is being said, so that the user can speak.
    pub fn interrupt(self) {
        self.handle(Input::Interrupt);
    }

    /// Whether a [`Voice`](crate::Voice) is mounted. It is false on the server.
    pub fn is_available(self) -> Signal<bool> {
        Signal::derive(move || self.0.state.voice.is_mounted())
    }

    /// Whether the microphone is on. It hears nothing while a reply is spoken.
    pub fn is_microphone_on(self) -> Signal<bool> {
        self.flag(|status| status.is_on)
    }

    /// Whether the user has silenced the replies.
    pub fn is_muted(self) -> Signal<bool> {
        self.flag(|status| status.is_muted)
    }

    /// Whether a reply is being spoken.
    pub fn is_speaking(self) -> Signal<bool> {
        self.flag(|status| status.is_speaking)
    }

    /// The words heard so far in this turn.
    pub fn caption(self) -> Signal<String> {
        Signal::derive(move || self.0.state.voice.status.read().caption.clone())
    }

    /// Why the microphone turned itself off, in the user's language, until it is next switched.
    pub fn problem(self) -> Signal<Option<String>> {
        Signal::derive(move || self.0.state.voice.status.read().trouble.map(|code| self.0.words.text(code)))
    }

    fn flag(self, read: fn(&Status) -> bool) -> Signal<bool> {
        Signal::derive(move || read(&self.0.state.voice.status.read()))
    }

    pub(super) fn handle(self, input: Input) {
        let driver = self.0.state.voice.driver.try_get_untracked().flatten();
        driver.and_then(|driver| driver.try_get_value()).inspect(|driver| driver.handle(input));
    }

    pub(super) fn show(self, floor: &Floor) {
        let status = Status {
            is_on: floor.is_open(),
            is_muted: floor.is_muted,
            is_speaking: floor.is_speaking(),
            caption: floor.caption.clone(),
            trouble: floor.trouble,
        };
        self.0.state.voice.status.maybe_update(|shown| std::mem::replace(shown, status) != *shown);
    }
}
