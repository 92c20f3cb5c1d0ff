//! What needs no yes.

use avatar_actions_core::{
    ErrorCode, Param, ParamType, Stage,
    testing::{Conversation, StandIn},
};

use crate::support::*;

#[test]
fn a_lookup_runs_at_once_and_alone_has_a_flow() {
    let mut chat = app([tracking()]);
    chat.send("Track order A-1042");
    assert_eq!(ran(&chat), [("track_order", json!({ "order_number": "A-1042" }))]);
    assert_eq!(chat.said(), ["It has shipped."]);
    assert!(chat.reports().iter().map(|flow| flow.stage).eq([Stage::Running, Stage::Done]));
}

#[test]
fn a_lookup_runs_beside_a_review_and_the_question_is_asked_again() {
    let mut chat = reviewing(app([booking(), tracking()]));
    let reports = chat.reports().len();
    chat.send("Where is order A-1042?");
    assert_eq!(chat.said()[1..], ["It has shipped.", ASKED_AGAIN]);
    assert_eq!(chat.reports().len(), reports);
    chat.send("yes");
    assert_eq!(chat.runs()[1].name, "book_demo");
}

#[test]
fn the_next_answer_belongs_to_a_lookup_that_lacks_a_detail() {
    let mut chat = app([booking(), tracking()]);
    chat.send("Book a demo on Thursday at 2pm");
    chat.send("Where is my order?");
    chat.send("A-1042");
    assert_eq!(ran(&chat), [("track_order", json!({ "order_number": "A-1042" }))]);
    assert_eq!((chat.asked(), chat.last_said()), (Some("name"), "What's the name?"));
}

#[test]
fn a_yes_to_a_lookups_question_is_not_a_yes_to_the_review() {
    let prices = StandIn::new()
        .lookup("get_prices", "Tell the prices.")
        .param(Param::new("yearly", ParamType::Boolean));
    let mut chat = reviewing(app([booking(), prices]));
    chat.input("get_prices", args(json!({})));
    chat.send("yes");
    assert_eq!(ran(&chat), [("get_prices", json!({ "yearly": true }))], "{chat:?}");
    assert_eq!(chat.last_said(), ASKED_AGAIN);
}

#[test]
fn backing_out_of_a_lookup_leaves_the_action() {
    let mut chat = reviewing(app([booking(), tracking()]));
    chat.send("Where is my order?");
    chat.send("never mind");
    assert_eq!((chat.stage(), chat.last_said()), (Some(Stage::Review), ASKED_AGAIN));
}

#[test]
fn lookups_run_one_at_a_time_in_order_and_sixteen_may_wait() {
    let mut chat = Conversation::new();
    chat.register(StandIn::new().takes(&chat.clock(), seconds(1)).replacing(tracking()));
    (0..17).for_each(|at| _ = chat.input("track_order", args(json!({ "order_number": at.to_string() }))));
    assert_eq!((chat.runs().len(), codes(&chat)), (1, vec![ErrorCode::InvalidInput]));
    chat.wait(seconds(60));
    let order = chat.runs().iter().map(|run| run.args.text("order_number").unwrap().parse::<u8>().unwrap());
    assert!(order.eq(0..16));
}

#[test]
fn a_lookup_runs_while_an_action_does() {
    let mut chat = reviewing(app([StandIn::new().hangs().replacing(booking()), tracking()]));
    chat.confirm();
    chat.send("Track order A-1042");
    assert_eq!((chat.stage(), chat.last_said()), (Some(Stage::Running), "It has shipped."));
}

#[test]
fn a_lookup_that_times_out_leaves_no_doubt() {
    let mut chat = app([StandIn::new().hangs().replacing(tracking())]);
    chat.send("Track order A-1042");
    chat.wait(seconds(12));
    assert_eq!(outcome(&chat), (false, false, "it took too long"));
}
