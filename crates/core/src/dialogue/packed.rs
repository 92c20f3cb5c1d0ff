use std::marker::PhantomData;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::json::json_text;

/// A message that is kept as its JSON text. Parsed, nested values take up to a hundred times as much memory.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packed<T>(Box<str>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(message: &T) -> Self {
        Self(json_text(message).into(), PhantomData)
    }

    pub fn unpack(&self) -> Option<T> {
        serde_json::from_str(&self.0).ok()
    }
}
