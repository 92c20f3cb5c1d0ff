//! What the parts of one card share.

use avatar_actions_core::{client::Delivery, declaration::Problem};
use leptos::{html, prelude::*};

use super::{drafts::Drafts, focus_trail, kind::Kind};
use crate::{
    ActionFlow, Value,
    hooks::{FlowSource, Request},
    words::Words,
};

#[derive(Clone, Copy)]
pub(super) struct Card {
    pub kind: Kind,
    pub source: FlowSource,
    pub flow: Memo<ActionFlow>,
    pub words: Words,
    pub class: Signal<Option<String>>,
    /// Makes the ids of its elements unique.
    pub id: u64,
    pub drafts: Drafts,
    /// A card has one field at a time. This is its form, and what is wrong with its draft.
    pub form: NodeRef<html::Form>,
    pub problem: RwSignal<Option<Problem>>,
    press: RwSignal<Press>,
}

/// The user's last press on this card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Press {
    None,
    Sent,
    Unsent,
}

impl Card {
    /// It lives as long as the current owner.
    pub fn new(source: FlowSource, class: Signal<Option<String>>, kind: Kind) -> Self {
        let avatar = source.avatar;
        // A flow that calls for another card ends this one, which until then keeps what it showed.
        let flow = Memo::new(move |last: Option<&ActionFlow>| {
            source
                .flow()
                .filter(|flow| Kind::of(flow) == Some(kind))
                .or_else(|| last.cloned())
                .unwrap_or_default()
        });
        let drafts = if source.is_preview() { Drafts::default() } else { Drafts::of(avatar) };
        // The part that has the focus may go with either.
        Effect::watch(move || (flow.track(), drafts.editing()), |_, _, _| focus_trail::rescue(), false);
        Self {
            kind,
            source,
            flow,
            words: avatar.words,
            class,
            id: avatar.state.next_id(),
            drafts,
            form: NodeRef::new(),
            problem: RwSignal::new(None),
            press: RwSignal::new(if flow.read().staged.is_unsent { Press::Unsent } else { Press::None }),
        }
    }

    /// Returns whether it was sent. The card tells what becomes of it, so that no press fails in silence.
    pub fn send(self, request: Request) -> bool {
        if self.source.is_preview() {
            return true;
        }
        let is_sent = self.source.send(request);
        self.press.set(if is_sent { Press::Sent } else { Press::Unsent });
        is_sent
    }

    /// What has become of the last press.
    pub fn delivery(self) -> Delivery {
        match self.press.try_get() {
            Some(Press::None) => Delivery::Taken,
            Some(Press::Sent) => self.source.avatar.state.delivery.get(),
            Some(Press::Unsent) | None => Delivery::Lost,
        }
    }

    pub fn is_sending(self) -> bool {
        self.delivery() == Delivery::Pending
    }

    /// Keeps the draft of the field, and takes back what was said of the last one.
    pub fn note_typing(self, param: &str, draft: Value) {
        self.drafts.keep(param, draft);
        self.forget_problem();
    }

    pub fn forget_problem(self) {
        self.problem.set(None);
        if untrack(|| self.delivery()) == Delivery::Refused {
            self.press.set(Press::None);
        }
    }
}
