//! The browser's Web Speech API.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Function, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{
    SpeechRecognition, SpeechRecognitionEvent, SpeechRecognitionResult, SpeechSynthesis,
    SpeechSynthesisUtterance,
};

use super::{ListenError, Listening, Recognizer, Speaking, Synthesizer};
use crate::browser::reflect;

type Handler = Closure<dyn Fn(JsValue)>;

fn handler<T: Clone + 'static>(target: &T, handle: fn(&T, JsValue)) -> Handler {
    let target = target.clone();
    Handler::new(move |event| handle(&target, event))
}

fn function(handler: &Handler) -> Option<&Function> {
    Some(handler.as_ref().unchecked_ref())
}

/// One turn's recognition, since `continuous` does nothing on Android. Dropping it lets go of the microphone.
struct Recognition(SpeechRecognition, [Handler; 3]);

impl Recognition {
    fn new(locale: &str, turn: &Listening) -> Option<Self> {
        // Safari has only the prefixed class, which web-sys does not look for.
        let construct =
            |class| Reflect::construct(reflect::global(class).dyn_ref::<Function>()?, &Array::new()).ok();
        let object: JsValue =
            construct("SpeechRecognition").or_else(|| construct("webkitSpeechRecognition"))?;
        let handlers = [report_result, report_error, |turn: &Listening, _| turn.ended()]
            .map(|report| handler(turn, report));
        let recognition = Self(object.unchecked_into(), handlers);
        let Self(object, [on_result, on_error, on_end]) = &recognition;
        object.set_lang(locale);
        object.set_interim_results(true);
        object.set_onresult(function(on_result));
        object.set_onerror(function(on_error));
        object.set_onend(function(on_end));
        Some(recognition)
    }
}

impl Drop for Recognition {
    fn drop(&mut self) {
        self.0.set_onresult(None);
        self.0.set_onerror(None);
        self.0.set_onend(None);
        self.0.abort();
    }
}

#[derive(Default)]
pub struct WebRecognizer(RefCell<Option<Recognition>>);

impl Recognizer for WebRecognizer {
    fn listen(&self, locale: &str, turn: Listening) {
        let Some(recognition) = Recognition::new(locale, &turn) else {
            return turn.failed(ListenError::Unsupported);
        };
        let object = recognition.0.clone();
        self.0.replace(Some(recognition));
        if object.start().is_err() {
            turn.failed(ListenError::Failed);
        }
    }

    fn stop(&self) {
        self.0.take();
    }
}

fn report_result(turn: &Listening, event: JsValue) {
    let Some(list) = event.unchecked_into::<SpeechRecognitionEvent>().results() else { return };
    let results: Vec<SpeechRecognitionResult> = (0..list.length()).filter_map(|at| list.get(at)).collect();
    let text: String = results.iter().filter_map(|result| Some(result.get(0)?.transcript())).collect();
    if results.iter().all(SpeechRecognitionResult::is_final) {
        turn.heard(&text)
    } else {
        turn.hearing(&text)
    }
}

fn report_error(turn: &Listening, event: JsValue) {
    // web-sys has no `SpeechRecognitionErrorEvent`.
    match reflect::get(&event, "error").as_string().as_deref() {
        Some("no-speech") => turn.ended(),
        Some("not-allowed" | "service-not-allowed") => turn.failed(ListenError::Denied),
        // Also "aborted", which here means that another tab has taken the microphone.
        _ => turn.failed(ListenError::Failed),
    }
}

/// It is held while it is spoken, since Chrome sends no `end` for one that has been collected.
struct Utterance(SpeechSynthesisUtterance, Handler);

impl Drop for Utterance {
    fn drop(&mut self) {
        self.0.set_onend(None);
        self.0.set_onerror(None);
    }
}

#[derive(Default)]
pub struct WebSynthesizer {
    utterance: RefCell<Option<Utterance>>,
    is_unlocked: Cell<bool>,
}

fn synthesis() -> Option<SpeechSynthesis> {
    window().speech_synthesis().ok().filter(|synthesis| synthesis.is_object())
}

impl Synthesizer for WebSynthesizer {
    fn speak(&self, text: &str, locale: &str, speaking: Speaking) {
        let (Some(synthesis), Ok(object)) = (synthesis(), SpeechSynthesisUtterance::new_with_text(text))
        else {
            return speaking.ended();
        };
        let utterance = Utterance(object.clone(), handler(&speaking, |speaking, _| speaking.ended()));
        object.set_lang(locale);
        object.set_onend(function(&utterance.1));
        object.set_onerror(function(&utterance.1));
        self.utterance.replace(Some(utterance));
        synthesis.speak(&object);
    }

    fn stop(&self) {
        self.utterance.take();
        synthesis().inspect(SpeechSynthesis::cancel);
    }

    fn unlock(&self) {
        let silence = || SpeechSynthesisUtterance::new_with_text("").ok();
        if let Some((synthesis, silence)) = synthesis().filter(|_| !self.is_unlocked.get()).zip(silence()) {
            synthesis.speak(&silence);
            // The app may have turned the microphone on by itself, with no press.
            let activation = reflect::get(&window().navigator(), "userActivation");
            self.is_unlocked.set(reflect::get(&activation, "isActive").is_truthy());
        }
    }
}
