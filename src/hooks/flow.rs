use avatar_actions_core::client::Input;
use leptos::prelude::*;

use super::{Request, Source};
use crate::{
    ActionFlow, Args, Param,
    cards::{Hosted, listed_params},
    reactive::memo,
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
///             <button on:click=move |_| _ = booking.confirm()>"Book it"</button>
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
    let preview = use_context().map(|Hosted(source)| source).filter(|source| source.is_preview());
    let source = preview.unwrap_or_else(|| Source::live(use_avatar(), name.into()));
    ActionFlowHandle {
        flow: memo(move || source.flow()),
        can_confirm: Signal::derive(move || source.can_confirm()),
        source,
    }
}

/// See [`use_avatar_action_flow`]. A method that returns `false` has sent nothing, and has reported why.
#[derive(Clone, Copy)]
pub struct ActionFlowHandle {
    /// The flow as the session last reported it. It stays at its last stage until another action starts.
    pub flow: Signal<Option<ActionFlow>>,
    /// True in review, from about 400 ms after the details appeared or changed. Show Confirm as disabled until then.
    pub can_confirm: Signal<bool>,
    source: Source,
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
    /// Every value so far, in asking order. It tracks the flow. A review must show them all.
    pub fn details(self) -> Vec<Detail> {
        let flow = self.flow.get().unwrap_or_default();
        let detail = |param: Param| {
            let text = self.source.avatar.words.value(&param, flow.args.get(&param.name)?, &flow.shown);
            Some(Detail { name: param.name, label: param.label, text })
        };
        listed_params(&flow).into_iter().filter_map(detail).collect()
    }

    /// Gives exact details, all or none of them, and starts the action if need be. `null` clears an optional one.
    pub fn input(self, args: Args) -> bool {
        self.source.send(Request::Input(args))
    }

    /// Agrees to the details in review. Call it only for the user's own press.
    ///
    /// It refuses until `can_confirm`, and while one of our cards holds an unsaved edit.
    pub fn confirm(self) -> bool {
        let Source { avatar, .. } = self.source;
        let is_in_review = untrack(|| self.source.is_in_review()) && !self.source.is_preview();
        let objection = if is_in_review && !untrack(|| self.source.can_confirm()) {
            "`confirm` came before the user could have read the details"
        } else if is_in_review && avatar.state.board.has_unsaved_edit() {
            avatar.dispatch(Input::Unsaved);
            "`confirm` came while a card held an unsaved edit"
        } else {
            return self.source.send(Request::Confirm);
        };
        avatar.hub().inspect(|hub| hub.refuse(objection));
        false
    }

    /// Backs out, at any stage before the run.
    pub fn cancel(self) -> bool {
        self.source.send(Request::Cancel)
    }

    /// Gives the review its full time again.
    pub fn extend(self) -> bool {
        self.source.send(Request::Extend)
    }
}
