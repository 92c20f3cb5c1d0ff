//! Numbers: whole ones in a range, and any others within decimal bounds.

use serde_json::{Value, json};

use super::{
    Editor, Grounding, Param, Problem, TypeRules, bounds_in_words, described, problem, text_in, within_bounds,
};
use crate::{
    Decimal, numeral,
    phrase::{Phrase, formatted},
};

/// Above this a float no longer holds every whole number.
const EXACT: f64 = (1_u64 << 53) as f64;

pub struct Number;

/// The JSON number that is written as `bound` is, so that 0.1 is not below a least of 0.1.
fn as_json(bound: Decimal) -> Value {
    serde_json::from_str(&bound.normalize().to_string()).unwrap_or_default()
}

fn misfit(param: &Param) -> Problem {
    match param.range {
        Some((least, greatest)) => {
            Phrase::new("problem.whole").with("least", least).with("greatest", greatest).into()
        }
        None => problem("problem.number"),
    }
}

impl TypeRules for Number {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        let float = value.as_f64().ok_or_else(|| misfit(param))?;
        let whole = value.as_i64().or((float.fract() == 0.0 && float.abs() < EXACT).then_some(float as i64));
        if param
            .range
            .is_some_and(|(least, greatest)| whole.is_none_or(|whole| whole < least || whole > greatest))
        {
            return Err(misfit(param));
        }
        let compare = |bound| {
            float.partial_cmp(&as_json(bound).as_f64().unwrap_or(float)).unwrap_or(std::cmp::Ordering::Equal)
        };
        within_bounds(param, compare, as_json)?;
        Ok(whole.map_or_else(|| value.clone(), Value::from))
    }

    fn expectation(&self, param: &Param) -> String {
        let number = match param.range {
            Some((least, greatest)) => format!("a whole number from {least} to {greatest}"),
            None => "a number".into(),
        };
        number + &bounds_in_words(param)
    }

    fn schema(&self, param: &Param) -> Value {
        described(json!({ "type": if param.range.is_some() { "integer" } else { "number" } }), param)
    }

    fn question(&self, _: &Param, is_plural: bool) -> Phrase {
        Phrase::new(if is_plural { "ask.count" } else { "ask.value" })
    }

    fn wording(&self, _: &Param, value: &Value) -> Value {
        formatted("json", value.clone())
    }

    /// `type=number` drops what it cannot read, and the number pads of iOS have no minus.
    fn editor(&self, param: &Param) -> Editor {
        let keyboard = match param.range {
            _ if param.min.is_some_and(|min| min.is_sign_negative()) => None,
            Some((least, _)) => (least >= 0).then_some("numeric"),
            None => Some("decimal"),
        };
        Editor::Line { kind: "text", keyboard, purpose: None }
    }

    fn draft(&self, _: &Param, value: Option<&Value>, locale: &str) -> Value {
        value.map(|number| numeral::write(number, locale)).unwrap_or_default().into()
    }

    fn read(&self, param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
        let typed = text_in(draft).and_then(|text| numeral::parse(&text, locale));
        self.accept(param, typed.as_ref().unwrap_or(draft))
    }

    fn grounding(&self) -> Grounding {
        Grounding::Free
    }
}
