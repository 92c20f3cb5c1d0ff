use std::{cell::Cell, rc::Rc};

use avatar_actions_core::client::{Delivery, Effect, Input};
use futures_channel::oneshot;
use leptos::prelude::*;

use super::{FlowSource, Request, SlotSource, listed_params, showable, use_avatar};
use crate::{
    ActionFlow, Args, Param, Record, Row,
    browser::{clock::after_render, focus},
    runtime::Contribution,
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
    let preview = use_context().map(|SlotSource(source)| source).filter(|source| source.is_preview());
    let source = preview.unwrap_or_else(|| FlowSource::live(use_avatar(), name.into()));
    ActionFlowHandle {
        flow: Memo::new(move |_| source.flow()).into(),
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
    source: FlowSource,
}

/// One of a flow's values, as people see it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// The param's name. It is empty for a row of `prepare`.
    pub name: String,
    /// The param's label.
    pub label: String,
    /// The value in the user's locale, or the words that stand for it.
    pub text: String,
}

impl ActionFlowHandle {
    /// Every value so far, in asking order, and then the rows of `prepare`. It tracks the flow. A review must show them all.
    pub fn details(self) -> Vec<Detail> {
        let flow = self.flow.get().unwrap_or_default();
        let detail = |param: Param| {
            let text = self.source.avatar.words.value(&param, showable(&flow, &param)?, &flow.shown);
            Some(Detail { name: param.name, label: param.label, text })
        };
        let row = |row: &Row| Detail {
            name: String::new(),
            label: row.label.clone(),
            text: self.source.avatar.words.wording(&row.value),
        };
        listed_params(&flow).into_iter().filter_map(detail).chain(flow.rows.iter().map(row)).collect()
    }

    /// Gives exact details, all or none of them, and starts the action if need be. `null` clears an optional one.
    pub fn input(self, args: Args) -> bool {
        self.source.send(Request::Input(args))
    }

    /// Runs the action's [`search`](crate::ActionDefinition::search) for `param`, and changes no detail. It gives
    /// `None` if the search fails, and dropping the future ends it. To pick a record, give its id to [`input`](Self::input).
    ///
    /// ```
    /// # use leptos::prelude::*;
    /// # use leptos_avatar_actions::prelude::*;
    /// #[component]
    /// fn MatchCount(words: ReadSignal<String>) -> impl IntoView {
    ///     let pay = use_avatar_action_flow("pay");
    ///     let found = LocalResource::new(move || pay.search("payee", words.get()));
    ///     move || found.get().flatten().map(|payees| payees.len())
    /// }
    /// ```
    pub async fn search(self, param: impl AsRef<str>, words: impl Into<String>) -> Option<Vec<Record>> {
        self.source.search(param.as_ref().to_owned(), words.into()).await
    }

    /// Moves the focus to the action's card once that shows what was just sent. Call it after [`input`](Self::input),
    /// in answer to a press. If the user has moved on meanwhile, the focus stays where it is.
    pub fn focus_card(self) {
        let Some(runtime) = self.source.avatar.runtime().filter(|_| !self.source.is_preview()) else {
            return;
        };
        let pressed = document().active_element();
        let hand_over = move || {
            if focus::is_lost() || document().active_element() == pressed {
                focus::find_in_page(focus::LIVE_CARD).inspect(|card| _ = focus::enter(card));
            }
        };
        if self.source.avatar.state.delivery.get_untracked() != Delivery::Pending {
            return after_render(hand_over);
        }
        let (answer, answered) = oneshot::channel();
        let answer = Cell::new(Some(answer));
        let observer = runtime.add(Contribution::Observer(Rc::new(move |effect| {
            if let Effect::Delivery(delivery) = effect {
                answer.take().map(|answer| answer.send(*delivery));
            }
        })));
        let avatar = self.source.avatar;
        wasm_bindgen_futures::spawn_local(async move {
            if answered.await == Ok(Delivery::Taken) {
                after_render(hand_over);
            }
            avatar.runtime().inspect(|runtime| runtime.remove(observer));
        });
    }

    /// Agrees to the details in review. Call it only for the user's own press.
    ///
    /// It refuses until `can_confirm`, and while one of our cards holds an unsaved edit.
    pub fn confirm(self) -> bool {
        let FlowSource { avatar, .. } = self.source;
        let is_in_review = untrack(|| self.source.is_in_review()) && !self.source.is_preview();
        let objection = if is_in_review && !untrack(|| self.source.can_confirm()) {
            "`confirm` came before the user could have read the details"
        } else if is_in_review && avatar.state.has_unsaved_edit.get_value() {
            avatar.dispatch(Input::Unsaved);
            "`confirm` came while a card held an unsaved edit"
        } else {
            return self.source.send(Request::Confirm);
        };
        avatar.runtime().inspect(|runtime| runtime.refuse(objection));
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
