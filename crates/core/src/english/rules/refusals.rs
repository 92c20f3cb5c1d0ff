//! Values that were understood and cannot be taken. The user is told why, and asked again.

use serde_json::{Value, json};

use super::{Move, Open, details::Detail};
use crate::{
    Args, Date, Param, ParamType,
    english::{
        candidates::vet,
        grammar::{Doubt, Sentence},
    },
    phrase::{Phrase, formatted},
};

/// The moves that refuse `detail`, if it does not fit. The old value goes too, or a yes could be taken for the new.
pub fn of(detail: &Detail, open: Open, sentence: &Sentence) -> Vec<Move> {
    use ParamType::{DateRange, Duration, List, Money, Number};
    let Detail { param, value, span, kind } = detail;
    let (Money | DateRange | Duration | List | Number, Err(phrase)) = (kind, vet(param, value)) else {
        return Vec::new();
    };
    let remark = match half_period(value) {
        Some(question) => Some(Move::Ask(question)),
        None if is_half_said(param, value) => None,
        None if value.is_null() => Some(Move::PassOver {
            words: sentence.quote(span.clone()).to_owned(),
            doubt: Some(Doubt::Inexact),
        }),
        // An optional list may be emptied.
        None if !param.required && value.as_array().is_some_and(Vec::is_empty) => None,
        None => Some(Move::Refuse(phrase)),
    };
    if let Some(rows) = fitting_fields(param, value) {
        let args = Args::new().with(&param.name, rows);
        return [Move::Propose { action: open.declaration.name.clone(), args }]
            .into_iter()
            .chain(remark)
            .collect();
    }
    // One bad edit does not cost a whole list. The reply says why it is as it was.
    let stays = *kind == List && value.as_array().is_some_and(|items| !items.is_empty());
    let forget = (open.declaration.needs_yes() && !stays).then(|| Move::Forget { param: param.name.clone() });
    forget.into_iter().chain(remark).collect()
}

/// Whether `value` is only the length of a period, or only a currency that the param takes.
fn is_half_said(param: &Param, value: &Value) -> bool {
    value.get("stay").is_some() || value.get("amount").is_none() && kept(param, value).is_some()
}

/// What still holds of a value that is not taken: a period's one end, or an amount's currency.
pub fn kept(param: &Param, value: &Value) -> Option<Value> {
    if param.kind == ParamType::DateRange {
        return (half_period(value).is_some() || value.get("stay").is_some()).then(|| value.clone());
    }
    let code = value["currency"].as_str().filter(|code| param.currencies.iter().any(|own| own == code))?;
    Some(json!({ "currency": code }))
}

/// The rows without the fields that do not fit, which are then asked for.
fn fitting_fields(list: &Param, rows: &Value) -> Option<Value> {
    (list.kind == ParamType::List && list.item().kind == ParamType::Group).then_some(())?;
    let fitting = |row| {
        let fields = list.item().parts(row).into_iter();
        Value::from_iter(fields.filter_map(|(name, field, value)| Some((name, vet(field, value).ok()?))))
    };
    list.accept(&rows.as_array()?.iter().map(fitting).collect())
}

/// The question for the end that a period lacks.
pub fn half_period(value: &Value) -> Option<Phrase> {
    let day = |end| value.get(end)?.as_str()?.parse::<Date>().ok();
    let (code, day) = match (day("start"), day("end")) {
        (Some(first), None) => ("unclear.last_day", first),
        (None, Some(last)) => ("unclear.first_day", last),
        _ => return None,
    };
    Some(Phrase::new(code).with("day", formatted("date", day)))
}
