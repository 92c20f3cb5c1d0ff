//! Wire messages over a WebSocket.

use std::{borrow::Cow, error::Error, time::Duration};

use avatar_actions_core::{
    language::Phrase,
    wire::{ClientMessage, SessionMessage},
};
use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;

/// A client that reads nothing for this long is taken as gone.
const SEND_TIME: Duration = Duration::from_secs(10);
const CLOSE_TIME: Duration = Duration::from_secs(2);
/// How many frames are passed over before a greeting and after a goodbye. Each ping queues an answer.
pub(crate) const STRAY_FRAMES: usize = 64;

pub(crate) struct Socket(Box<WebSocket>);

pub(crate) enum Frame {
    Message(ClientMessage),
    /// Why it cannot be read, with none of its content.
    Unreadable(String),
    /// Its answer waits in memory until the socket is written to.
    Ping,
    Ignored,
    TooLarge,
    Closed,
}

/// Why the server hangs up.
pub(crate) struct Refusal {
    reason: Cow<'static, str>,
    retry: bool,
    /// The code of a phrase for the user.
    notice: Option<&'static str>,
}

impl Refusal {
    pub const SHUTTING_DOWN: Self = Self::for_now("the server is shutting down");
    pub const TOO_MANY_MESSAGES: Self = Self::for_now("this user has sent too many messages in a minute");

    /// Another attempt may succeed.
    pub const fn for_now(reason: &'static str) -> Self {
        Self { reason: Cow::Borrowed(reason), retry: true, notice: None }
    }

    pub fn for_good(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { reason: reason.into(), retry: false, notice: None }
    }

    pub fn with_notice(self, code: &'static str) -> Self {
        Self { notice: Some(code), ..self }
    }

    pub fn too_large(limit: usize) -> Self {
        Self::for_good(format!("a message is over the limit of {limit} bytes"))
    }
}

impl Socket {
    pub fn new(socket: WebSocket) -> Self {
        Self(Box::new(socket))
    }

    /// Nothing is lost if this is cancelled.
    pub async fn receive(&mut self) -> Frame {
        match self.0.recv().await {
            Some(Ok(Message::Text(json))) => decode(&json),
            Some(Ok(Message::Binary(_))) => Frame::Unreadable("a message must be text, not binary".into()),
            Some(Ok(Message::Ping(_))) => Frame::Ping,
            // Reading on after a Close sends its answer.
            Some(Ok(Message::Pong(_) | Message::Close(_))) => Frame::Ignored,
            Some(Err(error)) if is_too_large(&error) => Frame::TooLarge,
            Some(Err(_)) | None => Frame::Closed,
        }
    }

    /// Sends them in one write. Returns whether the client is still there.
    pub async fn send(&mut self, messages: impl IntoIterator<Item = SessionMessage>) -> bool {
        let sending = async {
            for message in messages {
                self.0.feed(Message::text(serde_json::to_string(&message).ok()?)).await.ok()?;
            }
            self.0.flush().await.ok()
        };
        matches!(timeout(SEND_TIME, sending).await, Ok(Some(())))
    }

    pub async fn refuse(mut self, Refusal { reason, retry, notice }: Refusal) {
        tracing::info!(%reason, retry, "connection refused");
        let (reason, notice) = (reason.into_owned(), notice.map(Phrase::new));
        if self.send([SessionMessage::Refused { reason, retry, notice }]).await {
            self.close().await;
        }
    }

    /// Dropping a socket with unread data resets it, and the client may then lose our last message.
    pub async fn close(mut self) {
        let closing = async {
            _ = self.0.send(Message::Close(None)).await;
            for _ in 0..STRAY_FRAMES {
                match self.0.recv().await {
                    Some(Ok(Message::Close(_))) => return,
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => break,
                }
            }
            // After an oversized message or a flood nothing more is read, so the client is given time.
            std::future::pending().await
        };
        _ = timeout(CLOSE_TIME, closing).await;
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|source| source.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

fn decode(json: &str) -> Frame {
    match ClientMessage::decode(json) {
        Ok(message) => message.map_or(Frame::Ignored, Frame::Message),
        Err(why) => Frame::Unreadable(why),
    }
}
