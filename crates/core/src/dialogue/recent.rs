use std::sync::Arc;

use crate::{Args, Stage, gate::Ended, limits, offers::Offer, time::Moment};

/// An action that needed a yes and has ended. One that failed or expired can start again from its details.
pub struct Recent {
    pub offer: Arc<Offer>,
    pub args: Args,
    /// Words that checks gave for values.
    pub shown: Args,
    pub has_succeeded: bool,
    pub(super) until: Moment,
}

impl Recent {
    /// There is none for an action that the user backed out of.
    pub(crate) fn of(ended: &Ended, now: Moment) -> Option<Self> {
        (ended.stage != Stage::Cancelled).then(|| Self {
            offer: Arc::clone(&ended.offer),
            args: ended.args.clone(),
            shown: ended.shown.clone(),
            has_succeeded: ended.outcome.as_ref().is_some_and(|outcome| outcome.ok),
            until: now + limits::RECENT_TIME,
        })
    }
}
