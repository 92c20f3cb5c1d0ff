//! Flows made by hand, to look at a card in any state.

use serde_json::Value;

use super::{ActionFlow, Awaiting, Outcome, Refusal, Stage};
use crate::{ActionDefinition, Args, time};

impl ActionFlow {
    /// The flow of `action` with these details: it asks for the first that is missing, or is in review.
    ///
    /// ```
    /// # use avatar_actions_core::*;
    /// let trial = ActionDefinition::new("start_trial", "Start a trial.", |(), _| async { Ok(()) });
    /// let flow = ActionFlow::preview(&trial, Args::new());
    /// assert_eq!(flow.stage, Stage::Review);
    /// assert_eq!(flow.done(Outcome::success("The trial is on.")).stage, Stage::Done);
    /// ```
    pub fn preview(action: &ActionDefinition, args: Args) -> Self {
        let declaration = action.declaration();
        let flow = Self::of(&declaration, &args);
        match declaration.missing(&args).next() {
            Some(param) => flow.collecting(Awaiting::input(param, None)),
            None => Self {
                stage: Stage::Review,
                awaiting: Some(Awaiting::Confirm),
                expires_in_ms: Some(time::millis(declaration.review_time())),
                ..flow
            },
        }
    }

    fn collecting(self, awaiting: Awaiting) -> Self {
        Self { awaiting: Some(awaiting), ..self.at(Stage::Collecting) }
    }

    /// For a preview: a check has refused the value that is asked for.
    #[must_use]
    pub fn refused(mut self, reason: &str, suggestions: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        if let Some(Awaiting::Input { refusal, .. }) = &mut self.awaiting {
            let suggestions = suggestions.into_iter().map(Into::into).collect();
            *refusal = Some(Refusal { reason: reason.to_owned(), code: None, suggestions });
        }
        self
    }

    /// For a preview: `param` is being checked.
    #[must_use]
    pub fn checking(self, param: impl AsRef<str>) -> Self {
        self.collecting(Awaiting::Check { param: param.as_ref().to_owned() })
    }

    /// For a preview: the handler is running.
    #[must_use]
    pub fn running(self) -> Self {
        self.at(Stage::Running)
    }

    /// For a preview: the run has this outcome.
    #[must_use]
    pub fn done(self, outcome: Outcome) -> Self {
        Self { outcome: Some(outcome), ..self.at(Stage::Done) }
    }

    /// For a preview: the user backed out.
    #[must_use]
    pub fn cancelled(self) -> Self {
        self.at(Stage::Cancelled)
    }

    /// For a preview: no yes came in time.
    #[must_use]
    pub fn expired(self) -> Self {
        self.at(Stage::Expired)
    }
}
