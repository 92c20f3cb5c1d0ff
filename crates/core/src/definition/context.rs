use std::{any::Any, cell::RefCell, fmt, rc::Rc};

use serde_json::Value;

use crate::{
    ActionError, Language, ParamValue, Progress,
    language::{FormatValue, Renderer},
};

type OnProgress = Rc<dyn Fn(Progress)>;
type Listeners = Vec<Box<dyn FnOnce()>>;

/// What a handler knows about its run.
#[derive(Clone)]
pub struct ActionContext {
    call_id: String,
    receipt: Option<String>,
    language: Rc<Language>,
    locale: String,
    format: FormatValue,
    prepared: Option<Rc<dyn Any>>,
    on_progress: Rc<RefCell<Option<OnProgress>>>,
    /// `None` once the run is aborted.
    listeners: Rc<RefCell<Option<Listeners>>>,
}

impl ActionContext {
    pub(crate) fn new(
        call_id: &str,
        receipt: Option<String>,
        Renderer { language, locale, format }: Renderer,
        prepared: Option<Rc<dyn Any>>,
    ) -> Self {
        let listeners = Rc::new(RefCell::new(Some(Vec::new())));
        let (language, locale) = (Rc::new(language.clone()), locale.to_owned());
        Self {
            call_id: call_id.to_owned(),
            receipt,
            language,
            locale,
            format,
            prepared,
            on_progress: Rc::default(),
            listeners,
        }
    }

    /// Unique to this run among all runs anywhere. Send it to your API as the idempotency key.
    pub fn call_id(&self) -> &str {
        &self.call_id
    }

    /// The server's signed word that the user has agreed to this run, for your API to verify.
    ///
    /// There is one only for an action that needs a yes, on a server that has a receipt key.
    pub fn receipt(&self) -> Option<&str> {
        self.receipt.as_deref()
    }

    /// The value that `prepare` gave with the rows that the user has agreed to.
    ///
    /// It is an error, which says that nothing was done, if the action has no `prepare` or that gave no `T`.
    pub fn prepared<T: Any + Clone>(&self) -> Result<T, ActionError> {
        let value = self.prepared.as_ref().and_then(|value| value.downcast_ref());
        value.cloned().ok_or_else(|| ActionError::new(""))
    }

    /// A date, an amount, a choice or another value as the read-back words it, in the user's language and locale.
    pub fn format<T: ParamValue + Into<Value>>(&self, value: T) -> String {
        let value = T::param("").wording(&value.into());
        Renderer { language: &self.language, locale: &self.locale, format: self.format }.wording(&value)
    }

    /// Shows how far the run has come: a fraction from 0 to 1 or `None`, and up to 200 characters.
    pub fn progress(&self, fraction: impl Into<Option<f32>>, words: &str) {
        let listener = self.on_progress.borrow().clone();
        listener.inspect(|tell| tell(Progress::new(fraction.into(), words)));
    }

    #[doc(hidden)]
    pub fn on_progress(&self, listener: impl Fn(Progress) + 'static) {
        self.on_progress.replace(Some(Rc::new(listener)));
    }

    /// Whether the run's time is up.
    pub fn is_aborted(&self) -> bool {
        self.listeners.borrow().is_none()
    }

    /// Calls `listener` when the run's time is up, or at once if it already is.
    pub fn on_abort(&self, listener: impl FnOnce() + 'static) {
        if self.is_aborted() {
            listener();
        } else if let Some(listeners) = &mut *self.listeners.borrow_mut() {
            listeners.push(Box::new(listener));
        }
    }

    #[doc(hidden)]
    pub fn abort(&self) {
        self.listeners.take().into_iter().flatten().for_each(|listener| listener());
    }
}

impl fmt::Debug for ActionContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ActionContext").field(&self.call_id).finish()
    }
}
