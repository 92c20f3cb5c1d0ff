//! Decides whether a card shows here, and which.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Card, Kind, Place, awaited, focus};
use crate::{
    ActionFlow, AvatarHandle, Stage,
    hooks::Source,
    markup::{Draw, keyed, root},
    panel,
    reactive::watch,
};

/// The context inside a slot. Cards and hooks there follow the flow that the slot is shown for.
#[derive(Clone, Copy)]
pub(crate) struct Hosted(pub Source);

/// The context inside a panel: its `open` signal.
#[derive(Clone, Copy)]
pub(crate) struct InPanel(pub RwSignal<bool>);

/// What a host shows for a flow.
type Show = Box<dyn Fn(Kind, &ActionFlow) -> Draw + Send + Sync>;

/// One place where cards can show.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    source: Source,
    /// The one kind of card to show, or `None` for all.
    only: Option<Kind>,
    /// A preview or a slot needs none.
    claim: Option<u32>,
}

impl Host {
    /// The cards that the app places. `slots` has its own, in the order of [`Kind`].
    pub fn in_app(
        only: Option<Kind>,
        name: MaybeProp<String>,
        preview: Option<Signal<ActionFlow>>,
        class: MaybeProp<String>,
        slots: [Option<ChildrenFn>; 4],
    ) -> AnyView {
        let avatar = crate::use_avatar();
        let given = preview.map(|flow| Source::preview(avatar, flow));
        let host = match given.or(use_context().map(|Hosted(source)| source)) {
            Some(source) => Self { source, only, claim: None },
            None => Self::claiming(avatar, Place::App, name, only),
        };
        host.view(Box::new(move |kind, flow| match &slots[kind as usize] {
            Some(slot) => slot_card(host.source, class, Arc::clone(slot)),
            None => Card::open(host.source, class, kind, flow),
        }))
    }

    /// The panel's own cards.
    pub fn in_panel(avatar: AvatarHandle) -> AnyView {
        let host = Self::claiming(avatar, Place::Panel, MaybeProp::default(), None);
        host.dismiss_outcome_on_user_turn();
        host.view(Box::new(move |kind, flow| Card::open(host.source, MaybeProp::default(), kind, flow)))
    }

    fn claiming(avatar: AvatarHandle, place: Place, name: MaybeProp<String>, only: Option<Kind>) -> Self {
        let claim = Some(avatar.state.board.claim(place, name, only));
        Self { source: Source::live(avatar, name), only, claim }
    }

    fn shown(self) -> Option<(Kind, ActionFlow)> {
        let flow = self.source.flow()?;
        let kind = Kind::of(&flow).filter(|kind| self.only.is_none_or(|only| only == *kind))?;
        let is_here = self.claim.is_none() || self.claim == self.source.avatar.state.board.winner(&flow);
        is_here.then_some((kind, flow))
    }

    fn view(self, show: Show) -> AnyView {
        // A card outlives the reports that leave these as they are, and so do its focus and what is typed in it.
        let key = move || {
            let (kind, flow) = self.shown()?;
            Some([kind.name(), &flow.action_id, &flow.name, awaited(&flow)].join(" "))
        };
        keyed(key, move || {
            on_cleanup(focus::rescue);
            let (kind, flow) = self.shown().unwrap_or((Kind::Outcome, ActionFlow::default()));
            // A panel opens for a card of its own or among its children, unless that only says that nothing was done.
            if self.claim.is_some()
                && !matches!(flow.stage, Stage::Cancelled | Stage::Expired)
                && let Some(InPanel(open)) = use_context()
            {
                open.set(true);
                panel::scroll_to_end();
            }
            show(kind, &flow)
        })
    }

    fn dismiss_outcome_on_user_turn(self) {
        let state = self.source.avatar.state;
        let mut last_turn = None;
        watch(move || {
            let turn = state.last_user_turn();
            if std::mem::replace(&mut last_turn, turn) != turn {
                // At a mount, the app's cards have yet to make their claims.
                wasm_bindgen_futures::spawn_local(async move { untrack(|| self.dismiss_outcome()) });
            }
        });
    }

    fn dismiss_outcome(self) {
        if let Some((Kind::Outcome, flow)) = self.shown().filter(|(_, flow)| flow.stage != Stage::Running) {
            self.source.avatar.state.board.dismiss(&flow);
        }
    }
}

fn slot_card(source: Source, class: MaybeProp<String>, slot: ChildrenFn) -> Draw {
    provide_context(Hosted(source));
    Arc::new(move || {
        let slot = Arc::clone(&slot);
        focus::guarded(root("div", "ava-slot", class, source.avatar.words), source)
            .guests(move || vec![slot()])
    })
}
