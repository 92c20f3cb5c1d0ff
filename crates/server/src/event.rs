use std::{sync::Arc, time::SystemTime};

use avatar_actions_core::{Args, Row, audit::EventKind};

/// One step of an action, for an audit trail.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ActionEvent {
    /// What has happened.
    pub kind: EventKind,
    /// When the server saw it.
    pub time: SystemTime,
    /// The `sub` of the session's token.
    pub principal: String,
    /// The avatar's id.
    pub avatar: String,
    /// The action's name.
    pub action: String,
    /// The same in all events from an action's start to its outcome.
    pub action_id: String,
    /// From its run on, the id that the handler has and the receipt names.
    pub call_id: Option<String>,
    /// Its details, with [`event_values`](crate::AvatarServerBuilder::event_values).
    pub args: Option<Args>,
    /// What `prepare` added to its review, likewise.
    pub rows: Option<Vec<Row>>,
}

pub(crate) type OnEvent = Arc<dyn Fn(ActionEvent) + Send + Sync>;
