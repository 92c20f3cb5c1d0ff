//! English as people say and type it: a [`Reader`], and the built-in assistant.
//!
//! From the bottom up: `grammar` finds days, amounts and addresses, `candidates` weighs them for a param, `consent`
//! reads the reply to a read-back, and `rules` decides what to do about a whole turn.

mod answers;
mod assistant;
mod candidates;
mod consent;
mod grammar;
mod grounding;
mod rules;
mod turn;
mod verbs;

pub use assistant::BuiltIn;

use serde_json::Value;

use self::{
    grammar::{Anchor, Sentence, tokenize},
    rules::requests::{self, Before},
};
use crate::{
    Args, Param,
    declaration::Declaration,
    language,
    reader::{AboutWaiting, Reader, Situation, Source, Stance},
};

pub struct English;

impl Reader for English {
    fn knows(&self, language: &str) -> bool {
        language::is_english(language)
    }

    fn stance(&self, text: &str, action: &Declaration, args: &Args, situation: Situation) -> Stance {
        consent::read(&Sentence::near(text, situation, Anchor::of(action, args)), action, args)
    }

    fn backs_out(&self, text: &str, asked: Option<&Param>, _: Situation) -> bool {
        turn::backs_out_of(&tokenize(text), asked)
    }

    fn further_request(
        &self,
        text: &str,
        in_progress: &Declaration,
        asked: Option<&Param>,
        offered: &[&Declaration],
        situation: Situation,
    ) -> Option<usize> {
        asked.is_none_or(|asked| !requests::is_free_text(asked)).then_some(())?;
        requests::further(&Sentence::new(text, situation), Before::InProgress(in_progress), offered)
    }

    fn is_only_requests(&self, text: &str, offered: &[&Declaration], situation: Situation) -> bool {
        requests::is_only_requests(&Sentence::new(text, situation), offered)
    }

    fn about_waiting(
        &self,
        text: &str,
        waiting: &[(&Declaration, &Args)],
        open: Option<(&Declaration, &Args)>,
        situation: Situation,
    ) -> Option<AboutWaiting> {
        rules::waiting::about(&Sentence::new(text, situation), waiting, open)
    }

    fn asks_to_submit(&self, text: &str, _: Situation) -> bool {
        turn::asks_to_submit(&tokenize(text))
    }

    fn bare_answer(&self, text: &str, param: &Param, situation: Situation) -> Option<Value> {
        answers::bare_answer(text, param, situation)
    }

    fn values(&self, text: &str, param: &Param, situation: Situation) -> Vec<Value> {
        answers::values(text, param, situation)
    }

    fn misfit(&self, text: &str, param: &Param, situation: Situation) -> Option<language::Phrase> {
        answers::misfit(text, param, situation)
    }

    fn currencies(&self, text: &str, situation: Situation) -> Vec<&'static str> {
        answers::currencies(text, situation)
    }

    fn source<'a>(&'a self, text: &'a str, situation: Situation<'a>) -> Box<dyn Source + 'a> {
        Box::new(grounding::Text::new(text, situation))
    }
}
