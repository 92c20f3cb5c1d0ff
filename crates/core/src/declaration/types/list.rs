//! Several values of one type.

use serde_json::{Value, json};

use super::{Editor, Grounding, Param, ParamType, Problem, TypeRules, about, choice, is_blank, problem};
use crate::{
    declaration::validate::require,
    limits,
    phrase::{Phrase, formatted},
};

pub struct List;

fn is_of_choices(param: &Param) -> bool {
    param.item().kind == ParamType::Enum
}

/// The list of `items`, if they are as many as the param takes.
fn counted(param: &Param, items: Vec<Value>) -> Result<Value, Problem> {
    let count = param.item_count();
    // A choice is in the list or it is not.
    let is_repeated = |at: usize| is_of_choices(param) && items[..at].contains(&items[at]);
    let items: Vec<_> = (0..items.len()).filter(|at| !is_repeated(*at)).map(|at| items[at].clone()).collect();
    match items.len() {
        length if count.contains(&length) => Ok(items.into()),
        0 => Err(problem("problem.empty")),
        _ => Err(Phrase::new("problem.count")
            .with("least", *count.start())
            .with("greatest", *count.end())
            .into()),
    }
}

fn items_of(value: &Value) -> Result<&[Value], Problem> {
    let items = value.as_array().filter(|items| items.len() <= limits::ARGS_VALUES);
    items.map(Vec::as_slice).ok_or_else(|| problem("problem.empty"))
}

impl TypeRules for List {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        let accept = |(at, item)| param.item().vet(item).map_err(|problem| problem.under(at));
        counted(param, items_of(value)?.iter().enumerate().map(accept).collect::<Result<_, _>>()?)
    }

    fn expectation(&self, param: &Param) -> String {
        let (count, item) = (param.item_count(), param.item().expectation());
        format!("an array of {} to {} items, each {item}", count.start(), count.end())
    }

    fn validate(&self, param: &Param) -> Result<(), &'static str> {
        let count = param.item_count();
        require(param.items.is_some(), "a list needs `items`")?;
        require(
            param.item().kind != ParamType::List,
            "a list cannot hold lists: put the inner one in a group",
        )?;
        require(
            !count.is_empty() && *count.start() >= 1 && *count.end() <= limits::LIST_ITEMS,
            "a list has from 1 to 50 items",
        )
    }

    fn ability(&self) -> Option<&'static str> {
        Some("list")
    }

    fn schema(&self, param: &Param) -> Value {
        let count = param.item_count();
        let items = param.item().schema();
        about(
            json!({ "type": "array", "items": items, "minItems": count.start(), "maxItems": count.end() }),
            param,
        )
    }

    fn question(&self, param: &Param, is_plural: bool) -> Phrase {
        if is_of_choices(param) {
            return Phrase::new("ask.choices").with("choices", choice::labels(param.item()));
        }
        Phrase::new(if is_plural { "ask.values" } else { "ask.value" })
    }

    fn wording(&self, param: &Param, value: &Value) -> Value {
        let items = self.parts(param, value).into_iter().map(|(_, item, value)| item.wording(value));
        formatted("list", Value::from_iter(items))
    }

    fn editor(&self, param: &Param) -> Editor {
        if is_of_choices(param) { Editor::Checkboxes } else { Editor::Rows }
    }

    fn draft(&self, param: &Param, value: Option<&Value>, locale: &str) -> Value {
        let draft = |item| param.item().draft(item, locale);
        match value.and_then(Value::as_array) {
            Some(items) => items.iter().map(Some).map(draft).collect(),
            None if is_of_choices(param) => json!([]),
            None => json!([draft(None)]),
        }
    }

    /// A row that was added and left blank is no item.
    fn read(&self, param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
        let item = param.item();
        let rows = items_of(draft)?.iter().enumerate().filter(|(_, row)| !item.is_blank(row));
        let read = |(at, row)| item.read(row, locale).map_err(|problem| problem.under(at));
        counted(param, rows.map(read).collect::<Result<_, _>>()?)
    }

    fn is_blank(&self, param: &Param, draft: &Value) -> bool {
        is_blank(draft) || items_of(draft).is_ok_and(|rows| rows.iter().all(|row| param.item().is_blank(row)))
    }

    fn grounding(&self) -> Grounding {
        Grounding::Parts
    }

    fn parts<'a>(&self, param: &'a Param, value: &'a Value) -> Vec<(String, &'a Param, &'a Value)> {
        let items = items_of(value).unwrap_or_default().iter().enumerate();
        items.map(|(at, item)| (at.to_string(), param.item(), item)).collect()
    }
}
