use std::{collections::BTreeMap, fmt, sync::Arc};

use axum::{
    Router,
    extract::{State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode},
    response::Response,
    routing::{any, get},
};

use crate::{
    Avatar, AvatarServerBuilder, Limits, TokenKey, Usage, admission, clock::Clock, origin::Origins,
    rates::Rates, seats::Seats, socket::Socket,
};

/// Most messages are far smaller, and the default of 128 KiB would be most of a session's memory.
const READ_BUFFER_BYTES: usize = 2048;

/// Runs one session for each WebSocket. Clones share the sessions.
#[derive(Clone)]
pub struct AvatarServer(pub(crate) Arc<Shared>);

pub(crate) type OnUsage = Box<dyn Fn(Usage) + Send + Sync>;

pub(crate) struct Shared {
    pub keys: Vec<TokenKey>,
    pub avatars: BTreeMap<String, Arc<Avatar>>,
    pub origins: Origins,
    pub limits: Limits,
    pub rates: Rates,
    pub seats: Seats,
    pub on_usage: OnUsage,
    pub clock: Clock,
}

impl AvatarServer {
    /// Starts the set-up of a server that admits the tokens of this key.
    pub fn builder(key: TokenKey) -> AvatarServerBuilder {
        AvatarServerBuilder::new(key)
    }

    /// The routes to nest in an app: the WebSocket at `/session`, and `/health`.
    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        Router::new().route("/session", any(session)).route("/health", get(health)).with_state(self.0.clone())
    }

    /// How many sessions there are, with those that wait for a resume.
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

async fn health(State(shared): State<Arc<Shared>>) -> (StatusCode, &'static str) {
    if shared.seats.is_closed() {
        (StatusCode::SERVICE_UNAVAILABLE, "shutting down\n")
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
