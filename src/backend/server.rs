//! A session in our server, over a WebSocket.

use std::{future::poll_fn, pin::pin, rc::Rc};

use avatar_actions_core::wire::{ClientMessage, json_text};
use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures_util::{FutureExt, SinkExt, StreamExt, future::select};
use gloo_net::{
    http::{Request, Response},
    websocket::{Message, State, futures::WebSocket},
};

use super::{Backend, SessionLink, TransportEvents};
use crate::{AvatarError, ErrorCode, browser};

impl Backend {
    /// A session in `avatar-actions-server`, at a `wss:` URL or a path on this origin.
    ///
    /// It connects on first use. `get_token` is called for each attempt, so tokens can be short-lived.
    ///
    /// ```
    /// # use leptos_avatar_actions::*;
    /// let backend = Backend::server("/avatar/session", || fetch_token("/api/avatar-token"));
    /// ```
    pub fn server<Fut, E>(url: impl Into<String>, get_token: impl Fn() -> Fut + Send + Sync + 'static) -> Self
    where
        Fut: Future<Output = Result<String, E>> + 'static,
    {
        let url = url.into();
        Self::new(true, move |inbox| {
            let (link, outgoing) = unbounded();
            let (url, token, events) = (url.clone(), get_token(), TransportEvents(inbox));
            wasm_bindgen_futures::spawn_local(async move {
                match token.await {
                    Ok(token) => converse(&url, token.trim(), outgoing, &events).await,
                    Err(_) => browser::warn("`get_token` failed"),
                }
                events.closed();
            });
            Rc::new(link)
        })
    }
}

/// Posts to a route of your own back end, with the page's cookies, and takes its answer as a session token.
///
/// It serves as the `get_token` of [`Backend::server`]. For a route that needs more, such as a header, write your own.
pub async fn fetch_token(url: impl AsRef<str>) -> Result<String, AvatarError> {
    let response = Request::post(url.as_ref()).send().await.ok().filter(Response::ok);
    let none = || AvatarError::new(ErrorCode::NotConnected, "the token's route gave none");
    response.ok_or_else(none)?.text().await.map_err(|_| none())
}

impl SessionLink for UnboundedSender<ClientMessage> {
    fn send(&self, message: ClientMessage) {
        // If the socket has ended, the client is about to hear of that.
        _ = self.unbounded_send(message);
    }
}

/// Carries messages both ways, until the socket ends or the client drops its link and all it gave has been sent.
async fn converse(
    url: &str,
    token: &str,
    mut outgoing: UnboundedReceiver<ClientMessage>,
    events: &TransportEvents,
) {
    let Some(mut socket) = open(url, &mut outgoing).await else { return };
    let (sink, mut stream) = (&mut socket).split();
    events.opened();
    let send = outgoing.map(|mut message| {
        if let ClientMessage::Hello(hello) = &mut message {
            hello.token = Some(token.to_owned());
        }
        Ok(Message::Text(json_text(&message)))
    });
    let receive = async {
        while let Some(Ok(message)) = stream.next().await {
            if let Message::Text(json) = message {
                events.received(&json);
            }
        }
    };
    select(send.forward(sink), pin!(receive)).await;
}

/// The client sends nothing before the socket is open, so `outgoing` can only end, which gives the attempt up.
async fn open(url: &str, outgoing: &mut UnboundedReceiver<ClientMessage>) -> Option<WebSocket> {
    if outgoing.next().now_or_never().is_some() {
        return None;
    }
    let mut socket = WebSocket::open(url).ok()?;
    select(poll_fn(|context| socket.poll_ready_unpin(context)), outgoing.next()).await;
    matches!(socket.state(), State::Open).then_some(socket)
}
