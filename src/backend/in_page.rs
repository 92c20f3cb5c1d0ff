use avatar_actions_core::built_in::BuiltIn;

use super::{Backend, local::Setup};

/// The settings of [`Backend::in_page`].
#[derive(Clone)]
#[must_use]
pub struct InPageBackend(Setup);

impl Backend {
    /// The session and the built-in assistant, in the browser. It is rule-based, and needs no server.
    pub fn in_page() -> InPageBackend {
        InPageBackend(Setup::default())
    }
}

impl InPageBackend {
    /// Offers the project's actions for which the app has handlers.
    #[cfg(feature = "project")]
    pub fn project(self, project: crate::Project) -> Self {
        Self(Setup { project: Some(std::sync::Arc::new(project)), ..self.0 })
    }

    /// Grants [`PageControls`](crate::PageControls), which are off by default.
    #[cfg(feature = "page-controls")]
    pub fn page_controls(self, is_granted: bool) -> Self {
        Self(Setup { page_controls: is_granted, ..self.0 })
    }
}

impl From<InPageBackend> for Backend {
    fn from(InPageBackend(setup): InPageBackend) -> Self {
        // It needs only the zone's offsets, and asking for the name would delay the page's start.
        Self { zone_name: String::new, ..Self::local(setup, || (Box::new(BuiltIn::default()), None)) }
    }
}
