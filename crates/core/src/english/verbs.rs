//! Verbs that ask for the same kind of action, whatever it acts on.

use super::grammar::{
    Token,
    words::{CHANGE, Stems, stem},
};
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
    (Deed::Cancel, "cancel|delete|remove|undo"),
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

    pub fn of_word(word: &Token) -> Option<Self> {
        Self::of(stem(&word.word))
    }

    pub fn of_action(action: &Declaration) -> Option<Self> {
        Self::named_by(action).map(|(deed, _)| deed)
    }

    /// What an action does, by the first verb in its name, and that verb's stem.
    pub fn named_by(action: &Declaration) -> Option<(Self, String)> {
        let first = |texts: &[&str]| {
            Stems::of(texts).iter().find_map(|stem| Some((Self::of(stem)?, stem.to_owned())))
        };
        let (named, described) = (first(&[&action.name, &action.title])?, first(&[&action.description]));
        // The "open" of `open_slots` is no verb.
        Some(described.filter(|(deed, _)| (named.0, *deed) == (Self::Go, Self::Find)).unwrap_or(named))
    }
}
