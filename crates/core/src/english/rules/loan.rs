//! A lookup borrows details from the action around it, and an action from the lookup before it.

use serde_json::Value;

use super::Scene;
use crate::{
    Args, Date, ParamType,
    declaration::Declaration,
    english::grammar::{Entity, Sentence},
};

#[derive(Default)]
pub struct Loan {
    args: Args,
    /// The day in hand, which fits any date param.
    day: Option<Date>,
    is_for_lookup: bool,
}

impl Loan {
    pub fn new(scene: Scene, last_lookup: Option<&Args>, day: Option<Date>) -> Self {
        let args = scene.action.map(|open| open.args).or(last_lookup).cloned().unwrap_or_default();
        Self { args, day, is_for_lookup: scene.action.is_some() }
    }

    /// Adds to `args` what they lack, unless the turn asks for something else that is not exact: "next week".
    pub fn lend(&self, borrower: &Declaration, sentence: &Sentence, args: &mut Args) {
        let is_vague = sentence.mentions_any(|it| matches!(it, Entity::Vague(_)))
            || sentence.has("week|weekend|month|another|other");
        if is_vague || self.is_for_lookup == borrower.needs_yes() {
            return;
        }
        for param in &borrower.params {
            let day = self.day.filter(|_| param.kind == ParamType::Date).map(Value::from);
            let lent = self.args.get(&param.name).and_then(|value| param.accept(value)).or(day);
            if let Some(value) = lent.filter(|_| args.get(&param.name).is_none()) {
                args.insert(&param.name, value);
            }
        }
    }
}
