//! The confirmation gate, wire protocol and readers behind `leptos-avatar-actions`.
//!
//! Nothing here does I/O or reads a clock. Apps use the items on this page and the [`testing`] kit. The hidden
//! modules serve this project's other crates and may change in any release.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod assistant;
#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod built_in;
#[doc(hidden)]
pub mod client;
#[doc(hidden)]
pub mod declaration;
#[doc(hidden)]
pub mod definition;
#[doc(hidden)]
mod dialogue;
#[doc(hidden)]
pub mod english;
mod error;
#[doc(hidden)]
mod exchange;
mod flow;
mod gate;
mod json;
#[doc(hidden)]
pub mod language;
mod letters;
#[doc(hidden)]
pub mod limits;
#[cfg(feature = "vocabularies")]
mod multilingual;
#[doc(hidden)]
pub mod offers;
#[doc(hidden)]
mod phrase;
#[cfg(feature = "project")]
mod project;
#[doc(hidden)]
pub mod reader;
#[doc(hidden)]
pub mod session;
pub mod testing;
#[doc(hidden)]
pub mod time;
mod value;
#[doc(hidden)]
pub mod wire;

pub use client::{Connection, LineKind};
pub use declaration::{Consent, Param, ParamType, Tense, Ui};
pub use definition::{
    ActionContext, ActionDefinition, ActionError, ActionOutput, ActionParams, ActionRegistry, Check, Field,
    IntoOutput, Json, ParamValue, Prepared, RowValue,
};
pub use error::{AvatarError, ErrorCode};
pub use flow::{ActionFlow, Awaiting, Outcome, Progress, Record, Refusal, Row, Stage, WaitingRequest};
pub use language::Language;
#[cfg(feature = "project")]
pub use project::{Intent, Project, ProjectAction, ProjectBuilder, ProjectError};
#[doc(no_inline)]
pub use rust_decimal::Decimal;
#[doc(hidden)]
pub use value::numeral;
pub use value::{Args, Date, DateRange, DateTime, Email, InvalidValue, Money, Phone, Time};
pub use wire::Mode;
