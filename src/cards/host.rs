//! Decides whether a card shows here, and which.

use leptos::prelude::*;

use super::{Card, Kind, Place, awaited, focus, input, review, status};
use crate::{
    ActionFlow, ActionFlowHandle, Speaker, Stage,
    markup::{each, root, watch},
    use_avatar,
};

/// The context inside a slot. Cards and hooks there follow the flow that the slot is shown for.
#[derive(Clone, Copy)]
pub(crate) struct Hosted(pub ActionFlowHandle);

pub(crate) struct Host {
    pub place: Place,
    /// The one kind of card to show, or `None` for all.
    pub kind: Option<Kind>,
    pub name: MaybeProp<String>,
    pub flow: Option<Signal<ActionFlow>>,
    pub class: MaybeProp<String>,
    /// The app's own cards, in the order of [`Kind`].
    pub slots: [Option<ChildrenFn>; 4],
    /// Called when a card appears, unless it only says that nothing was done.
    pub reveal: Option<Box<dyn Fn() + Send + Sync>>,
}

impl Host {
    pub fn at(place: Place) -> Self {
        let (name, class, slots) = Default::default();
        Self { place, kind: None, name, flow: None, class, slots, reveal: None }
    }

    pub fn view(self) -> AnyView {
        let Self { place, kind: only, name, flow, class, slots, reveal } = self;
        let avatar = use_avatar();
        let board = avatar.state.board;
        let given = flow.map(|flow| ActionFlowHandle::preview(avatar, flow));
        let (handle, claim) = match given.or(use_context().map(|Hosted(handle)| handle)) {
            Some(handle) => (handle, None),
            None => (ActionFlowHandle::new(avatar, name), Some(board.claim(place, name, only))),
        };
        let shown = move || {
            let flow = handle.flow.get()?;
            let kind = Kind::of(&flow).filter(|kind| only.is_none_or(|only| only == *kind))?;
            (claim.is_none() || claim == board.winner(&flow)).then_some((kind, flow))
        };
        if place == Place::Panel {
            on_user_turn(handle, move || {
                if let Some((Kind::Outcome, flow)) = shown().filter(|(_, flow)| flow.stage != Stage::Running)
                {
                    board.dismiss(&flow);
                }
            });
        }
        // A card outlives the reports that leave these as they are, and so do its focus and what is typed in it.
        let key = |(kind, flow): (Kind, ActionFlow)| {
            [kind.name(), &flow.action_id, &flow.name, awaited(&flow)].join(" ")
        };
        each(
            move || Vec::from_iter(shown().map(key)),
            move |_| {
                let Some((kind, flow)) = shown() else { return ().into_any() };
                on_cleanup(focus::rescue);
                if let Some(reveal) = &reveal
                    && !matches!(flow.stage, Stage::Cancelled | Stage::Expired)
                {
                    reveal();
                }
                if let Some(slot) = &slots[kind as usize] {
                    provide_context(Hosted(handle));
                    return focus::guarded(root("div", "ava-slot", class, avatar.words), handle)
                        .child(slot())
                        .into();
                }
                let card = Card::new(handle, class);
                AnyView::from(match kind {
                    Kind::Input => input::card(card),
                    Kind::CheckPending => status::check_pending(card),
                    Kind::Review => review::card(card),
                    Kind::Outcome => status::outcome(card),
                })
            },
        )
    }
}

fn on_user_turn(handle: ActionFlowHandle, act: impl Fn() + 'static) {
    let mut last_turn = None;
    watch(move || {
        let transcript = handle.avatar.state.transcript.read();
        let turn = transcript.iter().rfind(|said| said.speaker == Speaker::User).map(|said| said.id);
        if std::mem::replace(&mut last_turn, turn) != turn {
            untrack(&act);
        }
    });
}
