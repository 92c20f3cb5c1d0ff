//! Letters and their case, without Rust's Unicode tables. A page borrows the browser's case mapping.

pub use mapping::{lower, upper};

/// Anything outside ASCII is a letter unless it is punctuation, a symbol or an emoji. That also keeps the
/// combining marks of every script inside their words.
pub fn is_letter(c: char) -> bool {
    let is_symbol = matches!(c, '\0'..='¿' | '×' | '÷' | '،' | '؟' | '।' | '\u{2000}'..='\u{200b}' | '\u{200e}'..='\u{2bff}'
        | '\u{3000}'..='\u{3004}' | '\u{fe00}'..='\u{fe0f}' | '！'..='／' | '\u{3008}'..='\u{3020}'
        | '：'..='＠' | '［'..='｀' | '｛'..='･' | '\u{1f000}'..='\u{1faff}');
    c.is_ascii_alphabetic() || !(is_symbol || c.is_whitespace())
}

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
