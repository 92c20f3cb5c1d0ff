//! A user's turn: what the session settles by itself, and what goes to the assistant.

use super::Session;
use crate::{
    AvatarError, Consent, ErrorCode, ParamType,
    assistant::Turn,
    language::Phrase,
    limits,
    reader::{Assent, Stance},
};

impl Session {
    pub(super) fn take_turn(&mut self, text: &str, heard: u64) -> Result<(), AvatarError> {
        if limits::exceeds(text, limits::TURN_CHARS) {
            self.pass_over("talk.too_long");
            return Err(AvatarError::invalid("a message is over 4,000 characters"));
        }
        self.assistant.interrupt(&mut self.dialogue.view());
        let stance = self.read_stance(text);
        let backs_out = !matches!(stance, Some(Stance::Yes(_))) && self.backs_out(text);
        let dialogue = &mut self.dialogue;
        let counts = match (stance, dialogue.action().map(|action| action.declaration.consent)) {
            (Some(Stance::Yes(_)), Some(Consent::Natural)) => true,
            (Some(Stance::Yes(assent)), Some(Consent::Plain)) => assent == Assent::Firm,
            _ => false,
        };
        let is_answer = dialogue.gate.begin_turn(heard, counts);
        dialogue.owes_prompt = true;
        // In a review, "send it" is about the action.
        dialogue.may_submit = self.grants.page_controls
            && stance.is_none()
            && dialogue.reads_user()
            && dialogue.reader.asks_to_submit(text, dialogue.situation());
        let is_unclear = stance == Some(Stance::Unclear);
        // A turn that answers no line was made without the last read-back in view.
        if matches!(stance, Some(Stance::Change | Stance::Recheck))
            || is_unclear && !dialogue.reads_user()
            || heard == 0
        {
            dialogue.gate.dispute();
        }
        self.is_in_turn = true;

        dialogue.gate.note_unclear(is_unclear || matches!(stance, Some(Stance::Yes(_))) && !counts);
        let is_settled = match stance {
            Some(Stance::MoreTime) => {
                let id = dialogue.action().map(|open| open.id.to_owned()).unwrap_or_default();
                dialogue
                    .gate
                    .extend(&id)
                    .then(|| dialogue.say(vec![Phrase::new("review.extended")]))
                    .is_some()
            }
            // One that does not count needs only the session's question again.
            Some(Stance::Yes(Assent::Firm | Assent::Casual)) => dialogue.gate.confirm_by_turn() || !counts,
            Some(Stance::No { plain: true }) if is_answer => dialogue.cancel(),
            // "Cancel it" is unclear when the action itself cancels something.
            Some(Stance::Unclear) => false,
            _ => backs_out && (dialogue.cancel() || dialogue.say_busy()),
        };
        self.assistant.hear(Turn { text, stance, is_settled }, &mut dialogue.view());
        Ok(())
    }

    /// The number is spent, so that a client which reconnects does not send the turn again.
    pub(super) fn refuse_turn(&mut self, number: u64) {
        self.last_turn = self.last_turn.max(number);
        self.pass_over("talk.too_fast");
        self.dialogue.report(AvatarError::new(ErrorCode::RateLimited, "too many turns in a minute"));
    }

    /// A turn that is not heard may have taken back the yes that a model is still working on.
    fn pass_over(&mut self, phrase: &str) {
        self.dialogue.end_turn();
        self.dialogue.say(vec![Phrase::new(phrase)]);
    }

    /// What the turn says to the action in review, if there is one. A lookup's question comes first.
    fn read_stance(&self, text: &str) -> Option<Stance> {
        let dialogue = &self.dialogue;
        let action = dialogue.action().filter(|action| action.in_review && dialogue.lookup().is_none())?;
        let read = || dialogue.reader.stance(text, action.declaration, action.args, dialogue.situation());
        Some(if dialogue.user.is_listed_no(text) {
            Stance::No { plain: true }
        } else if dialogue.user.is_listed_yes(text) {
            // "Ok" is as weak in every language that has borrowed it.
            Stance::Yes(if read() == Stance::Yes(Assent::Casual) { Assent::Casual } else { Assent::Firm })
        } else if dialogue.reads_user() {
            read()
        } else {
            Stance::Unclear
        })
    }

    fn backs_out(&self, text: &str) -> bool {
        let dialogue = &self.dialogue;
        let open = dialogue.lookup().or(dialogue.action());
        if open.is_none() && !dialogue.is_running() {
            return false;
        }
        let asked = open.and_then(|open| open.asked);
        // Asked for a yes or no, "nein" is the answer.
        let is_listed_no =
            asked.is_some_and(|param| param.kind != ParamType::Boolean) && dialogue.user.is_listed_no(text);
        is_listed_no
            || (dialogue.reads_user() && dialogue.reader.backs_out(text, asked, dialogue.situation()))
    }
}
