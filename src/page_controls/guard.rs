//! What the page's own listeners may not do while the assistant drives one of its controls.

use std::{cell::Cell, rc::Rc, time::Duration};

use gloo_timers::future::sleep;
use leptos::{
    ev,
    prelude::{Owner, window},
};
use leptos_use_event_listener::{UseEventListenerOptions, use_event_listener_with_options};
use wasm_bindgen::{JsValue, closure::Closure};

use crate::{ActionError, browser::reflect, hooks::AvatarHandle};

/// Long enough for the page's effects to run, so that they are guarded too and the assistant sees their result.
const SETTLING: Duration = Duration::from_millis(50);

pub async fn drive(
    avatar: AvatarHandle,
    may_submit: bool,
    act: &dyn Fn() -> Result<(), ActionError>,
) -> Result<(), ActionError> {
    let runtime = avatar.runtime().filter(|_| !avatar.state.is_in_review());
    let runtime = runtime
        .ok_or_else(|| ActionError::new("page controls are suspended while an action is being confirmed"))?;

    let barrier = (!may_submit).then(|| SubmitBarrier::raise(avatar.new_owner()));
    // The listener is added by an effect.
    leptos::task::tick().await;
    runtime.is_driven.set(true);
    let acted = act();
    sleep(SETTLING).await;
    runtime.is_driven.set(false);
    if runtime.has_refused_control.take() {
        return Err(ActionError::new(
            "that control starts an action, which only the user may do: call the action's own tool",
        ));
    }

    if barrier.is_some_and(|barrier| barrier.was_hit.get()) {
        return Err(ActionError::new("the page then tried to send a form, and was stopped"));
    }
    acted
}

/// While it stands, no form is sent: by a `submit` event, or by `form.submit()`, which fires none.
struct SubmitBarrier {
    was_hit: Rc<Cell<bool>>,
    /// The listener's, which must last even if the click takes the page with the controls away.
    _owner: Owner,
    _refuse_submit: Closure<dyn Fn()>,
    real_submit: JsValue,
}

fn form_prototype() -> JsValue {
    reflect::get(&reflect::global("HTMLFormElement"), "prototype")
}

impl SubmitBarrier {
    fn raise(owner: Owner) -> Self {
        let was_hit = Rc::new(Cell::new(false));
        let (by_event, by_call) = (Rc::clone(&was_hit), Rc::clone(&was_hit));
        let refuse_event = move |event: ev::SubmitEvent| {
            by_event.set(true);
            event.prevent_default();
            event.stop_immediate_propagation();
        };
        let first = UseEventListenerOptions::default().capture(true);
        _ = owner.with(|| use_event_listener_with_options(window(), ev::submit, refuse_event, first));
        let refuse_submit = Closure::<dyn Fn()>::new(move || by_call.set(true));
        let real_submit = reflect::get(&form_prototype(), "submit");
        reflect::set(&form_prototype(), "submit", refuse_submit.as_ref());
        Self { was_hit, _owner: owner, _refuse_submit: refuse_submit, real_submit }
    }
}

impl Drop for SubmitBarrier {
    fn drop(&mut self) {
        reflect::set(&form_prototype(), "submit", &self.real_submit);
    }
}
