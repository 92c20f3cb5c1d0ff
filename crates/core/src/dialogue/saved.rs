//! A conversation in a snapshot. The actions on offer and the context are left out, since the page sends them again.

use serde::{Deserialize, Serialize};

use super::{Dialogue, Queue, Recent, Transcript};
use crate::{
    Args,
    declaration::Declaration,
    gate::SavedGate,
    offers::{Offer, Offers},
    time::{Moment, Timeline},
    wire::Resume,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedDialogue {
    pub gate: SavedGate,
    pub transcript: Transcript,
    queue: Queue,
    recent: Option<SavedRecent>,
    timeline: Timeline,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedRecent {
    action: Declaration,
    args: Args,
    shown: Args,
    has_succeeded: bool,
    until: Moment,
}

impl Dialogue {
    pub(crate) fn save(&self) -> SavedDialogue {
        let recent = self.recent.as_ref().filter(|recent| self.gate.now() < recent.until);
        SavedDialogue {
            gate: self.gate.save(),
            transcript: self.transcript.clone(),
            queue: self.queue.clone(),
            recent: recent.map(|Recent { offer, args, shown, has_succeeded, until }| SavedRecent {
                action: offer.declaration.clone(),
                args: args.clone(),
                shown: shown.clone(),
                has_succeeded: *has_succeeded,
                until: *until,
            }),
            timeline: self.timeline.clone(),
        }
    }

    /// The counts go on from the later of `saved` and what the `page` has had.
    pub(crate) fn restore(&mut self, saved: SavedDialogue, now: Moment, page: &Resume) {
        let SavedDialogue { gate, transcript, queue, recent, timeline } = saved;
        (self.transcript, self.queue, self.timeline) = (transcript, queue, timeline);
        self.transcript.skip_to(page.heard);
        self.recent = recent.map(|SavedRecent { action, args, shown, has_succeeded, until }| Recent {
            offer: Offer::restored(action),
            args,
            shown,
            has_succeeded,
            until,
        });
        (self.offers, self.may_submit) = (Offers::default(), false);
        self.gate.pass_time(self.timeline.advance(now));
        self.gate.restore(gate, page.revision);
    }
}
