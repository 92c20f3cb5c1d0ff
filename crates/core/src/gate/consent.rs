//! The two ways to agree: a Confirm of the current report, or a yes to the question just asked.

use super::{Event, Gate, Lane, Review, Step};
use crate::{
    Stage,
    audit::{Agreement, EventKind},
    language::Phrase,
    limits,
};

impl Gate {
    fn review(&mut self) -> Option<&mut Review> {
        match &mut self.action.as_mut()?.step {
            Step::Review(review) => Some(review),
            _ => None,
        }
    }

    /// Runs the action in review, if the Confirm is for the report that shows its present details.
    pub fn confirm(&mut self, action_id: &str, revision: u64) -> bool {
        let is_current = self.reported.as_ref().zip(self.action.as_ref()).is_some_and(|(shown, action)| {
            shown.stage == Stage::Review
                && (shown.action_id.as_str(), shown.revision) == (action_id, revision)
                && (&shown.action_id, &shown.args) == (&action.id, &action.args)
        });
        is_current && self.run_reviewed(Agreement::Button)
    }

    /// Runs the action in review, if the user's own words in this turn agreed to it.
    pub fn confirm_by_turn(&mut self) -> bool {
        self.has_yes() && self.run_reviewed(Agreement::Words)
    }

    /// From now on, an action that is agreed to ends without a run.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    fn run_reviewed(&mut self, agreement: Agreement) -> bool {
        let Some(action) = self.action.take_if(|action| matches!(action.step, Step::Review(_))) else {
            return false;
        };
        self.audit(&action, EventKind::Yes(agreement));
        self.end_open(Lane::Lookup, Stage::Expired, true);
        if self.is_closed {
            self.end(action, Stage::Expired, None, true);
            self.events.push_back(Event::Say(vec![Phrase::new("talk.closing")]));
        } else {
            self.action = self.start(action, Some(agreement));
        }
        true
    }

    pub fn has_yes(&self) -> bool {
        matches!(
            self.action.as_ref().map(|action| &action.step),
            Some(Step::Review(Review { agreed: true, .. }))
        )
    }

    /// Notes that `line` asked for what is needed next: a lookup's detail, or else the action's detail or its yes.
    pub fn note_question(&mut self, line: u64) {
        let asking = self.lookup.as_mut().or(self.action.as_mut());
        if let Some(refused) = asking.and_then(|attempt| attempt.refused.as_mut()) {
            refused.is_told = true;
        }
        if self.lookup.is_some() {
            return;
        }
        if let Some(review) = self.review() {
            review.question = Some(line);
            review.is_read_out = true;
            (review.is_disputed, review.was_unclear) = (false, false);
        }
    }

    /// No yes counts until the details have been read back once more.
    pub fn read_out_again(&mut self) {
        if let Some(review) = self.review() {
            (review.is_read_out, review.question) = (false, None);
        }
    }

    pub fn note_unclear(&mut self, was_unclear: bool) {
        if let Some(review) = self.review() {
            review.was_unclear = was_unclear;
        }
    }

    /// The next question must name the details again.
    pub fn dispute(&mut self) {
        if let Some(review) = self.review() {
            review.is_disputed = true;
        }
    }

    /// Something else was said, and a yes might be meant for that.
    pub fn digress(&mut self) {
        if let Some(review) = self.review() {
            review.question = None;
        }
    }

    /// Counts a turn, and returns whether it answers the question for the yes. A question can be answered only once,
    /// so a later yes needs it to be asked again.
    pub fn begin_turn(&mut self, heard: u64, is_yes: bool) -> bool {
        self.end_turn();
        self.review().is_some_and(|review| {
            let is_answer = review.question.take() == Some(heard);
            review.turns += 1;
            review.agreed = is_answer && is_yes;
            is_answer
        })
    }

    pub fn end_turn(&mut self) {
        let Some(review) = self.review() else { return };
        review.agreed = false;
        if review.turns >= limits::REVIEW_TURNS {
            self.end_open(Lane::Action, Stage::Expired, false);
        }
    }

    /// Gives the review of this action its full time and turns again.
    pub fn extend(&mut self, action_id: &str) -> bool {
        let Some(action) = self.action.as_ref().filter(|action| action.id == action_id) else { return false };
        let deadline = self.now + action.offer.declaration.review_time();
        self.review().map(|review| (review.deadline, review.turns) = (deadline, 0)).is_some()
    }
}
