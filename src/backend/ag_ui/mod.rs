//! The session in the page, with an AG-UI agent as its assistant. Only `agent` and `http` touch the browser.

mod agent;
mod calls;
mod decoder;
mod fault;
mod http;
mod interrupts;
mod sse;
#[cfg(test)]
mod tests;
mod thread;

use std::{sync::Arc, time::Duration};

use avatar_actions_core::assistant::model::{ModelAssistant, Settings};
use leptos::prelude::Signal;

use super::{Backend, local::Setup};
use fault::Fault;
use http::Endpoint;

/// The settings of [`Backend::ag_ui`].
#[derive(Clone)]
#[must_use]
pub struct AgUiBackend {
    endpoint: Endpoint,
    thread_id: Option<Signal<String>>,
    settings: Settings,
    setup: Setup,
}

impl Backend {
    /// The session in the browser, and the AG-UI agent at `url` as its assistant.
    ///
    /// The agent is offered the app's actions as tools, and can only propose them. Its own tools do not pass the gate.
    ///
    /// ```
    /// # use leptos_avatar_actions::*;
    /// # async fn fresh_token() -> Result<String, std::io::Error> { Ok(String::new()) }
    /// let backend = Backend::ag_ui("/agent")
    ///     .instructions("You help visitors book a demo.")
    ///     .headers(|| async { fresh_token().await.map(|token| [("Authorization", format!("Bearer {token}"))]) });
    /// ```
    pub fn ag_ui(url: impl Into<String>) -> AgUiBackend {
        AgUiBackend {
            endpoint: Endpoint { url: url.into(), headers: None, timeout: Duration::from_secs(120) },
            thread_id: None,
            settings: Settings { joins_news: true, ..Settings::default() },
            setup: Setup::default(),
        }
    }
}

impl AgUiBackend {
    /// Adds headers to each request. `get` is called for each, so tokens can be short-lived. An `Err` fails the run.
    pub fn headers<Fut, H, N, V, E>(mut self, get: impl Fn() -> Fut + Send + Sync + 'static) -> Self
    where
        Fut: Future<Output = Result<H, E>> + 'static,
        H: IntoIterator<Item = (N, V)>,
        N: Into<String>,
        V: Into<String>,
    {
        self.endpoint.headers = Some(Arc::new(move || {
            let headers = get();
            Box::pin(async {
                Some(
                    headers
                        .await
                        .ok()?
                        .into_iter()
                        .map(|(name, value)| (name.into(), value.into()))
                        .collect(),
                )
            })
        }));
        self
    }

    /// Names the agent's thread. It is read at a conversation's first run, and so again after a `reset`.
    ///
    /// By default the id is random, and a run that does not finish is followed by a new one.
    pub fn thread_id(self, id: impl Into<Signal<String>>) -> Self {
        Self { thread_id: Some(id.into()), ..self }
    }

    /// Tells the agent about this app, in the first entry of each run's `context`. None by default.
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        self.settings.instructions = instructions.into();
        self
    }

    /// Whether a detail that the agent proposes must come from the user, the app or a tool's result. On by default.
    ///
    /// Turn it off for an agent that knows the user by other means. The details are still read back.
    pub fn ground_details(mut self, grounds_details: bool) -> Self {
        self.settings.grounds_details = grounds_details;
        self
    }

    /// How long the agent may send nothing before its run counts as failed. Two minutes by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.endpoint.timeout = timeout;
        self
    }

    /// Offers the project's actions for which the app has handlers.
    #[cfg(feature = "project")]
    pub fn project(mut self, project: crate::Project) -> Self {
        self.setup.project = Some(Arc::new(project));
        self
    }

    /// Grants [`PageControls`](crate::PageControls), which are off by default.
    #[cfg(feature = "page-controls")]
    pub fn page_controls(mut self, is_granted: bool) -> Self {
        self.setup.page_controls = is_granted;
        self
    }
}

impl From<AgUiBackend> for Backend {
    fn from(AgUiBackend { endpoint, thread_id, settings, setup }: AgUiBackend) -> Self {
        Self::local(setup, move || {
            (Box::new(ModelAssistant::new(settings.clone())), Some(agent::ask(endpoint.clone(), thread_id)))
        })
    }
}

fn items(list: &serde_json::Value) -> impl Iterator<Item = &serde_json::Value> {
    list.as_array().into_iter().flatten()
}
