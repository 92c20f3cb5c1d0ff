//! A value of which only a project's schema, or an agent, knows the shape.

use serde_json::{Value, json};

use super::{Editor, Grounding, Param, Problem, TypeRules, about, problem};
use crate::{
    phrase::formatted,
    value::{hides_text, visible},
};

pub struct Json;

impl TypeRules for Json {
    /// Hidden text is refused and not cleaned, since an agent runs its own copy.
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        if hides_text(value) { Err(problem("problem.json")) } else { Ok(value.clone()) }
    }

    fn expectation(&self, _: &Param) -> String {
        "JSON with no invisible characters".into()
    }

    fn schema(&self, param: &Param) -> Value {
        about(json!({}), param)
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("json", value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::None
    }

    fn read(&self, param: &Param, draft: &Value, _: &str) -> Result<Value, Problem> {
        let Some(text) = draft.as_str().map(visible) else { return self.accept(param, draft) };
        let cause = if text.is_empty() { "problem.blank" } else { "problem.json" };
        self.accept(param, &serde_json::from_str(&text).map_err(|_| problem(cause))?)
    }

    fn grounding(&self) -> Grounding {
        Grounding::Schema
    }
}
