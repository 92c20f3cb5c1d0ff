//! The configuration file. Stored files must open in every later release, so a field is never renamed or given a
//! new meaning. Unknown fields are refused: a misspelt limit must not pass unseen.

use std::{
    env,
    error::Error,
    fmt::Display,
    fs,
    io::Read,
    num::NonZeroU32,
    path::{Path, PathBuf},
    time::Duration,
};

use avatar_actions_server::{
    Avatar, AvatarServer, Limits, Model, Project, ReceiptKey, RedisStore, TokenKey, Transcriber,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::records::Records;

const FORMAT: u32 = 1;
const FILE_BYTES: u64 = 1024 * 1024;
const LISTEN: &str = "127.0.0.1:8787";

type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct Config {
    pub listen: String,
    pub metrics_listen: Option<String>,
    pub server: AvatarServer,
    /// What looks misspelt in the projects.
    pub warnings: Vec<String>,
}

/// Read first, so that a later format is reported as that and not as its first new field.
#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    listen: Option<String>,
    metrics_listen: Option<String>,
    store_url: Option<String>,
    #[serde(default)]
    event_values: bool,
    #[serde(default)]
    origins: Vec<String>,
    #[serde(default)]
    same_origin: bool,
    #[serde(default)]
    limits: LimitsTable,
    #[serde(default)]
    avatars: Vec<AvatarTable>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of limits")]
struct LimitsTable {
    message_bytes: Option<usize>,
    messages_per_minute: Option<u32>,
    turns_per_minute: Option<u32>,
    sessions: Option<usize>,
    sessions_per_principal: Option<usize>,
    model_calls_per_turn: Option<u32>,
    model_calls_per_hour: Option<u32>,
    history_length: Option<usize>,
    recording_bytes: Option<usize>,
    recordings_per_minute: Option<u32>,
    resume_seconds: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an avatar, with an `id`")]
struct AvatarTable {
    id: String,
    #[serde(default)]
    instructions: String,
    #[serde(default)]
    site_actions: bool,
    #[serde(default)]
    page_controls: bool,
    max_actions: Option<usize>,
    ground_details: Option<bool>,
    project: Option<PathBuf>,
    model: Option<ModelTable>,
    transcriber: Option<TranscriberTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `url` and `name`")]
struct TranscriberTable {
    url: String,
    name: String,
    key_env: Option<String>,
    key_header: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `url` and `name`")]
struct ModelTable {
    url: String,
    name: String,
    key_env: Option<String>,
    key_header: Option<String>,
    api: Option<String>,
    timeout_seconds: Option<NonZeroU32>,
    #[serde(default)]
    options: Map<String, Value>,
}

impl Config {
    pub fn load(path: &Path, records: &Records) -> Fallible<Self> {
        let file = read(path).and_then(|bytes| File::parse(&bytes)).map_err(at(path.display()))?;
        let (of_usage, of_events) = (records.clone(), records.clone());
        let mut builder = AvatarServer::builder(TokenKey::from_env()?)
            .limits(file.limits.into())
            .receipt_key(ReceiptKey::from_env()?)
            .on_usage(move |usage| of_usage.note_usage(usage))
            .on_event(move |event| of_events.note_event(event))
            .event_values(file.event_values);
        if let Some(store) = setting(path, "store_url", file.store_url, |url| Ok(RedisStore::new(url)?))? {
            builder = builder.store(store);
        }
        if let Some(secret) = variable("AVATAR_OTHER_TOKEN_SECRET") {
            builder = builder.accept_key(TokenKey::new(secret).map_err(at("AVATAR_OTHER_TOKEN_SECRET"))?);
        }
        if file.same_origin {
            builder = builder.allow_same_origin();
        }
        builder = file.origins.into_iter().fold(builder, |builder, origin| builder.allow_origin(origin));
        let mut warnings = Vec::new();
        for avatar in file.avatars {
            let place = format!("{}: avatar {:?}", path.display(), avatar.id);
            builder = builder.avatar(avatar.load(path, &mut warnings).map_err(at(place))?);
        }
        let listen = setting(path, "listen", file.listen, address)?.unwrap_or(LISTEN.into());
        let metrics_listen = setting(path, "metrics_listen", file.metrics_listen, address)?;
        Ok(Self { listen, metrics_listen, warnings, server: builder.build().map_err(at(path.display()))? })
    }
}

/// A field of the file, or the variable of the same name that replaces it.
fn setting<T>(
    path: &Path,
    name: &str,
    in_file: Option<String>,
    parse: fn(&str) -> Fallible<T>,
) -> Fallible<Option<T>> {
    let variable_name = format!("AVATAR_{}", name.to_uppercase());
    let given = (variable(&variable_name).map(|text| (text, variable_name)))
        .or(in_file.map(|text| (text, format!("{}: `{name}`", path.display()))));
    Ok(given.map(|(text, place)| parse(&text).map_err(at(place))).transpose()?)
}

impl File {
    fn parse(bytes: &[u8]) -> Fallible<Self> {
        let text = str::from_utf8(bytes).map_err(|error| format!("save the file as UTF-8: {error}"))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        match from_toml::<Header>(&text)?.format {
            Some(FORMAT) => from_toml(&text),
            Some(other) => {
                Err(format!("it has `format` {other}, and this release reads format {FORMAT}").into())
            }
            None => Err(format!("it has no `format`: put `format = {FORMAT}` on its first line").into()),
        }
    }
}

impl From<LimitsTable> for Limits {
    fn from(table: LimitsTable) -> Self {
        let limits = Self::default();
        let limits = table.message_bytes.into_iter().fold(limits, Self::message_bytes);
        let limits = table.messages_per_minute.into_iter().fold(limits, Self::messages_per_minute);
        let limits = table.turns_per_minute.into_iter().fold(limits, Self::turns_per_minute);
        let limits = table.sessions.into_iter().fold(limits, Self::sessions);
        let limits = table.sessions_per_principal.into_iter().fold(limits, Self::sessions_per_principal);
        let limits = table.model_calls_per_turn.into_iter().fold(limits, Self::model_calls_per_turn);
        let limits = table.model_calls_per_hour.into_iter().fold(limits, Self::model_calls_per_hour);
        let limits = table.history_length.into_iter().fold(limits, Self::history_length);
        let limits = table.recording_bytes.into_iter().fold(limits, Self::recording_bytes);
        let limits = table.recordings_per_minute.into_iter().fold(limits, Self::recordings_per_minute);
        table.resume_seconds.map(Duration::from_secs).into_iter().fold(limits, Self::resume_time)
    }
}

impl AvatarTable {
    fn load(self, config_path: &Path, warnings: &mut Vec<String>) -> Fallible<Avatar> {
        let model = match self.model {
            Some(table) => Some(table.load()?),
            None => Model::from_env()?,
        };
        let avatar = Avatar::new(self.id.trim())
            .instructions(self.instructions)
            .site_actions(self.site_actions)
            .page_controls(self.page_controls)
            .ground_details(self.ground_details.unwrap_or(true))
            .transcriber(
                self.transcriber
                    .map_or_else(|| Ok(Transcriber::from_env()?), |table| table.load().map(Some))?,
            )
            .model(model);
        let avatar = self.max_actions.into_iter().fold(avatar, Avatar::max_actions);
        let Some(path) = self.project.map(|path| config_path.with_file_name("").join(path)) else {
            return Ok(avatar);
        };
        let project = project(&path).map_err(at(path.display()))?;
        warnings.extend(project.warnings().into_iter().map(|warning| at(path.display())(warning)));
        Ok(avatar.project(project))
    }
}

impl ModelTable {
    fn load(self) -> Fallible<Model> {
        let mut model = Model::new(&self.url, &self.name)?;
        if let Some(name) = &self.key_env {
            model = model.key(&key_in(name)?).map_err(at(name.trim()))?;
        }
        model = self.key_header.iter().try_fold(model, |model, name| model.key_header(name))?;
        if let Some(api) = self.api {
            model = model.api(api.parse()?);
        }
        if let Some(seconds) = self.timeout_seconds {
            model = model.timeout(Duration::from_secs(seconds.get().into()));
        }
        Ok(self.options.into_iter().fold(model, |model, (name, value)| model.option(name, value)))
    }
}

impl TranscriberTable {
    fn load(self) -> Fallible<Transcriber> {
        let mut transcriber = Transcriber::new(&self.url, &self.name).map_err(at("`transcriber`"))?;
        if let Some(name) = &self.key_env {
            transcriber = transcriber.key(&key_in(name)?).map_err(at(name.trim()))?;
        }
        Ok(self.key_header.iter().try_fold(transcriber, |transcriber, name| transcriber.key_header(name))?)
    }
}

fn key_in(variable_name: &str) -> Fallible<String> {
    let name = variable_name.trim();
    // Anything else may be the key itself, which must not be printed.
    if name.is_empty() || !name.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_')) {
        return Err("`key_env` must name an environment variable in capitals, like OPENAI_API_KEY".into());
    }
    Ok(variable(name).ok_or_else(|| format!("`key_env` names {name}, which is not set"))?)
}

fn project(path: &Path) -> Fallible<Project> {
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    Ok(if is_json { Project::from_json(read(path)?) } else { Project::from_toml(read(path)?) }?)
}

fn address(text: &str) -> Fallible<String> {
    let text = text.trim();
    let is_host = |host: &str| !host.is_empty() && !host.contains('/');
    match text.rsplit_once(':') {
        Some((host, port)) if is_host(host) && port.parse::<u16>().is_ok() => Ok(text.to_owned()),
        _ => Err(format!("{text:?} is not an address and port, like \"{LISTEN}\"").into()),
    }
}

fn read(path: &Path) -> Fallible<Vec<u8>> {
    let mut bytes = Vec::new();
    if fs::File::open(path)?.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        return Err("the file is over 1 MB".into());
    }
    Ok(bytes)
}

/// toml's own message shows the whole line, where someone may have put a key.
fn from_toml<T: DeserializeOwned>(text: &str) -> Fallible<T> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
        format!("line {}, column {column}: {}", before.matches('\n').count() + 1, error.message()).into()
    })
}

fn at<E: Display>(place: impl Display) -> impl FnOnce(E) -> String {
    move |error| format!("{place}: {error}")
}

pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
