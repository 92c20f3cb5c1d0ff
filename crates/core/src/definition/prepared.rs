//! What an action works out from its details before they are read back.

use std::{any::Any, fmt, rc::Rc};

use serde_json::Value;

use crate::{ParamValue, Row, value::visible};

/// A value for the handler, and the rows that show the user what it holds.
///
/// ```
/// # use avatar_actions_core::{Money, Prepared};
/// let fee: Money = "0.35 EUR".parse()?;
/// let quote = Prepared::new(fee).row("Fee", fee).row("Arrives", "Within a minute");
/// # Ok::<(), avatar_actions_core::InvalidValue>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Prepared {
    pub(crate) value: Rc<dyn Any>,
    pub(crate) rows: Vec<Row>,
}

impl Prepared {
    /// The handler gets `value` from [`ActionContext::prepared`](crate::ActionContext::prepared). It never leaves the page.
    pub fn new(value: impl Any) -> Self {
        Self { value: Rc::new(value), rows: Vec::new() }
    }

    /// Adds a row, which is read back after the details and agreed to with them. With more than 16 there is no review.
    pub fn row(mut self, label: &str, value: impl RowValue) -> Self {
        let value = value.into_wording();
        let value = value.as_str().map_or_else(|| value.clone(), |text| visible(text).into());
        self.rows.push(Row { label: visible(label), value });
        self
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Prepared(..)")
    }
}

/// What a row can show: text, or a value of a param's type, such as `Money` or a `Date`.
pub trait RowValue {
    #[doc(hidden)]
    fn into_wording(self) -> Value;
}

impl<T: ParamValue + Into<Value>> RowValue for T {
    fn into_wording(self) -> Value {
        T::param("").wording(&self.into())
    }
}

impl RowValue for &str {
    fn into_wording(self) -> Value {
        self.into()
    }
}
