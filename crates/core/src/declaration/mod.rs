//! What the session is told about an action. Handlers are never part of it.

mod consent;
mod param;
mod validate;

pub use consent::Consent;
pub use param::{Param, ParamType, Tense};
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
        self.timeout_ms.map_or(limits::RUN_TIME, Duration::from_millis)
    }

    pub fn review_time(&self) -> Duration {
        self.review_ms.map_or(limits::REVIEW_TIME, Duration::from_millis)
    }

    /// The required params that `args` lacks, in asking order.
    pub fn missing<'a>(&'a self, args: &'a Args) -> impl Iterator<Item = &'a Param> {
        self.params.iter().filter(|param| param.required && args.get(&param.name).is_none())
    }

    /// Whether `other` differs in no more than its wording, as a translation does.
    pub fn has_same_terms(&self, other: &Self) -> bool {
        let unworded = |declaration: &Self| {
            let param = |param: &Param| {
                let (description, label) = (String::new(), String::new());
                Param {
                    description,
                    label,
                    question: None,
                    labels: Vec::new(),
                    aliases: Vec::new(),
                    ..param.clone()
                }
            };
            let params = declaration.params.iter().map(param).collect();
            let (description, title) = (String::new(), String::new());
            Self { description, title, examples: Vec::new(), params, ..declaration.clone() }
        };
        self == other || unworded(self) == unworded(other)
    }

    /// What is left when only its name, its kind and its limits still matter.
    pub fn outline(&self) -> Self {
        let (name, title) = (self.name.clone(), self.title.clone());
        Self { name, title, kind: self.kind, timeout_ms: self.timeout_ms, ..Self::default() }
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
            let value =
                if value.is_null() && !param.required { Some(value.clone()) } else { param.accept(value) };
            let misfit = || format!("`{name}` of `{}` must be {}", self.name, param.expectation());
            clean.insert(name, value.ok_or_else(misfit)?);
        }
        Ok(clean)
    }
}

/// The subject is the user's data, so it stays out.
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
