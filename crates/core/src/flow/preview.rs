//! Flows made by hand, to look at a card in any state.

use serde_json::Value;

use super::{ActionFlow, Awaiting, Outcome, Progress, Refusal, Stage};

/// What a previewed card pretends that the user has done. No session reports it.
#[doc(hidden)]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Staged {
    pub submitted: Option<String>,
    pub is_unsent: bool,
    pub progress: Option<Progress>,
}

impl ActionFlow {
    pub(crate) fn collecting(self, awaiting: Awaiting) -> Self {
        Self { awaiting: Some(awaiting), ..self.at(Stage::Collecting) }
    }

    /// For a preview: a check has refused the value that is asked for.
    #[must_use]
    pub fn refused(mut self, reason: &str, suggestions: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        if let Some(Awaiting::Input { refusal, .. }) = &mut self.awaiting {
            let suggestions = suggestions.into_iter().map(Into::into).collect();
            *refusal = Some(Refusal::new(reason, "refused.value", suggestions));
        }
        self
    }

    /// For a preview: the user has submitted `text`, so the card says what is wrong with it.
    #[must_use]
    pub fn submitted(mut self, text: &str) -> Self {
        self.staged.submitted = Some(text.to_owned());
        self
    }

    /// For a preview: the user's last press could not be sent.
    #[must_use]
    pub fn unsent(mut self) -> Self {
        self.staged.is_unsent = true;
        self
    }

    /// For a preview: `param` is being checked.
    #[must_use]
    pub fn checking(self, param: impl AsRef<str>) -> Self {
        self.collecting(Awaiting::Check { param: param.as_ref().to_owned() })
    }

    /// For a preview: `prepare` is at work.
    #[must_use]
    pub fn preparing(self) -> Self {
        self.collecting(Awaiting::Prepare)
    }

    /// For a preview: the handler is running.
    #[must_use]
    pub fn running(self) -> Self {
        self.at(Stage::Running)
    }

    /// For a preview: the handler is running, and has reported this.
    #[must_use]
    pub fn progress(mut self, fraction: impl Into<Option<f32>>, words: &str) -> Self {
        self.staged.progress = Some(Progress::new(fraction.into(), words));
        self.running()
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
