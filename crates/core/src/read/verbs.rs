//! Verbs that ask for the same kind of action, whatever it acts on.

use super::grammar::words::{CHANGE, stem};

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
    pub fn of(word_stem: &str) -> Option<Self> {
        let has = |verbs: &str| {
            verbs.split('|').any(|verb| verb.get(..2) == word_stem.get(..2) && stem(verb) == word_stem)
        };
        VERBS.iter().find(|(_, verbs)| has(verbs)).map(|&(deed, _)| deed)
    }

    /// What an action does, by the first verb among the stems of its name.
    pub fn of_action(stems: &[String]) -> Option<Self> {
        stems.iter().find_map(|word| Self::of(word))
    }
}
