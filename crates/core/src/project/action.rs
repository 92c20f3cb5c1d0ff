use std::time::Duration;

use serde_json::Value;

use super::{require, schema::Schema, unwrapped};
use crate::{
    Consent,
    declaration::{CANCEL_TOOL, CONFIRM_TOOL, Declaration, is_identifier},
    limits::{self, exceeds},
};

const DESCRIPTION_CHARS: usize = 1000;

/// What a project's action does to the app. It sets the timeout, and whether the user must agree first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intent {
    /// Finds something out. It has 12 seconds.
    Read,
    /// Opens a page. It has 5 seconds.
    Navigate,
    /// Changes what is shown and nothing that is stored, as a filter or a prefill does. It has 5 seconds.
    View,
    /// Changes something stored, or sends something. It always needs a yes, and has 30 seconds.
    Edit,
}

impl Intent {
    pub(super) fn run_time(self) -> Duration {
        match self {
            Self::Read => limits::RUN_TIME,
            Self::Navigate | Self::View => Duration::from_secs(5),
            Self::Edit => Duration::from_secs(30),
        }
    }
}

/// One version of one of a project's actions. See [`ProjectBuilder`](super::ProjectBuilder).
#[derive(Clone, Debug)]
#[must_use]
pub struct ProjectAction {
    pub(super) declaration: Declaration,
    pub(super) version: u32,
    pub(super) intent: Intent,
    pub(super) schema: Schema,
    pub(super) timeout: Option<Duration>,
    pub(super) needs_yes: bool,
}

impl ProjectAction {
    /// An action with no params. The assistant reads `description` to decide when to use it.
    pub fn new(key: &str, version: u32, intent: Intent, description: &str) -> Self {
        let declaration = Declaration::new(key.trim(), &unwrapped(description));
        Self { declaration, version, intent, schema: Schema::default(), timeout: None, needs_yes: false }
    }

    /// The JSON Schema of its params. They are asked for in the order of `required`.
    pub fn schema(self, schema: Value) -> Self {
        Self { schema: Schema::from(schema), ..self }
    }

    /// What people see. The default is the key made readable.
    pub fn title(mut self, title: &str) -> Self {
        self.declaration.title = unwrapped(title);
        self
    }

    /// Things that a user might say to ask for it. They guide the built-in assistant.
    pub fn examples(mut self, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.declaration.examples = phrases.into_iter().map(|phrase| unwrapped(phrase.as_ref())).collect();
        self
    }

    /// How long its handler has, in place of the time for its intent.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Has it read back and agreed to, even if its intent needs no yes.
    pub fn needs_yes(self) -> Self {
        Self { needs_yes: true, ..self }
    }

    /// Has it read back, and asks for more than any yes.
    pub fn consent(mut self, consent: Consent) -> Self {
        self.declaration.consent = consent;
        self.needs_yes()
    }

    /// Has it read back, in the colour of danger.
    pub fn destructive(mut self) -> Self {
        self.declaration.destructive = true;
        self.needs_yes()
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let Declaration { name, description, title, examples, .. } = &self.declaration;
        require(
            is_identifier(name, limits::ACTION_NAME_CHARS),
            "a key is a letter, then up to 63 letters, digits or underscores",
        )?;
        require(name != CONFIRM_TOOL && name != CANCEL_TOOL, "this key is reserved")?;
        require(self.version >= 1, "versions start at 1")?;
        require(!description.is_empty(), "it needs a description")?;
        require(!exceeds(description, DESCRIPTION_CHARS), "the description is over 1,000 characters")?;
        require(examples.len() <= limits::EXAMPLES, "it has more than 10 example phrases")?;
        require(
            examples
                .iter()
                .chain([title])
                .all(|text| !text.is_empty() && !exceeds(text, limits::LABEL_CHARS)),
            "a title or an example phrase must have 1 to 200 characters",
        )?;
        self.timeout.map_or(Ok(()), validate_timeout)
    }
}

pub(super) fn validate_timeout(timeout: Duration) -> Result<(), String> {
    require(
        (Duration::from_millis(1)..=limits::LONGEST_RUN_TIME).contains(&timeout),
        "a timeout must be from 0.001 to 300 seconds",
    )
}
