//! JavaScript objects by name, for what web-sys lacks or a browser may lack. Nothing here throws.

#![allow(dead_code, reason = "which of these are used depends on the features")]

use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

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

pub fn call(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    get(object, method).dyn_into::<Function>()?.apply(object, &arguments.iter().collect::<Array>())
}

pub fn object(entries: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    entries.iter().for_each(|(key, value)| set(&object, key, value));
    object
}
