//! Effects that leave nothing behind.

use leptos::{
    prelude::*,
    reactive::graph::{AnySubscriber, Subscriber, ToAnySubscriber},
};

use crate::browser::IS_BROWSER;

/// Runs an effect now, and whenever what it read changes, until this is dropped.
pub struct Watch(RenderEffect<()>);

impl Watch {
    pub fn start(mut effect: Box<dyn FnMut()>) -> Self {
        Self(RenderEffect::new(move |_| effect()))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        unsubscribe(&self.0.to_any_subscriber());
    }
}

/// A [`Watch`] that ends with the current owner. On the server it does nothing.
pub fn watch(effect: impl FnMut() + 'static) {
    fn keep(watch: Watch) {
        on_cleanup(move || drop(watch));
    }
    if IS_BROWSER {
        keep(Watch::start(Box::new(effect)));
    }
}

/// A signal that changes only when `compute` gives something else.
pub fn memo<T: PartialEq + Send + Sync + 'static>(
    compute: impl Fn() -> T + Send + Sync + 'static,
) -> Signal<T> {
    let memo = ArcMemo::new(move |_| compute());
    let reader = memo.to_any_subscriber();
    on_cleanup(move || unsubscribe(&reader));
    memo.into()
}

/// A signal forgets a reader that has gone only when it next changes, and some never do.
fn unsubscribe(reader: &AnySubscriber) {
    reader.clear_sources(reader);
}
