//! Any endpoint that speaks OpenAI's chat completions.

mod answer;
mod call;
mod request;

pub(crate) use call::{Account, Call};

use std::{fmt, time::Duration};

use reqwest::{Client, Url, header::HeaderValue, redirect};
use serde_json::{Map, Value};

use crate::{
    ConfigError,
    error::{require, variable},
};

const CONNECT_TIME: Duration = Duration::from_secs(5);

/// A model with tool calls, behind an OpenAI-compatible chat endpoint.
///
/// ```
/// # use avatar_actions_server::Model;
/// let model = Model::new("http://127.0.0.1:11434/v1", "llama3.2")?.option("temperature", 0.2);
/// # Ok::<(), avatar_actions_server::ConfigError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Model {
    client: Client,
    url: Url,
    name: String,
    authorization: Option<HeaderValue>,
    options: Map<String, Value>,
    timeout: Duration,
}

impl Model {
    /// The model with this name at a base URL, such as `https://api.openai.com/v1`.
    pub fn new(url: &str, name: &str) -> Result<Self, ConfigError> {
        const PATH: &str = "/chat/completions";
        // A URL can hold a secret, so it is not repeated.
        let mut url = Url::parse(url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| ConfigError::new("the model's URL must be like \"https://api.example.com/v1\""))?;
        url.set_path(&format!("{}{PATH}", url.path().trim_end_matches('/').trim_end_matches(PATH)));
        let name = name.trim().to_owned();
        require(!name.is_empty(), "the model's name is empty")?;
        // A redirect would take the conversation to a host that nobody chose.
        let client =
            Client::builder().redirect(redirect::Policy::none()).connect_timeout(CONNECT_TIME).build();
        let client = client.map_err(|error| ConfigError::new(format!("no HTTP client: {error:?}")))?;
        Ok(Self {
            client,
            url,
            name,
            authorization: None,
            options: Map::new(),
            timeout: Duration::from_secs(60),
        })
    }

    /// The model that `AVATAR_MODEL_URL`, `AVATAR_MODEL` and, if it needs one, `AVATAR_MODEL_KEY` describe.
    ///
    /// `None` if none of them is set, which [`Avatar::model`](crate::Avatar::model) takes as the built-in assistant.
    pub fn from_env() -> Result<Option<Self>, ConfigError> {
        let [url, name, key] = ["AVATAR_MODEL_URL", "AVATAR_MODEL", "AVATAR_MODEL_KEY"].map(variable);
        let model = match (url, name) {
            (Some(url), Some(name)) => {
                Self::new(&url, &name).map_err(|error| error.at("AVATAR_MODEL_URL"))?
            }
            (None, None) if key.is_none() => return Ok(None),
            _ => return Err(ConfigError::new("a model needs both AVATAR_MODEL_URL and AVATAR_MODEL")),
        };
        match key {
            Some(key) => model.key(&key).map(Some).map_err(|error| error.at("AVATAR_MODEL_KEY")),
            None => Ok(Some(model)),
        }
    }

    /// The API key, which is sent as a bearer token.
    pub fn key(self, key: &str) -> Result<Self, ConfigError> {
        let key = key.trim();
        let is_plain = !key.is_empty() && key.chars().all(|c| c.is_ascii_graphic());
        let header = HeaderValue::try_from(format!("Bearer {key}")).ok().filter(|_| is_plain);
        let mut header =
            header.ok_or_else(|| ConfigError::new("the model's key must be one word of ASCII characters"))?;
        header.set_sensitive(true);
        Ok(Self { authorization: Some(header), ..self })
    }

    /// Adds a field to each request, such as `temperature`. `false` leaves out `stream_options`, which a few
    /// endpoints refuse. `model`, `messages`, `tools` and `stream` cannot be replaced.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// How long a whole answer may take, retries included. Default: 60 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Its name and host. The rest of a URL can hold a secret.
    pub(crate) fn describe(&self) -> String {
        format!("{} at {}", self.name, self.url.host_str().unwrap_or_default())
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("name", &self.name)
            .field("host", &self.url.host_str())
            .finish_non_exhaustive()
    }
}
