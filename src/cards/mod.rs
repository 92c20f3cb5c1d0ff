//! The cards, which show a flow and let the user act on it.
//!
//! Each public component in `components.rs` is an outlet: a place where a card can show. `claims.rs` picks the
//! one outlet that shows the live flow, and the outlet builds the card of the kind that is called for.

mod card;
mod claims;
mod components;
mod control;
mod countdown;
mod details;
mod drafts;
mod editor;
#[cfg(feature = "editors")]
mod editors;
mod field;
mod focus_trail;
mod frame;
mod input;
mod kind;
#[cfg(not(feature = "editors"))]
mod no_editors;
mod outlet;
mod refusal;
mod review;
mod status;
mod table;
mod typed;
mod value;
mod wiring;

#[cfg(not(feature = "editors"))]
use no_editors as editors;

pub use components::*;
pub(crate) use outlet::{OnCardShown, PanelCards};
