//! Speech recognition through our server: the browser records each turn, and the server has it transcribed.

use std::{
    cell::{OnceCell, RefCell},
    pin::Pin,
    rc::Rc,
};

use futures_util::future::{AbortHandle, Abortable};
use gloo_net::http::Request;
use js_sys::Promise;
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AudioContext, Blob, BlobEvent, MediaRecorder, MediaStream, MediaStreamConstraints, MediaStreamTrack,
};

use super::{
    ListenError, Listening, Recognizer,
    endpointing::{Endpointing, INTERVAL, Verdict},
};
use crate::browser::{self, reflect};

type GetToken = dyn Fn() -> Pin<Box<dyn Future<Output = Option<String>>>>;

/// A [`Recognizer`] for any browser with a microphone, whose audio goes only to your server and its transcriber.
///
/// ```
/// # use leptos_avatar_actions::*;
/// let recognizer = ServerRecognizer::new("/avatar/transcribe", || fetch_token("/api/avatar-token"));
/// let services = SpeechServices::default().recognizer(recognizer);
/// ```
pub struct ServerRecognizer {
    url: Rc<str>,
    get_token: Rc<GetToken>,
    /// It is made in the press that first turns the microphone on, since Safari starts one at no other time.
    audio: OnceCell<Option<AudioContext>>,
    turn: RefCell<Option<AbortHandle>>,
}

impl ServerRecognizer {
    /// `url` is the server's `/transcribe`. `get_token` is that of [`Backend::server`](crate::Backend::server), and is
    /// called for each turn.
    pub fn new<Fut, E>(url: &str, get_token: impl Fn() -> Fut + 'static) -> Self
    where
        Fut: Future<Output = Result<String, E>> + 'static,
    {
        let get_token: Rc<GetToken> = Rc::new(move || {
            let token = get_token();
            Box::pin(async { token.await.ok() })
        });
        Self { url: url.into(), get_token, audio: OnceCell::new(), turn: RefCell::default() }
    }
}

impl Recognizer for ServerRecognizer {
    fn listen(&self, locale: &str, turn: Listening) {
        let audio = self.audio.get_or_init(|| AudioContext::new().ok()).clone();
        let (Some(audio), Some(opening)) = (audio, Microphone::open()) else {
            return turn.failed(ListenError::Unsupported);
        };
        _ = audio.resume();
        let (stop, stopped) = AbortHandle::new_pair();
        self.turn.replace(Some(stop));
        let (url, get_token, locale) = (self.url.clone(), self.get_token.clone(), locale.to_owned());
        spawn_local(async move {
            // This wait is never given up, or a microphone that is granted late would stay on.
            let microphone = match JsFuture::from(opening).await {
                Ok(stream) => Microphone(stream.unchecked_into()),
                Err(error) if reflect::get(&error, "name") == "NotAllowedError" => {
                    return turn.failed(ListenError::Denied);
                }
                Err(_) => return turn.failed(ListenError::Failed),
            };
            let hearing = async {
                transcribe(&url, &get_token, &locale, microphone.record(&audio, &turn).await?).await
            };
            match Abortable::new(hearing, stopped).await {
                Ok(Some(text)) => turn.heard(&text),
                Ok(None) => turn.failed(ListenError::Failed),
                Err(_) => {}
            }
        });
    }

    fn stop(&self) {
        self.turn.take().inspect(AbortHandle::abort);
    }
}

impl Drop for ServerRecognizer {
    fn drop(&mut self) {
        self.stop();
        self.audio.take().flatten().inspect(|audio| _ = audio.close());
    }
}

/// Dropping it turns the microphone off.
struct Microphone(MediaStream);

impl Microphone {
    /// `None` in a page that is not secure, and so has no `mediaDevices`.
    fn open() -> Option<Promise> {
        let constraints = MediaStreamConstraints::new();
        constraints.set_audio(&JsValue::TRUE);
        let devices = window().navigator().media_devices().ok().filter(|devices| devices.is_object())?;
        devices.get_user_media_with_constraints(&constraints).ok()
    }

    /// One turn, from the silence before it to the pause that ends it.
    async fn record(self, audio: &AudioContext, turn: &Listening) -> Option<Blob> {
        let (source, analyser) =
            (audio.create_media_stream_source(&self.0).ok()?, audio.create_analyser().ok()?);
        source.connect_with_audio_node(&analyser).ok()?;
        let start =
            || MediaRecorder::new_with_media_stream(&self.0).ok().filter(|recorder| recorder.start().is_ok());
        let (mut recorder, mut endpointing) = (start()?, Endpointing::default());
        let mut samples = vec![0.0; analyser.fft_size() as usize];
        loop {
            gloo_timers::future::sleep(INTERVAL).await;
            analyser.get_float_time_domain_data(&mut samples);
            let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
            match endpointing.hear(power.sqrt()) {
                Verdict::Waiting => {}
                Verdict::Speaking => turn.hearing("…"),
                Verdict::Silent => std::mem::replace(&mut recorder, start()?).stop().ok()?,
                Verdict::TooLong => return None,
                Verdict::Finished => break,
            }
        }
        let recorded = Promise::new(&mut |resolve, _| recorder.set_ondataavailable(Some(&resolve)));
        recorder.stop().ok()?;
        JsFuture::from(recorded).await.ok()?.unchecked_into::<BlobEvent>().data()
    }
}

impl Drop for Microphone {
    fn drop(&mut self) {
        self.0.get_tracks().iter().for_each(|track| track.unchecked_into::<MediaStreamTrack>().stop());
    }
}

async fn transcribe(url: &str, get_token: &Rc<GetToken>, locale: &str, recording: Blob) -> Option<String> {
    let token = get_token().await.filter(|token| token.trim().bytes().all(|byte| byte.is_ascii_graphic()))?;
    let locale: String = locale.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
    let request = Request::post(url)
        .header("Authorization", &format!("Bearer {}", token.trim()))
        .header("Content-Language", &locale);
    let response = request.body(recording).ok()?.send().await.ok()?;
    if !response.ok() {
        browser::warn(&format!("the recording was refused with HTTP {}", response.status()));
        return None;
    }
    response.text().await.ok()
}
