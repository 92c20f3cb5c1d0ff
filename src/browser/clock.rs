use std::cell::Cell;

use avatar_actions_core::time::{Moment, Zone};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, closure::Closure};

pub fn now() -> Moment {
    Moment(js_sys::Date::now() as u64)
}

pub fn zone() -> Zone {
    Zone::new(|seconds| {
        (js_sys::Date::new(&(seconds as f64 * 1000.0).into()).get_timezone_offset() * -60.0) as i64
    })
}

/// One timer that is set again and again. It keeps a single closure, so setting it allocates nothing.
pub struct Alarm {
    ring: Closure<dyn Fn()>,
    timer: Cell<Option<i32>>,
}

impl Alarm {
    pub fn new(ring: impl Fn() + 'static) -> Self {
        Self { ring: Closure::new(ring), timer: Cell::new(None) }
    }

    /// Rings at `moment`, in a later task even if that is past. `None` turns it off.
    pub fn set(&self, moment: Option<Moment>) {
        let timer = moment.and_then(|moment| {
            let wait = i32::try_from(now().millis_until(moment)).unwrap_or(i32::MAX);
            window()
                .set_timeout_with_callback_and_timeout_and_arguments_0(
                    self.ring.as_ref().unchecked_ref(),
                    wait,
                )
                .ok()
        });
        if let Some(old) = self.timer.replace(timer) {
            window().clear_timeout_with_handle(old);
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.set(None);
    }
}
