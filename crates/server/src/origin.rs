//! Which pages may connect. Browsers apply no same-origin rule to WebSockets, so the server must.

use axum::http::{HeaderMap, header};
use reqwest::Url;

use crate::ConfigError;

#[derive(Debug)]
pub(crate) struct Origins {
    pub listed: Vec<String>,
    pub same_origin: bool,
}

/// An origin as a browser sends it, from one as a person writes it.
pub(crate) fn normal(text: &str) -> Result<String, ConfigError> {
    let is_origin = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.path() == "/"
            && !url.as_str().contains(['*', '?', '#', '@'])
    };
    let url = Url::parse(text).ok().filter(is_origin).ok_or_else(|| {
        ConfigError::new(format!(
            "{text:?} is not an origin: write it like \"https://app.example.com\", with no path and no wildcard"
        ))
    })?;
    Ok(url.origin().ascii_serialization())
}

impl Origins {
    /// A request with no origin is not from a page, and its token alone decides.
    pub fn allow(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Ok(origin) = origin.to_str() else { return false };
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let is_same = origin.split_once("://").zip(host).is_some_and(|((_, a), b)| a.eq_ignore_ascii_case(b));
        (self.same_origin && is_same) || self.listed.iter().any(|listed| listed == origin)
    }
}
