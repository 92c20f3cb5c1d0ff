//! What the session is told about an action. Handlers are never part of it.

mod consent;
mod form;
mod gap;
mod likeness;
mod param;
mod types;
mod validate;
mod values;

pub use consent::Consent;
pub use form::{Place, Zoned};
pub use gap::Gap;
pub use param::{Param, Tense};
pub(crate) use types::Grounding;
pub use types::{DURATION_UNITS, Editor, ParamType, Problem};
pub use validate::{CANCEL_TOOL, CONFIRM_TOOL, is_identifier};

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Args, limits};

/// Whether an action needs a yes, and why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Changes nothing stored, so it runs at once.
    Lookup,
    /// Clicks or fills one of the page's controls.
    PageControl,
    /// Sends one of the page's forms.
    PageSubmit,
    /// Is read back and needs a yes. So does any kind from a later version.
    #[default]
    #[serde(other)]
    Action,
}

/// What the app's screen offers for an action, so that the assistant can mention it.
///
/// ```
/// # use avatar_actions_core::Ui;
/// let ui = Ui::new().inputs(["email"]).review();
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ui {
    pub(crate) inputs: Vec<String>,
    pub(crate) review: bool,
}

impl Ui {
    const ALL: &str = "*";

    /// Nothing on screen.
    pub fn new() -> Self {
        Self::default()
    }

    /// The screen has an input for each of these params.
    #[must_use]
    pub fn inputs(self, params: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { inputs: params.into_iter().map(|param| param.as_ref().to_owned()).collect(), ..self }
    }

    /// The screen has an input for every param.
    #[must_use]
    pub fn all_inputs(self) -> Self {
        self.inputs([Self::ALL])
    }

    /// The screen shows the details with Confirm and Cancel.
    #[must_use]
    pub fn review(self) -> Self {
        Self { review: true, ..self }
    }

    pub(crate) fn has_input(&self, param: &str) -> bool {
        self.inputs.iter().any(|name| name == param || name == Self::ALL)
    }
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Declaration {
    pub name: String,
    pub description: String,
    pub title: String,
    pub kind: Kind,
    pub consent: Consent,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub destructive: bool,
    /// In asking order.
    pub params: Vec<Param>,
    /// What the app fills in when the action starts.
    #[serde(skip_serializing_if = "Args::is_empty")]
    pub defaults: Args,
    /// Whether the app works something out from the details, which is then read back with them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub prepare: bool,
    /// Whether its run makes way for other actions once it has started.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub background: bool,
    pub ui: Ui,
    /// What the action acts on, such as "order A-1042".
    pub subject: Option<String>,
    /// Things a user might say to ask for the action.
    pub examples: Vec<String>,
    pub timeout_ms: Option<u64>,
    pub review_ms: Option<u64>,
}

impl Declaration {
    pub fn new(name: &str, description: &str) -> Self {
        Self { name: name.into(), description: description.into(), title: readable(name), ..Self::default() }
    }

    pub fn needs_yes(&self) -> bool {
        self.kind == Kind::Action
    }

    /// Whether a run can have lasting effects, so that a lost result leaves doubt.
    pub fn has_effects(&self) -> bool {
        matches!(self.kind, Kind::Action | Kind::PageSubmit)
    }

    pub fn is_page_control(&self) -> bool {
        matches!(self.kind, Kind::PageControl | Kind::PageSubmit)
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    pub fn run_time(&self) -> Duration {
        let usual = if self.background { limits::BACKGROUND_TIME } else { limits::RUN_TIME };
        self.timeout_ms.map_or(usual, Duration::from_millis)
    }

    pub fn longest_run_time(&self) -> Duration {
        if self.background { limits::BACKGROUND_TIME } else { limits::LONGEST_RUN_TIME }
    }

    /// The user waits for `prepare`, even of an action whose run they will not wait for.
    pub fn prepare_time(&self) -> Duration {
        if self.background { limits::RUN_TIME } else { self.run_time() }
    }

    pub fn review_time(&self) -> Duration {
        self.review_ms.map_or(limits::REVIEW_TIME, Duration::from_millis)
    }

    /// The required params that `args` lacks, and the groups that lack a field, in asking order.
    pub fn missing<'a>(&'a self, args: &'a Args) -> impl Iterator<Item = &'a Param> {
        self.params.iter().filter(|param| param.is_lacking(args.get(&param.name)))
    }

    /// Every param, with those inside lists and groups.
    pub fn all_params(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().flat_map(Param::tree)
    }

    /// With the consent that it must ask for: money needs a firm yes, whatever the app has set.
    #[must_use]
    pub fn with_least_consent(self) -> Self {
        let moves_money = self.needs_yes() && self.all_params().any(|param| param.kind == ParamType::Money);
        Self {
            consent: self.consent.max(if moves_money { Consent::Plain } else { Consent::Natural }),
            ..self
        }
    }

    /// What a session must be able to do to serve it, beyond what the first release could.
    pub fn needs(&self) -> Vec<&'static str> {
        let has = |is_it: fn(&Param) -> bool| self.all_params().any(is_it);
        let settings = [
            ("consent", self.consent != Consent::Natural),
            ("bounds", has(|param| param.min.or(param.max).is_some())),
            ("tense", has(|param| param.tense == Tense::Past)),
            ("verbatim", has(|param| param.verbatim)),
            ("search", has(|param| param.search)),
            ("prepare", self.prepare),
            ("background", self.background),
            ("default", !self.defaults.is_empty()),
        ];
        let settings = settings.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name);
        self.types_needed().chain(settings).collect()
    }

    /// Its types that the first release did not have. A list or a group that is bound by a schema was JSON to it.
    pub fn types_needed(&self) -> impl Iterator<Item = &'static str> {
        let params = self.params.iter().filter(|param| !param.is_schema_bound).flat_map(Param::tree);
        params.filter_map(|param| param.kind.rules().ability())
    }

    /// The JSON Schema of its args. A required property invites a guess, so an action that is read back has none.
    pub fn schema(&self) -> serde_json::Value {
        let is_required = |param: &&Param| param.required && self.defaults.get(&param.name).is_none();
        let mut schema = types::object_schema(&self.params);
        if !self.needs_yes() {
            schema["required"] =
                self.params.iter().filter(is_required).map(|param| param.name.as_str()).collect();
        }
        schema
    }

    /// Whether `other` differs in no more than its wording, as a translation does, and what it starts with.
    pub fn has_same_terms(&self, other: &Self) -> bool {
        let unworded = |declaration: &Self| {
            let params = declaration.params.iter().map(Param::unworded).collect();
            let (description, title, examples, defaults) = Default::default();
            Self { description, title, examples, defaults, params, ..declaration.clone() }
        };
        self == other || unworded(self) == unworded(other)
    }

    /// Whether a user would see a difference in an action that has started. Defaults count only at its start.
    pub fn differs_in_wording(&self, other: &Self) -> bool {
        *self != Self { defaults: self.defaults.clone(), ..other.clone() }
    }

    /// What is left when only its name, its kind and its limits still matter.
    pub fn outline(&self) -> Self {
        let (name, title) = (self.name.clone(), self.title.clone());
        Self {
            name,
            title,
            kind: self.kind,
            timeout_ms: self.timeout_ms,
            background: self.background,
            ..Self::default()
        }
    }

    /// The clean form of all of `args`, or why one does not fit. `null` clears an optional param.
    pub fn accept(&self, args: &Args) -> Result<Args, String> {
        if args.is_oversized() {
            return Err(format!("the details of `{}` are {}", self.name, limits::OVERSIZED));
        }
        let mut clean = Args::new();
        for (name, value) in args.iter() {
            let param = self
                .param(name)
                .ok_or_else(|| format!("`{}` has no param `{}`", self.name, limits::printable(name)))?;
            // A null leaves out an optional detail, or has one asked for in place of its default.
            let may_be_null = !param.required || self.defaults.get(name).is_some();
            let value =
                if value.is_null() && may_be_null { Some(value.clone()) } else { param.accept(value) };
            let misfit = || format!("`{name}` of `{}` must be {}", self.name, param.expectation());
            clean.insert(name, value.ok_or_else(misfit)?);
        }
        Ok(clean)
    }
}

/// The subject and the defaults are the user's data, so they stay out.
impl fmt::Debug for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Declaration")
            .field("name", &self.name)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

/// `team_size` and `teamSize` as "Team size". Runs of capitals, as in "EMEA", are kept.
pub fn readable(name: &str) -> String {
    // "Helios GmbH" is written for people already.
    if name.contains(' ') && name.contains(char::is_uppercase) {
        return name.to_owned();
    }
    let mut words = String::new();
    let mut chars = name.chars().peekable();
    let mut after_lowercase = false;
    while let Some(c) = chars.next() {
        if c == '_' {
            words.push(' ');
        } else if words.is_empty() {
            words.push(c.to_ascii_uppercase());
        } else if after_lowercase && c.is_ascii_uppercase() {
            let starts_word = chars.peek().is_some_and(char::is_ascii_lowercase);
            words.extend([' ', if starts_word { c.to_ascii_lowercase() } else { c }]);
        } else {
            words.push(c);
        }
        after_lowercase = c.is_ascii_lowercase();
    }
    words
}
