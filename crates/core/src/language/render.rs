//! From phrases to text.

use serde_json::Value;

use super::{Language, Phrase};
use crate::{ParamType, declaration::readable};

/// Writes a date, a time or a number for a locale. `None` leaves it to the session's English.
pub type FormatValue = fn(locale: &str, kind: ParamType, value: &Value) -> Option<String>;

#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    pub language: &'a Language,
    pub locale: &'a str,
    pub format: FormatValue,
}

impl Renderer<'_> {
    /// The phrases as one text, or `None` if one is from a later version.
    pub fn line(self, phrases: &[Phrase]) -> Option<String> {
        let mut line = String::new();
        for phrase in phrases {
            let sentence = self.phrase(phrase)?;
            if !line.is_empty() && !sentence.is_empty() {
                line.push(' ');
            }
            line.push_str(&sentence);
        }
        Some(line)
    }

    pub fn phrase(self, phrase: &Phrase) -> Option<String> {
        let mut rest = self.language.template(&phrase.code)?;
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('{')
            && let Some((placeholder, after)) = after.split_once('}')
        {
            let (name, form) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            text.push_str(before);
            text.push_str(&shaped(&self.value(phrase.values.get(name)?)?, form));
            rest = after;
        }
        Some(text + rest)
    }

    pub fn value(self, value: &Value) -> Option<String> {
        match value {
            Value::Array(items) => self.alternatives(items),
            Value::Object(map) => {
                if let Some(code) = map.get("code") {
                    return self.word(code.as_str()?);
                }
                let kind = match map.get("type")?.as_str()? {
                    "date" => ParamType::Date,
                    "time" => ParamType::Time,
                    "datetime" => ParamType::DateTime,
                    "json" => return self.json(map.get("value")?),
                    _ => return None,
                };
                (self.format)(self.locale, kind, map.get("value")?)
            }
            scalar => self.json(scalar),
        }
    }

    fn word(self, code: &str) -> Option<String> {
        self.language.template(code).map(str::to_owned)
    }

    fn alternatives(self, items: &[Value]) -> Option<String> {
        let mut texts = items.iter().map(|item| self.value(item)).collect::<Option<Vec<_>>>()?;
        let last = texts.pop()?;
        if texts.is_empty() {
            return Some(last);
        }
        let separator = if last.contains([',']) { "; " } else { ", " };
        self.phrase(&Phrase::new("word.or").with("some", texts.join(separator)).with("last", last))
    }

    /// Any JSON in words, with nothing left out: the user agrees to all of it.
    fn json(self, value: &Value) -> Option<String> {
        let part = |value: &Value| {
            let text = self.json(value)?;
            Some(if value.is_object() || value.is_array() { format!("({text})") } else { text })
        };
        let parts: Option<Vec<_>> = match value {
            Value::String(text) => return Some(text.clone()),
            Value::Number(_) => return (self.format)(self.locale, ParamType::Number, value),
            Value::Bool(yes) => return self.word(if *yes { "word.yes" } else { "word.no" }),
            Value::Null => Some(Vec::new()),
            Value::Array(items) => items.iter().map(part).collect(),
            Value::Object(map) => {
                map.iter().map(|(key, item)| Some(format!("{} {}", readable(key), part(item)?))).collect()
            }
        };
        parts.and_then(|parts| if parts.is_empty() { self.word("word.none") } else { Some(parts.join(", ")) })
    }
}

fn split_initial(text: &str) -> Option<(&str, &str)> {
    text.split_at_checked(text.chars().next()?.len_utf8())
}

fn starts_small(text: &str) -> bool {
    split_initial(text).is_some_and(|(first, _)| first.to_uppercase() != first)
}

/// Fits the app's words, however they were capitalised and punctuated, into their place in a template.
fn shaped(text: &str, form: &str) -> String {
    let Some((first, rest)) = split_initial(text) else { return String::new() };
    match form {
        "lower" if starts_small(rest) => first.to_lowercase() + rest,
        "clause" => text.strip_suffix(['.', '!']).unwrap_or(text).to_owned(),
        "sentence" => {
            let stop = if text.ends_with(['.', '!', '?', '…', '。']) { "" } else { "." };
            first.to_uppercase() + rest + stop
        }
        _ => text.to_owned(),
    }
}
