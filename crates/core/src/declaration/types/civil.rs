//! Dates, times of day, and both together.

use serde_json::Value;

use super::{Editor, Grounding, Param, Problem, TypeRules, parsed};
use crate::{
    Date, DateTime, Time,
    phrase::{Phrase, formatted},
};

pub struct Civil {
    /// Names its format and its phrases.
    name: &'static str,
    parse: fn(&Value, &str) -> Result<Value, Problem>,
    expectation: &'static str,
    /// The question that leaves the label out.
    bare_question: &'static str,
    input: &'static str,
}

pub const DAY: Civil = Civil {
    name: "date",
    parse: parsed::<Date>,
    expectation: "a real date as YYYY-MM-DD",
    bare_question: "ask.day",
    input: "date",
};

pub const HOUR: Civil = Civil {
    name: "time",
    parse: parsed::<Time>,
    expectation: "a time as HH:mm:ss",
    bare_question: "ask.hour",
    input: "time",
};

pub const MOMENT: Civil = Civil {
    name: "datetime",
    parse: parsed::<DateTime>,
    expectation: "a real date and time as YYYY-MM-DDTHH:mm:ss, with no zone",
    bare_question: "ask.when",
    input: "datetime-local",
};

impl TypeRules for Civil {
    fn accept(&self, _: &Param, value: &Value) -> Result<Value, Problem> {
        (self.parse)(value, &format!("problem.{}", self.name))
    }

    fn expectation(&self, _: &Param) -> String {
        self.expectation.into()
    }

    fn question(&self, param: &Param, _: bool) -> Phrase {
        // Nobody asks "Time: what time?".
        let adds_nothing =
            ["date", "day", "time", "slot", "when"].contains(&param.label.to_lowercase().as_str());
        if adds_nothing {
            Phrase::new(self.bare_question)
        } else {
            Phrase::new(&format!("ask.{}", self.name))
        }
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted(self.name, value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::line(self.input)
    }

    fn grounding(&self) -> Grounding {
        Grounding::Calendar
    }
}
