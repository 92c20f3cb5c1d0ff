//! The process under load. It has one thread, so its CPU time and memory are the server's alone.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Duration,
};

use avatar_actions_server::{Avatar, AvatarServer, AvatarServerBuilder, Limits, Model, RedisStore, TokenKey};
use axum::{Router, extract::WebSocketUpgrade, response::Response, routing::any, serve::ListenerExt};
use serde_json::json;
use tokio::net::TcpListener;

pub const ROLE: &str = "serve-for-bench";

pub fn key() -> TokenKey {
    TokenKey::new([7; 32]).unwrap()
}

fn free_port() -> String {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string()
}

pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    pub fn start(model: SocketAddr) -> Self {
        Self::with_store(model, "")
    }

    pub fn with_store(model: SocketAddr, url: &str) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env("AVATAR_STORE_URL", url);
        let mut process = command.args([ROLE, &model.to_string()]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address }
    }

    /// A Redis that keeps nothing on disk.
    pub fn redis() -> Self {
        let port = free_port();
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &port, "--save", ""]);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(process.stdout.as_mut().unwrap())
            .lines()
            .find(|line| line.as_ref().unwrap().contains("Ready"));
        Self { process, address: format!("redis://127.0.0.1:{port}") }
    }

    /// Its address is that of its AG-UI endpoint.
    pub fn copilotkit(model: SocketAddr) -> Self {
        let (port, url) = (free_port(), format!("http://{model}"));
        let mut command = Command::new("node");
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/agents/copilotkit"));
        command.args(["--import", "tsx", "agent.ts"]).envs([
            ("PORT", port.as_str()),
            ("MODEL", "stub"),
            ("OPENAI_BASE_URL", &url),
            ("OPENAI_API_KEY", "unused"),
            ("COPILOTKIT_TELEMETRY_DISABLED", "true"),
            ("NODE_ENV", "production"),
        ]);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let address =
            lines.map(Result::unwrap).find_map(|it| Some(it.strip_prefix("Listening on ")?.to_owned()));
        Self { process, address: address.unwrap() }
    }

    fn figure(&self, file: &str, label: &str) -> u64 {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.process.id())).unwrap();
        text.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.figure("schedstat", ""))
    }

    /// It is counted in hundredths of a second.
    pub fn cpu_time_of_all_threads(&self) -> Duration {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| Duration::from_millis(10 * ticks.parse::<u64>().unwrap())).sum()
    }

    pub fn resident_bytes(&self) -> u64 {
        self.figure("status", "VmRSS:") * 1024
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub async fn listen(router: Router) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::spawn(async { axum::serve(listener, router).await });
    address
}

pub async fn serve(model: &str) {
    // The limiters still count every message.
    let limits = Limits::default()
        .messages_per_minute(1 << 28)
        .turns_per_minute(1 << 28)
        .model_calls_per_hour(1 << 28)
        .sessions(1 << 20);
    let model = Model::new(&format!("http://{model}"), "stub").unwrap();
    let server = AvatarServer::builder(key())
        .allow_same_origin()
        .limits(limits)
        .avatar(Avatar::new("built-in").site_actions(true))
        .avatar(Avatar::new("model").site_actions(true).model(model));
    let server = RedisStore::from_env().unwrap().into_iter().fold(server, AvatarServerBuilder::store);
    let router = server.build().unwrap().router();
    // axum's default buffer of 128 KiB is cleared for each read, so the echo is also measured with ours.
    let router = router
        .route("/echo", any(async |upgrade| echo(upgrade)))
        .route("/tuned-echo", any(async |upgrade: WebSocketUpgrade| echo(upgrade.read_buffer_size(2048))));
    println!("{}", listen(router).await);
    std::future::pending().await
}

fn echo(upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(async |mut socket| {
        while let Some(Ok(message)) = socket.recv().await
            && socket.send(message).await.is_ok()
        {}
    })
}

/// A model that always starts a booking.
pub fn model() -> Router {
    let function = json!({ "name": "book_demo", "arguments": "{}" });
    let call = json!({ "index": 0, "id": "call", "type": "function", "function": function });
    let choice = json!({ "index": 0, "delta": { "tool_calls": [call] }, "finish_reason": "tool_calls" });
    let chunk = json!({ "choices": [choice] });
    let answer = format!("data: {chunk}\n\ndata: [DONE]\n\n");
    Router::new().route("/chat/completions", any(async move |_: String| answer))
}
