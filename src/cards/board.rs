//! What all the cards and panels of one provider share.

use leptos::prelude::*;

use super::Kind;
use crate::ActionFlow;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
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

/// One signal holds it all, since each type of signal costs a page about half a kilobyte.
#[derive(Clone, Copy, Default)]
pub(crate) struct Board(RwSignal<Notes>);

#[derive(Default)]
struct Notes {
    claims: Vec<Claim>,
    /// The action id and revision of the outcome that was closed. A late result has a new revision, and shows.
    dismissed: (String, u64),
    /// The action id, the param and the text of each field that was typed in, since a check replaces the card.
    typed: Vec<[String; 3]>,
    has_unsaved_edit: bool,
    open_panels: i32,
    ids: u32,
}

impl Board {
    /// For what does not decide where a card shows.
    fn quietly(self, work: &mut dyn FnMut(&mut Notes)) {
        self.0.try_update_untracked(work);
    }

    fn change(self, change: &mut dyn FnMut(&mut Notes)) {
        self.quietly(change);
        self.0.notify();
    }

    pub fn next_id(self) -> u32 {
        let mut id = 0;
        self.quietly(&mut |notes| {
            notes.ids += 1;
            id = notes.ids;
        });
        id
    }

    /// Offers to show the cards of this name and kind, for as long as the current owner lives.
    pub(super) fn claim(self, place: Place, name: MaybeProp<String>, kind: Option<Kind>) -> u32 {
        let id = self.next_id();
        self.change(&mut |notes| notes.claims.push(Claim { id, place, name, kind }));
        on_cleanup(move || self.change(&mut |notes| notes.claims.retain(|claim| claim.id != id)));
        id
    }

    /// The one claim that shows this flow: the most specific, and of those the newest.
    pub(super) fn winner(self, flow: &ActionFlow) -> Option<u32> {
        let Notes { claims, dismissed: (id, revision), .. } = &*self.0.try_read()?;
        if *id == flow.action_id && *revision == flow.revision {
            return None;
        }
        let rank = |claim: &Claim| {
            let name = claim.name.get();
            let fits = name.as_ref().is_none_or(|name| *name == flow.name)
                && claim.kind.is_none_or(|kind| Some(kind) == Kind::of(flow));
            fits.then_some((claim.place, name.is_some(), claim.kind.is_some(), claim.id))
        };
        claims.iter().filter_map(rank).max().map(|(.., id)| id)
    }

    pub(super) fn dismiss(self, flow: &ActionFlow) {
        self.change(&mut |notes| notes.dismissed = (flow.action_id.clone(), flow.revision));
    }

    pub(super) fn typed(self, action_id: &str, param: &str) -> Option<String> {
        let notes = self.0.try_read_untracked()?;
        let [.., text] = notes.typed.iter().find(|[id, name, _]| id == action_id && name == param)?;
        Some(text.clone())
    }

    pub(super) fn keep_typed(self, action_id: &str, param: &str, text: &str) {
        self.quietly(&mut |notes| {
            notes.typed.retain(|[id, name, _]| id == action_id && name != param);
            notes.typed.push([action_id.to_owned(), param.to_owned(), text.to_owned()]);
        });
    }

    pub fn forget_typed(self) {
        self.quietly(&mut |notes| notes.typed.clear());
    }

    pub(super) fn note_unsaved_edit(self, has_one: bool) {
        self.quietly(&mut |notes| notes.has_unsaved_edit = has_one);
    }

    /// Whether the review's editor holds a change.
    pub fn has_unsaved_edit(self) -> bool {
        self.0.try_read_untracked().is_some_and(|notes| notes.has_unsaved_edit)
    }

    /// Counts a panel as open for as long as the current owner lives.
    pub fn open_panel(self) {
        let count = move |more| self.quietly(&mut |notes| notes.open_panels += more);
        count(1);
        on_cleanup(move || count(-1));
    }

    /// An open panel's transcript is a live region, so the announcer keeps quiet.
    pub fn has_open_panel(self) -> bool {
        self.0.try_read_untracked().is_none_or(|notes| notes.open_panels > 0)
    }
}
