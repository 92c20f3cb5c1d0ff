//! One call of a model: its retries, its stream and its usage.
//!
//! The reasons for failures reach the log and the browser. An endpoint's own words may quote the conversation or
//! the key, so they are never among them.

use std::time::{Duration, SystemTime};

use avatar_actions_core::assistant::model::{Reply, Request};
use futures_util::{StreamExt, TryStreamExt};
use reqwest::{Response, StatusCode, header};
use sse_stream::SseByteStream;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};
use tracing::Instrument;

use super::{Model, answer::Answer, request};
use crate::{Usage, clock::Clock, usage::OnUsage};

const ATTEMPTS: u32 = 3;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// Rather than keep the user waiting for longer, the call fails.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const STREAM_BYTES: usize = 8 * 1024 * 1024;

/// Dropping it aborts the call.
pub(crate) struct Call {
    request: u64,
    replies: mpsc::Receiver<Reply>,
}

/// On whose account a call is made.
pub(crate) struct Account<'a> {
    pub principal: &'a str,
    pub avatar: &'a str,
    /// Whether the principal's rate has room for it.
    pub may_call: bool,
    pub on_usage: &'a OnUsage,
}

impl Call {
    pub fn start(model: &Model, request: &Request, account: Account, clock: Clock) -> Self {
        let (sender, replies) = mpsc::channel(16);
        if account.may_call {
            let usage = Usage {
                principal: account.principal.to_owned(),
                avatar: account.avatar.to_owned(),
                model: model.name.clone(),
                input_tokens: None,
                output_tokens: None,
                attempts: 0,
                duration: Duration::ZERO,
                is_complete: false,
            };
            let exchange = Exchange {
                body: request::body(model, request),
                model: model.clone(),
                on_usage: account.on_usage.clone(),
                clock,
                replies: sender,
                answer: Answer::default(),
                usage,
            };
            tokio::spawn(exchange.run().in_current_span());
        } else {
            _ = sender.try_send(failed("this user has had too many model calls in an hour".into()));
        }
        Self { request: request.id, replies }
    }

    /// The next part of the answer, with its request's id.
    pub async fn next(&mut self) -> (u64, Reply) {
        let reply = self.replies.recv().await;
        (self.request, reply.unwrap_or_else(|| failed("the model call ended without an answer".into())))
    }
}

fn failed(reason: String) -> Reply {
    tracing::warn!(reason, "model call failed");
    Reply::Failed(reason)
}

struct Exchange {
    on_usage: OnUsage,
    clock: Clock,
    model: Model,
    body: String,
    replies: mpsc::Sender<Reply>,
    answer: Answer,
    usage: Usage,
}

struct Failure {
    reason: String,
    /// The least time to wait, if another attempt may help.
    retry_after: Option<Duration>,
}

impl Failure {
    fn passing(reason: &str) -> Self {
        Self { reason: reason.into(), retry_after: Some(Duration::ZERO) }
    }

    fn lasting(reason: &str) -> Self {
        Self { reason: reason.into(), retry_after: None }
    }
}

impl Exchange {
    async fn run(mut self) {
        let (started, replies) = (Instant::now(), self.replies.clone());
        let ending = tokio::select! {
            () = replies.closed() => None,
            ending = timeout(self.model.timeout, self.persist()) => {
                Some(ending.unwrap_or_else(|_| Err("the model took too long".into())))
            }
        };
        let Self { on_usage, answer: Answer { input_tokens, output_tokens, .. }, usage, .. } = self;
        let (duration, is_complete) = (started.elapsed(), matches!(ending, Some(Ok(()))));
        tracing::debug!(
            input_tokens,
            output_tokens,
            attempts = usage.attempts,
            ?duration,
            is_complete,
            "model called"
        );
        on_usage(Usage { input_tokens, output_tokens, duration, is_complete, ..usage });
        if let Some(ending) = ending {
            _ = replies.send(ending.map_or_else(failed, |()| Reply::Done)).await;
        }
    }

    /// An answer that has begun is never asked for again: it is paid for, and the user may have seen part of it.
    async fn persist(&mut self) -> Result<(), String> {
        loop {
            self.usage.attempts += 1;
            let Err(Failure { reason, retry_after }) = self.attempt().await else { return Ok(()) };
            let may_retry = self.usage.attempts < ATTEMPTS;
            let Some(least) = retry_after.filter(|wait| may_retry && *wait <= LONGEST_WAIT) else {
                return Err(reason);
            };
            let jitter = 0.5 + f64::from(getrandom::u32().unwrap_or_default()) / f64::from(u32::MAX) / 2.0;
            let wait = least.max((FIRST_BACKOFF * self.usage.attempts).mul_f64(jitter));
            tracing::debug!(reason, ?wait, "model call will be retried");
            sleep(wait).await;
        }
    }

    async fn attempt(&mut self) -> Result<(), Failure> {
        let Model { client, url, authorization, .. } = &self.model;
        let mut request = client
            .post(url.clone())
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::ACCEPT, "text/event-stream")
            .body(self.body.clone());
        if let Some(authorization) = authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let response =
            request.send().await.map_err(|_| Failure::passing("the model's endpoint cannot be reached"))?;
        if !response.status().is_success() {
            return Err(rejection(&response, self.clock.0()));
        }
        self.read(response).await?;
        for call in self.answer.take_calls().map_err(Failure::lasting)? {
            _ = self.replies.send(Reply::Call(call)).await;
        }
        Ok(())
    }

    async fn read(&mut self, response: Response) -> Result<(), Failure> {
        let mut length = 0;
        let bytes = response.bytes_stream().map_err(std::io::Error::other).map(|bytes| {
            length += bytes.as_ref().map_or(0, |bytes| bytes.len());
            if length <= STREAM_BYTES { bytes } else { Err(std::io::ErrorKind::FileTooLarge.into()) }
        });
        let mut events = std::pin::pin!(SseByteStream::new(bytes));
        while !self.answer.has_ended {
            // Whether a stream that broke had all of the answer is for `take_calls` to say.
            let Some(Ok(event)) = events.next().await else { break };
            let text =
                self.answer.add(event.data.as_deref().unwrap_or_default()).map_err(Failure::lasting)?;
            if !text.is_empty() {
                _ = self.replies.send(Reply::Text(text)).await;
            }
        }
        Ok(())
    }
}

fn rejection(response: &Response, now: SystemTime) -> Failure {
    let status = response.status();
    let hint = match status.as_u16() {
        400 | 422 => ": check the model's name and options, and that it takes tools",
        401 | 403 => ": check the key",
        300..=399 | 404 | 405 => ": check the URL and the model's name",
        _ => "",
    };
    let is_passing = status.is_server_error()
        || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
    let asked = response.headers().get(header::RETRY_AFTER).and_then(|value| wait(value.to_str().ok()?, now));
    Failure {
        reason: format!("the model's endpoint answered {status}{hint}"),
        retry_after: is_passing.then(|| asked.unwrap_or_default()),
    }
}

/// `Retry-After` holds seconds or a date.
fn wait(retry_after: &str, now: SystemTime) -> Option<Duration> {
    match retry_after.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(retry_after).ok()?.duration_since(now).ok(),
    }
}
