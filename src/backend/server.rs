//! A session in our server, over a WebSocket.

use std::{cell::OnceCell, rc::Rc};

use avatar_actions_core::wire::{ClientMessage, json_text};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, RequestInit, Response, WebSocket};

use super::{Backend, Link, TransportEvents};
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
        Self::new(true, move |port| {
            let link = Rc::new(OnceCell::new());
            let (wanted, url, token, events) =
                (Rc::downgrade(&link), url.clone(), get_token(), TransportEvents(port));
            wasm_bindgen_futures::spawn_local(async move {
                let token = token.await.inspect_err(|_| browser::warn("`get_token` failed")).ok();
                let Some(link) = wanted.upgrade() else { return };
                match token.and_then(|token| Socket::open(&url, token.trim(), events.clone())) {
                    Some(socket) => _ = link.set(socket),
                    None => events.closed(),
                }
            });
            link
        })
    }
}

/// Posts to a route of your own back end, with the page's cookies, and takes its answer as a session token.
///
/// It serves as the `get_token` of [`Backend::server`]. For a route that needs more, such as a header, write your own.
pub async fn fetch_token(url: impl AsRef<str>) -> Result<String, AvatarError> {
    async fn post(url: &str) -> Result<String, JsValue> {
        let request = RequestInit::new();
        request.set_method("POST");
        let response =
            JsFuture::from(leptos::prelude::window().fetch_with_str_and_init(url, &request)).await?;
        let response =
            Some(response.unchecked_into::<Response>()).filter(Response::ok).ok_or(JsValue::NULL)?;
        JsFuture::from(response.text()?).await?.as_string().ok_or(JsValue::NULL)
    }
    post(url.as_ref())
        .await
        .map_err(|_| AvatarError::new(ErrorCode::NotConnected, "the token's route gave none"))
}

/// gloo-net's streams would do the same for 5 kB more.
struct Socket {
    socket: WebSocket,
    token: String,
    _listener: Closure<dyn Fn(Event)>,
}

impl Socket {
    fn open(url: &str, token: &str, events: TransportEvents) -> Option<Self> {
        let socket = WebSocket::new(url).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| match event.type_().as_str() {
            "open" => events.opened(),
            "message" => _ = browser::get(&event, "data").as_string().map(|json| events.received(&json)),
            _ => events.closed(),
        });
        listen(&socket, listener.as_ref());
        Some(Self { socket, token: token.to_owned(), _listener: listener })
    }
}

fn listen(socket: &WebSocket, listener: &JsValue) {
    for event in ["onopen", "onmessage", "onerror", "onclose"] {
        browser::set(socket, event, listener);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        listen(&self.socket, &JsValue::NULL);
        _ = self.socket.close();
    }
}

/// It is empty while the token is fetched. The client sends nothing until the socket has opened.
impl Link for OnceCell<Socket> {
    fn send(&self, mut message: ClientMessage) {
        let Some(Socket { socket, token, .. }) = self.get() else { return };
        if let ClientMessage::Hello(hello) = &mut message {
            hello.token = Some(token.clone());
        }
        _ = socket.send_with_str(&json_text(&message));
    }
}
