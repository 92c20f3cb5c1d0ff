//! Keeps a view current for as long as it is on screen.
//!
//! A pending `<Transition>` cleans up a component's owner, and with it its signals, but leaves its elements in the
//! page. A review that froze there would show other details than those that a yes runs. So our views belong to the
//! provider, and end when Leptos drops them.

use leptos::{prelude::*, tachys::reactive_graph::OwnedView};

use crate::hooks::AvatarHandle;

/// Builds `view` under an owner that the caller's cleanup does not reach.
pub fn outlive_caller<V: IntoView>(avatar: AvatarHandle, view: impl FnOnce(Caller) -> V) -> OwnedView<V> {
    let (caller, owner) = (Owner::new(), avatar.new_owner());
    let alive = owner.with(|| RwSignal::new(Some(caller)));
    on_cleanup(move || _ = alive.try_set(None));
    OwnedView::new_with_owner(owner.with(|| view(Caller(alive))), owner)
}

/// The app's component that placed one of ours.
#[derive(Clone, Copy)]
pub struct Caller(RwSignal<Option<Owner>>);

impl Caller {
    /// Builds a view of the app's, with the app's context. There is none once the caller has been cleaned up, and
    /// it tracks that.
    pub fn render(self, view: impl FnOnce() -> AnyView) -> Option<AnyView> {
        let owner = self.0.get()?.child();
        Some(OwnedView::new_with_owner(owner.with(|| untrack(view)), owner).into_any())
    }
}

/// Follows a prop, and keeps its last value once the caller's cleanup has disposed of it.
pub fn lasting<T>(prop: impl Get<Value = T> + Send + Sync + 'static) -> Signal<T>
where
    T: Clone + Default + PartialEq + Send + Sync + 'static,
{
    let value =
        Memo::new(move |last: Option<&T>| prop.try_get().or_else(|| last.cloned()).unwrap_or_default());
    // A memo is lazy, and its first reader may come too late.
    value.with_untracked(|_| ());
    value.into()
}
