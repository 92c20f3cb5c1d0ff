//! What all the cards and panels of one provider share.

use leptos::prelude::*;

use super::Kind;
use crate::ActionFlow;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// The panel's own cards, which stand in when the app has placed none.
    Panel,
    App,
}

/// A component's offer to show some cards.
#[derive(Clone, Copy)]
struct Claim {
    id: u32,
    place: Place,
    name: MaybeProp<String>,
    kind: Option<Kind>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Board {
    /// An open panel's transcript is a live region, so the announcer keeps quiet.
    pub open_panels: StoredValue<u32>,
    claims: RwSignal<Vec<Claim>>,
    /// The action id and revision of the outcome that was closed. A late result has a new revision, and shows.
    dismissed: RwSignal<(String, u64)>,
    /// The action id, the param and the text of each field that was typed in, since a check replaces the card.
    typed: StoredValue<Vec<[String; 3]>>,
    ids: StoredValue<u32>,
}

impl Board {
    pub(super) fn next_id(self) -> u32 {
        self.ids.update_value(|count| *count += 1);
        self.ids.get_value()
    }

    /// Offers to show the cards of this name and kind, for as long as the current owner lives.
    pub(super) fn claim(self, place: Place, name: MaybeProp<String>, kind: Option<Kind>) -> u32 {
        let id = self.next_id();
        self.claims.update(|claims| claims.push(Claim { id, place, name, kind }));
        on_cleanup(move || self.claims.update(|claims| claims.retain(|claim| claim.id != id)));
        id
    }

    /// The one claim that shows this flow: the most specific, and of those the newest.
    pub(super) fn winner(self, flow: &ActionFlow) -> Option<u32> {
        if self.dismissed.with(|(id, revision)| (id, *revision) == (&flow.action_id, flow.revision)) {
            return None;
        }
        let rank = |claim: &Claim| {
            let name = claim.name.get();
            let fits = name.as_ref().is_none_or(|name| *name == flow.name)
                && claim.kind.is_none_or(|kind| Some(kind) == Kind::of(flow));
            fits.then_some((claim.place, name.is_some(), claim.kind.is_some(), claim.id))
        };
        self.claims.with(|claims| claims.iter().filter_map(rank).max()).map(|(.., id)| id)
    }

    pub(super) fn dismiss(self, flow: &ActionFlow) {
        self.dismissed.set((flow.action_id.clone(), flow.revision));
    }

    pub(super) fn typed(self, action_id: &str, param: &str) -> String {
        let typed = self.typed.read_value();
        let found = typed.iter().find(|[id, name, _]| id == action_id && name == param);
        found.map(|[.., text]| text.clone()).unwrap_or_default()
    }

    pub(super) fn keep_typed(self, action_id: &str, param: &str, text: &str) {
        self.typed.update_value(|typed| {
            typed.retain(|[id, name, _]| id == action_id && name != param);
            typed.push([action_id, param, text].map(str::to_owned));
        });
    }

    pub fn forget_typed(self) {
        self.typed.update_value(Vec::clear);
    }
}
