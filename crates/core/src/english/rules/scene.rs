//! What the rules are shown, and the moves that they can make.

use crate::{
    Args, Date, Time,
    declaration::Declaration,
    dialogue::{Open, Recent},
    english::grammar::Doubt,
    phrase::Phrase,
    reader::Situation,
};

/// What the assistant can see when the user speaks.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub situation: Situation<'a>,
    /// Every action on offer, but for the page's controls.
    pub actions: &'a [&'a Declaration],
    /// The action that needs a yes and is being collected or reviewed.
    pub action: Option<Open<'a>>,
    /// The lookup that lacks a detail. The next answer is its own.
    pub lookup: Option<Open<'a>>,
    /// The last action that needed a yes, for a while after it has ended.
    pub recent: Option<&'a Recent>,
}

impl<'a> Scene<'a> {
    pub(super) fn find(self, name: &str) -> Option<&'a Declaration> {
        self.actions.iter().copied().find(|action| action.name == name)
    }
}

/// One thing to do about a turn. Unless a move asks something, the session then asks its own next question.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// Start this action, or give it these details.
    Propose { action: String, args: Args },
    /// Drop this detail of the open action, so that it is asked for again.
    Forget { param: String },
    /// Back out of the lookup that lacks a detail or, with none, of the open action.
    Cancel,
    /// Ask which of these actions is meant.
    AskWhich { actions: Vec<String> },
    /// Ask for the hour of a date and time whose day is known.
    AskTime { day: Date },
    /// Ask for the day of a date and time whose hour is known.
    AskDay { time: Time },
    /// Ask the plain question for this detail, where the session would ask another or none.
    AskFor { action: String, param: String },
    /// Ask this, in place of the session's question.
    Ask(Phrase),
    /// Say why a value cannot be taken.
    Refuse(Phrase),
    /// Ask which detail is wrong.
    AskWhatToChange,
    /// Say what the assistant can do.
    Help,
    /// Say that it cannot do what was asked, and what it can do.
    Decline,
    /// Say that the recent action went through, and is as it was.
    Reassure,
    /// Answer a greeting, and say what the assistant can do.
    Greet,
    /// Say that these words were not used, and what was unclear in them.
    PassOver { words: String, doubt: Option<Doubt> },
    /// Say that the turn was not understood.
    Puzzled,
    /// Say that the detail which was asked for cannot be left out.
    Insist,
    /// Answer a word of thanks.
    Welcome,
}
