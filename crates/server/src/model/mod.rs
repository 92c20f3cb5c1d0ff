//! A model behind an HTTP API.

mod call;
mod chat;
mod dialogue;
#[cfg(feature = "providers")]
mod native;

pub(crate) use call::{Account, Call};

use std::{fmt, str::FromStr, time::Duration};

use serde_json::{Map, Value};

use crate::{
    ConfigError,
    endpoint::Endpoint,
    error::{require, variable, with_variable},
};

/// What a model's endpoint speaks. All but the first need the feature `providers`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Api {
    /// OpenAI's chat completions, which most providers and local servers have too. Its name is `chat`.
    #[default]
    Chat,
    /// OpenAI's Responses, named `responses`.
    #[cfg(feature = "providers")]
    Responses,
    /// Anthropic's Messages, named `anthropic`.
    #[cfg(feature = "providers")]
    Anthropic,
    /// Google's Gemini, named `gemini`.
    #[cfg(feature = "providers")]
    Gemini,
}

impl FromStr for Api {
    type Err = ConfigError;

    fn from_str(name: &str) -> Result<Self, ConfigError> {
        Ok(match name.trim().to_lowercase().as_str() {
            "chat" => Self::Chat,
            #[cfg(feature = "providers")]
            "responses" => Self::Responses,
            #[cfg(feature = "providers")]
            "anthropic" => Self::Anthropic,
            #[cfg(feature = "providers")]
            "gemini" => Self::Gemini,
            _ => {
                let message = "the API must be `chat` or, with the feature `providers`, `responses`, `anthropic` or `gemini`";
                return Err(ConfigError::new(message));
            }
        })
    }
}

/// A model with tool calls. By default it is behind an OpenAI-compatible chat endpoint.
///
/// ```
/// # use avatar_actions_server::Model;
/// let model = Model::new("http://127.0.0.1:11434/v1", "llama3.2")?.option("temperature", 0.2);
/// # Ok::<(), avatar_actions_server::ConfigError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Model {
    endpoint: Endpoint,
    api: Api,
    name: String,
    options: Map<String, Value>,
    timeout: Duration,
}

impl Model {
    /// The model with this name at a base URL, such as `https://api.openai.com/v1`.
    pub fn new(url: &str, name: &str) -> Result<Self, ConfigError> {
        let (endpoint, name) = (Endpoint::new(url, chat::PATH)?, name.trim().to_owned());
        require(!name.is_empty(), "the model's name is empty")?;
        Ok(Self { endpoint, api: Api::Chat, name, options: Map::new(), timeout: Duration::from_secs(60) })
    }

    /// The model that `AVATAR_MODEL_URL` and `AVATAR_MODEL` name, with any `AVATAR_MODEL_KEY`,
    /// `AVATAR_MODEL_KEY_HEADER`, `AVATAR_MODEL_API` and `AVATAR_MODEL_OPTIONS`, a JSON object.
    ///
    /// `None` if neither they nor the key is set, which [`Avatar::model`](crate::Avatar::model) takes as the built-in
    /// assistant.
    pub fn from_env() -> Result<Option<Self>, ConfigError> {
        let [url, name, key] = ["AVATAR_MODEL_URL", "AVATAR_MODEL", "AVATAR_MODEL_KEY"].map(variable);
        let model = match (url, name) {
            (Some(url), Some(name)) => {
                Self::new(&url, &name).map_err(|error| error.at("AVATAR_MODEL_URL"))?
            }
            (None, None) if key.is_none() => return Ok(None),
            _ => return Err(ConfigError::new("a model needs both AVATAR_MODEL_URL and AVATAR_MODEL")),
        };
        let model = with_variable(model, "AVATAR_MODEL_KEY", Self::key)?;
        let model = with_variable(model, "AVATAR_MODEL_KEY_HEADER", Self::key_header)?;
        let model = with_variable(model, "AVATAR_MODEL_API", |model, name| Ok(model.api(name.parse()?)))?;
        with_variable(model, "AVATAR_MODEL_OPTIONS", |model, json| {
            let misfit =
                |_| ConfigError::new(r#"it must be a JSON object, like {"reasoning_effort": "none"}"#);
            Ok(Self { options: serde_json::from_str(json).map_err(misfit)?, ..model })
        })
        .map(Some)
    }

    /// What its endpoint speaks. Default: [`Api::Chat`].
    pub fn api(self, api: Api) -> Self {
        Self { api, ..self }
    }

    /// The API key. It is sent in the way of its API, which for chat completions is as a bearer token.
    pub fn key(self, key: &str) -> Result<Self, ConfigError> {
        Ok(Self { endpoint: self.endpoint.with_key(key)?, ..self })
    }

    /// Sends the bare key in this header, such as Azure's `api-key`.
    pub fn key_header(self, name: &str) -> Result<Self, ConfigError> {
        Ok(Self { endpoint: self.endpoint.with_key_header(name)?, ..self })
    }

    /// Adds a field to each request, such as `temperature`. `false` leaves out `stream_options`, which a few
    /// endpoints refuse. In a chat completion, `model`, `messages`, `tools` and `stream` cannot be replaced.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// How long a whole answer may take, retries included. Default: 60 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub(crate) fn describe(&self) -> String {
        format!("{} at {}", self.name, self.endpoint.host())
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("name", &self.name)
            .field("host", &self.endpoint.host())
            .finish_non_exhaustive()
    }
}
