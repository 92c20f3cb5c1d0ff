//! What a param does with a value. Each method asks the rules of the param's type.

use serde_json::Value;

use super::{Editor, Grounding, Param, ParamType, Problem, types::TypeRules};
use crate::{Args, phrase::Phrase};

impl Param {
    /// The clean form of `value`, or `None` if it is not a value of this param. A group may still lack fields.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        self.vet(value).ok()
    }

    /// As [`accept`](Self::accept), with the cause for people.
    #[doc(hidden)]
    pub fn vet(&self, value: &Value) -> Result<Value, Problem> {
        self.binding_rules().accept(self, value)
    }

    /// The clean value that an editor's draft spells, or a model's quoted value. It is null for a blank optional one.
    #[doc(hidden)]
    pub fn read(&self, draft: &Value, locale: &str) -> Result<Value, Problem> {
        if !self.required && self.is_blank(draft) {
            return Ok(Value::Null);
        }
        self.kind.rules().read(self, draft, locale)
    }

    /// What the editor holds for `value`, or for none.
    #[doc(hidden)]
    pub fn draft(&self, value: Option<&Value>, locale: &str) -> Value {
        self.kind.rules().draft(self, value, locale)
    }

    #[doc(hidden)]
    pub fn is_blank(&self, draft: &Value) -> bool {
        self.kind.rules().is_blank(self, draft)
    }

    #[doc(hidden)]
    pub fn editor(&self) -> Editor {
        self.kind.rules().editor(self)
    }

    /// Whether its type's editor and wording can show all of `value`. A project's schema may allow more than that.
    #[doc(hidden)]
    pub fn can_show(&self, value: &Value) -> bool {
        !self.is_schema_bound || self.kind.rules().accept(self, value).is_ok()
    }

    /// A clean value as a phrase's value.
    #[doc(hidden)]
    pub fn wording(&self, value: &Value) -> Value {
        self.binding_rules().wording(self, value)
    }

    /// A value as people see it. `shown` holds the words that checks and searches gave for values.
    #[doc(hidden)]
    pub fn shown(&self, value: &Value, shown: &Args) -> Value {
        shown.get(&self.name).cloned().unwrap_or_else(|| self.wording(value))
    }

    /// The values inside a list or a group, each with its key and its param.
    #[doc(hidden)]
    pub fn parts<'a>(&'a self, value: &'a Value) -> Vec<(String, &'a Self, &'a Value)> {
        self.kind.rules().parts(self, value)
    }

    pub(crate) fn grounding(&self) -> Grounding {
        self.binding_rules().grounding()
    }

    /// The first release took, worded and grounded a project's nested value as JSON, and its clients still do.
    fn binding_rules(&self) -> &'static dyn TypeRules {
        if self.is_schema_bound { ParamType::Json } else { self.kind }.rules()
    }

    /// What a value must be, for a developer or a model.
    pub(crate) fn expectation(&self) -> String {
        self.binding_rules().expectation(self)
    }

    /// The JSON Schema of a value.
    #[doc(hidden)]
    pub fn schema(&self) -> Value {
        self.kind.rules().schema(self)
    }

    /// The app's question for it, or else the stock one.
    pub(crate) fn question_phrase(&self, is_plural: bool) -> Phrase {
        match &self.question {
            Some(question) => Phrase::new("ask.own").with("question", question.as_str()),
            None => self.kind.rules().question(self, is_plural).with("label", self.label.as_str()),
        }
    }
}
