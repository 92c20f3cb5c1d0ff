//! One call of a model: its retries and its usage.

use std::time::{Duration, SystemTime};

use avatar_actions_core::assistant::model::{self, Reply, Request};
use serde_json::Value;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};
use tracing::Instrument;

use super::{Api, Model, chat};
use crate::{Usage, clock::Clock, failure::Failure, usage::OnUsage};

const ATTEMPTS: u32 = 3;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// Rather than keep the user waiting for longer, the call fails.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
pub(super) const REASONING_BYTES: usize = 256 * 1024;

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
    pub fn start(model: &Model, request: Box<Request>, account: Account, clock: Clock) -> Self {
        let ((sender, replies), id) = (mpsc::channel(16), request.id);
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
                request,
                model: model.clone(),
                on_usage: account.on_usage.clone(),
                receiver: Receiver { replies: sender, clock, has_written: false, tokens: (None, None) },
                usage,
            };
            tokio::spawn(exchange.run().in_current_span());
        } else {
            _ = sender.try_send(failed("this user has had too many model calls in an hour".into()));
        }
        Self { request: id, replies }
    }

    /// The next part of the answer, with its request's id.
    pub async fn next(&mut self) -> (u64, Reply) {
        let reply = self.replies.recv().await;
        (self.request, reply.unwrap_or_else(|| failed("the model call ended without an answer".into())))
    }
}

fn failed(Failure { reason, cause, .. }: Failure) -> Reply {
    tracing::warn!(reason, cause, "model call failed");
    Reply::Failed(reason)
}

/// Takes an answer as it comes, whichever API it comes from.
pub(super) struct Receiver {
    replies: mpsc::Sender<Reply>,
    clock: Clock,
    has_written: bool,
    /// Those of the prompt and of the answer.
    pub tokens: (Option<u64>, Option<u64>),
}

impl Receiver {
    pub fn now(&self) -> SystemTime {
        self.clock.0()
    }

    pub async fn write(&mut self, text: String) {
        if !text.is_empty() {
            self.has_written = true;
            _ = self.replies.send(Reply::Text(text)).await;
        }
    }

    /// `reasoning` is kept only with calls, since no provider wants it back otherwise.
    pub async fn finish(&self, calls: Vec<model::Call>, reasoning: Option<Value>) -> Result<(), Failure> {
        let reasoning = reasoning.filter(|_| !calls.is_empty());
        if reasoning.as_ref().is_some_and(|it| it.to_string().len() > REASONING_BYTES) {
            return Err("the model's reasoning is over 256 KB".into());
        }
        let extra = reasoning.map(|fields| Reply::Extra { call_id: None, fields });
        for reply in calls.into_iter().map(Reply::Call).chain(extra) {
            _ = self.replies.send(reply).await;
        }
        Ok(())
    }
}

struct Exchange {
    on_usage: OnUsage,
    model: Model,
    request: Box<Request>,
    receiver: Receiver,
    usage: Usage,
}

impl Exchange {
    async fn run(mut self) {
        let (started, replies) = (Instant::now(), self.receiver.replies.clone());
        let ending = tokio::select! {
            () = replies.closed() => None,
            ending = timeout(self.model.timeout, self.persist()) => {
                Some(ending.unwrap_or_else(|_| Err("the model took too long".into())))
            }
        };
        let Self {
            on_usage, receiver: Receiver { tokens: (input_tokens, output_tokens), .. }, usage, ..
        } = self;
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

    /// An answer of which the user may have seen a part is never asked for again.
    async fn persist(&mut self) -> Result<(), Failure> {
        loop {
            self.usage.attempts += 1;
            let Err(failure) = self.attempt().await else { return Ok(()) };
            let may_retry = self.usage.attempts < ATTEMPTS && !self.receiver.has_written;
            let Some(least) = failure.retry_after.filter(|wait| may_retry && *wait <= LONGEST_WAIT) else {
                return Err(failure);
            };
            let jitter = 0.5 + f64::from(getrandom::u32().unwrap_or_default()) / f64::from(u32::MAX) / 2.0;
            let wait = least.max((FIRST_BACKOFF * self.usage.attempts).mul_f64(jitter));
            tracing::debug!(
                reason = failure.reason,
                cause = failure.cause,
                ?wait,
                "model call will be retried"
            );
            sleep(wait).await;
        }
    }

    async fn attempt(&mut self) -> Result<(), Failure> {
        let Self { model, request, receiver, .. } = self;
        match model.api {
            Api::Chat => chat::ask(model, request, receiver).await,
            #[cfg(feature = "providers")]
            _ => Box::pin(super::native::ask(model, request, receiver)).await,
        }
    }
}
