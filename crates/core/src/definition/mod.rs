//! An action as an app writes it: a declaration, with the code that never leaves the page.

mod check;
mod context;
mod output;
mod params;
mod prepared;
mod preview;
mod project;
mod queries;

pub use check::{Check, ValueOf};
pub use context::ActionContext;
pub use output::{ActionError, ActionOutput, IntoOutput, Json};
pub use params::{ActionParams, Field, ParamValue, Vet, deepest};
pub use prepared::{Prepared, RowValue};
pub use project::ActionRegistry;

use std::{collections::BTreeMap, fmt, pin::Pin, rc::Rc, time::Duration};

use queries::{Checker, Preparer, Searcher};
use serde_json::Value;

use crate::{
    Args, Consent, Param, ParamType, Ui,
    declaration::{Declaration, Kind},
    time,
    wire::{Ending, RunResult},
};

pub type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;
type Handler = Rc<dyn Fn(Args, ActionContext) -> LocalFuture<RunResult>>;

/// Something the assistant can do in the app.
///
/// ```
/// # use avatar_actions_core::*;
/// let invite = ActionDefinition::new("invite", "Invite a colleague.", |args: Args, _| async move {
///     Ok(format!("Invited {}.", args.text("email").unwrap_or_default()))
/// })
/// .param(Param::new("email", ParamType::Email))
/// .title("Invite a colleague");
/// ```
#[derive(Clone)]
pub struct ActionDefinition {
    declaration: Declaration,
    /// Set for the handler of a project's action, whose declaration the project holds.
    pub(crate) version: Option<u32>,
    subject: Option<Rc<dyn Fn() -> String>>,
    pub(crate) handler: Handler,
    /// Each of these is by its param's name.
    pub(crate) checks: BTreeMap<String, Checker>,
    pub(crate) searches: BTreeMap<String, Searcher>,
    defaults: BTreeMap<String, Rc<dyn Fn() -> Value>>,
    vets: Vec<(&'static str, Vet)>,
    pub(crate) preparer: Option<Preparer>,
}

impl ActionDefinition {
    /// An action that is read back, and whose handler runs only after the user's yes.
    pub fn new<P, F, Fut, R>(name: &str, description: &str, handler: F) -> Self
    where
        P: ActionParams,
        F: FnOnce(P, ActionContext) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<R, ActionError>> + 'static,
        R: IntoOutput,
    {
        let declaration = Declaration { params: P::params(), ..Declaration::new(name, description) };
        let read = |args: Args| {
            P::from_args(&args).ok_or_else(|| {
                // A lookup has no checks, so this is where it learns of a value that its type refuses.
                let reason = P::vets().into_iter().find_map(|(name, vet)| vet(args.get(name)?));
                reason.unwrap_or_default()
            })
        };
        Self { vets: P::vets(), ..Self::handled(declaration, read, handler) }
    }

    /// An action that changes nothing, and so runs at once.
    pub fn lookup<P, F, Fut, R>(name: &str, description: &str, handler: F) -> Self
    where
        P: ActionParams,
        F: FnOnce(P, ActionContext) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<R, ActionError>> + 'static,
        R: IntoOutput,
    {
        Self::new(name, description, handler).of_kind(Kind::Lookup)
    }

    fn handled<P: 'static, F, Fut, R>(
        declaration: Declaration,
        read: fn(Args) -> Result<P, &'static str>,
        handler: F,
    ) -> Self
    where
        F: FnOnce(P, ActionContext) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<R, ActionError>> + 'static,
        R: IntoOutput,
    {
        let handler: Handler = Rc::new(move |args, context| {
            let handler = handler.clone();
            Box::pin(async move {
                match read(args) {
                    Ok(params) => output::result_of(handler(params, context).await.map(R::into_output)),
                    Err(reason) => RunResult { words: reason.to_owned(), ..Ending::Mismatch.into() },
                }
            })
        });
        let (checks, searches, defaults, vets, preparer) = Default::default();
        Self {
            declaration,
            version: None,
            subject: None,
            handler,
            checks,
            searches,
            defaults,
            vets,
            preparer,
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn of_kind(mut self, kind: Kind) -> Self {
        self.declaration.kind = kind;
        self
    }

    /// Adds a param that is known only at run time, or replaces the one of that name.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        let params = &mut self.declaration.params;
        match params.iter_mut().find(|known| known.name == param.name) {
            Some(known) => *known = param,
            None => params.push(param),
        }
        self
    }

    /// Limits a text param to choices that are known only at run time, each a value and what people see for it.
    ///
    /// There must be 1 to 20. The handler gets the value, such as an id.
    #[must_use]
    pub fn choices(
        self,
        field: Field<String>,
        choices: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let (values, labels) = choices.into_iter().map(|(value, label)| (value.into(), label.into())).unzip();
        let param = self.declared(&field);
        self.param(Param { kind: ParamType::Enum, values, labels, ..param })
    }

    /// Changes a param, as to translate its label.
    #[must_use]
    pub fn edit_param(self, name: impl AsRef<str>, edit: impl FnOnce(Param) -> Param) -> Self {
        match self.declaration.param(name.as_ref()).cloned() {
            Some(param) => self.param(edit(param)),
            None => self,
        }
    }

    /// What people see as the action's name. By default, the name made readable.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        title.clone_into(&mut self.declaration.title);
        self
    }

    /// Names what the action acts on, as text or a reactive closure. It is read back, and a change ends the review.
    #[must_use]
    pub fn subject(self, subject: impl IntoSubject) -> Self {
        Self { subject: Some(subject.into_subject()), ..self }
    }

    /// Up to ten things a user might say to ask for the action.
    #[must_use]
    pub fn examples(mut self, phrases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.declaration.examples = phrases.into_iter().map(Into::into).collect();
        self
    }

    /// Tells the assistant what the screen offers for this action.
    #[must_use]
    pub fn ui(mut self, ui: Ui) -> Self {
        self.declaration.ui = ui;
        self
    }

    /// Asks for more than any yes: a firm one, or a press of Confirm.
    #[must_use]
    pub fn consent(mut self, consent: Consent) -> Self {
        self.declaration.consent = consent;
        self
    }

    /// Shows its review in the colour of danger, for what cannot be undone. It changes only the look.
    #[must_use]
    pub fn destructive(mut self) -> Self {
        self.declaration.destructive = true;
        self
    }

    /// Lets the conversation go on once the handler has started, which then has an hour. Its outcome is told when it
    /// comes, and until then the action cannot start again.
    #[must_use]
    pub fn background(mut self) -> Self {
        self.declaration.background = true;
        self
    }

    /// How long the handler may take: 12 seconds by default, and 5 minutes at most unless it is in the background.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.declaration.timeout_ms = Some(time::millis(timeout));
        self
    }

    /// How long a read-back waits for its yes: from the default of 2 minutes to 1 hour.
    #[must_use]
    pub fn review_time(mut self, review_time: Duration) -> Self {
        self.declaration.review_ms = Some(time::millis(review_time));
        self
    }

    /// The action's name.
    pub fn name(&self) -> &str {
        &self.declaration.name
    }

    /// Reads the subject and the defaults now, so that a reactive caller tracks them and no app code runs inside the
    /// client.
    #[doc(hidden)]
    #[must_use]
    pub fn with_current_values(mut self) -> Self {
        self.subject = self.subject.map(|subject| subject().into_subject());
        for default in self.defaults.values_mut() {
            let value = default();
            *default = Rc::new(move || value.clone());
        }
        self
    }

    /// What the session is told.
    #[doc(hidden)]
    pub fn declaration(&self) -> Declaration {
        let mut declaration = self.declaration.clone();
        declaration.subject =
            self.subject.as_ref().map(|subject| subject()).filter(|subject| !subject.trim().is_empty());
        for param in &mut declaration.params {
            param.check |= self.is_checked(&param.name);
            param.search |= self.searches.contains_key(&param.name);
        }
        let defaults = self.defaults.iter().map(|(name, default)| (name.clone(), default()));
        declaration.defaults =
            serde_json::Map::from_iter(defaults.filter(|(_, value)| !value.is_null())).into();
        declaration.prepare = self.preparer.is_some();
        declaration.with_least_consent()
    }
}

impl fmt::Debug for ActionDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActionDefinition").field(&self.name()).finish()
    }
}

/// Text, or a closure that returns it.
pub trait IntoSubject {
    #[doc(hidden)]
    fn into_subject(self) -> Rc<dyn Fn() -> String>;
}

impl<F: Fn() -> String + 'static> IntoSubject for F {
    fn into_subject(self) -> Rc<dyn Fn() -> String> {
        Rc::new(self)
    }
}

impl IntoSubject for String {
    fn into_subject(self) -> Rc<dyn Fn() -> String> {
        Rc::new(move || self.clone())
    }
}

impl IntoSubject for &str {
    fn into_subject(self) -> Rc<dyn Fn() -> String> {
        self.to_owned().into_subject()
    }
}
