//! Which of a provider's outlets shows the live flow.

use leptos::prelude::*;

use super::kind::Kind;
use crate::{ActionFlow, hooks::AvatarHandle};

/// Who placed an outlet. The panel's own stands in when the app has placed none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Placement {
    Panel,
    App,
}

/// An outlet's offer to show some cards.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub id: u64,
    pub placement: Placement,
    /// The one action to show, or `None` for any.
    pub name: MaybeProp<String>,
    /// The one kind of card to show, or `None` for all.
    pub only: Option<Kind>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Claims {
    claims: RwSignal<Vec<Claim>>,
    /// The action id and revision of the outcome that was closed. A late result has a new revision, and shows.
    dismissed: RwSignal<Option<(String, u64)>>,
}

impl Claims {
    pub fn of(avatar: AvatarHandle) -> Self {
        avatar.shared(Self::default)
    }

    /// The claim stands for as long as the current owner lives.
    pub fn add(self, claim: Claim) {
        self.claims.update(|claims| claims.push(claim));
        on_cleanup(move || _ = self.claims.try_update(|claims| claims.retain(|other| other.id != claim.id)));
    }

    /// The id of the one claim that shows this flow: the most specific, and of those the newest.
    pub fn winner(self, flow: &ActionFlow) -> Option<u64> {
        if self.dismissed.try_get()? == Some((flow.action_id.clone(), flow.revision)) {
            return None;
        }
        let rank = |claim: &Claim| {
            let name = claim.name.try_get()?;
            let fits = name.as_ref().is_none_or(|name| *name == flow.name)
                && claim.only.is_none_or(|kind| Some(kind) == Kind::of(flow));
            fits.then_some((claim.placement, name.is_some(), claim.only.is_some(), claim.id))
        };
        self.claims.read().iter().filter_map(rank).max().map(|(.., id)| id)
    }

    pub fn dismiss(self, flow: &ActionFlow) {
        self.dismissed.set(Some((flow.action_id.clone(), flow.revision)));
    }
}
