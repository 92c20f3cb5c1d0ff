use std::rc::Rc;

use leptos::prelude::*;

use super::{
    driver::Driver,
    turn_taking::{Input, TurnTaking},
};
use crate::hooks::AvatarHandle;

/// The microphone and the spoken replies, for a panel of your own. See [`AvatarHandle::voice`].
#[derive(Clone, Copy)]
pub struct VoiceHandle {
    avatar: AvatarHandle,
    /// That of the mounted [`Voice`](crate::Voice).
    pub(super) driver: RwSignal<Option<StoredValue<Rc<Driver>, LocalStorage>>>,
    is_microphone_on: RwSignal<bool>,
    is_muted: RwSignal<bool>,
    is_speaking: RwSignal<bool>,
    caption: RwSignal<String>,
    /// The code of its phrase.
    problem: RwSignal<Option<&'static str>>,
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
        self.shared(|| {
            let (driver, is_microphone_on, is_muted, is_speaking, caption, problem) = Default::default();
            VoiceHandle { avatar: self, driver, is_microphone_on, is_muted, is_speaking, caption, problem }
        })
    }
}

impl VoiceHandle {
    /// Turns the microphone on or off. Browsers ask for permission only in answer to a press.
    pub fn set_microphone(self, on: bool) {
        if on {
            self.avatar.connect();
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
        Signal::derive(move || self.driver.read().is_some())
    }

    /// Whether the microphone is on. It hears nothing while a reply is spoken.
    pub fn is_microphone_on(self) -> Signal<bool> {
        self.is_microphone_on.into()
    }

    /// Whether the user has silenced the replies.
    pub fn is_muted(self) -> Signal<bool> {
        self.is_muted.into()
    }

    /// Whether a reply is being spoken.
    pub fn is_speaking(self) -> Signal<bool> {
        self.is_speaking.into()
    }

    /// The words heard so far in this turn.
    pub fn caption(self) -> Signal<String> {
        self.caption.into()
    }

    /// Why the microphone turned itself off or words were not taken, in the user's language.
    pub fn problem(self) -> Signal<Option<String>> {
        Signal::derive(move || self.problem.get().map(|code| self.avatar.words.text(code)))
    }

    pub(super) fn handle(self, input: Input) {
        let driver = self.driver.try_get_untracked().flatten();
        driver.and_then(|driver| driver.try_get_value()).inspect(|driver| driver.handle(input));
    }

    pub(super) fn show(self, turns: &TurnTaking) {
        change(self.is_microphone_on, turns.is_open());
        change(self.is_muted, turns.is_muted);
        change(self.is_speaking, turns.is_speaking());
        change(self.caption, turns.caption.clone());
        change(self.problem, turns.problem);
    }
}

/// Sets `signal`, but tells its readers only of a new value.
fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    signal.maybe_update(|shown| std::mem::replace(shown, value) != *shown);
}
