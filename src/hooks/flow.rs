use avatar_actions_core::client::Input;
use leptos::prelude::*;

use crate::{
    ActionFlow, Args, AvatarHandle, Param, Stage,
    cards::{Hosted, listed_params},
    use_avatar,
};

/// Follows the action of this name, or any action for `None`, and lets a card act on it.
///
/// On the server the flow is always `None`.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn ConfirmBar() -> impl IntoView {
///     let booking = use_avatar_action_flow("book_demo");
///     let is_in_review = move || booking.flow.with(|flow| flow.as_ref().is_some_and(|flow| flow.stage == Stage::Review));
///     view! {
///         <Show when=is_in_review>
///             <button on:click=move |_| _ = booking.can_confirm.get() && booking.confirm()>"Book it"</button>
///         </Show>
///     }
/// }
///
/// #[component]
/// fn Progress() -> impl IntoView {
///     let any = use_avatar_action_flow(None::<String>);
///     move || any.flow.get().map(|flow| flow.title)
/// }
/// ```
pub fn use_avatar_action_flow(name: impl Into<MaybeProp<String>>) -> ActionFlowHandle {
    let preview = use_context().map(|Hosted(handle)| handle).filter(|handle| handle.is_preview);
    preview.unwrap_or_else(|| ActionFlowHandle::new(use_avatar(), name.into()))
}

/// See [`use_avatar_action_flow`]. A method that returns `false` has sent nothing, and has reported why.
#[derive(Clone, Copy)]
pub struct ActionFlowHandle {
    /// The flow as the session last reported it. It stays at its last stage until another action starts.
    pub flow: Signal<Option<ActionFlow>>,
    /// True in review, from about 400 ms after the details appeared or changed. Ignore presses until then.
    pub can_confirm: Signal<bool>,
    pub(crate) avatar: AvatarHandle,
    pub(crate) is_preview: bool,
    name: MaybeProp<String>,
}

/// One of a flow's values, as people see it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// The param's name.
    pub name: String,
    /// The param's label.
    pub label: String,
    /// The value in the user's locale, or the words that stand for it.
    pub text: String,
}

impl ActionFlowHandle {
    pub(crate) fn new(avatar: AvatarHandle, name: MaybeProp<String>) -> Self {
        let state = avatar.state;
        let flow = Memo::new(move |_| {
            state.flow.get().filter(|flow| name.get().is_none_or(|name| name == flow.name))
        });
        let is_in_review =
            move || flow.with(|flow| flow.as_ref().is_some_and(|flow| flow.stage == Stage::Review));
        let can_confirm = Signal::derive(move || state.can_confirm.get() && is_in_review());
        Self { flow: flow.into(), can_confirm, avatar, is_preview: false, name }
    }

    /// Shows `flow`, and sends nothing.
    pub(crate) fn preview(avatar: AvatarHandle, flow: Signal<ActionFlow>) -> Self {
        let can_confirm = Signal::derive(move || flow.read().stage == Stage::Review);
        let flow = Signal::derive(move || Some(flow.get()));
        Self { flow, can_confirm, avatar, is_preview: true, name: MaybeProp::default() }
    }

    /// Every value so far, in asking order. It tracks the flow. A review must show them all.
    pub fn details(self) -> Vec<Detail> {
        let flow = self.flow.get().unwrap_or_default();
        let detail = |param: Param| {
            let text = self.avatar.words.value(&param, flow.args.get(&param.name)?, &flow.shown);
            Some(Detail { name: param.name, label: param.label, text })
        };
        listed_params(&flow).into_iter().filter_map(detail).collect()
    }

    fn act(self, input: impl FnOnce(Option<String>) -> Input) -> bool {
        !self.is_preview
            && self.name.try_get_untracked().is_some_and(|name| self.avatar.dispatch(input(name)))
    }

    /// Gives exact details, all or none of them, and starts the action if need be. `null` clears an optional one.
    pub fn input(self, args: Args) -> bool {
        self.act(|name| Input::Details { name, args, request: None })
    }

    /// Agrees to the details in review. Call it only for the user's own press.
    pub fn confirm(self) -> bool {
        self.act(Input::Confirm)
    }

    /// Backs out, at any stage before the run.
    pub fn cancel(self) -> bool {
        self.act(Input::Cancel)
    }

    /// Gives the review its full time again.
    pub fn extend(self) -> bool {
        self.act(Input::Extend)
    }
}
