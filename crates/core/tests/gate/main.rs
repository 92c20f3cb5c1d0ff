//! The client and the session together, on the virtual clock.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod approvals;
mod background;
mod checks;
mod connection;
mod consent;
mod consent_levels;
mod context;
mod dates;
mod doubt;
mod expiry;
#[cfg(feature = "project")]
mod generated;
mod grounding;
mod hidden_text;
mod languages;
mod lookups;
mod memory;
mod model_consent;
mod model_turns;
mod page_controls;
mod preparing;
mod privacy;
#[cfg(feature = "project")]
mod project_actions;
#[cfg(feature = "project")]
mod project_files;
#[cfg(feature = "project")]
mod project_types;
mod properties;
mod queue;
mod registration;
mod reloads;
mod replies;
mod requests;
mod runs;
#[cfg(feature = "project")]
mod schemas;
mod searches;
mod snapshots;
mod stages;
mod structures;
mod support;
mod values;
mod wire;
