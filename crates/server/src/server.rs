use std::{fmt, sync::Arc};

use axum::{
    Router,
    extract::{State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode},
    response::Response,
    routing::{any, get, post},
};

use crate::{admission, shared::Shared, socket::Socket, store, transcription};

/// Most messages are far smaller, and the default of 128 KiB would be most of a session's memory.
const READ_BUFFER_BYTES: usize = 2048;

/// Runs one session for each WebSocket. Clones share the sessions.
#[derive(Clone)]
pub struct AvatarServer(pub(crate) Arc<Shared>);

impl AvatarServer {
    /// The routes to nest in an app: the WebSocket at `/session`, `/transcribe` and `/health`.
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        Router::new()
            .route("/session", any(session))
            .route("/transcribe", post(transcription::serve).options(transcription::preflight))
            .route("/health", get(health))
            .with_state(self.0.clone())
    }

    /// How many sessions this instance holds, with those that wait for a resume.
    pub fn sessions(&self) -> usize {
        self.0.seats.count()
    }

    /// Admits no one more, and returns when every session has ended.
    ///
    /// A model call or a run under way gets up to 10 seconds. Each client is then told to connect again.
    pub async fn shutdown(&self) {
        tracing::info!(sessions = self.sessions(), "shutting down");
        self.0.seats.close().await;
    }
}

impl fmt::Debug for AvatarServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AvatarServer")
            .field("origins", &self.0.origins)
            .field("avatars", &self.0.avatars.values())
            .field("limits", &self.0.limits)
            .finish_non_exhaustive()
    }
}

/// The settings, one to a line, with no secret.
impl fmt::Display for AvatarServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shared { origins, limits, avatars, store, receipt_key, has_event_values, .. } = &*self.0;
        let own = origins.same_origin.then_some("its own");
        writeln!(
            f,
            "origins: {}",
            origins.listed.iter().map(String::as_str).chain(own).collect::<Vec<_>>().join(", ")
        )?;
        writeln!(f, "store: {}", if store.is_some() { "shared" } else { "memory" })?;
        writeln!(f, "receipts: {}\nevent_values: {has_event_values}", receipt_key.is_some())?;
        writeln!(f, "limits:")?;
        limits.counts().iter().try_for_each(|(name, value, _)| writeln!(f, "  {name}: {value}"))?;
        write!(f, "  resume_seconds: {}", limits.resume_time.as_secs())?;
        avatars.values().try_for_each(|avatar| {
            write!(f, "\navatar {}:", avatar.id)?;
            avatar.settings().iter().try_for_each(|(name, value)| write!(f, "\n  {name}: {value}"))
        })
    }
}

async fn health(State(shared): State<Arc<Shared>>) -> (StatusCode, &'static str) {
    if shared.seats.is_closed() {
        (StatusCode::SERVICE_UNAVAILABLE, "shutting down\n")
    } else if let Some(store) = &shared.store
        && store::ask(store.ping()).await.is_err()
    {
        (StatusCode::SERVICE_UNAVAILABLE, "the store is down\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

/// Even a foreign page gets its upgrade, since a browser hides the reason for a failed one.
async fn session(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let is_allowed = shared.origins.allow(&headers);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(shared.limits.message_bytes)
        .max_frame_size(shared.limits.message_bytes)
        .on_upgrade(move |socket| admission::receive(shared, Socket::new(socket), is_allowed))
}
