//! A client that does as little as it can, so that the server is what is measured.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use avatar_actions_core::{Param, ParamType, declaration::Declaration, testing::StandIn};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig};

use crate::server::{Server, key};

/// One booking. The last turn also has the run and its result.
pub const TURNS: [&str; 5] =
    ["I'd like to book a demo", "tomorrow at 2pm", "Ada Lovelace", "ada@example.com", "yes"];

pub fn booking() -> Declaration {
    let action = (StandIn::new().action("book_demo", "Book a product demo."))
        .param(Param::new("slot", ParamType::DateTime))
        .param(Param::new("name", ParamType::String))
        .param(Param::new("email", ParamType::Email));
    action.declaration().clone()
}

pub struct Visitor {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    principal: String,
    avatar: &'static str,
    session: Value,
    turns: usize,
    heard: u64,
    flow: Utf8Bytes,
    /// The call id of each run.
    pub runs: Vec<String>,
}

async fn open(server: &Server, path: &str) -> WebSocketStream<MaybeTlsStream<TcpStream>> {
    let (url, config) =
        (format!("ws://{}/{path}", server.address), WebSocketConfig::default().read_buffer_size(4096));
    tokio_tungstenite::connect_async_with_config(url, Some(config), true).await.unwrap().0
}

impl Visitor {
    pub async fn connect(server: &Server, path: &str) -> Self {
        static VISITORS: AtomicU64 = AtomicU64::new(0);
        Self {
            socket: open(server, path).await,
            principal: format!("visitor-{}", VISITORS.fetch_add(1, Relaxed)),
            avatar: "",
            session: Value::Null,
            turns: 0,
            heard: 0,
            flow: Utf8Bytes::default(),
            runs: Vec::new(),
        }
    }

    pub async fn arrive(server: &Server, avatar: &'static str) -> Self {
        let mut visitor = Self { avatar, ..Self::connect(server, "session").await };
        visitor.session = visitor.greet(Value::Null).await["session"].take();
        visitor.send(json!({ "declare": { "actions": [{ "serial": 1, "action": booking() }] } })).await;
        visitor.sync().await;
        visitor
    }

    pub async fn reconnect(&mut self, server: &Server) {
        self.socket = open(server, "session").await;
        let welcome = self.greet(json!({ "session": self.session, "heard": self.heard })).await;
        assert_eq!(welcome["resumed"], true);
        // The review is read back again.
        self.sync().await;
    }

    async fn greet(&mut self, resume: Value) -> Value {
        let token = key().mint(&self.principal, self.avatar);
        let hello = json!({
            "version": 1, "token": token, "language": "en", "locale": "en-GB", "zone": "Europe/London", "resume": resume,
        });
        self.send(json!({ "hello": hello })).await;
        serde_json::from_str::<Value>(&self.until("welcome").await).unwrap()["welcome"].take()
    }

    pub async fn send(&mut self, message: impl ToString) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    pub async fn sync(&mut self) {
        self.send(r#"{"ping":{}}"#).await;
        self.until("pong").await;
    }

    /// Takes the next turn of a booking, and waits for a message of this kind.
    pub async fn take_turn(&mut self, answer: &str) {
        self.say(TURNS[self.turns % TURNS.len()]).await;
        self.until(answer).await;
    }

    pub async fn say(&mut self, text: &str) {
        self.turns += 1;
        let (number, heard) = (self.turns, self.heard);
        self.send(format!(r#"{{"turn":{{"number":{number},"text":"{text}","heard":{heard}}}}}"#)).await;
    }

    /// Confirms the review twice, as a double click does.
    pub async fn confirm_twice(&mut self) {
        let flow = &serde_json::from_str::<Value>(&self.flow).unwrap()["flow"];
        let confirm = json!({ "confirm": { "actionId": flow["actionId"], "revision": flow["revision"] } });
        self.send(&confirm).await;
        self.send(&confirm).await;
        assert!(self.until("line").await.contains("Booked."));
        self.sync().await;
    }

    pub async fn until(&mut self, wanted: &str) -> Utf8Bytes {
        loop {
            let json = self.socket.next().await.unwrap().unwrap().into_text().unwrap();
            let kind = json.split('"').nth(1).unwrap();
            match kind {
                "line" => self.heard += 1,
                "flow" => self.flow = json.clone(),
                "run" => {
                    let id = json.split_once(r#""callId":""#).unwrap().1.split('"').next().unwrap();
                    let result = r#"{"ending":"done","words":"Booked."}"#;
                    self.send(format!(r#"{{"result":{{"callId":"{id}","result":{result}}}}}"#)).await;
                    self.runs.push(id.to_owned());
                }
                "refused" => panic!("{json}"),
                _ => {}
            }
            if kind == wanted {
                return json;
            }
        }
    }
}
