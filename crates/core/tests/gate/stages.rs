//! An action's way through its stages, and what a card is told on it.

use avatar_actions_core::{Awaiting, ErrorCode, Param, ParamType, Stage, Ui, testing::StandIn};

use crate::support::*;

#[test]
fn words_alone_take_an_action_through_every_stage() {
    let mut chat = app([booking()]);
    for (turn, asked) in [("Book a demo", "slot"), ("Thursday at 2pm", "name"), ("Ada Lovelace", "email")] {
        chat.send(turn);
        assert_eq!((chat.stage(), chat.asked()), (Some(Stage::Collecting), Some(asked)), "{chat:?}");
    }
    chat.send("ada at example dot com");
    assert_eq!(chat.last_said(), READ_BACK);
    assert!(chat.runs().is_empty());
    chat.send("yes");

    let mut stages: Vec<_> = chat.reports().iter().map(|flow| flow.stage).collect();
    stages.dedup();
    assert_eq!(stages, [Stage::Collecting, Stage::Review, Stage::Running, Stage::Done]);
    assert_eq!(ran(&chat), [("book_demo", details())]);
    assert_eq!((outcome(&chat), chat.last_said()), ((true, false, "Booked."), "Booked."));
}

#[test]
fn a_flow_says_what_is_missing_and_what_it_waits_for() {
    let mut chat = app([booking()]);
    chat.input("book_demo", args(json!({ "slot": THURSDAY })));
    assert!(matches!(&chat.reports()[0].awaiting, Some(Awaiting::Check { param, .. }) if param == "slot"));

    let flow = chat.flow().unwrap();
    assert_eq!(flow.missing, ["name", "email"]);
    let Some(Awaiting::Input { param, kind, description, .. }) = &flow.awaiting else { panic!("{flow:?}") };
    assert_eq!((&**param, *kind, &**description), ("name", ParamType::String, "The visitor's full name"));

    review(&mut chat);
    assert_eq!(chat.flow().unwrap().awaiting, Some(Awaiting::Confirm));
    chat.confirm();
    assert_eq!(chat.flow().unwrap().awaiting, None);
}

#[test]
fn an_enum_is_asked_for_with_its_choices() {
    let plan = avatar_actions_core::Param::choice("plan", ["team", "pro_plus"]);
    let mut chat = app([trial().param(plan)]);
    chat.input("start_trial", args(json!({})));
    assert_eq!(chat.last_said(), "Which plan: Team or Pro plus?");
    assert!(
        matches!(&chat.flow().unwrap().awaiting, Some(Awaiting::Input { values, .. }) if values.len() == 2)
    );
}

#[test]
fn an_optional_detail_is_taken_when_given_and_cleared_by_null() {
    let mut chat = reviewing(app([booking()]));
    chat.input("book_demo", args(json!({ "team_size": "11-50" })));
    assert!(chat.last_said().contains("Team size: 11-50."));
    chat.input("book_demo", args(json!({ "team_size": null })));
    chat.confirm();
    assert_eq!(ran(&chat), [("book_demo", details())]);
}

#[test]
fn the_user_can_back_out_at_any_stage_before_the_run() {
    for given in [json!({}), details()] {
        for words in [None, Some("never mind"), Some("cancel")] {
            let mut chat = app([booking()]);
            chat.input("book_demo", args(given.clone()));
            assert!(match words {
                Some(words) => chat.send(words),
                None => chat.cancel(),
            });
            assert_eq!((chat.stage(), chat.last_said()), (Some(Stage::Cancelled), "Okay, I won't do that."));
            chat.send("yes");
            assert!(chat.runs().is_empty());
        }
    }
}

#[test]
fn a_flow_stays_at_its_last_stage_until_another_starts() {
    let mut chat = reviewing(app([booking()]));
    chat.confirm();
    let done = chat.flow().cloned().unwrap();
    chat.send("thanks");
    chat.wait(seconds(3600));
    assert_eq!(chat.flow(), Some(&done));
    review(&mut chat);
    assert_ne!(chat.flow().unwrap().action_id, done.action_id);
}

#[test]
fn another_action_replaces_the_open_one_which_expires() {
    let mut chat = reviewing(app([booking(), trial()]));
    chat.send("Start a free trial");
    let last: Vec<_> = chat.reports().iter().rev().take(2).map(|flow| (&*flow.name, flow.stage)).collect();
    assert_eq!(last, [("start_trial", Stage::Review), ("book_demo", Stage::Expired)]);
    chat.send("yes");
    assert_eq!(ran(&chat), [("start_trial", json!({}))]);
}

#[test]
fn revisions_rise_across_the_session_and_only_with_a_change() {
    let mut chat = reviewing(app([booking(), trial()]));
    let reports = chat.reports().len();
    chat.input("book_demo", args(details()));
    chat.send("hmm");
    chat.wait(seconds(30));
    assert_eq!(chat.reports().len(), reports);

    chat.input("start_trial", args(json!({})));
    chat.confirm();
    assert!(chat.reports().iter().zip(1..).all(|(flow, revision)| flow.revision == revision));
}

#[test]
fn input_is_all_or_nothing() {
    let mut chat = app([booking()]);
    chat.input("book_demo", args(json!({})));
    for misfit in
        [json!({ "email": "ada" }), json!({ "age": 36 }), json!({ "slot": 2 }), json!({ "email": null })]
    {
        assert!(!chat.input("book_demo", args(misfit).with("name", "Ada")));
    }
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput; 4]);
    assert!(chat.flow().unwrap().args.is_empty());
}

#[test]
fn a_method_that_does_not_fit_the_stage_is_refused_and_the_session_goes_on() {
    let mut chat = app([booking()]);
    assert!(!chat.confirm() && !chat.cancel() && !chat.extend() && !chat.input("unknown", args(json!({}))));
    chat.input("book_demo", args(json!({})));
    assert!(!chat.confirm());
    review(&mut chat);
    assert!(chat.confirm());
    assert!(!chat.confirm() && !chat.cancel());
    assert_eq!(codes(&chat), [ErrorCode::InvalidInput; 7]);
    assert_eq!(chat.runs().len(), 1);
}

#[test]
fn the_read_back_uses_the_apps_words_and_mentions_its_screen() {
    let action = (booking().title("Book a call").subject("the Berlin office"))
        .edit_param("slot", |slot| slot.label("When"))
        .edit_param("name", |name| name.ask("Who is coming?"))
        .ui(Ui::new().inputs(["name"]).review());
    let mut chat = app([action]);
    chat.input("book_demo", args(json!({ "slot": THURSDAY })));
    assert_eq!(chat.last_said(), "Who is coming? You can also type it.");
    review(&mut chat);
    assert!(chat.last_said().starts_with("Book a call: the Berlin office. When: Thursday, June 4"));
    assert!(chat.last_said().ends_with("Say yes, or press Confirm."));
}

#[test]
fn details_that_are_too_large_together_are_refused_before_the_read_back() {
    let action = StandIn::new().action("post", "Post.");
    let names = ["body", "footer"];
    let mut chat =
        app([names.iter().fold(action, |action, name| action.param(Param::new(name, ParamType::String)))]);
    for name in names {
        chat.input("post", args(json!({ name: "語".repeat(3000) })));
    }
    assert_eq!((chat.asked(), codes(&chat)), (Some("footer"), vec![ErrorCode::InvalidInput]));
}
