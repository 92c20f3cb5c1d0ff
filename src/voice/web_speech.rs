//! The browser's Web Speech API. It is reached by name, since Safari has only a prefixed class.

use std::cell::RefCell;

use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};

use super::{ListenError, Listening, Recognizer, Speaking, Synthesizer};
use crate::browser::{call, get, global, set};

type Handler = Closure<dyn Fn(JsValue)>;

/// A speech object, whose event handlers are taken off when it is dropped.
struct Watched {
    object: JsValue,
    handlers: Vec<(&'static str, Handler)>,
}

impl Watched {
    fn new(class: &str, arguments: &Array, locale: &str) -> Option<Self> {
        let object: JsValue =
            Reflect::construct(global(class).dyn_ref::<js_sys::Function>()?, arguments).ok()?;
        set(&object, "lang", &locale.into());
        Some(Self { object, handlers: Vec::new() })
    }

    fn on<T: Clone + 'static>(mut self, event: &'static str, target: &T, handle: fn(&T, &JsValue)) -> Self {
        let target = target.clone();
        let handler = Handler::new(move |event| handle(&target, &event));
        set(&self.object, event, handler.as_ref());
        self.handlers.push((event, handler));
        self
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.handlers.iter().for_each(|(event, _)| set(&self.object, event, &JsValue::NULL));
    }
}

#[derive(Default)]
pub struct WebRecognizer(RefCell<Option<Watched>>);

impl Recognizer for WebRecognizer {
    fn listen(&self, locale: &str, turn: Listening) {
        let new = |class| Watched::new(class, &Array::new(), locale);
        let Some(recognition) = new("SpeechRecognition").or_else(|| new("webkitSpeechRecognition")) else {
            return turn.failed(ListenError::Unsupported);
        };
        // One object a turn, since `continuous` does nothing on Android.
        let object = recognition.object.clone();
        set(&object, "interimResults", &JsValue::TRUE);
        let recognition = recognition.on("onresult", &turn, report_result).on("onerror", &turn, report_error);
        self.0.replace(Some(recognition.on("onend", &turn, |turn, _| turn.ended())));
        if call(&object, "start", &[]).is_err() {
            turn.failed(ListenError::Failed);
        }
    }

    fn stop(&self) {
        if let Some(object) = self.0.take().map(|recognition| recognition.object.clone()) {
            _ = call(&object, "abort", &[]);
        }
    }
}

fn report_result(turn: &Listening, event: &JsValue) {
    let (mut text, mut is_final) = (String::new(), true);
    for result in Array::from(&get(event, "results")) {
        text.extend(get(&get(&result, "0"), "transcript").as_string());
        is_final &= get(&result, "isFinal").is_truthy();
    }
    if is_final { turn.heard(&text) } else { turn.hearing(&text) }
}

fn report_error(turn: &Listening, event: &JsValue) {
    match get(event, "error").as_string().as_deref() {
        Some("no-speech") => turn.ended(),
        Some("not-allowed" | "service-not-allowed") => turn.failed(ListenError::Denied),
        // Also "aborted", which here means that another tab has taken the microphone.
        _ => turn.failed(ListenError::Failed),
    }
}

/// It holds the utterance, since Chrome sends no `end` for one that has been collected.
#[derive(Default)]
pub struct WebSynthesizer(RefCell<Option<Watched>>);

impl Synthesizer for WebSynthesizer {
    fn speak(&self, text: &str, locale: &str, speaking: Speaking) {
        let Some(utterance) = Watched::new("SpeechSynthesisUtterance", &Array::of1(&text.into()), locale)
        else {
            return speaking.ended();
        };
        let (object, end) = (utterance.object.clone(), |speaking: &Speaking, _: &JsValue| speaking.ended());
        self.0.replace(Some(utterance.on("onend", &speaking, end).on("onerror", &speaking, end)));
        if call(&global("speechSynthesis"), "speak", &[object]).is_err() {
            speaking.ended();
        }
    }

    fn stop(&self) {
        self.0.take();
        _ = call(&global("speechSynthesis"), "cancel", &[]);
    }
}
