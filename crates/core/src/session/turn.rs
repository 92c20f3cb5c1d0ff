//! A user's turn: what the session settles by itself, and what goes to the assistant.

use super::{Desk, Session};
use crate::{
    AvatarError, Consent, ErrorCode,
    assistant::Turn,
    language::Phrase,
    limits,
    read::{self, Assent, Stance, grammar::Sentence},
};

/// Words in lower case, without the marks that leave a reply as it is. Any other stays: "ja ❓" is not "ja".
fn normal(text: &str) -> String {
    let is_idle = |c: char| c.is_whitespace() || ".,!;:-'’…¡。，、！،।".contains(c);
    text.split(is_idle).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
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
        let stance = self.read_stance(text);
        let backs_out = !matches!(stance, Some(Stance::Yes(_))) && self.backs_out(text);
        let desk = &mut self.desk;
        let counts = match (stance, desk.action().map(|action| action.declaration.consent)) {
            (Some(Stance::Yes(_)), Some(Consent::Natural)) => true,
            (Some(Stance::Yes(assent)), Some(Consent::Plain)) => assent == Assent::Firm,
            _ => false,
        };
        let is_answer = desk.gate.begin_turn(heard, counts);
        desk.owes_prompt = true;
        // In a review, "send it" is about the action.
        desk.may_submit =
            self.grants.page_controls && stance.is_none() && desk.reads_user() && read::asks_to_submit(text);
        let is_unclear = stance == Some(Stance::Unclear);
        // A turn that answers no line was made without the last read-back in view.
        if matches!(stance, Some(Stance::Change | Stance::Recheck))
            || is_unclear && !desk.reads_user()
            || heard == 0
        {
            desk.gate.dispute();
        }
        self.is_in_turn = true;

        let wants_time = is_unclear && desk.reads_user() && asks_for_time(text, desk);
        desk.gate
            .note_unclear(is_unclear && !wants_time || matches!(stance, Some(Stance::Yes(_))) && !counts);
        let is_settled = match stance {
            _ if wants_time => desk.extend(),
            // One that does not count needs only the session's question again.
            Some(Stance::Yes(Assent::Firm | Assent::Casual)) => desk.gate.confirm_by_turn() || !counts,
            Some(Stance::No { plain: true }) if is_answer => desk.cancel(),
            // "Cancel it" is unclear when the action itself cancels something.
            Some(Stance::Unclear) => false,
            _ => backs_out && (desk.cancel() || desk.say_busy()),
        };
        self.assistant.hear(Turn { text, stance, is_settled }, desk);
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
    fn read_stance(&self, text: &str) -> Option<Stance> {
        let desk = &self.desk;
        let action = desk.action().filter(|action| action.in_review && desk.lookup().is_none())?;
        let in_english = || read::consent(text, action.declaration, action.args, desk.situation());
        Some(if is_listed(&desk.hello.no_phrases, text) {
            Stance::No { plain: true }
        } else if is_listed(&desk.hello.yes_phrases, text) {
            // "Ok" is as weak in every language that has borrowed it.
            Stance::Yes(if in_english() == Stance::Yes(Assent::Casual) {
                Assent::Casual
            } else {
                Assent::Firm
            })
        } else if desk.reads_user() {
            in_english()
        } else {
            Stance::Unclear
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
