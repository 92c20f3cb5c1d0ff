//! The cards, which show a flow and let the user act on it.

mod board;
mod card;
mod components;
mod countdown;
mod details;
mod field;
pub(crate) mod focus;
mod frame;
mod host;
mod input;
mod review;
mod status;
mod typed;

pub(crate) use board::Board;
pub use components::*;
pub(crate) use details::listed_params;
pub(crate) use host::{Host, Hosted, InPanel};

use board::Place;
use card::Card;

use crate::{ActionFlow, Awaiting, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Input,
    CheckPending,
    Review,
    Outcome,
}

impl Kind {
    /// The card for a flow. A stage or a kind from a later server has none.
    pub fn of(flow: &ActionFlow) -> Option<Self> {
        match (flow.stage, &flow.awaiting) {
            (Stage::Collecting, Some(Awaiting::Input { .. })) => Some(Self::Input),
            (Stage::Collecting, Some(Awaiting::Check { .. })) => Some(Self::CheckPending),
            (Stage::Review, Some(Awaiting::Confirm)) => Some(Self::Review),
            (Stage::Running | Stage::Done | Stage::Cancelled | Stage::Expired, _) => Some(Self::Outcome),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::CheckPending => "check-pending",
            Self::Review => "review",
            Self::Outcome => "outcome",
        }
    }
}

/// The name of the param that is asked for or being checked.
fn awaited(flow: &ActionFlow) -> &str {
    match &flow.awaiting {
        Some(Awaiting::Input { param, .. } | Awaiting::Check { param, .. }) => param,
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn card_for(flow: serde_json::Value) -> Option<&'static str> {
        Kind::of(&serde_json::from_value(flow).expect("a flow")).map(Kind::name)
    }

    #[test]
    fn a_stage_or_kind_from_a_later_server_has_no_card() {
        assert_eq!(card_for(json!({ "stage": "review", "awaiting": { "kind": "confirm" } })), Some("review"));
        assert_eq!(card_for(json!({ "stage": "review", "awaiting": { "kind": "signature" } })), None);
        assert_eq!(card_for(json!({ "stage": "collecting", "awaiting": { "kind": "upload" } })), None);
        assert_eq!(card_for(json!({ "stage": "escalated", "awaiting": { "kind": "confirm" } })), None);
    }
}
