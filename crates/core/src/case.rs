//! Unicode's case mapping. A page borrows the browser's, which spares it the download of Rust's tables.

pub use mapping::{lower, upper};

#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod mapping {
    use js_sys::JsString;

    pub fn lower(text: &str) -> String {
        // The readers ask for every word, and each call into JavaScript copies its text twice.
        if text.is_ascii() { text.to_ascii_lowercase() } else { JsString::from(text).to_lower_case().into() }
    }

    pub fn upper(text: &str) -> String {
        JsString::from(text).to_upper_case().into()
    }
}

#[cfg(not(all(feature = "js", target_arch = "wasm32")))]
mod mapping {
    pub fn lower(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn upper(text: &str) -> String {
        text.to_uppercase()
    }
}
