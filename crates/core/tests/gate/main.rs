//! The client and the session together, on the virtual clock.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod checks;
mod connection;
mod consent;
mod doubt;
mod expiry;
mod lookups;
#[cfg(feature = "project")]
mod project_actions;
#[cfg(feature = "project")]
mod project_files;
mod registration;
mod requests;
mod runs;
mod stages;
mod support;
