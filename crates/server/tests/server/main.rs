//! The server over real sockets on loopback, with the real client and a scripted model.

#![allow(clippy::unwrap_used, reason = "the harness is test code too")]

mod admission;
mod binary;
mod consent;
mod double_run;
mod events;
mod failover;
mod fuzz;
mod harness;
mod lifetime;
mod limits;
mod logs;
mod model;
mod native;
mod protocol;
mod providers;
mod real_model;
mod receipts;
mod store;
mod streams;
mod stuck;
mod transcription;
