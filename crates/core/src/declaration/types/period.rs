//! Runs of days.

use serde_json::{Value, json};

use super::{Editor, Grounding, Param, Problem, TypeRules, described, is_blank, problem, text_in};
use crate::{
    Date, DateRange,
    phrase::{Phrase, formatted},
};

pub struct Period;

impl TypeRules for Period {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        let day = |end| {
            let day = text_in(&value[end]).and_then(|day| day.parse::<Date>().ok());
            day.ok_or_else(|| problem("problem.date").under(end))
        };
        let days = DateRange::new(day("start")?, day("end")?);
        days.map(Value::from).map_err(|_| problem("problem.order").under("end"))
    }

    fn expectation(&self, _: &Param) -> String {
        "a `start` and an `end` as YYYY-MM-DD, both included and in that order".into()
    }

    fn ability(&self) -> Option<&'static str> {
        Some("daterange")
    }

    fn schema(&self, param: &Param) -> Value {
        let properties = json!({ "start": { "type": "string" }, "end": { "type": "string" } });
        described(json!({ "type": "object", "properties": properties, "required": ["start", "end"] }), param)
    }

    fn question(&self, _: &Param, _: bool) -> Phrase {
        Phrase::new("ask.period")
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("daterange", value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Period
    }

    fn draft(&self, _: &Param, value: Option<&Value>, _: &str) -> Value {
        value.cloned().unwrap_or_else(|| json!({ "start": "", "end": "" }))
    }

    fn is_blank(&self, _: &Param, draft: &Value) -> bool {
        is_blank(draft) || draft.is_object() && is_blank(&draft["start"]) && is_blank(&draft["end"])
    }

    fn grounding(&self) -> Grounding {
        Grounding::Calendar
    }
}
