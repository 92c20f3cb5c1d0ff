//! What the tests share.

use avatar_actions_core::{
    DateTime, Stage,
    reader::Situation,
    testing::{Conversation, StandIn},
};
use serde_json::Value;

/// Tuesday, June 2, 2026, at nine in the morning.
pub fn now() -> DateTime {
    "2026-06-02T09:00:00".parse().expect("a real time")
}

pub fn situation() -> Situation<'static> {
    Situation { now: now(), language: "en", locale: "en-US" }
}

pub fn done() -> StandIn {
    StandIn::new().answers("Done.")
}

/// Fails with every line of `table` that `fault` has something to say about. A `#` starts a heading.
#[track_caller]
pub fn check_lines(table: &str, fault: impl Fn(&str) -> Option<String>) {
    let lines = table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# "));
    let faults: Vec<_> = lines.filter_map(|line| Some(format!("{line}    ({})", fault(line)?))).collect();
    assert!(faults.is_empty(), "{} lines were misread:\n{}", faults.len(), faults.join("\n"));
}

/// Checks each `sentence => value` of `table`. A `?` stands for no value.
#[track_caller]
pub fn check_readings(table: &str, read: impl Fn(&str) -> Option<Value>) {
    check_lines(table, |line| {
        let (sentence, wanted) = line.split_once(" => ").expect("a line with an arrow");
        let got = match read(sentence) {
            Some(Value::String(text)) => text,
            Some(value) => value.to_string(),
            None => "?".into(),
        };
        (got != wanted).then_some(got)
    });
}

pub trait Talk {
    fn says(self, turns: &[&str]) -> Self;
    /// The latest flow's value for `param`.
    fn held(&self, param: &str) -> Option<Value>;
    /// The latest flow's action and stage.
    fn place(&self) -> (&str, Stage);
    /// Each run, as `name(param=value, ..)`.
    fn ran(&self) -> Vec<String>;
}

impl Talk for Conversation {
    fn says(mut self, turns: &[&str]) -> Self {
        turns.iter().for_each(|turn| _ = self.send(turn));
        self
    }

    fn held(&self, param: &str) -> Option<Value> {
        self.flow()?.args.get(param).cloned()
    }

    fn place(&self) -> (&str, Stage) {
        let flow = self.flow().unwrap_or_else(|| panic!("no flow after {:?}", self.said()));
        (&flow.name, flow.stage)
    }

    fn ran(&self) -> Vec<String> {
        let arg = |(name, value): (&str, &Value)| format!("{name}={}", value.to_string().trim_matches('"'));
        let runs = self.runs().iter();
        runs.map(|run| format!("{}({})", run.name, run.args.iter().map(arg).collect::<Vec<_>>().join(", ")))
            .collect()
    }
}

/// Plays a script. After a user's `> turn` comes a piece of each line of the answer, parted by `|`.
#[track_caller]
pub fn check_dialogue(mut chat: Conversation, script: &str) -> Conversation {
    for exchange in script.split("> ").skip(1) {
        let (turn, wanted) = exchange.split_once('\n').expect("a turn and its answer");
        let before = chat.said().len();
        chat.send(turn);
        let (said, wanted): (_, Vec<_>) = (&chat.said()[before..], wanted.trim().split(" | ").collect());
        let fits =
            said.len() == wanted.len() && said.iter().zip(&wanted).all(|(line, piece)| line.contains(piece));
        assert!(fits, "{turn:?} got {said:?}, not {wanted:?}");
    }
    chat
}
