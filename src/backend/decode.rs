//! Reads a message through a parsed [`Value`].
//!
//! serde_json would compile its parser into every type's reader, with a reader of arrays for each struct and the
//! wording of errors that nobody sees. This reads only the form that the wire uses.

use std::fmt;

use serde::{
    de::{
        self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor,
        value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};
use serde_json::Value;

pub(super) fn decode<T: DeserializeOwned>(json: &str) -> Option<T> {
    T::deserialize(Parsed(&serde_json::from_str(json).ok()?)).ok()
}

#[derive(Debug)]
struct Unreadable;

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unreadable")
    }
}

impl std::error::Error for Unreadable {}

impl de::Error for Unreadable {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

type Read<T> = Result<T, Unreadable>;

struct Parsed<'a>(&'a Value);

impl<'a> Parsed<'a> {
    fn entries(self) -> Read<MapDeserializer<'a, impl Iterator<Item = (&'a str, Self)>, Unreadable>> {
        let object = self.0.as_object().ok_or(Unreadable)?;
        Ok(MapDeserializer::new(object.iter().map(|(key, value)| (key.as_str(), Parsed(value)))))
    }
}

impl<'a> IntoDeserializer<'a, Unreadable> for Parsed<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for Parsed<'a> {
    type Error = Unreadable;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(natural), _) => visitor.visit_u64(natural),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().ok_or(Unreadable)?),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => SeqDeserializer::new(items.iter().map(Parsed)).deserialize_any(visitor),
            Value::Object(_) => visitor.visit_map(self.entries()?),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Object(tagged) if tagged.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries()?))
            }
            _ => Err(Unreadable),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct newtype_struct seq tuple tuple_struct identifier
    }
}

#[cfg(test)]
mod tests {
    use avatar_actions_core::wire::SessionMessage;
    use proptest::{
        prelude::*,
        sample::{Index, select},
        test_runner::RngSeed,
    };
    use serde_json::json;

    use super::*;

    fn examples() -> Vec<Value> {
        let lines = include_str!("../../docs/protocol.md").lines();
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("← ")?).ok()).collect()
    }

    fn read(json: &str) -> Option<Value> {
        decode::<SessionMessage>(json).map(|message| json!(message))
    }

    fn read_by_serde_json(json: &str) -> Option<Value> {
        serde_json::from_str::<SessionMessage>(json).ok().map(|message| json!(message))
    }

    /// Replaces the value that `steps` lead to.
    fn damage(value: &mut Value, steps: &[Index], junk: Value) {
        let mut parts: Vec<_> = match value {
            Value::Object(map) => map.values_mut().collect(),
            Value::Array(items) => items.iter_mut().collect(),
            _ => Vec::new(),
        };
        match steps.split_first().filter(|_| !parts.is_empty()) {
            Some((step, rest)) => damage(parts.swap_remove(step.index(parts.len())), rest, junk),
            None => *value = junk,
        }
    }

    #[test]
    fn every_example_of_the_protocol_is_read() {
        assert!(examples().len() >= 19);
        for example in examples().iter().map(Value::to_string) {
            assert_eq!(Some(read(&example).expect(&example)), read_by_serde_json(&example));
        }
    }

    #[test]
    fn what_is_no_single_message_is_passed_over() {
        let deep = format!(r#"{{"settled": {{"data": {}}}}}"#, "[".repeat(100_000));
        for json in [
            "",
            "{}",
            "[]",
            r#""pong""#,
            r#"{"later": {}}"#,
            r#"{"pong": {}, "thinking": {"on": true}}"#,
            &deep,
        ] {
            assert_eq!(read(json), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_damaged_message_is_read_as_serde_json_reads_it(
            mut message in select(examples()),
            steps in prop::collection::vec(any::<Index>(), 0..6),
            junk in select(vec![
                json!(null), json!(true), json!(-1), json!(0.5), json!(u64::MAX), json!(""), json!("later"),
                json!({}), json!({ "later": [1.5, -2, null] }),
            ]),
        ) {
            damage(&mut message, &steps, junk);
            prop_assert_eq!(read(&message.to_string()), read_by_serde_json(&message.to_string()));
        }
    }
}
