//! The time, the zone and a timer, as core asks for them.

use std::{cell::Cell, rc::Rc};

use avatar_actions_core::time::{Moment, Zone};
use gloo_timers::callback::Timeout;

pub fn now() -> Moment {
    Moment(js_sys::Date::now() as u64)
}

pub fn zone() -> Zone {
    Zone::new(|seconds| {
        (js_sys::Date::new(&(seconds as f64 * 1000.0).into()).get_timezone_offset() * -60.0) as i64
    })
}

/// Does `work` once the effects that are due have run, and so the page shows what they render.
pub fn after_render(work: impl FnOnce() + 'static) {
    Timeout::new(0, work).forget();
}

/// The timer of a sans-IO state machine, which has no reactive owner. Dropping it turns it off.
pub struct Alarm {
    ring: Rc<dyn Fn()>,
    timeout: Cell<Option<Timeout>>,
}

impl Alarm {
    pub fn new(ring: impl Fn() + 'static) -> Self {
        Self { ring: Rc::new(ring), timeout: Cell::default() }
    }

    /// Rings at `moment`, in a later task even if that is past. `None` turns it off.
    pub fn set(&self, moment: Option<Moment>) {
        let ring = Rc::clone(&self.ring);
        self.timeout.set(moment.map(|moment| timeout(now().millis_until(moment), move || ring())));
    }
}

/// A browser takes a longer wait than `i32::MAX` for none at all.
fn timeout(millis: u64, ring: impl FnOnce() + 'static) -> Timeout {
    Timeout::new(millis.min(i32::MAX as u64) as u32, ring)
}
