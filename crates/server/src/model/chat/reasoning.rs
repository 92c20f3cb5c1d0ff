//! A model's reasoning. It is never shown, and goes back with its tool calls in the field that it came in.

use serde_json::{Value, json};

/// DeepSeek's and Kimi's, and OpenRouter's. Without them the request after a tool call is refused.
pub(super) const FIELDS: [&str; 2] = ["reasoning_content", "reasoning_details"];

#[derive(Default)]
pub(super) struct Reasoning {
    content: Option<String>,
    details: Vec<Value>,
}

impl Reasoning {
    pub fn add(&mut self, delta: &Value) {
        if let Some(more) = delta[FIELDS[0]].as_str() {
            self.content.get_or_insert_default().push_str(more);
        }
        delta[FIELDS[1]].as_array().into_iter().flatten().for_each(|piece| self.add_detail(piece));
    }

    /// The pieces of one block make one detail, since its signature comes last and is for all of its text.
    fn add_detail(&mut self, piece: &Value) {
        let is_its_block = |last: &&mut Value| {
            piece["type"] != "reasoning.encrypted"
                && (&last["type"], &last["index"]) == (&piece["type"], &piece["index"])
        };
        let Some(Value::Object(block)) = self.details.last_mut().filter(is_its_block) else {
            return self.details.push(piece.clone());
        };
        for (name, value) in
            piece.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null() && *it != "")
        {
            match (name.as_str(), block.get_mut(name), value) {
                ("text" | "summary", Some(Value::String(text)), Value::String(more)) => text.push_str(more),
                _ => _ = block.insert(name.clone(), value.clone()),
            }
        }
    }

    pub fn into_fields(self) -> Option<Value> {
        let values =
            [self.content.map(|text| json!(text)), (!self.details.is_empty()).then(|| json!(self.details))];
        let fields: Vec<_> =
            FIELDS.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?))).collect();
        (!fields.is_empty()).then(|| fields.into_iter().collect())
    }
}

/// Takes the `<think>…</think>` off the start of a text that comes in pieces.
pub(super) enum Thought {
    /// All so far could still be the start of the opening tag.
    Undecided(String),
    /// With the last few bytes, which could be the start of the closing tag.
    Open(String),
    Over {
        is_at_start: bool,
    },
}

impl Default for Thought {
    fn default() -> Self {
        Self::Undecided(String::new())
    }
}

impl Thought {
    const START: &str = "<think>";
    const END: &str = "</think>";

    /// What of `piece`, and of what was held back, is for the user.
    pub fn pass(&mut self, piece: &str) -> String {
        let (next, rest) = match self {
            Self::Over { is_at_start } => {
                let words = if *is_at_start { piece.trim_start() } else { piece };
                *is_at_start &= words.is_empty();
                return words.to_owned();
            }
            Self::Undecided(held) => {
                let text = [held.as_str(), piece].concat();
                match text.trim_start().strip_prefix(Self::START) {
                    Some(rest) => (Self::Open(String::new()), rest.to_owned()),
                    None if Self::START.starts_with(text.trim_start()) => {
                        *held = text.trim_start().to_owned();
                        return String::new();
                    }
                    None => (Self::Over { is_at_start: false }, text),
                }
            }
            Self::Open(held) => {
                let text = [held.as_str(), piece].concat();
                let Some((_, rest)) = text.split_once(Self::END) else {
                    let start =
                        text.rfind('<').map(|at| &text[at..]).filter(|start| Self::END.starts_with(start));
                    start.unwrap_or_default().clone_into(held);
                    return String::new();
                };
                (Self::Over { is_at_start: true }, rest.to_owned())
            }
        };
        *self = next;
        self.pass(&rest)
    }

    /// What was held back of a text that has ended.
    pub fn into_rest(self) -> String {
        if let Self::Undecided(held) = self { held } else { String::new() }
    }
}
