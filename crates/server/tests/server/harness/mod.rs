//! A server, its model and its pages in one runtime, whose clock moves only when a test moves it.

pub mod model;
mod page;
mod process;
mod wire;

pub use page::Page;
pub use process::{Redis, Running};
pub use wire::Wire;

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, mpsc},
    time::{Duration, SystemTime},
};

use avatar_actions_core::{ActionDefinition, Param, ParamType, testing::StandIn, time::Moment};
use avatar_actions_server::{Avatar, AvatarServer, AvatarServerBuilder, Model, TokenKey, Usage};
use axum::{Router, serve::ListenerExt};
use jwt_compact::{AlgorithmExt, Claims, Header, alg};
use model::Script;
use serde_json::{Value, json};
use tokio::{net::TcpListener, time::Instant};

pub const SECRET: &str = "0123456789abcdef0123456789abcdef";
pub const ORIGIN: &str = "https://app.example.com";
/// Tuesday 2 June 2026, 09:00 UTC.
pub const START: u64 = 1_780_390_800;

pub const REQUEST: &str = "Book a demo tomorrow at 2pm. My name is Ada Lovelace, email ada@example.com";

pub fn details() -> Value {
    json!({ "slot": "2026-06-03T14:00:00", "name": "Ada Lovelace", "email": "ada@example.com" })
}

pub fn booking(handler: StandIn) -> ActionDefinition {
    handler
        .action("book_demo", "Book a product demo.")
        .param(Param::new("slot", ParamType::DateTime))
        .param(Param::new("name", ParamType::String))
        .param(Param::new("email", ParamType::Email))
}

pub fn booked() -> StandIn {
    StandIn::new().answers("Booked.")
}

pub fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub fn sign(claims: Value, secret: &str) -> String {
    alg::Hs256.token(&Header::empty(), &Claims::new(claims), &alg::Hs256Key::new(secret)).unwrap()
}

pub async fn serve(router: Router) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::spawn(async { axum::serve(listener, router).await });
    address
}

/// A client for plain HTTP.
#[allow(deprecated, reason = "it makes no TLS connection")]
pub fn http() -> reqwest::Client {
    let no_roots = rustls::ClientConfig::builder().with_root_certificates(rustls::RootCertStore::empty());
    reqwest::Client::builder()
        .no_proxy()
        .tls_backend_preconfigured(no_roots.with_no_client_auth())
        .build()
        .unwrap()
}

pub async fn get(url: &str) -> (u16, String) {
    let response = http().get(url).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[derive(Clone, Copy)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn time(self) -> SystemTime {
        SystemTime::UNIX_EPOCH + seconds(START) + self.0.elapsed()
    }

    pub fn now(self) -> Moment {
        Moment(START * 1000) + self.0.elapsed()
    }
}

/// It has the avatars `rules` (the built-in assistant), `model` (the script) and `mute` (no grants).
pub struct Site {
    pub server: AvatarServer,
    pub address: SocketAddr,
    pub model: Script,
    pub clock: Clock,
    pub usage: Arc<Mutex<Vec<Usage>>>,
    _hold: mpsc::Sender<()>,
}

impl Site {
    pub async fn start() -> Self {
        Self::with(|builder, _| builder).await
    }

    /// `adjust` is also given the scripted model.
    pub async fn with(adjust: impl FnOnce(AvatarServerBuilder, Model) -> AvatarServerBuilder) -> Self {
        // A paused clock jumps ahead whenever all tasks wait for sockets, unless a blocking task is under way.
        let (hold, held) = mpsc::channel();
        tokio::task::spawn_blocking(move || held.recv());
        let (clock, script, usage) = (Clock::start(), Script::default(), Arc::<Mutex<Vec<_>>>::default());
        let url = format!("http://{}/v1", serve(script.router()).await);
        let model = Model::new(&url, "scripted").unwrap().key(model::KEY).unwrap();
        let used = usage.clone();
        let builder = AvatarServer::builder(TokenKey::new(SECRET).unwrap())
            .allow_origin(ORIGIN)
            .avatar(Avatar::new("rules").site_actions(true))
            .avatar(Avatar::new("model").site_actions(true).instructions("Be brief.").model(model.clone()))
            .avatar(Avatar::new("mute"))
            .on_usage(move |usage| used.lock().unwrap().push(usage))
            .clock(move || clock.time());
        let server = adjust(builder, model).build().unwrap();
        let address = serve(Router::new().nest("/avatar", server.router())).await;
        Self { server, address, model: script, clock, usage, _hold: hold }
    }

    pub fn url(&self) -> String {
        format!("ws://{}/avatar/session", self.address)
    }

    /// Ada's page, with no actions yet.
    pub fn page(&self, avatar: &str) -> Page {
        Page::new(self.url(), avatar, self.clock, "UTC")
    }

    pub fn booking_page(&self, avatar: &str, handler: StandIn) -> Page {
        let mut page = self.page(avatar);
        page.register(booking(handler));
        page
    }

    /// A page on which the model has proposed the booking, and the session has read it back.
    pub async fn in_review(&self, handler: StandIn) -> Page {
        let mut page = self.booking_page("model", handler);
        self.model.calls("book_demo", details());
        page.say(REQUEST).await;
        assert!(page.last_said().ends_with("Shall I go ahead?"), "{}", page.last_said());
        page
    }

    /// A bare connection that has sent its `hello`, and the answer.
    pub async fn greet(&self, principal: &str, avatar: &str, resume: Option<&Value>) -> (Wire, Value) {
        let resume = resume.map(|welcome| json!({ "session": welcome["welcome"]["session"] }));
        let token = token(principal, avatar, self.clock);
        let mut wire = Wire::open(&self.url(), Some(ORIGIN)).await;
        let hello =
            json!({ "version": 1, "token": token, "language": "en", "zone": "UTC", "resume": resume });
        let answer = wire.ask(json!({ "hello": hello })).await;
        (wire, answer)
    }

    pub async fn until_sessions(&self, count: usize) {
        until(|| self.server.sessions() == count).await;
    }
}

pub fn token(principal: &str, avatar: &str, clock: Clock) -> String {
    sign(json!({ "sub": principal, "avatar": avatar, "exp": clock.now().0 / 1000 + 60 }), SECRET)
}

/// How much real time may pass before a test is taken as stuck.
const PATIENCE: Duration = Duration::from_secs(300);

/// Lets the other tasks work until this holds.
pub async fn until(mut holds: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never came to hold");
        tokio::task::yield_now().await;
    }
}

/// Fails in place of waiting for ever.
pub async fn unless_stuck<T>(work: impl Future<Output = T>) -> T {
    let (_working, worked) = mpsc::channel::<()>();
    let watchdog = async { tokio::task::spawn_blocking(move || worked.recv_timeout(PATIENCE)).await };
    tokio::select! {
        biased;
        output = work => output,
        _ = watchdog => panic!("nothing came"),
    }
}
