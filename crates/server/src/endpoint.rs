//! A provider's URL and key.

use reqwest::{
    Client, RequestBuilder, Url,
    header::{AUTHORIZATION, HeaderName},
};

use crate::{ConfigError, error::require, tls};

#[derive(Clone)]
pub(crate) struct Endpoint {
    pub client: Client,
    /// Its path ends before that of any one call, with no slash.
    pub base: Url,
    pub key: Option<String>,
    key_header: Option<HeaderName>,
}

impl Endpoint {
    /// `url` may end with `path`, as one does that is copied from a provider's examples.
    pub fn new(url: &str, path: &str) -> Result<Self, ConfigError> {
        // A URL can hold a secret, so it is not repeated.
        let mut base = Url::parse(url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| ConfigError::new("the model's URL must be like \"https://api.example.com/v1\""))?;
        let start = base.path().trim_end_matches('/').trim_end_matches(path).to_owned();
        base.set_path(&start);
        Ok(Self { client: tls::http_client()?, base, key: None, key_header: None })
    }

    pub fn with_key(self, key: &str) -> Result<Self, ConfigError> {
        let key = key.trim();
        let is_plain = !key.is_empty() && key.chars().all(|c| c.is_ascii_graphic());
        require(is_plain, "the model's key must be one word of ASCII characters")?;
        Ok(Self { key: Some(key.to_owned()), ..self })
    }

    pub fn with_key_header(self, name: &str) -> Result<Self, ConfigError> {
        let name = HeaderName::try_from(name.trim())
            .map_err(|_| ConfigError::new("the key's header must be a name like `api-key`"))?;
        Ok(Self { key_header: Some(name).filter(|name| name != AUTHORIZATION), ..self })
    }

    pub fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&[self.base.path().trim_end_matches('/'), path].concat());
        url
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        let request = self.client.post(self.url(path));
        match (&self.key, self.own_header()) {
            (_, Some((name, key))) => request.header(name, key),
            (Some(key), None) => request.bearer_auth(key),
            (None, None) => request,
        }
    }

    /// The header that the operator has named for the key, and the key.
    pub fn own_header(&self) -> Option<(&str, &str)> {
        Some((self.key_header.as_ref()?.as_str(), self.key.as_deref()?))
    }

    /// The rest of a URL can hold a secret.
    pub fn host(&self) -> &str {
        self.base.host_str().unwrap_or_default()
    }
}
