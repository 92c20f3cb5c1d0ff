//! A user's turn: what the session settles by itself, and what goes to the assistant.

use super::{Desk, Session};
use crate::{
    AvatarError, ErrorCode,
    assistant::Turn,
    case,
    language::Phrase,
    limits,
    read::{self, Consent, grammar::Sentence},
};

/// Words in lower case with no punctuation, but for the question mark: "ja?" is not "ja".
fn normal(text: &str) -> String {
    let words =
        text.split(|c: char| !(case::is_letter(c) || c.is_ascii_digit() || matches!(c, '?' | '？' | '؟')));
    case::lower(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

fn is_listed(phrases: &[String], text: &str) -> bool {
    if phrases.is_empty() {
        return false;
    }
    let text = normal(text);
    !text.is_empty() && phrases.iter().any(|phrase| normal(phrase) == text)
}

/// So that a user with no screen can do what the card's button does.
fn asks_for_time(text: &str, desk: &Desk) -> bool {
    const WORDS: usize = 8;
    let sentence = Sentence::new(text, desk.situation());
    sentence.tokens.len() <= WORDS && sentence.has("more time") && !sentence.has("one|not|no")
}

impl Session {
    pub(super) fn take_turn(&mut self, text: &str, heard: u64) -> Result<(), AvatarError> {
        if limits::exceeds(text, limits::TURN_CHARS) {
            self.pass_over("talk.too_long");
            return Err(AvatarError::invalid("a message is over 4,000 characters"));
        }
        self.assistant.interrupt(&mut self.desk);
        let consent = self.read_consent(text);
        let backs_out = consent != Some(Consent::Yes { plain: true }) && self.backs_out(text);
        let desk = &mut self.desk;
        let is_answer = desk.gate.begin_turn(heard, matches!(consent, Some(Consent::Yes { .. })));
        desk.owes_prompt = true;
        // In a review, "send it" is about the action.
        desk.may_submit =
            self.grants.page_controls && consent.is_none() && desk.reads_user() && read::asks_to_submit(text);
        let was_missed = || !desk.reads_user() || read::turn::asks_to_repeat(&read::grammar::tokenize(text));
        if consent == Some(Consent::Change) || (consent == Some(Consent::Unclear) && was_missed()) {
            desk.gate.dispute();
        }
        self.is_in_turn = true;

        let wants_time = consent == Some(Consent::Unclear) && desk.reads_user() && asks_for_time(text, desk);
        let is_settled = match consent {
            _ if wants_time => desk.extend(),
            Some(Consent::Yes { plain: true }) => desk.gate.confirm_by_turn(),
            Some(Consent::No { plain: true }) if is_answer => desk.cancel(),
            // "Cancel it" is unclear when the action itself cancels something.
            Some(Consent::Unclear) => false,
            _ => backs_out && (desk.cancel() || desk.say_busy()),
        };
        self.assistant.hear(Turn { text, consent, is_settled }, desk);
        Ok(())
    }

    /// The number is spent, so that a client which reconnects does not send the turn again.
    pub(super) fn refuse_turn(&mut self, number: u64) {
        self.last_turn = self.last_turn.max(number);
        self.pass_over("talk.too_fast");
        self.desk.report(AvatarError::new(ErrorCode::RateLimited, "too many turns in a minute"));
    }

    /// A turn that is not heard may have taken back the yes that a model is still working on.
    fn pass_over(&mut self, phrase: &str) {
        self.desk.end_turn();
        self.desk.say(vec![Phrase::new(phrase)]);
    }

    /// What the turn says to the action in review, if there is one. A lookup's question comes first.
    fn read_consent(&self, text: &str) -> Option<Consent> {
        let desk = &self.desk;
        let action = desk.action().filter(|action| action.in_review && desk.lookup().is_none())?;
        Some(if is_listed(&desk.hello.no_phrases, text) {
            Consent::No { plain: true }
        } else if is_listed(&desk.hello.yes_phrases, text) {
            Consent::Yes { plain: true }
        } else if desk.reads_user() {
            read::consent(text, action.declaration, action.args, desk.situation())
        } else {
            Consent::Unclear
        })
    }

    fn backs_out(&self, text: &str) -> bool {
        let desk = &self.desk;
        let open = desk.lookup().or(desk.action());
        if open.is_none() && !desk.is_running() {
            return false;
        }
        let asked = open.and_then(|open| open.asked);
        // Asked for a yes or no, "nein" is the answer.
        let is_listed_no = asked.is_some_and(|param| param.kind != crate::ParamType::Boolean)
            && is_listed(&desk.hello.no_phrases, text);
        is_listed_no || (desk.reads_user() && read::backs_out(text, asked))
    }
}
