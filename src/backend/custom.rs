use std::rc::Rc;

use avatar_actions_core::{
    client::Input,
    wire::{ClientMessage, SessionMessage, json_text},
};

use super::{Backend, Inbox, SessionLink};
use crate::AvatarError;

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
pub struct TransportEvents(pub(super) Inbox);

impl TransportEvents {
    /// The connection is ready for the client's greeting.
    pub fn opened(&self) {
        self.0.deliver(Input::Opened);
    }

    /// One JSON message has come. A kind that this version does not know is passed over, and a broken message is
    /// reported as an `INVALID_INPUT` error.
    pub fn received(&self, json: &str) {
        match SessionMessage::decode(json) {
            Ok(Some(message)) => self.0.deliver(Input::Received(message)),
            Ok(None) => {}
            Err(why) => self.0.deliver(Input::Unreadable(AvatarError::invalid(why))),
        }
    }

    /// The connection failed or ended. The client backs off, and asks for another.
    pub fn closed(&self) {
        self.0.deliver(Input::Closed);
    }
}

struct Encoding<T>(T);

impl<T: Transport> SessionLink for Encoding<T> {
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
        Self::new(true, move |inbox| Rc::new(Encoding(connect(TransportEvents(inbox)))))
    }
}
