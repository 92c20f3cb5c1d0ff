//! A bare WebSocket, for what the real client would never send.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use tungstenite::{Message, client::IntoClientRequest};

use super::unless_stuck;

pub struct Wire(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Wire {
    pub async fn open(url: &str, origin: Option<&str>) -> Self {
        let mut request = url.into_client_request().unwrap();
        request
            .headers_mut()
            .extend(origin.map(|origin| (axum::http::header::ORIGIN, origin.parse().unwrap())));
        Self(tokio_tungstenite::connect_async_with_config(request, None, true).await.unwrap().0)
    }

    /// A connection that has closed shows in what is received next.
    pub async fn send(&mut self, message: impl Into<Message>) {
        _ = self.0.send(message.into()).await;
    }

    /// `Null` once it has closed.
    pub async fn receive(&mut self) -> Value {
        match unless_stuck(self.0.next()).await {
            Some(Ok(Message::Text(json))) => serde_json::from_str(&json).unwrap(),
            Some(Ok(Message::Close(_))) => {
                _ = self.0.flush().await;
                Value::Null
            }
            Some(Ok(Message::Pong(_))) => json!("pong frame"),
            _ => Value::Null,
        }
    }

    pub async fn ask(&mut self, message: Value) -> Value {
        self.send(message.to_string()).await;
        self.receive().await
    }

    /// All that comes before the answer to a ping.
    pub async fn drain(&mut self) -> Vec<Value> {
        self.send(json!({ "ping": {} }).to_string()).await;
        let mut messages = Vec::new();
        loop {
            match self.receive().await {
                message if message.is_null() || message.get("pong").is_some() => return messages,
                message => messages.push(message),
            }
        }
    }
}
