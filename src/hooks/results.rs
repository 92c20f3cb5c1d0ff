use std::sync::Arc;

use leptos::{prelude::*, tachys::reactive_graph::OwnedView};
use serde::de::DeserializeOwned;

use super::{AvatarHandle, use_avatar};
use crate::{Utterance, browser, runtime::ResultView};

/// Draws the data of each successful run of this action in the transcript, where it stays as later lines come.
///
/// The handler gives the data with [`Json`](crate::Json) or [`ActionOutput::with_data`](crate::ActionOutput::with_data).
/// The views have the component's context, and last as long as it does.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn Slots() -> impl IntoView {
///     let (avatar, booking) = (use_avatar(), use_avatar_action_flow("book_demo"));
///     use_avatar_result_view("open_slots", move |slots: Vec<DateTime>| {
///         let button = move |slot: DateTime| {
///             let book = move |_| _ = booking.input(Args::new().with("slot", slot));
///             view! { <button on:click=book>{move || avatar.format(slot)}</button> }
///         };
///         slots.into_iter().map(button).collect_view()
///     });
/// }
/// ```
pub fn use_avatar_result_view<T: DeserializeOwned, V: IntoView + 'static>(
    action: &str,
    view: impl Fn(T) -> V + Send + Sync + 'static,
) {
    use_avatar().add_result_view(action, view);
}

impl AvatarHandle {
    /// Gives an action a view of its data, as [`use_avatar_result_view`] does.
    pub fn add_result_view<T: DeserializeOwned, V: IntoView + 'static>(
        self,
        action: &str,
        view: impl Fn(T) -> V + Send + Sync + 'static,
    ) {
        let (id, views, owner, name) =
            (self.state.next_id(), self.state.result_views, Owner::new(), action.to_owned());
        let draw = move |data: &crate::Value| {
            // The error would quote the user's data.
            let Ok(data) = T::deserialize(data) else {
                browser::warn(&format!(
                    "the data of `{name}` does not have the type that its result view takes"
                ));
                return None;
            };
            let owner = owner.child();
            Some(
                OwnedView::new_with_owner(owner.with(|| untrack(|| view(data).into_any())), owner).into_any(),
            )
        };
        views.update(|views| views.push(ResultView { id, name: action.to_owned(), draw: Arc::new(draw) }));
        on_cleanup(move || views.update(|views| views.retain(|view| view.id != id)));
    }

    /// The view of an entry of the transcript that is a result. It shows nothing while its action has no view.
    pub fn result_view(self, said: &Utterance) -> Option<AnyView> {
        let (result, views) = (said.result.clone()?, self.state.result_views);
        let name = result.0.clone();
        // Other views come and go without this one losing its state.
        let newest = Memo::new(move |_| views.try_read()?.iter().rfind(|view| view.name == name).cloned());
        Some((move || (newest.get()?.draw)(&result.1)).into_any())
    }
}
