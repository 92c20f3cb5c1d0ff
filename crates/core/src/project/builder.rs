use std::{sync::Arc, time::Duration};

use super::{
    Entry, Intent, Project, ProjectAction, ProjectError, action::validate_timeout, contract::Compiled,
    params, require, slips,
};
use crate::{
    declaration::{Declaration, Kind},
    limits,
    offers::Catalog,
    time::millis,
};

/// All the versions of all the keys.
const ENTRIES: usize = 1024;

/// Defines a [`Project`] in code.
///
/// ```
/// # use avatar_actions_core::{Intent, Project, ProjectAction};
/// let export = ProjectAction::new("exportReport", 1, Intent::Edit, "Email the report.").schema(serde_json::json!({
///     "properties": { "to": { "type": "string", "format": "email" } },
///     "required": ["to"],
/// }));
/// let project = Project::builder().action(export).needs_yes(Intent::Navigate).build()?;
/// # Ok::<(), avatar_actions_core::ProjectError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ProjectBuilder {
    actions: Vec<ProjectAction>,
    needs_yes: Vec<Intent>,
    timeouts: Vec<(Intent, Duration)>,
}

impl ProjectBuilder {
    /// Adds one version of one action.
    pub fn action(mut self, action: ProjectAction) -> Self {
        self.actions.push(action);
        self
    }

    /// Has every action of this intent read back and agreed to, as an [`Intent::Edit`] always is.
    pub fn needs_yes(mut self, intent: Intent) -> Self {
        self.needs_yes.push(intent);
        self
    }

    /// How long the handlers of this intent have, unless an action sets its own time.
    pub fn timeout(mut self, intent: Intent, timeout: Duration) -> Self {
        self.timeouts.push((intent, timeout));
        self
    }

    /// Checks every action and compiles its schema.
    pub fn build(self) -> Result<Project, ProjectError> {
        for (intent, timeout) in &self.timeouts {
            let intent = format!("{intent:?}").to_lowercase();
            validate_timeout(*timeout)
                .map_err(|cause| ProjectError(format!("intent `{intent}`: {cause}")))?;
        }
        require(self.actions.len() <= ENTRIES, "the project has more than 1,024 versions in all")
            .map_err(ProjectError)?;
        let mut entries = Vec::new();
        for action in &self.actions {
            let entry = self.entry(action, &entries).map_err(|cause| {
                let key = limits::printable(&action.declaration.name);
                ProjectError(format!("action `{key}` version {}: {cause}", action.version))
            })?;
            entries.push(entry);
        }
        let project = Project(entries.into());
        require(project.keys().len() <= limits::PROJECT_ACTIONS, "the project has more than 64 keys")
            .map_err(ProjectError)?;
        Ok(project)
    }

    fn entry(&self, action: &ProjectAction, earlier: &[Entry]) -> Result<Entry, String> {
        let ProjectAction { declaration, version, intent, schema, .. } = action;
        action.validate()?;
        let is_same = |entry: &Entry| entry.version == *version && entry.declaration.name == declaration.name;
        require(!earlier.iter().any(is_same), "it is defined twice")?;
        let contract = Arc::new(Compiled::new(schema)?);

        let needs_yes = *intent == Intent::Edit || action.needs_yes || self.needs_yes.contains(intent);
        let for_intent = self.timeouts.iter().rfind(|(of, _)| of == intent).map(|(_, timeout)| *timeout);
        let declaration = Declaration {
            kind: if needs_yes { Kind::Action } else { Kind::Lookup },
            params: params::of(schema),
            timeout_ms: Some(millis(action.timeout.or(for_intent).unwrap_or(intent.run_time()))),
            ..declaration.clone()
        };
        params::validate(schema, &declaration.params)?;
        let declaration = declaration.with_least_consent();
        let placed = |slip| format!("action `{}` version {version}: {slip}", declaration.name);
        let warnings = slips::of(&schema.root).into_iter().map(placed).collect();
        Ok(Entry { version: *version, declaration, contract, warnings })
    }
}
