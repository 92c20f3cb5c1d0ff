//! What an app implements to bring its own speech services.

use std::rc::{Rc, Weak};

use super::{
    driver::Driver,
    turn_taking::{Input, SpeechId},
    web_speech::{WebRecognizer, WebSynthesizer},
};

/// Turns speech into text.
pub trait Recognizer: 'static {
    /// Listens for one turn in the language of `locale`, and reports to `turn`.
    fn listen(&self, locale: &str, turn: Listening);

    /// Lets go of the microphone. Whatever the turn reports afterwards is dropped.
    fn stop(&self);
}

/// Turns text into speech.
pub trait Synthesizer: 'static {
    /// Speaks up to 160 characters, and tells `speaking` when the sound has ended.
    fn speak(&self, text: &str, locale: &str, speaking: Speaking);

    /// Falls silent at once.
    fn stop(&self);

    /// Is called inside a press of the user's. On iOS a page makes no sound until it has asked for one there.
    fn unlock(&self) {}
}

/// The services behind [`Voice`](super::Voice). By default both are the browser's Web Speech API.
///
/// ```
/// # use leptos_avatar_actions::*;
/// # fn play(_: &str, _on_end: impl Fn()) {}
/// # fn pause() {}
/// struct Studio;
///
/// impl Synthesizer for Studio {
///     fn speak(&self, text: &str, _locale: &str, speaking: Speaking) {
///         play(text, move || speaking.ended());
///     }
///
///     fn stop(&self) {
///         pause();
///     }
/// }
///
/// let services = SpeechServices::default().synthesizer(Studio);
/// ```
#[derive(Clone)]
#[must_use]
pub struct SpeechServices {
    pub(super) recognizer: Rc<dyn Recognizer>,
    pub(super) synthesizer: Rc<dyn Synthesizer>,
}

impl Default for SpeechServices {
    fn default() -> Self {
        Self {
            recognizer: Rc::new(WebRecognizer::default()),
            synthesizer: Rc::new(WebSynthesizer::default()),
        }
    }
}

impl SpeechServices {
    /// Listens with this.
    pub fn recognizer(self, recognizer: impl Recognizer) -> Self {
        Self { recognizer: Rc::new(recognizer), ..self }
    }

    /// Speaks with this.
    pub fn synthesizer(self, synthesizer: impl Synthesizer) -> Self {
        Self { synthesizer: Rc::new(synthesizer), ..self }
    }
}

/// Why a [`Recognizer`] cannot listen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListenError {
    /// The browser has no recognition.
    Unsupported,
    /// The user or the page's policy refuses the microphone.
    Denied,
    /// Anything else, such as no microphone or no network.
    Failed,
}

/// One turn of listening.
#[derive(Clone, Debug)]
pub struct Listening(pub(super) Weak<Driver>, pub(super) SpeechId);

impl Listening {
    /// The words so far. They are a caption, never a turn.
    pub fn hearing(&self, text: &str) {
        report(&self.0, Input::Hearing(self.1, text.to_owned()));
    }

    /// The final words, which are sent as the user's turn.
    pub fn heard(&self, text: &str) {
        report(&self.0, Input::Heard(self.1, text.to_owned()));
    }

    /// Listening ended with no words. It starts again while the microphone is on.
    pub fn ended(&self) {
        report(&self.0, Input::Stopped(self.1));
    }

    /// Turns the microphone off, and tells the user why.
    pub fn failed(&self, error: ListenError) {
        let phrase = match error {
            ListenError::Unsupported => "voice.unsupported",
            ListenError::Denied => "voice.denied",
            ListenError::Failed => "voice.failed",
        };
        report(&self.0, Input::Failed(self.1, phrase));
    }
}

/// One piece of speech.
#[derive(Clone, Debug)]
pub struct Speaking(pub(super) Weak<Driver>, pub(super) SpeechId);

impl Speaking {
    /// The sound has ended, or could not be made.
    pub fn ended(&self) {
        report(&self.0, Input::Spoken(self.1));
    }
}

fn report(driver: &Weak<Driver>, input: Input) {
    driver.upgrade().inspect(|driver| driver.handle(input));
}
