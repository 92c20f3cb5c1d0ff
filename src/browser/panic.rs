//! Survives a panic in the app's handlers and checks.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    rc::Rc,
    task::{Context, Poll},
};

use avatar_actions_core::definition::LocalFuture;
use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};

/// What `future` gives, or `None` if it panics.
///
/// On wasm a panic is a trap, which only JavaScript can catch, so each poll goes through a JavaScript call. A future
/// that has trapped is never polled or dropped: the abandoned call still holds it.
pub async fn caught<T: 'static>(future: LocalFuture<T>) -> Option<T> {
    let future = Rc::new(RefCell::new(future));
    poll_fn(|context| {
        let polled = Rc::new(Cell::new(Poll::Pending));
        let (future, result, waker) = (Rc::clone(&future), Rc::clone(&polled), context.waker().clone());
        let poll = move || result.set(future.borrow_mut().as_mut().poll(&mut Context::from_waker(&waker)));
        match Closure::once_into_js(poll).unchecked_into::<Function>().call0(&JsValue::NULL) {
            Ok(_) => polled.replace(Poll::Pending).map(Some),
            Err(_) => Poll::Ready(None),
        }
    })
    .await
}
