//! The records that the app's searches have lately returned. A searched param can hold no other id.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Args, Record};

const REMEMBERED: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
struct Known {
    action: String,
    param: String,
    record: Record,
}

impl Known {
    fn is(&self, action: &str, param: &str, id: &str) -> bool {
        self.action == action && self.param == param && self.record.id == id
    }
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Records(VecDeque<Known>);

impl Records {
    pub fn find(&self, action: &str, param: &str, id: &str) -> Option<&Record> {
        self.0.iter().find(|known| known.is(action, param, id)).map(|known| &known.record)
    }

    /// Those that these details hold.
    pub fn held_by(&self, args: &Args) -> Self {
        Self(
            self.0
                .iter()
                .filter(|known| args.text(&known.param) == Some(&known.record.id))
                .cloned()
                .collect(),
        )
    }

    /// The oldest make room, but for those that the flow's details hold.
    pub fn add(&mut self, action: &str, param: &str, found: &[Record], held: Option<&Args>) {
        for record in found {
            self.0.retain(|known| !known.is(action, param, &record.id));
            self.0.push_back(Known {
                action: action.to_owned(),
                param: param.to_owned(),
                record: record.clone(),
            });
        }
        let is_spare =
            |known: &Known| held.and_then(|held| held.text(&known.param)) != Some(&known.record.id);
        while self.0.len() > REMEMBERED {
            self.0.remove(self.0.iter().position(is_spare).unwrap_or_default());
        }
    }
}
