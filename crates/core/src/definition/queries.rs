//! The app's code that runs before the review: searches, checks, defaults and `prepare`.

use std::rc::Rc;

use serde_json::Value;

use super::{ActionDefinition, ActionError, ActionParams, Check, Field, LocalFuture, Prepared, ValueOf};
use crate::{Args, Param, Record, limits, wire::Verdict};

pub(crate) type Checker = Rc<dyn Fn(Args) -> LocalFuture<Verdict>>;
/// Gives `None` if it fails.
pub(crate) type Searcher = Rc<dyn Fn(String) -> LocalFuture<Option<Vec<Record>>>>;
/// Its error is the words for the user, if the app has any.
pub(crate) type Preparer = Rc<dyn Fn(Args) -> LocalFuture<Result<Prepared, String>>>;

impl ActionDefinition {
    /// Vets each value of a param before the read-back. It gets the value and all the details so far.
    ///
    /// An `Err`, or no answer in 2.5 seconds, lets the value through. So check again in the handler.
    #[must_use]
    pub fn check<T, V, F, Fut>(mut self, field: Field<T>, check: F) -> Self
    where
        T: 'static,
        V: ValueOf<T>,
        F: FnOnce(V, Args) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<Check<V>, ActionError>> + 'static,
    {
        let name = field.as_ref().to_owned();
        let checker: Checker = Rc::new(move |args| {
            let (check, value) = (check.clone(), field.read(&args));
            Box::pin(async move {
                let Some(value) = value else { return Verdict::default() };
                check(V::same(value), args).await.map(|check| check.verdict).unwrap_or_default()
            })
        });
        self.checks.insert(name, checker);
        self
    }

    /// Makes a text param one of the app's records. `search` gets the user's words, and gives each match's id and label.
    ///
    /// One match is taken, several are offered, and with none the user is asked again. The handler gets the id. The
    /// first 20 matches count, and a search has 5 seconds.
    ///
    /// ```
    /// # use avatar_actions_core::*;
    /// # let pay = ActionDefinition::new("pay", "Pay a payee.", |_: Args, _| async { Ok(()) });
    /// let pay = pay.search(Field::new("payee"), |words| async move {
    ///     let payees = [("p1", "Acme Ltd"), ("p2", "Birch & Co")];
    ///     Ok(payees.into_iter().filter(move |(_, name)| name.to_lowercase().contains(&words.to_lowercase())))
    /// });
    /// ```
    #[must_use]
    pub fn search<F, Fut, Found, Id, Label>(mut self, field: Field<String>, search: F) -> Self
    where
        F: FnOnce(String) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<Found, ActionError>> + 'static,
        Found: IntoIterator<Item = (Id, Label)>,
        Id: Into<String>,
        Label: AsRef<str>,
    {
        let searcher: Searcher = Rc::new(move |words| {
            let search = search.clone();
            Box::pin(async move {
                let found = search(words).await.ok()?.into_iter().take(limits::RECORDS);
                // To leave out a match that does not fit could make another one seem the only one.
                found.map(|(id, label)| Record::new(id.into(), label.as_ref())).collect()
            })
        });
        self.searches.insert(field.as_ref().to_owned(), searcher);
        let param = self.declared(&field);
        self.param(param)
    }

    /// Fills in a detail when the action starts. It is read back like any other, and the user can change it.
    ///
    /// `value` may read signals, and may give `None`. For a searched param it gives an id that the search finds.
    #[must_use]
    pub fn default<T, V: Into<Value>>(mut self, field: Field<T>, value: impl Fn() -> V + 'static) -> Self {
        self.defaults.insert(field.as_ref().to_owned(), Rc::new(move || value().into()));
        self
    }

    /// Works out what the user must see before the yes, such as a fee. It runs when all the details are in, and again
    /// after any change, with as much time as the handler has.
    ///
    /// Without its answer there is no review, and the action fails with the words of an [`ActionError::new`]. It must
    /// change nothing that matters, since it is dropped when the details change.
    #[must_use]
    pub fn prepare<P, F, Fut>(mut self, prepare: F) -> Self
    where
        P: ActionParams,
        F: FnOnce(P) -> Fut + Clone + 'static,
        Fut: Future<Output = Result<Prepared, ActionError>> + 'static,
    {
        self.preparer = Some(Rc::new(move |args| {
            let prepare = prepare.clone();
            Box::pin(async move {
                let params = P::from_args(&args).ok_or_else(String::new)?;
                prepare(params).await.map_err(ActionError::into_words)
            })
        }));
        self
    }

    /// The param of `field` as it stands, or as its type declares it.
    pub(super) fn declared<T>(&self, field: &Field<T>) -> Param {
        self.declaration.param(field.as_ref()).cloned().unwrap_or_else(|| field.param())
    }

    /// Vets the value of `param`: first by its Rust type, and then by the app's check.
    pub(crate) fn start_check(&self, param: &str, args: Args) -> LocalFuture<Verdict> {
        let vet = self.vets.iter().find(|(name, _)| *name == param).map(|(_, vet)| vet);
        let refusal = vet.zip(args.get(param)).and_then(|(vet, value)| vet(value));
        match (refusal, self.checks.get(param)) {
            (None, Some(checker)) => checker(args),
            (None, None) => Box::pin(async { Verdict::default() }),
            (Some(reason), _) => Box::pin(async move { Check::<()>::refuse(reason).verdict }),
        }
    }

    /// Whether [`start_check`](Self::start_check) has anything to do for `param`.
    pub(crate) fn is_checked(&self, param: &str) -> bool {
        let is_vetted = self.declaration.needs_yes() && self.vets.iter().any(|(name, _)| *name == param);
        is_vetted || self.checks.contains_key(param)
    }
}
