//! A user's turn: what the session settles by itself, and what goes to the assistant.

use super::Session;
use crate::{
    Args, AvatarError, Consent, ErrorCode, ParamType,
    assistant::Turn,
    declaration::Declaration,
    gate::{Attempt, Step},
    language::Phrase,
    limits,
    reader::{AboutWaiting, Assent, Stance},
};

impl Session {
    pub(super) fn take_turn(&mut self, text: &str, heard: u64) -> Result<(), AvatarError> {
        if limits::exceeds(text, limits::TURN_CHARS) {
            self.pass_over("talk.too_long");
            return Err(AvatarError::invalid("a message is over 4,000 characters"));
        }
        self.assistant.interrupt(&mut self.dialogue.view());
        if self.takes_as_about_queue(text, heard) {
            self.dialogue.owes_prompt = true;
            self.assistant.hear(
                Turn { text, further: None, stance: None, is_settled: true },
                &mut self.dialogue.view(),
            );
            return Ok(());
        }
        // "Yes, and freeze that card" may only say again what was read back.
        let only_agrees =
            || matches!(self.read_stance(text, None), Some(Stance::Yes(Assent::Firm | Assent::Casual)));
        let mut further = self.further_request(text).filter(|_| !only_agrees());
        let stance = self.read_stance(text, further);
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
            && dialogue.reader().asks_to_submit(text, dialogue.situation());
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
            Some(Stance::Yes(Assent::WithRequest)) => {
                dialogue.gate.confirm_by_turn();
                false
            }
            // What follows a no has nothing to wait for.
            Some(Stance::No { plain: true }) if is_answer => dialogue.cancel() && further.take().is_none(),
            _ if further.is_some() => false,
            // "Cancel it" is unclear when the action itself cancels something.
            Some(Stance::Unclear) => false,
            _ => backs_out && (dialogue.cancel() || dialogue.say_busy()),
        };
        self.assistant.hear(Turn { text, further, stance, is_settled }, &mut dialogue.view());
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

    /// Acts on a turn that is about a waiting request, or that answers the question whether to go on with one.
    fn takes_as_about_queue(&mut self, text: &str, heard: u64) -> bool {
        let dialogue = &self.dialogue;
        let declaration = |name: &str| dialogue.offers.find(name).map(|offer| &offer.declaration);
        let asked = dialogue.queue.asked_by(heard).filter(|_| dialogue.gate.action().is_none());
        let answer = asked
            .and_then(|it| Some((self.stance_on(text, declaration(&it.shown.name)?, &it.args), it.shown.id)));
        let waiting: Vec<_> = dialogue.queue.requests().collect();
        let about = || {
            let named: Option<Vec<_>> =
                waiting.iter().map(|it| Some((declaration(&it.shown.name)?, &it.args))).collect();
            let named = named.filter(|named| !named.is_empty() && dialogue.reads_user())?;
            let open = dialogue.gate.action().filter(|action| action.is_open());
            let open = open.map(|open| (&open.offer.declaration, open.labelled_args()));
            let open = open.as_ref().map(|(action, args)| (*action, args));
            dialogue.reader().about_waiting(text, &named, open, dialogue.situation())
        };
        match answer {
            Some((Stance::Yes(Assent::Firm | Assent::Casual), _)) => self.dialogue.go_on(),
            Some((Stance::No { plain: true }, id)) => self.dialogue.drop_request(id),
            _ => match about() {
                Some(AboutWaiting::Drops(at)) => {
                    waiting.get(at).is_some_and(|it| self.dialogue.drop_request(it.shown.id))
                }
                Some(AboutWaiting::Unclear) => {
                    self.dialogue.gate.dispute();
                    self.dialogue.say(vec![Phrase::new("queue.unsure")]);
                    true
                }
                None => false,
            },
        }
    }

    fn requestable(&self) -> Vec<&Declaration> {
        self.dialogue.requestable().collect()
    }

    /// Where the turn goes on to ask for something more, beside the action in progress.
    fn further_request(&self, text: &str) -> Option<usize> {
        let dialogue = &self.dialogue;
        let action = dialogue.gate.lookup().or(dialogue.gate.action()).filter(|_| dialogue.reads_user())?;
        let at = dialogue.reader().further_request(
            text,
            &action.offer.declaration,
            action.asked(),
            &self.requestable(),
            dialogue.situation(),
        );
        at.filter(|at| text.is_char_boundary(*at))
    }

    /// What the turn says to the action in review, if there is one. A lookup's question comes first.
    fn read_stance(&self, text: &str, further: Option<usize>) -> Option<Stance> {
        let dialogue = &self.dialogue;
        let is_in_review =
            |action: &&Attempt| matches!(action.step, Step::Review(_)) && dialogue.lookup().is_none();
        let action = dialogue.gate.action().filter(is_in_review)?;
        let (reply, rest) = further.and_then(|at| text.split_at_checked(at)).unwrap_or((text, ""));
        let is_only_requests =
            || dialogue.reader().is_only_requests(rest, &self.requestable(), dialogue.situation());
        Some(match self.stance_on(reply, &action.offer.declaration, &action.args) {
            // The rest may take the yes back or change a detail, so all is read back again.
            Stance::Yes(_) if further.is_some() && !is_only_requests() => Stance::Recheck,
            Stance::Yes(Assent::Firm) if further.is_some() => Stance::Yes(Assent::WithRequest),
            Stance::Yes(_) if further.is_some() => Stance::Unclear,
            stance => stance,
        })
    }

    fn stance_on(&self, text: &str, action: &Declaration, args: &Args) -> Stance {
        let dialogue = &self.dialogue;
        let read = || dialogue.reader().stance(text, action, args, dialogue.situation());
        if dialogue.user.is_listed_no(text) {
            Stance::No { plain: true }
        } else if dialogue.user.is_listed_yes(text) {
            // "Ok" is as weak in every language that has borrowed it.
            Stance::Yes(if read() == Stance::Yes(Assent::Casual) { Assent::Casual } else { Assent::Firm })
        } else if dialogue.reads_user() {
            read()
        } else {
            Stance::Unclear
        }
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
            || (dialogue.reads_user() && dialogue.reader().backs_out(text, asked, dialogue.situation()))
    }
}
