use std::time::Duration;

use super::Clock;
use crate::{ActionDefinition, ActionError, ActionOutput, Args, IntoOutput};

/// A handler that only answers, for a test of the conversation around it.
///
/// A real handler can be tested too, as long as what it awaits needs no browser or runtime.
///
/// ```
/// # use avatar_actions_core::{testing::*, *};
/// # let pay = ActionDefinition::new("pay", "Pay the invoice.", |(), _| async { Ok(()) });
/// let mut chat = Conversation::new();
/// chat.register(StandIn::new().fails(ActionError::new("the card was declined")).replacing(pay));
/// chat.send("Pay the invoice");
/// chat.send("yes");
/// assert_eq!(chat.last_said(), "That didn't work: the card was declined.");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct StandIn {
    answer: Result<ActionOutput, ActionError>,
    delay: Option<(Clock, Duration)>,
}

impl Default for StandIn {
    fn default() -> Self {
        Self::new()
    }
}

impl StandIn {
    /// Succeeds at once, with no words.
    pub fn new() -> Self {
        Self { answer: Ok(ActionOutput::default()), delay: None }
    }

    /// Succeeds with these words, or with anything else that a handler can return.
    pub fn answers(self, output: impl IntoOutput) -> Self {
        Self { answer: Ok(output.into_output()), ..self }
    }

    /// Fails with this error.
    pub fn fails(self, error: ActionError) -> Self {
        Self { answer: Err(error), ..self }
    }

    /// Answers only after this much time on a conversation's clock.
    pub fn takes(self, clock: &Clock, duration: Duration) -> Self {
        Self { delay: Some((clock.clone(), duration)), ..self }
    }

    /// Never answers.
    pub fn hangs(self) -> Self {
        self.takes(&Clock::default(), Duration::MAX)
    }

    /// An action with this handler and no params yet.
    pub fn action(self, name: &str, description: &str) -> ActionDefinition {
        ActionDefinition::new(name, description, |_: Args, _| self.run())
    }

    /// A lookup with this handler and no params yet.
    pub fn lookup(self, name: &str, description: &str) -> ActionDefinition {
        ActionDefinition::lookup(name, description, |_: Args, _| self.run())
    }

    /// The app's own definition with this handler in place of its own. Its params, checks, searches and `prepare` stay.
    pub fn replacing(self, mut action: ActionDefinition) -> ActionDefinition {
        action.handler = self.action("", "").handler;
        action
    }

    async fn run(self) -> Result<ActionOutput, ActionError> {
        if let Some((clock, duration)) = self.delay {
            clock.sleep(duration).await;
        }
        self.answer
    }
}
