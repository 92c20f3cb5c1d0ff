//! A session that plays a model, so that the gallery can show one with no server.

use std::{cell::Cell, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use leptos_avatar_actions::{Backend, TransportEvents, Value};
use serde_json::json;

const REPLY: &str = "We have **two plans**. Both take `CSV` imports:\n\n\
    | Plan | Orders a month | Price |\n| --- | --- | --- |\n| Start | 500 | $29 |\n| Scale | 10,000 | $149 |\n\n\
    - *Start* suits one warehouse\n- *Scale* adds returns\n\n\
    You can [track an order](/orders), or read about [Leptos](https://leptos.dev).";

struct Session {
    events: TransportEvents,
    lines: Cell<u64>,
    /// Rises with each turn and each stop, which ends the reply before it.
    turns: Cell<u64>,
    has_failed: Cell<bool>,
}

/// It always gives one reply. A message with "fail" in it fails every other time.
pub fn backend() -> Backend {
    Backend::custom(|events: TransportEvents| {
        events.opened();
        let (lines, turns, has_failed) = Default::default();
        let session = Rc::new(Session { events, lines, turns, has_failed });
        move |json: String| {
            leptos::task::spawn_local(
                session.clone().receive(serde_json::from_str(&json).unwrap_or_default()),
            )
        }
    })
}

impl Session {
    fn send(&self, message: Value) {
        self.events.received(&message.to_string());
    }

    fn say(&self, mut line: Value) {
        self.lines.update(|lines| lines + 1);
        line["id"] = self.lines.get().into();
        self.send(json!({ "line": line }));
    }

    async fn receive(self: Rc<Self>, message: Value) {
        match message.as_object().and_then(|message| message.keys().next()).map(String::as_str) {
            Some("hello") if message["hello"]["resume"].is_null() => {
                self.send(json!({ "welcome": { "version": 1, "session": "canned", "abilities": ["stop"] } }))
            }
            Some("ping") => self.send(json!({ "pong": {} })),
            Some("stop") => self.turns.update(|turns| turns + 1),
            Some("turn") => self.answer(message["turn"]["text"].as_str().unwrap_or_default()).await,
            _ => {}
        }
    }

    async fn answer(&self, text: &str) {
        self.turns.update(|turns| turns + 1);
        if text.to_lowercase().contains("fail") && !self.has_failed.replace(!self.has_failed.get()) {
            self.say(json!({ "phrases": [{ "code": "talk.model_down" }] }));
            return self
                .send(json!({ "error": { "code": "ASSISTANT_FAILED", "message": "it was asked to" } }));
        }
        let (turn, mut written) = (self.turns.get(), String::new());
        self.send(json!({ "thinking": { "on": true } }));
        for word in REPLY.split_inclusive(' ').take_while(|_| self.turns.get() == turn) {
            written.push_str(word);
            self.send(json!({ "delta": { "text": word } }));
            TimeoutFuture::new(70).await;
        }
        self.say(json!({ "text": written, "byModel": true }));
        self.send(json!({ "thinking": { "on": false } }));
    }
}
