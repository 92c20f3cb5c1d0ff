//! The server under load on loopback. It reads `/proc`, so it needs Linux.
//!
//! What is compared runs in alternating rounds, and each figure is the median of its rounds.

#![allow(clippy::unwrap_used, reason = "a bench stops at anything unexpected")]

mod neighbour;
mod peer;
mod server;
mod visitor;

use std::{collections::HashSet, net::SocketAddr, time::Instant};

use futures_util::future::join_all;
use server::Server;
use visitor::{TURNS, Visitor};

const ROUNDS: usize = 5;
const CONNECTIONS: usize = 50;
const USUAL_TURNS: usize = 20;
/// Many systems allow a process 20,000 open files at most.
const OPEN_SESSIONS: usize = 19_800;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if let [_, role, model] = &std::env::args().collect::<Vec<_>>()[..]
        && role == server::ROLE
    {
        return server::serve(model).await;
    }
    let model = server::listen(server::model()).await;
    throughput(model).await;
    with_store(model).await;
    neighbour::measure(model).await;
    peer::measure(model).await;
    for avatar in ["built-in", "model"] {
        long_conversation(model, avatar).await;
        open_sessions(model, avatar).await;
    }
}

#[derive(Clone, Copy)]
struct Round {
    per_second: f64,
    /// The server's CPU time for a turn.
    micros: f64,
}

/// Each visitor takes this many turns, all at the same time.
async fn round(server: &Server, visitors: Vec<Visitor>, turns: usize, answer: &'static str) -> Round {
    let (started, cpu_time, count) = (Instant::now(), server.cpu_time(), (visitors.len() * turns) as f64);
    let talk = |mut visitor: Visitor| {
        tokio::spawn(async move {
            for _ in 0..turns {
                visitor.take_turn(answer).await;
            }
            assert!(answer != "line" || visitor.runs.len() == turns / TURNS.len());
            visitor
        })
    };
    let visitors = join_all(visitors.into_iter().map(talk)).await;
    let round = Round {
        per_second: count / started.elapsed().as_secs_f64(),
        micros: (server.cpu_time() - cpu_time).as_secs_f64() * 1e6 / count,
    };
    visitors.into_iter().for_each(|visitor| drop(visitor.unwrap()));
    round
}

async fn session_round(server: &Server, avatar: &'static str, turns: usize) -> Round {
    let visitors = join_all((0..CONNECTIONS).map(|_| Visitor::arrive(server, avatar))).await;
    round(server, visitors, turns, "line").await
}

async fn echo_round(server: &Server, path: &str, turns: usize) -> Round {
    let visitors = join_all((0..CONNECTIONS).map(|_| Visitor::connect(server, path))).await;
    round(server, visitors, turns, "turn").await
}

fn median<T>(rounds: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    let mut figures: Vec<_> = rounds.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

async fn throughput(model: SocketAddr) {
    const TURNS_EACH: usize = 100;
    let (server, mut rounds) = (Server::start(model), Vec::new());
    for _ in 0..ROUNDS {
        rounds.push([
            session_round(&server, "built-in", TURNS_EACH).await,
            echo_round(&server, "echo", TURNS_EACH).await,
            echo_round(&server, "tuned-echo", TURNS_EACH).await,
        ]);
    }
    for (at, name) in
        ["built-in assistant", "bare echo", "echo with a 2 KiB read buffer"].into_iter().enumerate()
    {
        let (per_second, micros) =
            (median(&rounds, |all| all[at].per_second), median(&rounds, |all| all[at].micros));
        println!("{name}: {per_second:.0} turns a second, {micros:.1} µs of server CPU a turn");
        if at > 0 {
            let by_time = median(&rounds, |all| all[0].per_second / all[at].per_second);
            let by_cpu = median(&rounds, |all| all[at].micros / all[0].micros);
            println!(
                "  the assistant reaches {by_time:.2} of it by the clock, and {by_cpu:.2} by server CPU"
            );
        }
    }
}

async fn with_store(model: SocketAddr) {
    let (redis, mut rounds) = (Server::redis(), Vec::new());
    let (in_memory, stored) = (Server::start(model), Server::with_store(model, &redis.address));
    for _ in 0..ROUNDS {
        rounds.push([
            session_round(&in_memory, "built-in", 100).await,
            session_round(&stored, "built-in", 100).await,
        ]);
    }
    println!(
        "with Redis: {:.0} turns a second beside {:.0} in memory ({:.2})",
        median(&rounds, |[_, stored]| stored.per_second),
        median(&rounds, |[in_memory, _]| in_memory.per_second),
        median(&rounds, |[in_memory, stored]| stored.per_second / in_memory.per_second),
    );
}

async fn long_conversation(model: SocketAddr, avatar: &'static str) {
    let (server, mut rounds) = (Server::start(model), Vec::new());
    for _ in 0..ROUNDS {
        let usual = session_round(&server, avatar, USUAL_TURNS).await;
        rounds.push([usual.micros, session_round(&server, avatar, 10 * USUAL_TURNS).await.micros]);
    }
    println!(
        "{avatar}: {:.1} µs of server CPU a turn over {USUAL_TURNS} turns, {:.1} µs over ten times as many ({:.2})",
        median(&rounds, |[usual, _]| *usual),
        median(&rounds, |[_, long]| *long),
        median(&rounds, |[usual, long]| long / usual),
    );
}

/// Each session makes one booking and stops in a review: with more, the first reviews would expire before the last began.
/// Then every tenth reconnects, and all confirm twice.
async fn open_sessions(model: SocketAddr, avatar: &'static str) {
    let server = Server::start(model);
    let before = server.resident_bytes();
    let mut visitors = Vec::new();
    while visitors.len() < OPEN_SESSIONS {
        let reach_review = async |_| {
            let mut visitor = Visitor::arrive(&server, avatar).await;
            for _ in 1..2 * TURNS.len() {
                visitor.take_turn("line").await;
            }
            visitor.runs.clear();
            visitor
        };
        visitors.extend(join_all((0..CONNECTIONS).map(reach_review)).await);
    }
    let each = (server.resident_bytes() - before) as f64 / OPEN_SESSIONS as f64 / 1000.0;
    for visitor in visitors.iter_mut().step_by(10) {
        visitor.reconnect(&server).await;
    }
    join_all(visitors.iter_mut().map(Visitor::confirm_twice)).await;
    let lost = visitors.iter().filter(|visitor| visitor.runs.is_empty()).count();
    let doubled = visitors.iter().filter(|visitor| visitor.runs.len() > 1).count();
    let ids = visitors.iter().flat_map(|visitor| &visitor.runs).collect::<HashSet<_>>().len();
    println!(
        "{avatar}: {OPEN_SESSIONS} open sessions of {each:.1} kB each; {lost} runs lost, {doubled} doubled"
    );
    assert_eq!((lost, doubled, ids), (0, 0, OPEN_SESSIONS));
}
