//! What the browser supplies to core: time, randomness, formats and abort signals.

pub mod abort;
pub mod clock;
pub mod intl;
mod reflect;

pub use reflect::*;

use leptos::prelude::window;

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
    leptos::leptos_dom::logging::console_warn(&format!("avatar-actions: {message}"));
}

/// Whether `event` is a press of `key`, and not one that an input method uses to pick or drop a candidate.
pub fn is_key(event: &web_sys::Event, key: &str) -> bool {
    // Safari ends the composition before that key's event, and marks it with this code.
    let is_composing = get(event, "isComposing").is_truthy() || get(event, "keyCode") == 229;
    !is_composing && get(event, "key") == key
}
