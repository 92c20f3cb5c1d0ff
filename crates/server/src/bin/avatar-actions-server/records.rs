//! What the binary records of its work: lines in the log, and figures for Prometheus.

use std::sync::Arc;

use avatar_actions_server::{ActionEvent, AvatarServer, Usage};
use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

/// Pages choose the names of their actions, so those make no label: there could be any number.
type Counters = Family<[(&'static str, String); 2], Counter>;

#[derive(Clone)]
pub struct Records {
    events: Counters,
    model_calls: Counters,
    model_tokens: Counters,
    model_seconds: Histogram,
}

impl Records {
    pub fn new() -> Self {
        let (events, model_calls, model_tokens) = Default::default();
        Self {
            events,
            model_calls,
            model_tokens,
            model_seconds: Histogram::new(exponential_buckets(0.25, 2.0, 9)),
        }
    }

    pub fn note_event(&self, event: ActionEvent) {
        let ActionEvent { kind, principal, avatar, action, action_id, call_id, args, rows, .. } = event;
        // As JSON, a user's line break cannot start a line of the log.
        let args = args.map(|args| serde_json::json!(args).to_string());
        let rows = rows.map(|rows| serde_json::json!(rows).to_string());
        tracing::info!(
            kind = kind.as_str(),
            principal,
            avatar,
            action,
            action_id,
            call_id,
            args,
            rows,
            "event"
        );
        self.events.get_or_create(&[("avatar", avatar), ("kind", kind.as_str().into())]).inc();
    }

    pub fn note_usage(&self, usage: Usage) {
        let Usage {
            principal,
            avatar,
            model,
            input_tokens,
            output_tokens,
            attempts,
            duration,
            is_complete,
            ..
        } = usage;
        tracing::info!(
            principal,
            avatar,
            model,
            input_tokens,
            output_tokens,
            attempts,
            ?duration,
            is_complete,
            "usage"
        );
        let labels = |name, value: &str| [("avatar", avatar.clone()), (name, value.to_owned())];
        self.model_calls.get_or_create(&labels("complete", &is_complete.to_string())).inc();
        self.model_tokens
            .get_or_create(&labels("direction", "input"))
            .inc_by(input_tokens.unwrap_or_default());
        self.model_tokens
            .get_or_create(&labels("direction", "output"))
            .inc_by(output_tokens.unwrap_or_default());
        self.model_seconds.observe(duration.as_secs_f64());
    }

    /// Serves `/metrics`.
    pub fn router(self, server: AvatarServer) -> Router {
        let (mut registry, sessions) = (Registry::with_prefix("avatar"), Gauge::<i64>::default());
        registry.register("sessions", "Sessions that this instance holds", sessions.clone());
        registry.register("events", "Reviews, yeses, runs, outcomes, cancels and expiries", self.events);
        registry.register("model_calls", "Calls of a model", self.model_calls);
        registry.register("model_tokens", "Tokens that models have counted", self.model_tokens);
        registry.register("model_call_seconds", "How long calls of a model took", self.model_seconds);
        let registry = Arc::new(registry);
        let metrics = async move || {
            sessions.set(server.sessions().try_into().unwrap_or(i64::MAX));
            let mut text = String::new();
            // Writing to a string cannot fail.
            _ = encode(&mut text, &registry);
            ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
        };
        Router::new().route("/metrics", get(metrics))
    }
}
