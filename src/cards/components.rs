//! The public components. Each shows nothing until its flow calls for it, and so nothing on the server.

use leptos::prelude::*;

use super::{
    kind::Kind,
    outlet::{AppCards, Slots},
};
use crate::ActionFlow;

/// Shows the card that an action's flow calls for.
///
/// A card shows in one place only. [`Avatar`](crate::Avatar) shows it in the panel unless the app has placed a
/// component for it. Among those, one with a `name` comes first, then a single card, then the newest.
///
/// A slot replaces one card. Inside it, hooks and cards follow the flow that it is shown for, a preview too.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{prelude::*, *};
/// #[component]
/// fn Booking() -> impl IntoView {
///     view! {
///         <ActionCards name="book_demo">
///             <OutcomeSlot slot>
///                 <OutcomeCard/>
///                 <a href="/bookings">"See your bookings"</a>
///             </OutcomeSlot>
///         </ActionCards>
///     }
/// }
/// ```
#[component]
pub fn ActionCards(
    /// The action to follow. By default, any.
    #[prop(optional, into)]
    name: MaybeProp<String>,
    /// A flow to show in place of the live one, as a preview. Its buttons send nothing.
    #[prop(optional, into)]
    flow: Option<Signal<ActionFlow>>,
    /// Added to the card's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
    /// Replaces the [`InputCard`].
    #[prop(optional)]
    input_slot: Option<InputSlot>,
    /// Replaces the [`CheckPendingCard`].
    #[prop(optional)]
    check_pending_slot: Option<CheckPendingSlot>,
    /// Replaces the [`ReviewCard`].
    #[prop(optional)]
    review_slot: Option<ReviewSlot>,
    /// Replaces the [`OutcomeCard`].
    #[prop(optional)]
    outcome_slot: Option<OutcomeSlot>,
) -> impl IntoView {
    let slots = Slots {
        input: input_slot.map(|slot| slot.children),
        check_pending: check_pending_slot.map(|slot| slot.children),
        review: review_slot.map(|slot| slot.children),
        outcome: outcome_slot.map(|slot| slot.children),
    };
    view! { <AppCards name preview=flow class slots/> }
}

/// Asks for one detail with the native control for its type. After a check's refusal it shows the reason, and the
/// suggestions as buttons.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{prelude::*, *};
/// #[component]
/// fn Booking() -> impl IntoView {
///     view! { <InputCard name="book_demo" class="wide"/> }
/// }
/// ```
#[component]
pub fn InputCard(
    /// The action to follow. By default, any.
    #[prop(optional, into)]
    name: MaybeProp<String>,
    /// A flow to show in place of the live one, as a preview. Its buttons send nothing.
    #[prop(optional, into)]
    flow: Option<Signal<ActionFlow>>,
    /// Added to the card's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
) -> impl IntoView {
    view! { <AppCards only=Kind::Input name preview=flow class/> }
}

/// Shows that the app is checking a value, searching for a record or preparing the review.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{prelude::*, *};
/// #[component]
/// fn Booking() -> impl IntoView {
///     view! { <CheckPendingCard name="book_demo"/> }
/// }
/// ```
#[component]
pub fn CheckPendingCard(
    /// The action to follow. By default, any.
    #[prop(optional, into)]
    name: MaybeProp<String>,
    /// A flow to show in place of the live one, as a preview. Its buttons send nothing.
    #[prop(optional, into)]
    flow: Option<Signal<ActionFlow>>,
    /// Added to the card's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
) -> impl IntoView {
    view! { <AppCards only=Kind::CheckPending name preview=flow class/> }
}

/// Shows the details with Confirm and Cancel, lets each be edited, and counts down the time for a yes.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{prelude::*, *};
/// #[component]
/// fn Preview(book_demo: ActionDefinition) -> impl IntoView {
///     let flow = ActionFlow::preview(&book_demo, Args::new().with("email", "ada@example.com"));
///     view! { <ReviewCard flow/> }
/// }
/// ```
#[component]
pub fn ReviewCard(
    /// The action to follow. By default, any.
    #[prop(optional, into)]
    name: MaybeProp<String>,
    /// A flow to show in place of the live one, as a preview. Its buttons send nothing.
    #[prop(optional, into)]
    flow: Option<Signal<ActionFlow>>,
    /// Added to the card's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
) -> impl IntoView {
    view! { <AppCards only=Kind::Review name preview=flow class/> }
}

/// Shows that an action is running, done, failed, uncertain, cancelled or expired.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::{prelude::*, *};
/// #[component]
/// fn AnyOutcome() -> impl IntoView {
///     view! { <OutcomeCard/> }
/// }
/// ```
#[component]
pub fn OutcomeCard(
    /// The action to follow. By default, any.
    #[prop(optional, into)]
    name: MaybeProp<String>,
    /// A flow to show in place of the live one, as a preview. Its buttons send nothing.
    #[prop(optional, into)]
    flow: Option<Signal<ActionFlow>>,
    /// Added to the card's own class.
    #[prop(optional, into)]
    class: MaybeProp<String>,
) -> impl IntoView {
    view! { <AppCards only=Kind::Outcome name preview=flow class/> }
}

/// What [`ActionCards`] shows in place of the [`InputCard`].
#[slot]
pub struct InputSlot {
    /// The card.
    children: ChildrenFn,
}

/// What [`ActionCards`] shows in place of the [`CheckPendingCard`].
#[slot]
pub struct CheckPendingSlot {
    /// The card.
    children: ChildrenFn,
}

/// What [`ActionCards`] shows in place of the [`ReviewCard`].
#[slot]
pub struct ReviewSlot {
    /// The card.
    children: ChildrenFn,
}

/// What [`ActionCards`] shows in place of the [`OutcomeCard`].
#[slot]
pub struct OutcomeSlot {
    /// The card.
    children: ChildrenFn,
}
