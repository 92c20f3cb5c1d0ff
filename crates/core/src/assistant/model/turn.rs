//! How far the model has come with the user's latest turn.

use crate::reader::Stance;

/// What the user has had in return for their turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Response {
    /// Nothing yet, so the turn must not end in silence.
    Owed,
    /// An action, or a line of the session's.
    #[default]
    Given,
    /// The model's own words, in its latest answer.
    Spoken,
    /// An action has failed. The session's words about it must stand alone, so the model's are kept back.
    Failure,
}

/// Which of the model's calls are for a further request, and so must wait.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Further {
    #[default]
    None,
    /// Those of other actions. The turn may also change the one in progress.
    OtherActions,
    /// All: the turn has nothing for the action in progress but a yes.
    All,
}

#[derive(Default)]
pub(super) struct TurnState {
    /// What it said to the action in review.
    pub stance: Option<Stance>,
    /// What it asks for beside the action in progress.
    pub further: Further,
    pub response: Response,
    pub calls_left: u32,
    /// The action that the model confirmed in this turn.
    pub confirmed: Option<String>,
    /// What the model wrote while it could not know the outcome. Only a success lets it out.
    pub held: String,
    pub held_extra: Option<serde_json::Value>,
}

impl TurnState {
    pub fn is_owed(&self) -> bool {
        self.response == Response::Owed
    }

    /// Goes from one response to `Given`, and leaves any other as it is.
    pub fn leave(&mut self, response: Response) {
        if self.response == response {
            self.response = Response::Given;
        }
    }
}
