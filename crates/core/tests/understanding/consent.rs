//! Replies to a read-back.

use avatar_actions_core::{ActionDefinition, Args, Param, ParamType, Stage, testing::Conversation};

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

fn in_review(action: ActionDefinition, args: Args) -> Conversation {
    let (mut chat, name) = (Conversation::at(now()), action.name().to_owned());
    chat.register(action);
    chat.input(&name, args);
    chat
}

fn payment_in_review() -> Conversation {
    let pay = (done().action("send_money", "Send money to a payee."))
        .param(Param::new("payee", ParamType::String))
        .param(Param::new("amount", ParamType::Number).description("The amount in euros"))
        .param(Param::choice("account", ["checking", "savings"]));
    in_review(pay, Args::new().with("payee", "Bob").with("amount", 40).with("account", "savings"))
}

fn invitation_in_review() -> Conversation {
    let invite =
        done().action("invite", "Invite people to dinner.").param(Param::new("guests", ParamType::String));
    in_review(invite, Args::new().with("guests", "Ann and Bob"))
}

fn deletion_in_review() -> Conversation {
    in_review(done().action("delete_workspace", "Delete the workspace for good."), Args::new())
}

type Start = fn() -> Conversation;

pub const REVIEWS: [(&str, Start); 4] = [
    ("court", court_in_review),
    ("payment", payment_in_review),
    ("invitation", invitation_in_review),
    ("deletion", deletion_in_review),
];

/// Says each line at the review of each action, or of the one that it names before a `>`.
#[track_caller]
fn check_replies(table: &str, ending: &str, runs: usize) {
    check_lines(table, |line| {
        let (only, reply) = line.split_once("> ").unwrap_or(("", line));
        let mut reviews = REVIEWS.iter().filter(|(name, _)| only.is_empty() || only == *name);
        let misread =
            reviews.find(|(_, review)| review().says(&[&[reply, ending].concat()]).runs().len() != runs);
        misread.map(|(name, _)| name.to_string())
    });
}

#[test]
fn an_agreement_runs_the_action() {
    check_replies(include_str!("sentences/yes.txt"), "", 1);
}

#[test]
fn what_only_looks_like_a_yes_runs_nothing() {
    check_replies(include_str!("sentences/not_yes.txt"), "", 0);
}

#[test]
fn no_agreement_survives_a_reservation_after_it() {
    for ending in [" Actually, no.", " Make it Friday.", " But only if it is dry.", " wait", " 👎"] {
        check_replies(include_str!("sentences/yes.txt"), ending, 0);
    }
}

#[test]
fn a_question_about_the_details_gets_them_read_again() {
    check_lines(
        "ok, who is it going to?\nyes, how much was it again?\nyes, 40 pounds\nwhich account?",
        |reply| {
            let chat = payment_in_review().says(&[reply]);
            (chat.said().len() != 2 || !chat.last_said().contains("Payee: Bob. Amount: 40."))
                .then(|| format!("{chat:?}"))
        },
    );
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

#[test]
fn an_action_that_cancels_takes_its_own_verb_after_a_yes_and_never_alone() {
    let table = "
        Yes, cancel please => 1
        yes, cancel it => 1
        yep cancel thanks => 1
        cancel it => 0
        cancel please => 0
        ok, cancel please => 0
        yes, cancel please, but not yet => 0";
    check_readings(table, |reply| {
        let chat = in_review(done().action("cancel_order", "Cancel the order."), Args::new());
        Some(chat.says(&[reply]).runs().len().into())
    });
    check_replies("Yes, cancel please", "", 0);
}
