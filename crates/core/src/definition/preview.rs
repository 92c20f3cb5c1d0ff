use super::{ActionDefinition, Prepared};
use crate::{ActionFlow, Args, Awaiting, Stage, time};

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

    /// For a preview: `prepare` has given these rows.
    #[must_use]
    pub fn prepared(self, prepared: Prepared) -> Self {
        Self { rows: prepared.rows, ..self }
    }
}
