//! Verbs that ask for the same kind of action, whatever it acts on.

use super::grammar::words::{CHANGE, Stems};
use crate::declaration::Declaration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Find,
    Book,
    Create,
    Cancel,
    Change,
    Go,
    Send,
    Export,
}

const VERBS: [(Deed, &str); 8] = [
    (Deed::Find, "find|search|look|lookup|locate|browse|list|show|get|check|see|view|track|tell|display"),
    (Deed::Book, "book|reserve|schedule|buy|purchase|order|rent|arrange|hire"),
    (Deed::Create, "add|create|new|set|start|begin|write|prefill"),
    (Deed::Cancel, "cancel|delete|remove"),
    (Deed::Change, CHANGE),
    (Deed::Go, "navigate|open|visit"),
    (Deed::Send, "send|transfer|pay|submit"),
    (Deed::Export, "export|download|save"),
];

impl Deed {
    /// What a word asks for, given its stem.
    pub fn of(stem: &str) -> Option<Self> {
        VERBS.iter().find(|(_, verbs)| Stems::lists(verbs, stem)).map(|&(deed, _)| deed)
    }

    /// What an action does, by the first verb in its name.
    pub fn of_action(action: &Declaration) -> Option<Self> {
        Stems::of(&[&action.name, &action.title]).iter().find_map(Self::of)
    }
}
