//! An agent's own tools, which it runs once the user approves.

use avatar_actions_core::{
    Stage,
    assistant::model::{Call, Reply},
    client::Input,
    testing::{Conversation, StandIn},
    wire::ClientMessage,
};

use crate::support::*;

fn interrupt(id: &str, amount: u32) -> [Reply; 2] {
    let arguments = json!({ "amount": amount }).to_string();
    [
        Reply::Call(Call { id: "call".into(), name: "refund".into(), arguments, ..Call::default() }),
        Reply::Interrupt {
            id: id.into(),
            call_id: Some("call".into()),
            message: String::new(),
            takes_no: true,
        },
    ]
}

fn served() -> Reply {
    Reply::Served { call_id: "call".into(), result: "{}".into() }
}

fn asked() -> Conversation {
    let mut chat = with_model(app([tracking()]));
    chat.send("Refund me");
    chat.answer(interrupt("first", 20));
    chat
}

/// Every answer to an interrupt, in any request so far.
fn resumes(chat: &mut Conversation) -> Vec<(&str, bool)> {
    let resumes = chat.world().requests.iter().flat_map(|request| &request.resumes);
    resumes.map(|resume| (resume.interrupt_id.as_str(), resume.approved)).collect()
}

#[test]
fn an_approval_is_read_back_and_given_once() {
    for agree in [Input::Confirm(None), Input::Send("yes".into())] {
        let mut chat = asked();
        let report = chat.flow().cloned().unwrap();
        assert_eq!((chat.asks(), chat.last_said()), (1, "Refund. Amount: 20. Shall I go ahead?"));
        chat.world().act(agree);
        chat.confirm_report(&report);
        chat.answer([served(), text("Refunded.")]);
        chat.send("yes");
        assert_eq!(resumes(&mut chat), [("first", true)]);
        assert_eq!((outcome(&chat).0, &chat.said()[1..]), (true, &["Refunded.".to_owned()][..]));
    }
}

#[test]
fn anything_but_a_yes_declines_it_once() {
    for step in [
        Some(Input::Cancel(None)),
        Some(Input::Send("no".into())),
        Some(Input::Send("make it 50".into())),
        None,
    ] {
        let mut chat = asked();
        step.map(|input| chat.world().act(input));
        chat.wait(seconds(120));
        chat.answer([text("Okay.")]);
        chat.send("yes");
        assert_eq!(resumes(&mut chat), [("first", false)]);
    }
}

#[test]
fn its_details_cannot_be_edited() {
    let mut chat = asked();
    let edit = args(json!({ "amount": 5 }));
    assert!(!chat.world().act(Input::Details { name: None, args: edit.clone(), request: None }));
    chat.world().inject(ClientMessage::Input {
        action: "refund".into(),
        args: edit,
        request: None,
        number: None,
    });
    assert_eq!((chat.detail("amount"), chat.stage()), (Some(&json!(20)), Some(Stage::Review)));
}

#[test]
fn a_pages_action_of_the_same_name_replaces_it_and_does_not_approve_it() {
    let mut chat = asked();
    chat.register(StandIn::new().action("refund", "Refund."));
    chat.input("refund", args(json!({})));
    chat.confirm();
    assert_eq!(resumes(&mut chat), [("first", false)]);
}

#[test]
fn without_the_agents_result_the_outcome_is_uncertain_and_nothing_is_retried() {
    for ending in [Reply::Done, Reply::Failed("cut".into())] {
        let mut chat = asked();
        chat.confirm();
        chat.world().reply([ending]);
        assert_eq!(outcome(&chat), (false, true, "no answer came back"));
        chat.send("try again");
        assert_eq!(resumes(&mut chat).len(), 1);
    }
}

#[test]
fn a_success_is_told_when_the_agent_says_nothing() {
    let mut chat = asked();
    chat.confirm();
    chat.answer([served()]);
    assert_eq!(chat.said()[1..], ["Done."]);
}

#[test]
fn a_reused_call_id_is_reviewed_with_its_own_details() {
    let mut chat = asked();
    chat.confirm();
    chat.answer([served(), text("Refunded.")]);
    chat.send("And the rest");
    chat.answer(interrupt("second", 900));
    assert_eq!(chat.detail("amount"), Some(&json!(900)));
    chat.confirm();
    chat.answer([]);
    assert!(outcome(&chat).1);
}

#[test]
fn a_lookup_beside_an_interrupt_waits_with_its_result_for_the_answer() {
    let mut chat = with_model(app([tracking()]));
    chat.send("Refund me, and where is order A-1?");
    chat.answer(
        interrupt("first", 20).into_iter().chain([call("track_order", json!({ "order_number": "A-1" }))]),
    );
    assert_eq!((chat.asks(), chat.runs().len()), (1, 1));
    chat.send("yes");
    assert_eq!((chat.asks(), resumes(&mut chat)), (2, vec![("first", true)]));
}

#[test]
fn an_agent_that_only_interrupts_is_not_asked_for_ever() {
    let mut chat = with_model(Conversation::new());
    chat.send("hello");
    for _ in 0..20 {
        chat.answer(interrupt("again", 1));
        chat.wait(seconds(120));
    }
    assert_eq!(chat.asks(), 5);
    assert!(resumes(&mut chat).iter().all(|(_, approved)| !approved));
}

/// As LangGraph's `interrupt("Refund 500?")`, which takes any answer for a yes.
fn bare_interrupt(call_id: Option<&str>) -> Reply {
    let call_id = call_id.map(str::to_owned);
    Reply::Interrupt { id: "bare".into(), call_id, message: "Refund 500?".into(), takes_no: false }
}

#[test]
fn an_interrupt_that_cannot_be_shown_is_never_answered() {
    for others in [Vec::new(), Vec::from(interrupt("first", 20))] {
        let mut chat = with_model(Conversation::new());
        chat.send("Refund me");
        chat.answer(others.into_iter().chain([bare_interrupt(None)]));
        assert!(chat.last_said().contains("can't show you"), "{chat:?}");
        chat.send("yes");
        assert_eq!((chat.asks(), resumes(&mut chat)), (2, vec![]));
    }
}

#[test]
fn a_no_is_not_sent_to_an_agent_that_may_take_it_for_a_yes() {
    for (reply, answers) in [("no", vec![]), ("what's the weather?", vec![]), ("yes", vec![("bare", true)])] {
        let mut chat = with_model(Conversation::new());
        chat.send("Refund me");
        let [call, _] = interrupt("", 500);
        chat.answer([call, bare_interrupt(Some("call"))]);
        chat.send(reply);
        chat.send("hello");
        assert_eq!(resumes(&mut chat), answers);
    }
}

#[test]
fn a_lookup_that_lacks_a_detail_does_not_part_a_review_from_its_interrupt() {
    for (turn, stage, runs, approved) in
        [("A-1042", Stage::Running, 1, true), ("what do you need that for?", Stage::Cancelled, 0, false)]
    {
        let mut chat = asked();
        chat.input("track_order", args(json!({})));
        chat.send(turn);
        chat.confirm();
        assert_eq!((chat.stage(), chat.runs().len()), (Some(stage), runs), "{chat:?}");
        assert_eq!(resumes(&mut chat), [("first", approved)]);
    }
}
