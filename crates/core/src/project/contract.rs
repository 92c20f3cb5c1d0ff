//! A compiled schema.

use std::{error::Error, str::FromStr};

use boon::{CompileError, Compiler, Format, SchemaIndex, Schemas, SchemeUrlLoader};
use serde_json::Value;

use super::{
    cost,
    params::{self, COMPOSED},
    schema::{Schema, expanded, items},
    violation,
};
use crate::{Args, DateTime, InvalidValue, ParamType, Phone, Time, offers::Contract};

/// The name under which a schema is compiled. Nothing is ever loaded from it.
const LOCATION: &str = "project://action/schema";

pub(super) struct Compiled {
    root: Value,
    schemas: Schemas,
    whole: SchemaIndex,
    properties: Vec<(String, SchemaIndex)>,
}

fn parses<T: FromStr<Err = InvalidValue>>(value: &Value) -> Result<(), Box<dyn Error>> {
    value.as_str().map(str::parse::<T>).transpose()?;
    Ok(())
}

fn compiler() -> Compiler {
    let mut compiler = Compiler::new();
    // With no scheme registered, it reads neither files nor the network.
    compiler.use_loader(Box::new(SchemeUrlLoader::new()));
    compiler.set_default_draft(boon::Draft::V2020_12);
    compiler.enable_format_assertions();
    for format in [
        Format { name: "phone", func: parses::<Phone> },
        Format { name: "date-time-local", func: parses::<DateTime> },
        Format { name: "partial-date-time", func: parses::<DateTime> },
        Format { name: "time-local", func: parses::<Time> },
        Format { name: "partial-time", func: parses::<Time> },
    ] {
        compiler.register_format(format);
    }
    compiler
}

fn mistake(error: CompileError) -> String {
    let cause = match error {
        CompileError::ValidationError { src, .. } => violation::in_schema(&src),
        CompileError::LoadUrlError { url, .. } | CompileError::UnsupportedUrlScheme { url } => {
            format!(
                "it refers to `{url}`, and only references within the schema, such as `#/$defs/a`, are read"
            )
        }
        other => format!("{other:#}"),
    };
    format!("the schema is not valid: {}", cause.replace(LOCATION, "").replace("project://action/", ""))
}

impl Compiled {
    pub fn new(schema: &Schema) -> Result<Self, String> {
        schema.validate()?;
        let (mut compiler, mut schemas) = (compiler(), Schemas::new());
        compiler.add_resource(LOCATION, schema.root.clone()).map_err(mistake)?;
        let mut compile =
            |at: &str| compiler.compile(&format!("{LOCATION}{at}"), &mut schemas).map_err(mistake);
        let whole = compile("")?;
        let properties = schema
            .order()
            .into_iter()
            .map(|name| Ok((name.to_owned(), compile(&format!("#/properties/{name}"))?)));
        let properties = properties.collect::<Result<_, String>>()?;
        Ok(Self { root: schema.root.clone(), schemas, whole, properties })
    }

    fn check(&self, param: &str, value: &Value, against: SchemaIndex) -> Result<(), String> {
        let schema = if param.is_empty() { &self.root } else { &self.root["properties"][param] };
        if !cost::is_affordable(&self.root, schema, value) {
            let place = if param.is_empty() { "the arguments".into() } else { format!("`{param}`") };
            return Err(format!(
                "{place} would take too long to check against the schema: make it shorter or less nested"
            ));
        }
        self.schemas.validate(value, against).map_err(|error| violation::in_args(&error, param, &self.root))
    }

    /// Adds the free text in `value`, which fits one or more of `schemas`.
    fn gather(&self, schemas: Vec<&Value>, value: &Value, texts: &mut Vec<(ParamType, String)>) {
        let schemas = expanded(&self.root, schemas);
        if schemas.iter().any(|schema| schema[COMPOSED] == true) {
            return;
        }
        match value {
            Value::String(text) => {
                let is_choice =
                    |schema: &&Value| items(&schema["enum"]).chain([&schema["const"]]).any(|it| it == value);
                let format = schemas.iter().find_map(|schema| schema["format"].as_str()).unwrap_or_default();
                if !schemas.iter().any(is_choice) && !params::is_derived(format) && !text.trim().is_empty() {
                    texts.push((params::of_format(format).unwrap_or(ParamType::String), text.clone()));
                }
            }
            Value::Array(list) => {
                for (at, item) in list.iter().enumerate() {
                    let inner = schemas.iter().filter_map(|schema| {
                        schema["prefixItems"].get(at).or(schema["items"].get(at)).or(schema.get("items"))
                    });
                    self.gather(inner.collect(), item, texts);
                }
            }
            Value::Object(map) => {
                for (key, item) in map {
                    let inner = schemas.iter().filter_map(|schema| {
                        schema["properties"].get(key).or(schema.get("additionalProperties"))
                    });
                    self.gather(inner.collect(), item, texts);
                }
            }
            _ => {}
        }
    }
}

impl Contract for Compiled {
    fn schema(&self) -> &Value {
        &self.root
    }

    fn verify(&self, args: &Args, complete: bool) -> Result<(), String> {
        if complete {
            return self.check("", &args.clone().into(), self.whole);
        }
        let mut given =
            self.properties.iter().filter_map(|(name, schema)| Some((name, args.get(name)?, schema)));
        given.try_for_each(|(name, value, schema)| self.check(name, value, *schema))
    }

    fn texts(&self, param: &str, value: &Value) -> Vec<(ParamType, String)> {
        let mut texts = Vec::new();
        self.gather(vec![&self.root["properties"][param]], value, &mut texts);
        texts
    }
}
