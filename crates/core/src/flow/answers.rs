//! What the app's searches and its `prepare` give.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{limits, value::visible};

/// One thing that a search has found.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// What the handler gets.
    pub id: String,
    /// What people and models see.
    pub label: String,
}

impl Record {
    /// The label is cut to fit. An id that does not fit as it is makes no record.
    pub(crate) fn new(id: String, label: &str) -> Option<Self> {
        let label = visible(limits::clip(label, limits::LABEL_CHARS));
        let fits = !id.is_empty() && !limits::exceeds(&id, limits::LABEL_CHARS) && visible(&id) == id;
        (fits && !label.is_empty()).then_some(Self { id, label })
    }
}

/// One line that `prepare` adds to a review, such as a fee.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// What people see beside the value.
    pub label: String,
    /// The value, with how it is to be formatted. The flow hook's `details` gives it as text.
    pub value: Value,
}

impl Row {
    /// Rows are agreed to, so none is ever cut to fit.
    pub(crate) fn all_fit(rows: &[Self]) -> bool {
        let as_args = crate::Args::new().with("rows", serde_json::json!(rows));
        rows.len() <= limits::ROWS && !as_args.is_oversized()
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Record(..)")
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Row(..)")
    }
}
