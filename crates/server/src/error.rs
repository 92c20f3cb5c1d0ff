use std::{env, fmt};

/// A mistake in the server's set-up. Its text names the setting and the cause, and never holds a secret.
#[derive(Clone, PartialEq, Eq)]
pub struct ConfigError(String);

impl ConfigError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn at(self, place: &str) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since `main` prints its error this way.
impl fmt::Debug for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ConfigError {}

pub(crate) fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(ConfigError::new(otherwise)) }
}

/// A blank variable counts as unset, as container tools pass on one that has no value.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// `value` with the setting in this variable, if that is set.
pub(crate) fn with_variable<T>(
    value: T,
    name: &str,
    set: impl FnOnce(T, &str) -> Result<T, ConfigError>,
) -> Result<T, ConfigError> {
    match variable(name) {
        Some(text) => set(value, &text).map_err(|error| error.at(name)),
        None => Ok(value),
    }
}
