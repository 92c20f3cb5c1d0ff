use std::rc::Rc;

use avatar_actions_core::{
    client::Input,
    wire::{ClientMessage, json_text},
};

use super::{Backend, Link, Port, decode::decode};

/// One connection to something that speaks the wire protocol. It is dropped when the client hangs up.
pub trait Transport: 'static {
    /// Sends one JSON message.
    fn send(&self, json: String);
}

impl<F: Fn(String) + 'static> Transport for F {
    fn send(&self, json: String) {
        self(json);
    }
}

/// What a [`Transport`] tells the client. After the client has hung up, calls do nothing.
#[derive(Clone)]
pub struct TransportEvents(pub(super) Port);

impl TransportEvents {
    /// The connection is ready for the client's greeting.
    pub fn opened(&self) {
        self.0.deliver(Input::Opened);
    }

    /// One JSON message has come. One that this version cannot read is passed over.
    pub fn received(&self, json: &str) {
        if let Some(message) = decode(json) {
            self.0.deliver(Input::Received(message));
        }
    }

    /// The connection failed or ended. The client backs off, and asks for another.
    pub fn closed(&self) {
        self.0.deliver(Input::Closed);
    }
}

struct Encoding<T>(T);

impl<T: Transport> Link for Encoding<T> {
    fn send(&self, message: ClientMessage) {
        self.0.send(json_text(&message));
    }
}

impl Backend {
    /// A session behind any transport. `connect` is called for each connection.
    ///
    /// ```
    /// # use leptos_avatar_actions::*;
    /// # fn post_to_worker(_: String) {}
    /// # fn on_worker_message(_: impl Fn(&str)) {}
    /// let backend = Backend::custom(|events: TransportEvents| {
    ///     events.opened();
    ///     on_worker_message(move |json| events.received(json));
    ///     post_to_worker
    /// });
    /// ```
    pub fn custom<T: Transport>(connect: impl Fn(TransportEvents) -> T + Send + Sync + 'static) -> Self {
        Self::new(true, move |port| Rc::new(Encoding(connect(TransportEvents(port)))))
    }
}
