//! Turns a page's recording into text, at an OpenAI-compatible endpoint. The audio is neither kept nor logged.

use std::{fmt, sync::Arc, time::Duration};

use avatar_actions_core::limits;
use axum::{
    body::{Body, to_bytes},
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use reqwest::multipart::{Form, Part};
use serde_json::Value;
use tokio::time::timeout;

use crate::{
    ConfigError, admission,
    endpoint::Endpoint,
    error::{require, variable, with_variable},
    failure::{Failure, bounded_body},
    rates::Use,
    shared::Shared,
};

const PATH: &str = "/audio/transcriptions";
const UPLOAD_TIME: Duration = Duration::from_secs(20);
const ANSWER_TIME: Duration = Duration::from_secs(30);
const ANSWER_BYTES: usize = 256 * 1024;
/// What browsers record, each with the file name from which an endpoint learns the format.
const FORMATS: [(&str, &str); 4] = [
    ("audio/webm", "turn.webm"),
    ("audio/ogg", "turn.ogg"),
    ("audio/mp4", "turn.mp4"),
    ("audio/wav", "turn.wav"),
];

/// A speech-to-text model behind an OpenAI-compatible `/audio/transcriptions`.
#[derive(Clone)]
#[must_use]
pub struct Transcriber {
    endpoint: Endpoint,
    name: String,
}

impl Transcriber {
    /// The model with this name at a base URL, such as `https://api.openai.com/v1`.
    pub fn new(url: &str, name: &str) -> Result<Self, ConfigError> {
        require(!name.trim().is_empty(), "the model's name is empty")?;
        Ok(Self { endpoint: Endpoint::new(url, PATH)?, name: name.trim().to_owned() })
    }

    /// The one that `AVATAR_TRANSCRIBER_URL` and `AVATAR_TRANSCRIBER` name, if they are set, with any
    /// `AVATAR_TRANSCRIBER_KEY` and `AVATAR_TRANSCRIBER_KEY_HEADER`.
    pub fn from_env() -> Result<Option<Self>, ConfigError> {
        let transcriber = match ["AVATAR_TRANSCRIBER_URL", "AVATAR_TRANSCRIBER"].map(variable) {
            [Some(url), Some(name)] => {
                Self::new(&url, &name).map_err(|error| error.at("AVATAR_TRANSCRIBER_URL"))?
            }
            [None, None] => return Ok(None),
            _ => {
                return Err(ConfigError::new(
                    "a transcriber needs both AVATAR_TRANSCRIBER_URL and AVATAR_TRANSCRIBER",
                ));
            }
        };
        let transcriber = with_variable(transcriber, "AVATAR_TRANSCRIBER_KEY", Self::key)?;
        with_variable(transcriber, "AVATAR_TRANSCRIBER_KEY_HEADER", Self::key_header).map(Some)
    }

    /// The API key, which is sent as a bearer token.
    pub fn key(self, key: &str) -> Result<Self, ConfigError> {
        Ok(Self { endpoint: self.endpoint.with_key(key)?, ..self })
    }

    /// Sends the bare key in this header, such as Azure's `api-key`.
    pub fn key_header(self, name: &str) -> Result<Self, ConfigError> {
        Ok(Self { endpoint: self.endpoint.with_key_header(name)?, ..self })
    }

    pub(crate) fn describe(&self) -> String {
        format!("{} at {}", self.name, self.endpoint.host())
    }

    async fn transcribe(
        &self,
        audio: Part,
        language: Option<String>,
        shared: &Shared,
    ) -> Result<String, Failure> {
        let form =
            Form::new().part("file", audio).text("model", self.name.clone()).text("response_format", "json");
        let form = language.into_iter().fold(form, |form, language| form.text("language", language));
        let response = self.endpoint.post(PATH).multipart(form).timeout(ANSWER_TIME).send().await;
        let response = response.map_err(|error| Failure::unreachable(&error))?;
        if !response.status().is_success() {
            return Err(Failure::of_response(response, shared.clock.0()).await);
        }
        let body = bounded_body(response, ANSWER_BYTES).await.unwrap_or_default();
        let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        // A turn that is cut could lose its "not", so a long one is left for the page to refuse.
        Ok(limits::clip(
            answer["text"].as_str().ok_or("the answer has no `text`")?.trim(),
            limits::TURN_CHARS + 1,
        )
        .to_owned())
    }
}

impl fmt::Debug for Transcriber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Transcriber").field(&self.describe()).finish()
    }
}

pub(crate) async fn serve(State(shared): State<Arc<Shared>>, headers: HeaderMap, body: Body) -> Response {
    (cors(&shared, &headers), answer(&shared, &headers, body).await).into_response()
}

pub(crate) async fn preflight(State(shared): State<Arc<Shared>>, headers: HeaderMap) -> Response {
    (StatusCode::NO_CONTENT, cors(&shared, &headers)).into_response()
}

fn cors(shared: &Shared, request: &HeaderMap) -> HeaderMap {
    let Some(origin) = request.get(header::ORIGIN).filter(|_| shared.origins.allow(request)) else {
        return HeaderMap::new();
    };
    let fixed = [
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
        (header::ACCESS_CONTROL_MAX_AGE, "3600"),
        (header::VARY, "origin"),
    ];
    let fixed = fixed.map(|(name, value)| (name, header::HeaderValue::from_static(value)));
    fixed.into_iter().chain([(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone())]).collect()
}

/// Everything that can refuse a recording does so before any of it is read.
async fn answer(
    shared: &Shared,
    headers: &HeaderMap,
    body: Body,
) -> Result<String, (StatusCode, &'static str)> {
    let text = |name: HeaderName| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let unless = |holds: bool, status, why| if holds { Ok(()) } else { Err((status, why)) };
    unless(shared.origins.allow(headers), StatusCode::FORBIDDEN, "this page's origin is not allowed")?;
    let token = text(header::AUTHORIZATION).trim_start_matches("Bearer ");
    let (pass, avatar) = admission::pass(shared, token).map_err(|why| (StatusCode::UNAUTHORIZED, why))?;
    let transcriber =
        avatar.transcriber.as_ref().ok_or((StatusCode::NOT_FOUND, "this avatar has no transcriber"))?;
    let format = FORMATS.into_iter().find(|(kind, _)| text(header::CONTENT_TYPE).starts_with(kind));
    let (kind, file_name) =
        format.ok_or((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a recording is WebM, Ogg, MP4 or WAV"))?;
    let is_allowed = shared.rates.allows(Use::Recording, &pass.principal);
    unless(is_allowed, StatusCode::TOO_MANY_REQUESTS, "this user has sent too many recordings in a minute")?;

    let audio = timeout(UPLOAD_TIME, to_bytes(body, shared.limits.recording_bytes)).await;
    let audio =
        audio.map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the recording took over 20 seconds to arrive"))?;
    let audio = audio
        .map_err(|_| (StatusCode::PAYLOAD_TOO_LARGE, "the recording is over the limit `recording_bytes`"))?;
    let failed = (StatusCode::BAD_GATEWAY, "the transcriber failed: see the server's log");
    let audio = Part::bytes(Vec::from(audio)).file_name(file_name).mime_str(kind).map_err(|_| failed)?;
    // Endpoints take the two letters of ISO 639-1, and guess where they are given none.
    let language = text(header::CONTENT_LANGUAGE).split('-').next().map(str::to_ascii_lowercase);
    let language = language.filter(|tag| tag.len() == 2 && tag.bytes().all(|byte| byte.is_ascii_lowercase()));
    transcriber.transcribe(audio, language, shared).await.map_err(|Failure { reason, cause, .. }| {
        tracing::warn!(reason, cause, "transcription failed");
        failed
    })
}
