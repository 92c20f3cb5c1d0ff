//! Named fields that belong together, such as an address. They can come one at a time.

use serde_json::{Map, Value, json};

use super::{Editor, Grounding, Param, Problem, TypeRules, about, is_blank, problem};
use crate::{
    declaration::validate::{repeats, require},
    limits,
    phrase::formatted,
};

pub struct Group;

/// The JSON Schema of an object with these properties. It requires none, since that would invite a guess.
pub fn object_schema(params: &[Param]) -> Value {
    let properties: Map<_, _> = params.iter().map(|param| (param.name.clone(), param.schema())).collect();
    json!({ "type": "object", "properties": properties })
}

/// Each field that `value` has, as `clean` gives it. A null is a field that is left out.
fn cleaned(
    param: &Param,
    value: &Value,
    clean: impl Fn(&Param, &Value) -> Result<Value, Problem>,
) -> Result<Value, Problem> {
    let is_field = |name: &String| param.fields.iter().any(|field| field.name == *name);
    let given = value
        .as_object()
        .filter(|given| given.keys().all(is_field))
        .ok_or_else(|| problem("problem.refused"))?;
    let mut fields = Map::new();
    for field in &param.fields {
        let Some(value) = given.get(&field.name).filter(|value| !value.is_null()) else { continue };
        let value = clean(field, value).map_err(|problem| problem.under(&field.name))?;
        fields.extend((!value.is_null()).then(|| (field.name.clone(), value)));
    }
    if fields.is_empty() { Err(problem("problem.blank")) } else { Ok(fields.into()) }
}

impl TypeRules for Group {
    fn accept(&self, param: &Param, value: &Value) -> Result<Value, Problem> {
        cleaned(param, value, Param::vet)
    }

    fn expectation(&self, param: &Param) -> String {
        let fields: Vec<_> =
            param.fields.iter().map(|it| format!("`{}` ({})", it.name, it.expectation())).collect();
        format!("an object with no fields but {}", fields.join(", "))
    }

    fn validate(&self, Param { fields, .. }: &Param) -> Result<(), &'static str> {
        require((1..=limits::PARAMS).contains(&fields.len()), "a group needs 1 to 8 `fields`")?;
        require(
            !repeats(&fields.iter().map(|field| &field.name).collect::<Vec<_>>()),
            "two fields share a name",
        )
    }

    fn ability(&self) -> Option<&'static str> {
        Some("group")
    }

    fn schema(&self, param: &Param) -> Value {
        about(object_schema(&param.fields), param)
    }

    fn wording(&self, param: &Param, value: &Value) -> Value {
        let fields = self.parts(param, value).into_iter();
        formatted(
            "group",
            Value::from_iter(fields.map(|(_, field, value)| json!([field.label, field.wording(value)]))),
        )
    }

    fn editor(&self, _: &Param) -> Editor {
        Editor::Fields
    }

    fn draft(&self, param: &Param, value: Option<&Value>, locale: &str) -> Value {
        let draft = |field: &Param| field.draft(value.and_then(|value| value.get(&field.name)), locale);
        param.fields.iter().map(|field| (field.name.as_str(), draft(field))).collect()
    }

    fn read(&self, param: &Param, draft: &Value, locale: &str) -> Result<Value, Problem> {
        cleaned(param, draft, |field, draft| field.read(draft, locale))
    }

    fn is_blank(&self, param: &Param, draft: &Value) -> bool {
        is_blank(draft)
            || draft.is_object() && param.fields.iter().all(|field| field.is_blank(&draft[&field.name]))
    }

    fn grounding(&self) -> Grounding {
        Grounding::Parts
    }

    fn parts<'a>(&self, param: &'a Param, value: &'a Value) -> Vec<(String, &'a Param, &'a Value)> {
        param
            .fields
            .iter()
            .filter_map(|field| Some((field.name.clone(), field, value.get(&field.name)?)))
            .collect()
    }
}
