use std::{cell::RefCell, fmt, rc::Rc};

type Listeners = Vec<Box<dyn FnOnce()>>;

/// What a handler knows about its run.
#[derive(Clone)]
pub struct ActionContext {
    call_id: String,
    /// `None` once the run is aborted.
    listeners: Rc<RefCell<Option<Listeners>>>,
}

impl ActionContext {
    pub(crate) fn new(call_id: &str) -> Self {
        Self { call_id: call_id.to_owned(), listeners: Rc::new(RefCell::new(Some(Vec::new()))) }
    }

    /// Unique to this run among all runs anywhere. Send it to your API as the idempotency key.
    pub fn call_id(&self) -> &str {
        &self.call_id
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
