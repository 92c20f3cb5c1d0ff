//! Where the session runs, and how the client reaches it.

#[cfg(feature = "ag-ui")]
mod ag_ui;
mod custom;
mod decode;
mod in_page;
mod local;
mod server;

#[cfg(feature = "ag-ui")]
pub use ag_ui::AgUiBackend;
pub use custom::{Transport, TransportEvents};
pub use in_page::InPageBackend;
pub use server::fetch_token;

use std::{
    rc::{Rc, Weak},
    sync::Arc,
};

use avatar_actions_core::{client::Input, session::Catalog, wire::ClientMessage};

use crate::{browser::intl, hub::Hub};

/// Where the session runs, and which assistant is behind it. An app links only the backends that it names.
#[derive(Clone)]
pub struct Backend {
    connect: Arc<dyn Fn(Port) -> Rc<dyn Link> + Send + Sync>,
    pub(crate) is_remote: bool,
    pub(crate) zone_name: fn() -> String,
    /// The project, if the page holds it.
    #[cfg_attr(not(feature = "webmcp"), expect(dead_code, reason = "WebMCP describes its actions"))]
    pub(crate) project: Option<Arc<dyn Catalog>>,
}

impl Backend {
    fn new(is_remote: bool, connect: impl Fn(Port) -> Rc<dyn Link> + Send + Sync + 'static) -> Self {
        Self { connect: Arc::new(connect), is_remote, zone_name: intl::zone_name, project: None }
    }

    pub(crate) fn connect(&self, port: Port) -> Rc<dyn Link> {
        (self.connect)(port)
    }
}

/// The way to the session. Dropping it closes it.
pub(crate) trait Link {
    fn send(&self, message: ClientMessage);
}

/// The way back to the client. It goes dead when the client drops its link.
#[derive(Clone)]
pub(crate) struct Port {
    hub: Weak<Hub>,
    number: u64,
}

impl Port {
    pub fn new(hub: &Rc<Hub>, number: u64) -> Self {
        Self { hub: Rc::downgrade(hub), number }
    }

    fn deliver(&self, input: Input) {
        if let Some(hub) = self.hub.upgrade().filter(|hub| hub.link_number.get() == self.number) {
            hub.dispatch(input);
        }
    }
}
