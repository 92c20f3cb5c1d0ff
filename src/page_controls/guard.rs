//! What the page's own listeners may not do while the assistant drives one of its controls.

use std::{cell::Cell, rc::Rc, time::Duration};

use leptos::prelude::{WithUntracked, set_timeout, window};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};

use crate::{
    ActionError, AvatarHandle, Stage,
    browser::{call, get, global, set},
};

/// Long enough for the page's effects to run, so that they are guarded too and the assistant sees their result.
const SETTLING: Duration = Duration::from_millis(50);

pub async fn drive(
    avatar: AvatarHandle,
    may_submit: bool,
    act: &dyn Fn() -> Result<(), ActionError>,
) -> Result<(), ActionError> {
    let is_in_review =
        avatar.state.report.try_with_untracked(|report| report.flow.as_ref().map(|flow| flow.stage));
    let hub = avatar.hub().filter(|_| is_in_review != Some(Some(Stage::Review)));
    let hub = hub
        .ok_or_else(|| ActionError::new("page controls are suspended while an action is being confirmed"))?;

    let barrier = (!may_submit).then(SubmitBarrier::raise);
    hub.is_driven.set(true);
    let acted = act();
    let (settle, settled) = futures_channel::oneshot::channel();
    set_timeout(move || _ = settle.send(()), SETTLING);
    _ = settled.await;
    hub.is_driven.set(false);

    if barrier.is_some_and(|barrier| barrier.was_hit.get()) {
        return Err(ActionError::new("the page then tried to send a form, and was stopped"));
    }
    acted
}

/// While it stands, no form is sent: by a `submit` event, or by `form.submit()`, which fires none.
struct SubmitBarrier {
    was_hit: Rc<Cell<bool>>,
    refuse: Closure<dyn Fn(JsValue)>,
    real_submit: JsValue,
}

fn form_prototype() -> JsValue {
    get(&global("HTMLFormElement"), "prototype")
}

impl SubmitBarrier {
    fn raise() -> Self {
        let was_hit = Rc::new(Cell::new(false));
        let hit = Rc::clone(&was_hit);
        let refuse = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            hit.set(true);
            _ = call(&event, "preventDefault", &[]);
            _ = call(&event, "stopImmediatePropagation", &[]);
        });
        _ = window().add_event_listener_with_callback_and_bool(
            "submit",
            refuse.as_ref().unchecked_ref(),
            true,
        );
        let real_submit = get(&form_prototype(), "submit");
        set(&form_prototype(), "submit", refuse.as_ref());
        Self { was_hit, refuse, real_submit }
    }
}

impl Drop for SubmitBarrier {
    fn drop(&mut self) {
        set(&form_prototype(), "submit", &self.real_submit);
        let refuse = self.refuse.as_ref().unchecked_ref();
        _ = window().remove_event_listener_with_callback_and_bool("submit", refuse, true);
    }
}
