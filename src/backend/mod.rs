//! Where the session runs, and how the client reaches it.

#[cfg(feature = "ag-ui")]
mod ag_ui;
mod custom;
mod in_page;
mod local;
mod server;

#[cfg(feature = "ag-ui")]
pub use ag_ui::AgUiBackend;
pub use custom::{Transport, TransportEvents};
pub use in_page::InPageBackend;
pub use server::fetch_token;

use std::{rc::Rc, sync::Arc};

use avatar_actions_core::{client::Input, offers::Catalog, wire::ClientMessage};

use crate::browser::intl;

/// Where the session runs, and which assistant is behind it. An app links only the backends that it names.
#[derive(Clone)]
pub struct Backend {
    connect: Arc<dyn Fn(Inbox) -> Rc<dyn SessionLink> + Send + Sync>,
    pub(crate) is_remote: bool,
    pub(crate) zone_name: fn() -> String,
    /// The project, if the page holds it.
    #[cfg_attr(not(feature = "webmcp"), expect(dead_code, reason = "WebMCP describes its actions"))]
    pub(crate) project: Option<Arc<dyn Catalog>>,
}

impl Backend {
    fn new(is_remote: bool, connect: impl Fn(Inbox) -> Rc<dyn SessionLink> + Send + Sync + 'static) -> Self {
        Self { connect: Arc::new(connect), is_remote, zone_name: intl::zone_name, project: None }
    }

    pub(crate) fn connect(&self, inbox: Inbox) -> Rc<dyn SessionLink> {
        (self.connect)(inbox)
    }
}

/// The way to the session. Dropping it closes it.
pub(crate) trait SessionLink {
    fn send(&self, message: ClientMessage);

    /// Only a session in the page has one to give.
    fn snapshot(&self) -> Option<String> {
        None
    }

    /// It is called before the greeting.
    fn go_on_from(&self, _snapshot: String) {}
}

/// The way back to the client. It goes dead when the client drops its link.
#[derive(Clone)]
pub(crate) struct Inbox(Rc<dyn Fn(Input)>);

impl Inbox {
    pub fn new(deliver: impl Fn(Input) + 'static) -> Self {
        Self(Rc::new(deliver))
    }

    fn deliver(&self, input: Input) {
        (self.0)(input);
    }
}
