//! Handlers for the actions that a project defines.

use std::future::ready;

use serde::de::DeserializeOwned;

use super::{ActionContext, ActionDefinition, ActionError, IntoOutput};
use crate::declaration::Declaration;

impl ActionDefinition {
    /// The handler for one version of a project's action. The project has its description, schema and intent.
    pub fn for_project<P, F, Fut, R>(key: &str, version: u32, handler: F) -> Self
    where
        P: DeserializeOwned + 'static,
        F: FnOnce(P, ActionContext) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<R, ActionError>> + 'static,
        R: IntoOutput,
    {
        let read = |args: crate::Args| {
            // `()` is JSON's null to serde, and is what a handler with no params takes.
            let unit = || serde_json::from_value(().into()).ok().filter(|_| size_of::<P>() == 0);
            serde_json::from_value(args.into()).ok().or_else(unit).ok_or("")
        };
        Self { version: Some(version), ..Self::handled(Declaration::new(key, ""), read, handler) }
    }

    /// As [`for_project`](Self::for_project), with a handler that is not async.
    pub fn for_project_sync<P, F, R>(key: &str, version: u32, handler: F) -> Self
    where
        P: DeserializeOwned + 'static,
        F: FnOnce(P) -> Result<R, ActionError> + Clone + 'static,
        R: IntoOutput + 'static,
    {
        Self::for_project(key, version, |params, _| ready(handler(params)))
    }
}

/// The handlers of a project's actions that a provider has from its mount.
///
/// ```
/// # use avatar_actions_core::*;
/// #[derive(serde::Deserialize)]
/// struct Destination {
///     to: String,
/// }
///
/// let handlers = ActionRegistry::new()
///     .sync_handler("navigate", 1, |page: Destination| Ok(serde_json::json!({ "landedOn": page.to })))
///     .handler("exportReport", 2, |(), _| async { Ok("The report is in your downloads.") });
/// ```
#[derive(Clone, Debug, Default)]
pub struct ActionRegistry(Vec<ActionDefinition>);

impl ActionRegistry {
    /// No handlers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an async handler. A later one for the same key replaces it.
    #[must_use]
    pub fn handler<P, F, Fut, R>(mut self, key: &str, version: u32, handler: F) -> Self
    where
        P: DeserializeOwned + 'static,
        F: FnOnce(P, ActionContext) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<R, ActionError>> + 'static,
        R: IntoOutput,
    {
        self.0.push(ActionDefinition::for_project(key, version, handler));
        self
    }

    /// Adds a handler that is not async.
    #[must_use]
    pub fn sync_handler<P, F, R>(mut self, key: &str, version: u32, handler: F) -> Self
    where
        P: DeserializeOwned + 'static,
        F: FnOnce(P) -> Result<R, ActionError> + Clone + 'static,
        R: IntoOutput + 'static,
    {
        self.0.push(ActionDefinition::for_project_sync(key, version, handler));
        self
    }
}

impl IntoIterator for ActionRegistry {
    type Item = ActionDefinition;
    type IntoIter = std::vec::IntoIter<ActionDefinition>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
