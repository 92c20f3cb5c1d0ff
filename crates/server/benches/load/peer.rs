//! Our server beside the CopilotKit runtime of `examples/agents`, with the same scripted model behind both.

use std::{net::SocketAddr, time::Duration};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{
    server::Server,
    visitor::{TURNS, Visitor, booking},
};

/// Every turn is this, so that every turn calls the model.
const REQUEST: &str = TURNS[0];
const TURNS_EACH: usize = 4;
const AT_ONCE: usize = 10;
const WARM_UP: usize = 100;
const CONVERSATIONS: usize = 1000;

pub async fn measure(model: SocketAddr) {
    let server = Server::start(model);
    let ours = costs(&server, async |_| {
        let mut visitor = Visitor::arrive(&server, "model").await;
        for _ in 0..TURNS_EACH {
            visitor.say(REQUEST).await;
            visitor.until("line").await;
        }
        visitor
    })
    .await;

    #[allow(deprecated, reason = "reqwest wants a provider, though this is plain HTTP")]
    rustls::crypto::ring::default_provider().install_default().unwrap();
    let (peer, client) = (Server::copilotkit(model), reqwest::Client::builder().no_proxy().build().unwrap());
    let theirs = costs(&peer, async |thread| {
        for turn in 1..=TURNS_EACH {
            let request = client.post(&peer.address).header("content-type", "application/json");
            let events =
                request.body(run(thread, turn).to_string()).send().await.unwrap().text().await.unwrap();
            assert!(events.contains("TOOL_CALL_START") && events.contains("RUN_FINISHED"), "{events}");
        }
    })
    .await;

    for (at, figure) in ["ms of CPU a model-backed turn", "kB a conversation"].into_iter().enumerate() {
        println!(
            "{:.2} {figure}, beside CopilotKit's {:.2} ({:.3})",
            ours[at],
            theirs[at],
            ours[at] / theirs[at]
        );
    }
}

/// A turn's CPU time, and the growth in resident memory for each conversation. What `talk` returns is kept open.
async fn costs<T>(server: &Server, talk: impl AsyncFn(usize) -> T) -> [f64; 2] {
    let (mut open, mut before) = (Vec::new(), (Duration::ZERO, 0));
    while open.len() < WARM_UP + CONVERSATIONS {
        if open.len() == WARM_UP {
            before = (server.cpu_time_of_all_threads(), server.resident_bytes());
        }
        let first = open.len();
        open.extend(join_all((0..AT_ONCE).map(|at| talk(first + at))).await);
    }
    let time = (server.cpu_time_of_all_threads() - before.0).as_secs_f64();
    let bytes = server.resident_bytes() as f64 - before.1 as f64;
    [time * 1000.0 / (CONVERSATIONS * TURNS_EACH) as f64, bytes / 1000.0 / CONVERSATIONS as f64]
}

/// An AG-UI run. It repeats only the user's messages, which spares the peer some work.
fn run(thread: usize, turn: usize) -> Value {
    let message = |at| json!({ "id": format!("{thread}-{at}"), "role": "user", "content": REQUEST });
    let action = booking();
    json!({
        "threadId": thread.to_string(),
        "runId": format!("{thread}-{turn}"),
        "messages": Vec::from_iter((0..turn).map(message)),
        "tools": [{ "name": action.name, "description": action.description, "parameters": action.schema() }],
        "context": [],
        "state": {},
        "forwardedProps": {},
    })
}
