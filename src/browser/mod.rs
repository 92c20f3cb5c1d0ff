//! What the browser supplies: time, randomness, formats, abort signals and the focus.

pub mod abort;
pub mod clock;
pub mod focus;
pub mod intl;
pub mod panic;
pub mod reflect;

use leptos::prelude::window;
use web_sys::KeyboardEvent;

/// False on a server and in a native test, where no binding may be called.
pub const IS_BROWSER: bool = cfg!(all(target_arch = "wasm32", not(feature = "ssr")));

pub fn random<const N: usize>() -> [u64; N] {
    let crypto = window().crypto();
    std::array::from_fn(|_| {
        let mut bytes = [0; 8];
        _ = crypto.as_ref().map(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
        u64::from_le_bytes(bytes)
    })
}

pub fn warn(message: &str) {
    leptos::logging::warn!("avatar-actions: {message}");
}

/// Whether `event` is a press of `key`, and not one that an input method uses to pick or drop a candidate.
pub fn is_key(event: &KeyboardEvent, key: &str) -> bool {
    // Safari ends the composition before that key's event, and marks it with this code.
    let is_composing = event.is_composing() || event.key_code() == 229;
    // Chrome's autofill sends a `keydown` that is no keyboard event, and has no key to read.
    wasm_bindgen::JsCast::is_instance_of::<KeyboardEvent>(event) && !is_composing && event.key() == key
}
