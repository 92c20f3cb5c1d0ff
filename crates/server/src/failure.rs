//! Why a call of a provider has failed.
//!
//! A provider's own words may quote the conversation or the key, so of its error only the codes are kept.

use std::{
    error::Error,
    time::{Duration, SystemTime},
};

use futures_util::StreamExt;
use reqwest::{
    Response, StatusCode,
    header::{HeaderMap, RETRY_AFTER},
};
use serde_json::Value;

const ERROR_BYTES: usize = 64 * 1024;

pub(crate) struct Failure {
    /// For the log and the page.
    pub reason: String,
    /// For the log alone.
    pub cause: Option<String>,
    /// The least time to wait, if another attempt may help.
    pub retry_after: Option<Duration>,
}

impl From<&str> for Failure {
    fn from(reason: &str) -> Self {
        Self { reason: reason.into(), cause: None, retry_after: None }
    }
}

impl Failure {
    /// The innermost error names the cause, such as a certificate's unknown issuer, and has no URL.
    pub fn unreachable(error: &(dyn Error + 'static)) -> Self {
        let cause =
            std::iter::successors(error.source(), |error| (*error).source()).last().map(ToString::to_string);
        Self { cause, retry_after: Some(Duration::ZERO), .."the model's endpoint cannot be reached".into() }
    }

    pub fn in_stream(event: &Value) -> Self {
        Self::from("the model reported an error in mid-answer").with_codes(event)
    }

    pub async fn of_response(response: Response, now: SystemTime) -> Self {
        let (status, headers) = (response.status(), response.headers().clone());
        Self::of_status(status, &headers, &bounded_body(response, ERROR_BYTES).await.unwrap_or_default(), now)
    }

    pub fn of_status(status: StatusCode, headers: &HeaderMap, body: &[u8], now: SystemTime) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let hint = match status.as_u16() {
            400 if body["error"]["param"] == "reasoning_effort" => {
                ": set the option `reasoning_effort` to \"none\", or use the API `responses`"
            }
            400 | 422 => ": check the model's name and options, and that it takes tools",
            401 | 403 => ": check the key",
            300..=399 | 404 | 405 => ": check the URL and the model's name",
            _ => "",
        };
        let is_passing = status.is_server_error()
            || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
        let asked = headers.get(RETRY_AFTER).and_then(|value| wait(value.to_str().ok()?, now));
        let reason = format!("the model's endpoint answered {status}{hint}");
        Self { reason, cause: None, retry_after: is_passing.then(|| asked.unwrap_or_default()) }
            .with_codes(&body)
    }

    fn with_codes(self, body: &Value) -> Self {
        // Gemini wraps its error in a list, and Mistral does not wrap it at all.
        let body = body.get(0).unwrap_or(body);
        let error = body.get("error").filter(|error| error.is_object()).unwrap_or(body);
        let code = |field| {
            let text = error[field]
                .as_str()
                .map(str::to_owned)
                .or(error[field].as_u64().map(|it| it.to_string()))?;
            let is_code =
                text.len() <= 64 && text.chars().all(|c| c.is_ascii_alphanumeric() || "_.[]".contains(c));
            is_code.then(|| format!("{field}={text}"))
        };
        let codes: Vec<_> = ["code", "type", "status", "param"].into_iter().filter_map(code).collect();
        // Groq's model wrote a call that could not be parsed, which the next sample seldom does.
        let may_pass = error["code"] == "tool_use_failed" || error["type"] == "overloaded_error";
        let retry_after = self.retry_after.or(may_pass.then_some(Duration::ZERO));
        Self { cause: Some(codes.join(" ")).filter(|codes| !codes.is_empty()), retry_after, ..self }
    }
}

/// `None` if it breaks off or is longer.
pub(crate) async fn bounded_body(response: Response, most_bytes: usize) -> Option<Vec<u8>> {
    let (mut body, mut chunks) = (Vec::new(), response.bytes_stream());
    while let Some(chunk) = chunks.next().await {
        body.extend(chunk.ok().filter(|chunk| body.len() + chunk.len() <= most_bytes)?);
    }
    Some(body)
}

/// `Retry-After` holds seconds or a date.
fn wait(retry_after: &str, now: SystemTime) -> Option<Duration> {
    match retry_after.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(retry_after).ok()?.duration_since(now).ok(),
    }
}
