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

    /// The details with labels in place of records' ids.
    pub(crate) fn labelled_args(&self) -> Args {
        let mut args = self.args.clone();
        let searched = self.offer.declaration.params.iter().filter(|param| param.search);
        for (name, label) in searched.filter_map(|param| Some((&param.name, self.shown.get(&param.name)?))) {
            args.insert(name, label.clone());
        }
        args
    }

    pub(crate) fn is_repeated_by(&self, name: &str, args: &Args) -> bool {
        self.offer.declaration.name == name && self.offer.declaration.repeats(args, &self.labelled_args())
    }
}
