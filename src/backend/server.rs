use std::{future::poll_fn, pin::pin, rc::Rc};

use avatar_actions_core::wire::ClientMessage;
use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures_util::{SinkExt, StreamExt, future::select};
use gloo_net::websocket::{Message, futures::WebSocket};

use super::{Backend, Link, TransportEvents};
use crate::browser;

impl Backend {
    /// A session in `avatar-actions-server`, at a `wss:` URL or a path on this origin.
    ///
    /// It connects on first use. `get_token` is called for each attempt, so tokens can be short-lived.
    ///
    /// ```
    /// # use leptos_avatar_actions::*;
    /// let backend = Backend::server("/avatar/session", || async {
    ///     gloo_net::http::Request::post("/api/avatar-token").send().await?.text().await
    /// });
    /// ```
    pub fn server<Fut, E>(url: impl Into<String>, get_token: impl Fn() -> Fut + Send + Sync + 'static) -> Self
    where
        Fut: Future<Output = Result<String, E>> + 'static,
    {
        let url = url.into();
        Self::new(true, move |port| {
            let (sender, outgoing) = unbounded();
            let (url, token, events) = (url.clone(), get_token(), TransportEvents(port));
            wasm_bindgen_futures::spawn_local(async move {
                match token.await.ok() {
                    Some(token) => _ = converse(&url, token.trim(), outgoing, &events).await,
                    None => browser::warn("`get_token` failed"),
                }
                events.closed();
            });
            Rc::new(sender)
        })
    }
}

impl Link for UnboundedSender<ClientMessage> {
    fn send(&self, message: ClientMessage) {
        _ = self.unbounded_send(message);
    }
}

/// Ends when either side hangs up.
async fn converse(
    url: &str,
    token: &str,
    mut outgoing: UnboundedReceiver<ClientMessage>,
    events: &TransportEvents,
) -> Option<()> {
    let mut socket = WebSocket::open(url).ok()?;
    poll_fn(|waker| socket.poll_ready_unpin(waker)).await.ok()?;
    let (mut sink, mut incoming) = socket.split();
    events.opened();
    let sending = async {
        while let Some(mut message) = outgoing.next().await {
            if let ClientMessage::Hello(hello) = &mut message {
                hello.token = Some(token.to_owned());
            }
            sink.send(Message::Text(serde_json::to_string(&message).ok()?)).await.ok()?;
        }
        Some(())
    };
    let receiving = async {
        while let Some(Ok(message)) = incoming.next().await {
            if let Message::Text(json) = message {
                events.received(&json);
            }
        }
    };
    select(pin!(sending), pin!(receiving)).await;
    Some(())
}
