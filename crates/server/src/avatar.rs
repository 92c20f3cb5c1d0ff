use std::{fmt, sync::Arc};

use avatar_actions_core::{
    Project,
    assistant::{
        Assistant,
        model::{ModelAssistant, Settings},
    },
    built_in::BuiltIn,
    limits,
    offers::Catalog,
    wire::Grants,
};

use crate::{ConfigError, Limits, Model, Transcriber, error::require};

/// One assistant that the server offers. A token names it by its id.
#[derive(Clone)]
#[must_use]
pub struct Avatar {
    pub(crate) id: String,
    pub(crate) model: Option<Model>,
    pub(crate) transcriber: Option<Transcriber>,
    pub(crate) grants: Grants,
    pub(crate) project: Option<Arc<dyn Catalog>>,
    instructions: String,
    grounds_details: bool,
}

impl Avatar {
    /// An avatar with the built-in assistant and no grants. Its id has 1 to 64 letters, digits, `-` and `_`.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            model: None,
            transcriber: None,
            grants: Grants::default(),
            project: None,
            instructions: String::new(),
            grounds_details: true,
        }
    }

    /// The model that answers. Default: `None`, the built-in assistant.
    pub fn model(self, model: impl Into<Option<Model>>) -> Self {
        Self { model: model.into(), ..self }
    }

    /// What turns its users' recordings into text. Default: `None`, which refuses them.
    pub fn transcriber(self, transcriber: impl Into<Option<Transcriber>>) -> Self {
        Self { transcriber: transcriber.into(), ..self }
    }

    /// What the model is told of its job, ahead of the rules of the gate.
    pub fn instructions(self, instructions: impl Into<String>) -> Self {
        Self { instructions: instructions.into(), ..self }
    }

    /// Whether it may use the app's actions, both the page's and the project's. Default: `false`.
    pub fn site_actions(mut self, is_granted: bool) -> Self {
        self.grants.site_actions = is_granted;
        self
    }

    /// Whether it may read the page and use its controls, where the app also turns them on. Default: `false`.
    pub fn page_controls(mut self, is_granted: bool) -> Self {
        self.grants.page_controls = is_granted;
        self
    }

    /// How many actions a page may declare at once, from 1 to 64. Default: 8.
    pub fn max_actions(mut self, max_actions: usize) -> Self {
        self.grants.max_actions = max_actions;
        self
    }

    /// The project whose actions it offers. It needs the `site_actions` grant.
    pub fn project(self, project: Project) -> Self {
        Self { project: Some(Arc::new(project)), ..self }
    }

    /// Whether a detail that the model proposes must come from the user or the app. Default: `true`.
    pub fn ground_details(self, grounds_details: bool) -> Self {
        Self { grounds_details, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        let is_plain = self.id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        require(
            is_plain && (1..=64).contains(&self.id.len()),
            "its id must have 1 to 64 letters, digits, `-` and `_`",
        )?;
        require(
            (1..=limits::MOST_ACTIONS).contains(&self.grants.max_actions),
            "its `max_actions` must be from 1 to 64",
        )?;
        require(
            self.project.is_none() || self.grants.site_actions,
            "its project is of no use without the `site_actions` grant",
        )
    }

    pub(crate) fn settings(&self) -> [(&'static str, String); 7] {
        [
            ("model", self.model.as_ref().map_or("the built-in assistant".into(), Model::describe)),
            ("transcriber", self.transcriber.as_ref().map_or("none".into(), Transcriber::describe)),
            ("site_actions", self.grants.site_actions.to_string()),
            ("page_controls", self.grants.page_controls.to_string()),
            ("max_actions", self.grants.max_actions.to_string()),
            ("ground_details", self.grounds_details.to_string()),
            ("project", self.project.as_ref().map_or("none".into(), |project| project.keys().join(", "))),
        ]
    }

    pub(crate) fn assistant(&self, limits: &Limits) -> Box<dyn Assistant> {
        if self.model.is_none() {
            return Box::new(BuiltIn::default());
        }
        Box::new(ModelAssistant::new(Settings {
            instructions: self.instructions.clone(),
            calls_per_turn: limits.model_calls_per_turn,
            history_length: limits.history_length,
            grounds_details: self.grounds_details,
            joins_news: false,
        }))
    }
}

impl fmt::Debug for Avatar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Avatar")
            .field("id", &self.id)
            .field("model", &self.model)
            .field("grants", &self.grants)
            .field("project", &self.project.as_ref().map(|project| project.keys()))
            .finish_non_exhaustive()
    }
}
