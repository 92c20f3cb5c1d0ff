//! The file format, the same in TOML and JSON. Stored files must open in every later release, so a field is
//! never renamed or given a new meaning.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Intent, Project, ProjectAction, ProjectBuilder, ProjectError, require};
use crate::Consent;

const FORMAT: u32 = 1;
const FILE_BYTES: usize = 1024 * 1024;

/// Read first, so that a later format is reported as that and not as its first new field.
#[derive(Deserialize)]
#[serde(expecting = "a project, with `format` and `actions`")]
struct Header {
    format: Option<Whole>,
}

/// Unknown fields are refused: a misspelt `needs_yes` must not pass unseen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Whole,
    #[serde(default)]
    needs_yes: Vec<IntentName>,
    #[serde(default)]
    timeout_seconds: BTreeMap<IntentName, Seconds>,
    #[serde(default)]
    actions: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an action, with `key`, `version`, `intent` and `description`")]
struct Action {
    key: String,
    version: Whole,
    intent: IntentName,
    description: String,
    title: Option<String>,
    #[serde(default)]
    examples: Vec<String>,
    timeout_seconds: Option<Seconds>,
    #[serde(default)]
    needs_yes: bool,
    consent: Option<ConsentName>,
    #[serde(default)]
    destructive: bool,
    #[serde(default)]
    schema: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Whole(u32);

impl TryFrom<Value> for Whole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let whole = value.as_f64().filter(|number| f64::from(*number as u32) == *number);
        whole.map(|number| Self(number as u32)).ok_or("expected a whole number, with no quotes")
    }
}

/// A position in `INTENTS`.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct IntentName(usize);

const INTENTS: [(&str, Intent); 4] =
    [("read", Intent::Read), ("navigate", Intent::Navigate), ("view", Intent::View), ("edit", Intent::Edit)];

impl IntentName {
    fn intent(&self) -> Intent {
        INTENTS[self.0].1
    }
}

impl TryFrom<String> for IntentName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let position = INTENTS.iter().position(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        position
            .map(Self)
            .ok_or_else(|| format!("unknown intent {text:?}, expected read, navigate, view or edit"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ConsentName(Consent);

impl TryFrom<String> for ConsentName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "natural" => Ok(Self(Consent::Natural)),
            "plain" => Ok(Self(Consent::Plain)),
            "button" => Ok(Self(Consent::Button)),
            _ => Err(format!("unknown consent {text:?}, expected natural, plain or button")),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Seconds(Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let timeout = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        super::action::validate_timeout(timeout).map(|()| Self(timeout))
    }
}

pub(super) fn from_toml(contents: &[u8]) -> Result<ProjectBuilder, ProjectError> {
    fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
        toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())
    }
    read(contents, parse, parse).map_err(ProjectError)
}

pub(super) fn from_json(contents: &[u8]) -> Result<ProjectBuilder, ProjectError> {
    fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
        serde_json::from_str(text).map_err(|error| format!("JSON parse error: {error}"))
    }
    read(contents, parse, parse).map_err(ProjectError)
}

type Parse<T> = fn(&str) -> Result<T, String>;

fn read(contents: &[u8], header: Parse<Header>, file: Parse<File>) -> Result<ProjectBuilder, String> {
    require(contents.len() <= FILE_BYTES, "the file is over 1 MB")?;
    let text = str::from_utf8(contents).map_err(|error| format!("save the file as UTF-8: {error}"))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    match header(&text)?.format.map(|format| format.0) {
        Some(FORMAT) => Ok(file(&text)?.into()),
        Some(other) => Err(format!("the file has `format` {other}, and this release reads format {FORMAT}")),
        None => Err(format!("the file has no `format` at its top level: set it to {FORMAT}")),
    }
}

impl From<File> for ProjectBuilder {
    fn from(file: File) -> Self {
        let builder = file.needs_yes.iter().map(IntentName::intent).fold(Project::builder(), Self::needs_yes);
        let timeouts = file.timeout_seconds.iter();
        let builder = timeouts.fold(builder, |builder, (name, time)| builder.timeout(name.intent(), time.0));
        file.actions.into_iter().map(ProjectAction::from).fold(builder, Self::action)
    }
}

impl From<Action> for ProjectAction {
    fn from(entry: Action) -> Self {
        let action = Self {
            schema: Value::from(entry.schema).into(),
            timeout: entry.timeout_seconds.map(|seconds| seconds.0),
            needs_yes: entry.needs_yes,
            ..Self::new(&entry.key, entry.version.0, entry.intent.intent(), &entry.description)
        };
        let action = entry.consent.iter().fold(action, |action, name| action.consent(name.0));
        let action = if entry.destructive { action.destructive() } else { action };
        entry.title.iter().fold(action.examples(entry.examples), |action, title| action.title(title))
    }
}
