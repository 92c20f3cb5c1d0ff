use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Args, Param, ParamType};

/// One sentence, before it is put into a language.
///
/// A value is text, a list of alternatives, `{"code"}` for a stock phrase, or `{"type", "value"}` to be formatted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Phrase {
    pub code: String,
    pub values: Args,
}

impl Phrase {
    pub fn new(code: &str) -> Self {
        Self { code: code.to_owned(), values: Args::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.insert(name, value.into());
        self
    }
}

/// The app's `words`, or the stock phrase that stands in for them.
pub fn words_or_stock(words: &str, code: Option<&str>) -> Value {
    code.map_or_else(|| words.into(), |code| Args::new().with("code", code).into())
}

/// A value that is formatted in the user's locale.
pub fn typed(kind: ParamType, value: Value) -> Value {
    let kind = match kind {
        ParamType::Date => "date",
        ParamType::Time => "time",
        ParamType::DateTime => "datetime",
        ParamType::Number | ParamType::Boolean | ParamType::Json => "json",
        ParamType::String | ParamType::Email | ParamType::Phone | ParamType::Enum => return value,
    };
    Args::new().with("type", kind).with("value", value).into()
}

/// A value of `param` as people see it. `shown` holds the words that checks gave for values.
pub fn shown_value(param: &Param, value: &Value, shown: &Args) -> Value {
    match (shown.get(&param.name), param.kind, value.as_str()) {
        (Some(words), ..) => words.clone(),
        (None, ParamType::Enum, Some(choice)) => param.label_of(choice).into(),
        _ => typed(param.kind, value.clone()),
    }
}
