//! Let an assistant do things in a Leptos app, by voice or chat, only after the user's yes.
//!
//! An [`AvatarProvider`] holds one conversation, with its [`Backend`]. Inside it, a component offers an
//! [`ActionDefinition`] with [`use_avatar_action`]. The [`Avatar`] panel and [`ActionCards`] show its progress, which
//! [`use_avatar_action_flow`] gives to cards of your own. [`testing`] runs conversations under `cargo test`.
//!
//! ```
//! use leptos::prelude::*;
//! use leptos_avatar_actions::prelude::*;
//!
//! #[derive(ActionParams)]
//! struct Invite {
//!     /// The colleague's address
//!     email: Email,
//! }
//!
//! #[component]
//! fn Team() -> impl IntoView {
//!     let invite = |Invite { email }, _| async move { Ok(format!("Invited {email}.")) };
//!     use_avatar_action(ActionDefinition::new("invite", "Invite a colleague.", invite));
//!     view! { <Avatar/> }
//! }
//!
//! #[component]
//! fn App() -> impl IntoView {
//!     view! { <AvatarProvider backend=Backend::in_page()> <Team/> </AvatarProvider> }
//! }
//! ```

#![warn(missing_docs)]
// The type of a nested `view!` is deep.
#![recursion_limit = "256"]

mod backend;
mod browser;
mod cards;
mod debug;
mod hooks;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "page-controls")]
mod page_controls;
mod panel;
mod persist;
mod provider;
mod runtime;
mod ui;
#[cfg(feature = "voice")]
mod voice;
#[cfg(feature = "webmcp")]
mod webmcp;
mod words;

#[doc(no_inline)]
pub use avatar_actions_core::Decimal;
#[doc(hidden)]
pub use avatar_actions_core::definition::{Vet, deepest};
pub use avatar_actions_core::{
    ActionContext, ActionDefinition, ActionError, ActionFlow, ActionOutput, ActionParams, ActionRegistry,
    Args, AvatarError, Awaiting, Check, Connection, Consent, Date, DateRange, DateTime, Email, ErrorCode,
    Field, IntoOutput, InvalidValue, Json, Language, LineKind, Mode, Money, Outcome, Param, ParamType,
    ParamValue, Phone, Prepared, Progress, Record, Refusal, Row, RowValue, Stage, Tense, Time, Ui,
    WaitingRequest, testing,
};
#[cfg(feature = "project")]
pub use avatar_actions_core::{Intent, Project, ProjectAction, ProjectBuilder, ProjectError};
/// Makes an enum a param's type. Its variants are the choices, in snake case unless renamed.
///
/// A `label` is what people see, and each `alias` another thing that they may say.
///
/// ```
/// # use leptos_avatar_actions::*;
/// #[derive(ActionChoice)]
/// enum TeamSize {
///     #[choice(rename = "1-10", label = "Up to 10")]
///     Small,
///     #[choice(alias = "big", alias = "enterprise")]
///     Large,
/// }
///
/// assert_eq!(TeamSize::param("team_size").values, ["1-10", "large"]);
/// ```
pub use avatar_actions_macros::ActionChoice;
/// Makes a struct a handler's params. Its fields are asked for in order, and an `Option` never is.
///
/// A doc comment describes the param to the model. Each field also gets a constant, such as `Table::GUESTS`. The
/// struct can be a field of another, alone or in a `Vec`. On a `Vec`, a setting that is about values applies to its items.
///
/// | `#[param(..)]` | Sets |
/// | --- | --- |
/// | `rename = "partySize"` | its key in the args |
/// | `label = "Guests"` | what people see |
/// | `ask = "How many are you?"` | the question for it |
/// | `range = 1..=12` | the whole numbers that it takes |
/// | `min = 0.50`, `max = 5000` | the bounds of a number, of money, or of a duration in seconds |
/// | `currencies = ["EUR", "USD"]` | what money can be in, with the usual one first |
/// | `item = "Line"`, `count = 1..=10` | what people call one item of a list, and how many it takes |
/// | `autocomplete = "name"` | its input's HTML token |
/// | `past` | that a date without its year or week is the last such day |
/// | `verbatim` | that the answer to its question is taken exactly as given |
/// | `composed` | that a model may write the text itself |
///
/// ```
/// # use leptos_avatar_actions::*;
/// #[derive(ActionParams)]
/// struct Table {
///     /// How many people come
///     #[param(ask = "How many are you?", range = 1..=12)]
///     guests: u8,
///     note: Option<String>,
/// }
///
/// assert_eq!(Table::GUESTS.read(&Args::new().with("guests", 4)), Some(4));
/// ```
pub use avatar_actions_macros::ActionParams;
#[cfg(feature = "ag-ui")]
pub use backend::AgUiBackend;
pub use backend::{Backend, InPageBackend, Transport, TransportEvents, fetch_token};
pub use browser::abort::AbortSignalExt;
pub use cards::{
    ActionCards, CheckPendingCard, CheckPendingSlot, InputCard, InputSlot, OutcomeCard, OutcomeSlot,
    ReviewCard, ReviewSlot,
};
pub use hooks::{
    ActionFlowHandle, AvatarHandle, Detail, IntoAction, Registration, use_avatar, use_avatar_action,
    use_avatar_action_flow, use_avatar_result_view,
};
#[cfg(feature = "inspector")]
pub use inspector::ActionInspector;
#[cfg(feature = "markdown")]
pub use markdown::Markdown;
#[cfg(feature = "page-controls")]
pub use page_controls::PageControls;
pub use panel::{Avatar, EmptySlot, FaceSlot, HeaderSlot};
pub use persist::Persist;
pub use provider::AvatarProvider;
pub use runtime::{Running, Speaker, Utterance};
#[doc(no_inline)]
pub use serde_json::Value;
#[cfg(feature = "voice")]
pub use voice::{
    ListenError, Listening, Recognizer, ServerRecognizer, Speaking, SpeechServices, Synthesizer, Voice,
    VoiceHandle,
};
#[cfg(feature = "webmcp")]
pub use webmcp::WebMcp;

// For their `builder()` alone. A new prop is a new field.
#[cfg(feature = "inspector")]
#[doc(hidden)]
pub use inspector::ActionInspectorProps;
#[cfg(feature = "markdown")]
#[doc(hidden)]
pub use markdown::MarkdownProps;
#[cfg(feature = "voice")]
#[doc(hidden)]
pub use voice::VoiceProps;
#[doc(hidden)]
pub use {
    cards::{ActionCardsProps, CheckPendingCardProps, InputCardProps, OutcomeCardProps, ReviewCardProps},
    panel::AvatarProps,
    provider::AvatarProviderProps,
};

/// What most files need. It can be imported beside the preludes of Leptos and its router.
pub mod prelude {
    #[cfg(feature = "inspector")]
    pub use crate::ActionInspector;
    #[cfg(feature = "page-controls")]
    pub use crate::PageControls;
    #[cfg(feature = "voice")]
    pub use crate::Voice;
    #[cfg(feature = "webmcp")]
    pub use crate::WebMcp;
    #[doc(no_inline)]
    pub use crate::{
        AbortSignalExt, ActionCards, ActionChoice, ActionContext, ActionDefinition, ActionError, ActionFlow,
        ActionOutput, ActionParams, ActionRegistry, Args, Avatar, AvatarProvider, Awaiting, Backend, Check,
        CheckPendingCard, CheckPendingSlot, Consent, Date, DateRange, DateTime, Email, EmptySlot, FaceSlot,
        HeaderSlot, InputCard, InputSlot, Language, Money, Outcome, OutcomeCard, OutcomeSlot, Param,
        ParamType, Persist, Phone, Prepared, ReviewCard, ReviewSlot, Stage, Time, Ui, fetch_token,
        use_avatar, use_avatar_action, use_avatar_action_flow, use_avatar_result_view,
    };
    #[cfg(feature = "project")]
    #[doc(no_inline)]
    pub use crate::{Intent, Project, ProjectAction};
}
