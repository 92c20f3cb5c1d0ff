//! The server over real sockets on loopback, with the real client and a scripted model.

#![allow(clippy::unwrap_used, reason = "the harness is test code too")]

mod admission;
#[allow(dead_code)]
mod harness;
