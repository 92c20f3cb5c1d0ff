//! What one user's costliest input does to another's turns.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use avatar_actions_core::{Param, testing::StandIn};
use serde_json::json;

use crate::{ROUNDS, median, server::Server, visitor::Visitor};

const TURNS: usize = 1000;

pub async fn measure(model: SocketAddr) {
    let (server, mut rounds) = (Server::start(model), Vec::new());
    for _ in 0..ROUNDS {
        let quiet = slow_turn(&server).await;
        let neighbour = tokio::spawn(be_costly(Visitor::arrive(&server, "built-in").await));
        rounds.push([quiet, slow_turn(&server).await]);
        assert!(!neighbour.is_finished());
        neighbour.abort();
        // Its last turn is still being read.
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    println!(
        "the 99th-percentile turn: {:.2} ms when quiet, {:.2} ms beside a costly neighbour ({:.2})",
        median(&rounds, |[quiet, _]| *quiet),
        median(&rounds, |[_, busy]| *busy),
        median(&rounds, |[quiet, busy]| busy / quiet),
    );
}

/// The 99th percentile of one visitor's turns, in milliseconds.
async fn slow_turn(server: &Server) -> f64 {
    let (mut visitor, mut times) = (Visitor::arrive(server, "built-in").await, Vec::new());
    for _ in 0..TURNS {
        let start = Instant::now();
        visitor.take_turn("line").await;
        times.push(start.elapsed());
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    times.sort();
    times[TURNS * 99 / 100].as_secs_f64() * 1000.0
}

/// The slowest case of the readers' bench, with no pause: the longest turn, against 1,280 choices that all nearly fit.
async fn be_costly(mut visitor: Visitor) {
    let choice = |at| format!("{}{at}", "red green ".repeat(16));
    let params = || (0..8).map(|at| Param::choice(&format!("shade{at}"), (0..20).map(choice)));
    let declared = |at| {
        let action = params()
            .fold(StandIn::new().action(&format!("paint_{at}"), "Paint."), |it, param| it.param(param));
        json!({ "serial": at + 2, "action": action.declaration() })
    };
    visitor.send(json!({ "declare": { "actions": Vec::from_iter((0..8).map(declared)) } })).await;
    visitor.send(json!({ "input": { "action": "paint_0", "args": {} } })).await;
    visitor.until("flow").await;
    loop {
        visitor.say(&"paint the red green one ".repeat(160)).await;
        visitor.sync().await;
    }
}
