//! Plays `sentences/`. A line is `type: sentence => value`, or `yes`, `not yes` or `no` and replies to a read-back.

use avatar_actions_core::{Args, Param, Stage};
use serde_json::Value;

use crate::{
    LANGUAGES, app, booking, in_review,
    kit::{Talk, check_lines, check_readings, done},
};

const REPLIES: [&str; 3] = ["yes", "not yes", "no"];

fn lines(kept: impl Fn(&str) -> bool) -> String {
    let of = |(locale, _, table): (&str, &str, &str)| {
        let lines = table.lines().filter(|line| kept(line.split(": ").next().unwrap_or_default()));
        lines.map(|line| format!("{locale} {line}\n")).collect::<String>()
    };
    LANGUAGES.map(of).concat()
}

#[test]
fn an_answer_is_taken_whole_or_not_at_all() {
    check_readings(&lines(|kind| !REPLIES.contains(&kind)), |line| {
        let (locale, line) = line.split_once(' ').unwrap();
        let (kind, sentence) = line.split_once(": ").unwrap();
        let param = match kind {
            "money" => Param::money(kind, ["EUR"]),
            "name" => Param::new(kind, Default::default()),
            _ => Param::new(kind, serde_json::from_value(kind.into()).unwrap()),
        };
        let mut chat = app(locale, [done().action("fill_in", "Fill in the form.").param(param)]);
        chat.input("fill_in", Args::new());
        let value = chat.says(&[sentence]).held(kind)?;
        let pair = |a: &str, joint: &str, b: &str| Some([value[a].as_str()?, value[b].as_str()?].join(joint));
        Some(
            pair("amount", " ", "currency").or(pair("start", "..", "end")).map_or(value.clone(), Value::from),
        )
    });
}

fn check_replies(kind: &str, holds: impl Fn(Stage, usize) -> bool) {
    check_lines(&lines(|it| it == kind), |line| {
        let (locale, title, _) =
            LANGUAGES.into_iter().find(|(locale, ..)| line.starts_with(locale)).expect("a locale");
        let misread = line.split_once(": ").expect("a kind").1.split(" | ").filter(|reply| {
            let chat = in_review(app(locale, [booking(title)])).says(&[reply]);
            !holds(chat.place().1, chat.runs().len())
        });
        Some(misread.collect::<Vec<_>>().join(" | ")).filter(|misread| !misread.is_empty())
    });
}

#[test]
fn a_yes_runs_the_action() {
    check_replies("yes", |_, runs| runs == 1);
}

#[test]
fn a_reply_that_doubts_changes_or_only_nods_runs_nothing() {
    check_replies("not yes", |_, runs| runs == 0);
}

#[test]
fn a_no_backs_out() {
    check_replies("no", |stage, runs| stage == Stage::Cancelled && runs == 0);
}
