//! Lengths of time.

use serde_json::{Value, json};

use super::{
    Editor, Grounding, Param, Problem, TypeRules, bounds_in_words, described, is_blank, problem, text_in,
    within_bounds,
};
use crate::{
    Decimal, numeral,
    phrase::{Phrase, formatted},
};

/// Each unit's seconds and its name in phrase codes, longest first. Months differ in length, so they are none.
pub const UNITS: [(u64, &str); 4] = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
/// A hundred years.
const MOST_SECONDS: u64 = 100 * 366 * 86_400;

pub struct Length;

impl TypeRules for Length {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        let is_whole =
            |seconds: &f64| seconds.fract() == 0.0 && (0.0..=MOST_SECONDS as f64).contains(seconds);
        let seconds = value.as_f64().filter(is_whole).ok_or_else(|| problem("problem.duration"))? as u64;
        if param.min.is_none() && seconds == 0 {
            return Err(problem("problem.positive"));
        }
        let worded = |bound: Decimal| formatted("duration", u64::try_from(bound).unwrap_or_default());
        within_bounds(param, |bound| Decimal::from(seconds).cmp(&bound), worded)?;
        Ok(seconds.into())
    }

    fn expectation(&self, param: &Param) -> String {
        format!("a length of time in whole seconds{}", bounds_in_words(param))
    }

    fn ability(&self) -> Option<&'static str> {
        Some("duration")
    }

    fn schema(&self, param: &Param) -> Value {
        described(json!({ "type": "integer" }), param)
    }

    fn question(&self, _: &Param, _: bool) -> Phrase {
        Phrase::new("ask.duration")
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("duration", value.clone())
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Duration
    }

    fn draft(&self, _: &Param, value: Option<&Value>, _: &str) -> Value {
        let Some(seconds) = value.and_then(Value::as_u64) else {
            return json!({ "count": "", "unit": "60" });
        };
        let unit = UNITS.iter().map(|(unit, _)| *unit).find(|unit| seconds % unit == 0).unwrap_or(1);
        json!({ "count": (seconds / unit).to_string(), "unit": unit.to_string() })
    }

    fn read(&self, param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
        let number = |text: &Value| numeral::exact(&text_in(text)?, locale);
        let product = || number(&draft["count"])?.checked_mul(number(&draft["unit"])?);
        let seconds = product().or_else(|| number(draft)).filter(Decimal::is_integer);
        let seconds = seconds.and_then(|seconds| u64::try_from(seconds).ok());
        self.accept(param, &seconds.map_or_else(|| draft.clone(), Value::from))
            .map_err(|it| it.under("count"))
    }

    fn is_blank(&self, _: &Param, draft: &Value) -> bool {
        is_blank(draft) || draft.is_object() && is_blank(&draft["count"])
    }

    fn grounding(&self) -> Grounding {
        Grounding::Stated
    }
}
