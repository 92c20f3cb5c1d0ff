//! What the parts of one card share.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Board, Kind, awaited, countdown, field::Filling, focus, input, review, status};
use crate::{
    ActionFlow,
    hooks::{Request, Source},
    markup::Draw,
    words::Words,
};

#[derive(Clone, Copy)]
pub(super) struct Card {
    pub source: Source,
    pub words: Words,
    pub class: MaybeProp<String>,
    /// Makes the ids of its elements unique.
    pub id: u32,
    pub own: RwSignal<Own>,
}

/// What the user has done in a card, which no flow tells.
#[derive(Default)]
pub(super) struct Own {
    /// Whether the last press could not be sent.
    pub is_unsent: bool,
    /// The name of the param whose editor is open.
    pub editing: Option<String>,
    /// A card has one field at most.
    pub filling: Filling,
}

impl Card {
    /// Starts the card of this kind, which lives as long as the current owner.
    pub fn open(source: Source, class: MaybeProp<String>, kind: Kind, flow: &ActionFlow) -> Draw {
        let board = source.avatar.state.board;
        let typed = board.typed(&flow.action_id, awaited(flow)).unwrap_or_default();
        let own = RwSignal::new(Own { filling: Filling::new(&typed), ..Own::default() });
        let card = Self { source, words: source.avatar.words, class, id: board.next_id(), own };
        match kind {
            _ if source.is_preview() => {}
            Kind::Review => {
                countdown::count_down(card, flow.expires_in_ms.unwrap_or_default());
                review::note_edits(card);
            }
            Kind::CheckPending | Kind::Outcome => status::announce_wait(card),
            Kind::Input => {}
        }
        let draw = match kind {
            Kind::Input => input::card,
            Kind::CheckPending => status::check_pending,
            Kind::Review => review::card,
            Kind::Outcome => status::outcome,
        };
        Arc::new(move || {
            // The part that has the focus may be left out this time.
            focus::rescue();
            draw(card, &source.flow().unwrap_or_default())
        })
    }

    pub fn board(self) -> Board {
        self.source.avatar.state.board
    }

    pub fn change(self, change: &mut dyn FnMut(&mut Own)) {
        self.own.try_update(change);
    }

    /// Returns whether it was sent. The card says so if not, so that no press fails in silence.
    pub fn send(self, request: Request) -> bool {
        let is_sent = self.source.send(request) || self.source.is_preview();
        self.change(&mut |own| own.is_unsent = !is_sent);
        is_sent
    }
}
