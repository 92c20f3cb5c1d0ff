//! A yes or no, and one of several choices.

use serde_json::{Value, json};

use super::{Editor, Grounding, Param, Problem, TypeRules, about, problem, text_in};
use crate::{
    declaration::validate::{repeats, require},
    limits,
    phrase::{Phrase, formatted},
    value::visible,
};

pub struct Flag;

impl TypeRules for Flag {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        value.as_bool().map(Value::from).ok_or_else(|| problem("problem.choice"))
    }

    fn expectation(&self, _: &Param) -> String {
        "true or false".into()
    }

    fn schema(&self, param: &Param) -> Value {
        about(json!({ "type": "boolean" }), param)
    }

    fn question(&self, _: &Param, _: bool) -> Phrase {
        Phrase::new("ask.boolean")
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("json", value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Choices
    }

    fn draft(&self, _: &Param, value: Option<&Value>, _: &str) -> Value {
        value.map(Value::to_string).unwrap_or_default().into()
    }

    fn read(&self, param: &Param, draft: &Value, _: &str) -> Result<Value, Problem> {
        let typed = text_in(draft).and_then(|text| text.parse::<bool>().ok());
        self.accept(param, &typed.map_or_else(|| draft.clone(), Value::from))
    }

    fn grounding(&self) -> Grounding {
        Grounding::Free
    }
}

pub struct Choice;

impl TypeRules for Choice {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        let text = text_in(value).ok_or_else(|| problem("problem.choice"))?;
        let choices = || param.values.iter().map(String::as_str);
        let choice = choices().find(|choice| visible(choice) == text).or_else(|| {
            let mut alike = choices().filter(|choice| choice.eq_ignore_ascii_case(&text));
            alike.next().filter(|_| alike.next().is_none())
        });
        choice.map(Value::from).ok_or_else(|| problem("problem.choice"))
    }

    fn expectation(&self, param: &Param) -> String {
        format!("one of: {}", param.values.join(", "))
    }

    fn validate(&self, Param { values, .. }: &Param) -> Result<(), &'static str> {
        require((1..=limits::CHOICES).contains(&values.len()), "an enum needs 1 to 20 values")?;
        require(!values.iter().any(|value| value.trim().is_empty()), "an enum value is empty")?;
        require(!repeats(values), "an enum value is listed twice")
    }

    fn schema(&self, param: &Param) -> Value {
        about(json!({ "type": "string", "enum": param.values }), param)
    }

    fn question(&self, param: &Param, _: bool) -> Phrase {
        Phrase::new("ask.choice").with("choices", labels(param))
    }

    fn wording(&self, param: &Param, value: &Value) -> Value {
        value.as_str().map_or_else(|| value.clone(), |choice| param.label_of(choice).into())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Choices
    }

    fn grounding(&self) -> Grounding {
        Grounding::Free
    }
}

pub fn labels(param: &Param) -> Value {
    param.values.iter().map(|choice| param.label_of(choice)).collect()
}
