use std::cell::Cell;

use avatar_actions_core::time::{Moment, Zone};
use wasm_bindgen::prelude::*;

// web-sys cuts a timer's id to 32 bits, and the fake clocks of test tools give longer ones.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(ring: &Closure<dyn Fn()>, wait: i32) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: &JsValue);
}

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
    timer: Cell<JsValue>,
}

impl Alarm {
    pub fn new(ring: impl Fn() + 'static) -> Self {
        Self { ring: Closure::new(ring), timer: Cell::default() }
    }

    /// Rings at `moment`, in a later task even if that is past. `None` turns it off.
    pub fn set(&self, moment: Option<Moment>) {
        clear_timeout(&self.timer.take());
        if let Some(moment) = moment {
            let wait = i32::try_from(now().millis_until(moment)).unwrap_or(i32::MAX);
            self.timer.set(set_timeout(&self.ring, wait));
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.set(None);
    }
}
