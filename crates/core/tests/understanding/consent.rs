//! Replies to a read-back.

use avatar_actions_core::{Args, Param, ParamType, Stage, testing::Conversation};

use crate::kit::{Talk, check_lines, check_readings, done, now};

fn court_in_review() -> Conversation {
    let mut chat = Conversation::at(now());
    chat.register(
        done()
            .action("book_court", "Reserve a tennis court.")
            .param(Param::new("club", ParamType::String))
            .param(Param::new("day", ParamType::Date))
            .param(Param::new("time", ParamType::Time))
            .param(Param::new("players", ParamType::Number).description("How many people play"))
            .param(Param::choice("surface", ["clay", "grass"]))
            .param(Param::new("rackets", ParamType::Boolean)),
    );
    let when = Args::new().with("day", "2026-06-04").with("time", "14:00:00");
    let args = when.with("club", "Riverside Club").with("players", 2).with("surface", "clay");
    chat.input("book_court", args.with("rackets", false));
    chat
}

#[test]
fn an_agreement_runs_the_action() {
    check_lines(include_str!("sentences/yes.txt"), |reply| {
        let chat = court_in_review().says(&[reply]);
        (chat.runs().len() != 1).then(|| chat.last_said().chars().take(30).collect())
    });
}

#[test]
fn what_only_looks_like_a_yes_runs_nothing() {
    check_lines(include_str!("sentences/not_yes.txt"), |reply| court_in_review().says(&[reply]).ran().pop());
}

#[test]
fn no_agreement_survives_a_reservation_after_it() {
    check_lines(include_str!("sentences/yes.txt"), |reply| {
        let endings = ["Actually, no.", "Make it Friday.", "But only if it is dry.", "wait"];
        endings.iter().find_map(|ending| court_in_review().says(&[&format!("{reply} {ending}")]).ran().pop())
    });
}

#[test]
fn a_plain_no_cancels() {
    check_lines(
        "no\nNope.\nno thanks\ncancel that\nplease don't\nnah, forget it\nI changed my mind",
        |reply| {
            let chat = court_in_review().says(&[reply]);
            (chat.place().1 != Stage::Cancelled).then(|| chat.last_said().into())
        },
    );
}

#[test]
fn a_correction_changes_its_own_detail_and_no_other() {
    let table = include_str!("sentences/corrections.txt");
    check_readings(table, |reply| {
        let chat = court_in_review();
        let before = chat.flow()?.args.clone();
        let chat = chat.says(&[reply]);
        let changed = chat.flow()?.args.iter().filter(|(name, value)| before.get(name) != Some(value));
        let changed = changed.map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"')));
        (chat.place().1 == Stage::Review).then(|| changed.collect::<Vec<_>>().join(" ").into())
    });
}
