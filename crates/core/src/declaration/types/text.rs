//! Texts, email addresses and phone numbers.

use serde_json::{Value, json};

use super::{Editor, Grounding, Param, Problem, TypeRules, about, parsed, problem, text_in};
use crate::{Email, Phone, limits, phrase::Phrase};

pub struct Text;

impl TypeRules for Text {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        match text_in(value) {
            Some(text) if !text.is_empty() => Ok(text.into()),
            None if value.is_string() => Err(problem("problem.too_long")),
            _ => Err(problem("problem.blank")),
        }
    }

    fn expectation(&self, param: &Param) -> String {
        if param.search {
            return "the user's own words for it, which the app looks up".into();
        }
        format!("text of 1 to {} characters", limits::TURN_CHARS)
    }

    fn schema(&self, param: &Param) -> Value {
        let describe = if param.search { super::described } else { about };
        describe(json!({ "type": "string" }), param)
    }

    fn question(&self, param: &Param, is_plural: bool) -> Phrase {
        Phrase::new(match (param.search, is_plural) {
            (true, _) => "ask.record",
            (false, true) => "ask.values",
            (false, false) => "ask.value",
        })
    }

    fn editor(&self, param: &Param) -> Editor {
        match param {
            Param { search: true, .. } => Editor::Search,
            Param { composed: true, .. } => Editor::Area,
            _ => Editor::Line {
                kind: "text",
                keyboard: None,
                purpose: (param.name == "name").then_some("name"),
            },
        }
    }

    fn grounding(&self) -> Grounding {
        Grounding::Stated
    }
}

pub struct Address;

impl TypeRules for Address {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        parsed::<Email>(value, "problem.email")
    }

    fn expectation(&self, _: &Param) -> String {
        "an email address".into()
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Line { kind: "email", keyboard: Some("email"), purpose: Some("email") }
    }

    fn grounding(&self) -> Grounding {
        Grounding::Stated
    }
}

pub struct PhoneNumber;

impl TypeRules for PhoneNumber {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        parsed::<Phone>(value, "problem.phone")
    }

    fn expectation(&self, _: &Param) -> String {
        "a phone number of 5 to 15 digits".into()
    }

    fn question(&self, param: &Param, _: bool) -> Phrase {
        Phrase::new(if param.label.to_lowercase().contains("number") { "ask.value" } else { "ask.phone" })
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Line { kind: "tel", keyboard: Some("tel"), purpose: Some("tel") }
    }

    fn grounding(&self) -> Grounding {
        Grounding::Stated
    }
}
