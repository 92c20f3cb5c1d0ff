//! A place where cards can show. It decides whether one shows here, and which.

use leptos::prelude::*;

use super::{
    card::Card,
    claims::{Claim, Claims, Placement},
    focus_trail,
    input::Input,
    kind::{Kind, awaited},
    review::Review,
    status::{CheckPending, Outcome},
};
use crate::{
    ActionFlow, Stage,
    hooks::{AvatarHandle, FlowSource, SlotSource, use_avatar},
    ui::{Caller, classes, lasting, outlive_caller},
};

/// The context inside a panel. It is called when a card there appears.
#[derive(Clone, Copy)]
pub(crate) struct OnCardShown(pub Callback<()>);

/// The app's own cards.
#[derive(Clone, Default)]
pub(super) struct Slots {
    pub input: Option<ChildrenFn>,
    pub check_pending: Option<ChildrenFn>,
    pub review: Option<ChildrenFn>,
    pub outcome: Option<ChildrenFn>,
}

impl Slots {
    fn of(&self, kind: Kind) -> Option<ChildrenFn> {
        match kind {
            Kind::Input => self.input.clone(),
            Kind::CheckPending => self.check_pending.clone(),
            Kind::Review => self.review.clone(),
            Kind::Outcome => self.outcome.clone(),
        }
    }
}

/// An outlet that the app places.
#[component]
pub(super) fn AppCards(
    #[prop(optional)] only: Option<Kind>,
    name: MaybeProp<String>,
    preview: Option<Signal<ActionFlow>>,
    class: MaybeProp<String>,
    #[prop(optional)] slots: Slots,
) -> impl IntoView {
    let (avatar, in_slot, on_shown) = (use_avatar(), use_context::<SlotSource>(), use_context());
    outlive_caller(avatar, move |caller| {
        let outlet = match (preview, in_slot) {
            (Some(flow), _) => Outlet::unclaimed(FlowSource::preview(avatar, lasting(flow)), only),
            (None, Some(SlotSource(source))) => Outlet::unclaimed(source, only),
            (None, None) => Outlet::claiming(avatar, Placement::App, lasting(name).into(), only, on_shown),
        };
        outlet.view(lasting(class), Some((caller, slots)))
    })
}

/// The panel's own outlet. A finished action's card leaves it when the user says something new.
#[component]
pub(crate) fn PanelCards(avatar: AvatarHandle, on_shown: OnCardShown) -> impl IntoView {
    let outlet = Outlet::claiming(avatar, Placement::Panel, MaybeProp::default(), None, Some(on_shown));
    let last_turn = Memo::new(move |_| avatar.state.last_user_turn());
    Effect::new(move || {
        if last_turn.get().is_some()
            && let Some((Kind::Outcome, flow)) = untrack(|| outlet.shown())
            && flow.stage != Stage::Running
        {
            Claims::of(avatar).dismiss(&flow);
        }
    });
    // A result's view is in the transcript with its words, so a card would only repeat them.
    Effect::new(move || {
        if let Some((Kind::Outcome, flow)) = outlet.shown()
            && flow.outcome.as_ref().is_some_and(|outcome| outcome.data.is_some())
            && avatar.state.has_result_view(&flow.name)
        {
            untrack(|| Claims::of(avatar).dismiss(&flow));
        }
    });
    outlet.view(Signal::stored(None), None).into_any()
}

#[derive(Clone, Copy)]
struct Outlet {
    source: FlowSource,
    /// The one kind of card to show, or `None` for all.
    only: Option<Kind>,
    /// The id of its claim. A preview needs none, nor does a card inside a slot.
    claim: Option<u64>,
    on_shown: Option<OnCardShown>,
}

/// A card outlives the reports that leave these as they are, and so does its focus.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CardKey {
    kind: Kind,
    action: [String; 2],
    param: String,
}

impl Outlet {
    fn unclaimed(source: FlowSource, only: Option<Kind>) -> Self {
        Self { source, only, claim: None, on_shown: None }
    }

    fn claiming(
        avatar: AvatarHandle,
        placement: Placement,
        name: MaybeProp<String>,
        only: Option<Kind>,
        on_shown: Option<OnCardShown>,
    ) -> Self {
        let id = avatar.state.next_id();
        Claims::of(avatar).add(Claim { id, placement, name, only });
        Self { source: FlowSource::live(avatar, name), only, claim: Some(id), on_shown }
    }

    fn shown(self) -> Option<(Kind, ActionFlow)> {
        let flow = self.source.flow()?;
        let kind = Kind::of(&flow).filter(|kind| self.only.is_none_or(|only| only == *kind))?;
        let is_here = self.claim.is_none() || self.claim == Claims::of(self.source.avatar).winner(&flow);
        is_here.then_some((kind, flow))
    }

    fn key(self) -> Option<CardKey> {
        let (kind, flow) = self.shown()?;
        Some(CardKey { kind, param: awaited(&flow).to_owned(), action: [flow.action_id, flow.name] })
    }

    fn view(self, class: Signal<Option<String>>, slots: Option<(Caller, Slots)>) -> impl IntoView {
        let key = Memo::new(move |_| self.key());
        let card = move |CardKey { kind, .. }| {
            self.tell_panel();
            on_cleanup(focus_trail::rescue);
            let slot = slots.as_ref().and_then(|(caller, slots)| Some((*caller, slots.of(kind)?)));
            move || {
                let own = slot
                    .clone()
                    .and_then(|(caller, slot)| caller.render(|| slot_card(self.source, class, &slot)));
                own.unwrap_or_else(|| untrack(|| stock_card(Card::new(self.source, class, kind))))
            }
        };
        view! { <For each=move || key.get() key=CardKey::clone children=card/> }
    }

    /// A panel opens for a card of its own or among its children, unless that only says that nothing was done.
    fn tell_panel(self) {
        let stage = untrack(|| self.source.flow()).map(|flow| flow.stage);
        if let Some(OnCardShown(on_shown)) = self.on_shown
            && !matches!(stage, Some(Stage::Cancelled | Stage::Expired))
        {
            on_shown.try_run(());
        }
    }
}

fn stock_card(card: Card) -> AnyView {
    match card.kind {
        Kind::Input => view! { <Input card/> }.into_any(),
        Kind::CheckPending => view! { <CheckPending card/> }.into_any(),
        Kind::Review => view! { <Review card/> }.into_any(),
        Kind::Outcome => view! { <Outcome card/> }.into_any(),
    }
}

fn slot_card(source: FlowSource, class: Signal<Option<String>>, slot: &ChildrenFn) -> AnyView {
    provide_context(SlotSource(source));
    view! {
        <div
            class=move || classes("ava-slot", class.get())
            lang=move || source.avatar.words.tag()
            tabindex="-1"
            data-preview=source.is_preview().then_some("")
            data-avatar-off-limits=""
            on:focusin=focus_trail::follow
        >
            {slot()}
        </div>
    }
    .into_any()
}
