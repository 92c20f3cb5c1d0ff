//! Which card a flow calls for.

use crate::{ActionFlow, Awaiting, Stage};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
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
            (Stage::Collecting, Some(Awaiting::Check { .. } | Awaiting::Prepare)) => Some(Self::CheckPending),
            (Stage::Review, Some(Awaiting::Confirm)) => Some(Self::Review),
            (Stage::Running | Stage::Done | Stage::Cancelled | Stage::Expired, _) => Some(Self::Outcome),
            _ => None,
        }
    }

    /// The value of `data-card`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::CheckPending => "check-pending",
            Self::Review => "review",
            Self::Outcome => "outcome",
        }
    }
}

/// The name of the param that is asked for or being checked.
pub(super) fn awaited(flow: &ActionFlow) -> &str {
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
