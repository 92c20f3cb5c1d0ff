//! The client and the session together, on the virtual clock.

#![cfg(feature = "project")]
#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

#[cfg(feature = "project")]
mod project_actions;
#[cfg(feature = "project")]
mod project_files;
mod support;
