use serde::Serialize;

/// `value` as compact JSON.
pub fn json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
