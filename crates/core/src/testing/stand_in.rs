use std::future::pending;

use crate::{ActionDefinition, ActionError, Args, definition::LocalFuture};

/// A handler that only answers, for a test of the conversation around it.
///
/// A real handler can be tested too, as long as what it awaits needs no browser or runtime.
#[derive(Clone, Debug)]
#[must_use]
pub struct StandIn(Option<Result<String, ActionError>>);

impl Default for StandIn {
    fn default() -> Self {
        Self::new()
    }
}

impl StandIn {
    /// Succeeds with no words.
    pub fn new() -> Self {
        Self(Some(Ok(String::new())))
    }

    /// Succeeds with these words.
    pub fn answers(self, words: &str) -> Self {
        Self(Some(Ok(words.to_owned())))
    }

    /// Fails with this error.
    pub fn fails(self, error: ActionError) -> Self {
        Self(Some(Err(error)))
    }

    /// Never answers.
    pub fn hangs(self) -> Self {
        Self(None)
    }

    /// An action with this handler and no params yet.
    pub fn action(self, name: &str, description: &str) -> ActionDefinition {
        ActionDefinition::new(name, description, |_: Args, _| self.run())
    }

    /// A lookup with this handler and no params yet.
    pub fn lookup(self, name: &str, description: &str) -> ActionDefinition {
        ActionDefinition::lookup(name, description, |_: Args, _| self.run())
    }

    /// The app's own definition with this handler in place of its own. Its params and checks stay.
    pub fn replacing(self, mut action: ActionDefinition) -> ActionDefinition {
        action.handler = self.action("", "").handler;
        action
    }

    fn run(self) -> LocalFuture<Result<String, ActionError>> {
        Box::pin(async {
            match self.0 {
                Some(answer) => answer,
                None => pending().await,
            }
        })
    }
}
