//! JavaScript objects by name, for what has no binding in web-sys or js-sys. Nothing here throws.

use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;

/// A property, or `undefined`.
pub fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub fn global(key: &str) -> JsValue {
    get(&js_sys::global(), key)
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    _ = Reflect::set(object, &key.into(), value);
}

#[cfg(any(feature = "page-controls", feature = "webmcp"))]
pub fn call(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let method: js_sys::Function = wasm_bindgen::JsCast::dyn_into(get(object, method))?;
    method.apply(object, &arguments.iter().collect::<js_sys::Array>())
}

pub fn object(entries: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    entries.iter().for_each(|(key, value)| set(&object, key, value));
    object
}
