//! From phrases to text.

use serde_json::Value;

use super::{Language, Phrase};
use crate::{
    ParamType,
    declaration::{DURATION_UNITS, readable},
};

/// Writes a date, a time, a number or money for a locale. `None` leaves it to the session's English.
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
            Value::Array(items) => self.joined(items, "word.or"),
            Value::Object(map) => {
                if let Some(code) = map.get("code") {
                    return self.word(code.as_str()?);
                }
                self.formatted(map.get("type")?.as_str()?, map.get("value")?)
            }
            scalar => self.json(scalar),
        }
    }

    fn word(self, code: &str) -> Option<String> {
        self.language.template(code).map(str::to_owned)
    }

    fn formatted(self, format: &str, value: &Value) -> Option<String> {
        let in_locale = |kind| (self.format)(self.locale, kind, value);
        match format {
            "date" => in_locale(ParamType::Date),
            "time" => in_locale(ParamType::Time),
            "datetime" => in_locale(ParamType::DateTime),
            "money" => in_locale(ParamType::Money),
            "daterange" => self.period(&value["start"], &value["end"]),
            "duration" => self.duration(value.as_u64()?),
            "list" => self.joined(value.as_array()?, "word.and"),
            "group" => self.group(value.as_array()?),
            "quoted" => self.phrase(&Phrase::new("word.quoted").with("words", value.clone())),
            "json" => self.json(value),
            _ => None,
        }
    }

    fn period(self, start: &Value, end: &Value) -> Option<String> {
        let (first, last) = (self.formatted("date", start)?, self.formatted("date", end)?);
        if start == end {
            return Some(first);
        }
        self.phrase(&Phrase::new("word.period").with("start", first).with("end", last))
    }

    fn duration(self, mut seconds: u64) -> Option<String> {
        let mut parts = Vec::new();
        for (unit, name) in DURATION_UNITS {
            let count = seconds / unit;
            seconds %= unit;
            if count > 0 || unit == 1 && parts.is_empty() {
                let code = format!("word.{name}{}", if count == 1 { "" } else { "s" });
                parts.push(self.phrase(&Phrase::new(&code).with("count", count))?);
            }
        }
        Some(parts.join(" "))
    }

    /// Each field is its label and its value.
    fn group(self, fields: &[Value]) -> Option<String> {
        let field = |field: &Value| {
            let text = self.value(&field[1])?;
            let is_nested = matches!(field[1]["type"].as_str(), Some("list" | "group"));
            Some(format!("{} {}", field[0].as_str()?, if is_nested { format!("({text})") } else { text }))
        };
        Some(fields.iter().map(field).collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// `conjunction` is the code of the phrase that puts the last item after the others.
    fn joined(self, items: &[Value], conjunction: &str) -> Option<String> {
        let mut texts = items.iter().map(|item| self.value(item)).collect::<Option<Vec<_>>>()?;
        let has_commas = texts.iter().any(|text| text.contains(','));
        let last = texts.pop()?;
        if texts.is_empty() {
            return Some(last);
        }
        let some = texts.join(if has_commas { "; " } else { ", " });
        self.phrase(&Phrase::new(conjunction).with("some", some).with("last", last))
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
