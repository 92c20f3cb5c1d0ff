//! Actions that are defined where the session runs. The app supplies only their handlers.

mod action;
mod builder;
mod contract;
mod cost;
mod file;
mod params;
mod patterns;
mod schema;
mod slips;
mod violation;

pub use action::{Intent, ProjectAction};
pub use builder::ProjectBuilder;

use std::{fmt, sync::Arc};

use crate::{
    declaration::Declaration,
    offers::{Catalog, Contract},
};

/// The actions that an assistant may use to drive an app: each key's versions, with their descriptions, JSON
/// Schemas and intents. Clones share one copy.
///
/// ```
/// # use avatar_actions_core::Project;
/// let project = Project::from_toml(r#"
///     format = 1
///
///     [[actions]]
///     key = "navigate"
///     version = 1
///     intent = "navigate"
///     description = "Open one of the app's pages."
///     schema = { required = ["to"], properties.to.enum = ["home", "sales"] }
/// "#)?;
/// # Ok::<(), avatar_actions_core::ProjectError>(())
/// ```
#[derive(Clone)]
pub struct Project(Arc<[Entry]>);

struct Entry {
    version: u32,
    declaration: Declaration,
    contract: Arc<contract::Compiled>,
    warnings: Vec<String>,
}

impl Project {
    /// Reads the contents of a TOML file.
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ProjectError> {
        file::from_toml(contents.as_ref())?.build()
    }

    /// Reads the contents of a JSON file.
    pub fn from_json(contents: impl AsRef<[u8]>) -> Result<Self, ProjectError> {
        file::from_json(contents.as_ref())?.build()
    }

    /// Starts a project that is defined in code.
    pub fn builder() -> ProjectBuilder {
        ProjectBuilder::default()
    }

    /// The keywords and formats in its schemas that look misspelt, and so check nothing. The page's console shows them.
    pub fn warnings(&self) -> Vec<String> {
        self.0.iter().flat_map(|entry| entry.warnings.clone()).collect()
    }
}

impl Catalog for Project {
    fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<_> = self.0.iter().map(|entry| entry.declaration.name.as_str()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    fn warnings(&self) -> Vec<String> {
        Self::warnings(self)
    }

    fn resolve(&self, key: &str, version: u32) -> Result<(Declaration, Arc<dyn Contract>), String> {
        let entries = || self.0.iter().filter(|entry| entry.declaration.name == key);
        if let Some(entry) = entries().find(|entry| entry.version == version) {
            return Ok((entry.declaration.clone(), entry.contract.clone()));
        }
        let versions: Vec<_> = entries().map(|entry| entry.version.to_string()).collect();
        Err(if versions.is_empty() {
            format!("handler `{}` is unused: the project has no such key", crate::limits::printable(key))
        } else {
            format!(
                "project action `{key}` is unavailable: its handler is version {version}, and the project has {}",
                versions.join(", ")
            )
        })
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|entry| (&entry.declaration.name, entry.version));
        f.write_str("Project ")?;
        f.debug_map().entries(pairs).finish()
    }
}

/// A mistake in a project. Its text gives the place and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct ProjectError(String);

impl fmt::Display for ProjectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since `expect` is how most apps will meet it.
impl fmt::Debug for ProjectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ProjectError {}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

/// Text on one line, however the file wrapped and indented it.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
