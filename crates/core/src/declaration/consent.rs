use serde::{Deserialize, Serialize};

/// What counts as the user's agreement to an action. Each level asks for more than the one before.
///
/// ```
/// # use avatar_actions_core::*;
/// let freeze = ActionDefinition::new("freeze_card", "Freeze the card.", |(), _| async { Ok(()) });
/// let freeze = freeze.consent(Consent::Button);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Consent {
    /// Confirm, or any unconditional yes: "ok", or "yes, and where do I park?".
    #[default]
    Natural,
    /// Confirm, or a firm yes with nothing else: "yes", "go ahead, please".
    Plain,
    /// Confirm alone. A level from a later version is taken as this one.
    #[serde(other)]
    Button,
}
