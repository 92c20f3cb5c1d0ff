//! A run: once at most, with one result, and a truthful account of it.

use std::{cell::Cell, future::pending, rc::Rc};

use avatar_actions_core::{
    ActionDefinition, ActionError, ActionOutput, Stage,
    client::Input,
    testing::{Conversation, StandIn},
    wire::{ClientMessage, Ending, Run, SessionMessage},
};

use crate::support::*;

fn confirmed(handler: StandIn) -> Conversation {
    let mut chat = reviewing(app([handler.replacing(booking())]));
    chat.confirm();
    chat
}

fn endings(chat: &mut Conversation) -> Vec<Ending> {
    let ending = |message: &ClientMessage| match message {
        ClientMessage::Result { result, .. } => Some(result.ending),
        _ => None,
    };
    chat.world().to_session.iter().filter_map(ending).collect()
}

/// The run that a session would send for the flow on screen.
fn run_of(chat: &Conversation) -> Run {
    let flow = chat.flow().cloned().unwrap();
    let (action_id, name, args) = (flow.action_id, flow.name, flow.args);
    Run {
        call_id: "call".into(),
        action_id,
        name,
        serial: 1,
        args,
        timeout_ms: 12_000,
        receipt: None,
        agreed: None,
    }
}

fn deliver(chat: &mut Conversation, run: Run) {
    chat.world().act(Input::Received(SessionMessage::Run(run)));
}

#[test]
fn a_handlers_answer_is_told_in_its_own_words_or_a_stock_phrase() {
    for (handler, expected) in [
        (StandIn::new().answers("Booked."), (true, false, "Booked.")),
        (StandIn::new(), (true, false, "Done.")),
        (StandIn::new().answers(json!({ "id": 7 })), (true, false, "Done.")),
        (StandIn::new().fails(ActionError::new("it was just taken")), (false, false, "it was just taken")),
        (StandIn::new().fails(ActionError::new(" ")), (false, false, "the action failed")),
        (StandIn::new().fails("db password refused".into()), (false, true, "the action failed")),
        (StandIn::new().fails(ActionError::uncertain("the bank is slow")), (false, true, "the bank is slow")),
    ] {
        let mut chat = confirmed(handler);
        assert_eq!(outcome(&chat), expected);
        assert!(chat.last_said().contains(expected.2));
        assert!(!serde_json::to_string(&chat.world().to_session).unwrap().contains("password"));
        assert_eq!(endings(&mut chat).len(), 1);
    }
}

#[test]
fn words_are_cut_at_1000_characters() {
    let long = "é".repeat(1001);
    for handler in [StandIn::new().answers(long.clone()), StandIn::new().fails(ActionError::new(&long))] {
        assert_eq!(outcome(&confirmed(handler)).2, "é".repeat(1000));
    }
}

#[test]
fn data_over_16_kb_is_left_out_and_the_run_still_succeeds() {
    for (data, is_kept) in [
        (json!("x".repeat(16 * 1024 - 2)), true),
        (json!("x".repeat(16 * 1024 - 1)), false),
        (json!("\u{1}".repeat(3000)), false),
        (json!(vec![u64::MAX; 800]), false),
        ((0..33).fold(json!(1), |inner, _| json!([inner])), false),
    ] {
        let chat = confirmed(StandIn::new().answers(ActionOutput::words("Booked.").with_data(&data)));
        assert_eq!((outcome(&chat), chat.runs()[0].data.is_some()), ((true, false, "Booked."), is_kept));
    }
}

#[test]
fn a_handler_has_12_seconds_from_the_yes_and_is_then_aborted() {
    let is_aborted = Rc::new(Cell::new(false));
    let flag = is_aborted.clone();
    let mut chat = app([ActionDefinition::new("pay", "Pay.", |(), cx| {
        cx.on_abort(move || flag.set(true));
        pending::<Result<(), _>>()
    })]);
    chat.input("pay", args(json!({})));
    chat.wait(seconds(90));
    chat.confirm();
    chat.wait(millis(11_999));
    assert_eq!((chat.stage(), is_aborted.get()), (Some(Stage::Running), false));
    chat.wait(millis(1));
    assert_eq!((outcome(&chat), is_aborted.get()), ((false, true, "it took too long"), true));
    assert!(chat.last_said().starts_with("I can't tell whether that went through"));
    chat.wait(seconds(60));
    assert_eq!(endings(&mut chat), [Ending::TimedOut]);
}

#[test]
fn an_action_can_set_its_own_time() {
    let mut chat = Conversation::new();
    chat.register(slow_booking(&chat, seconds(200)).timeout(seconds(201)));
    review(&mut chat);
    chat.confirm();
    chat.wait(seconds(200));
    assert_eq!(outcome(&chat), (true, false, "Booked."));
}

#[test]
fn a_call_id_that_arrives_three_times_runs_once_with_one_result() {
    let mut chat = reviewing(app([booking()]));
    let run = run_of(&chat);
    (0..3).for_each(|_| deliver(&mut chat, run.clone()));
    assert_eq!((chat.runs().len(), endings(&mut chat)), (1, vec![Ending::Done]));
}

#[test]
fn one_review_serves_one_run_whatever_its_call_id() {
    let mut chat = reviewing(app([booking()]));
    for call_id in ["first", "second"] {
        let run = Run { call_id: call_id.into(), ..run_of(&chat) };
        deliver(&mut chat, run);
    }
    assert_eq!((chat.runs().len(), endings(&mut chat)), (1, vec![Ending::Done, Ending::Mismatch]));
}

#[test]
fn the_client_runs_only_args_that_fit_and_were_shown_for_review() {
    for changed in
        [json!({ "email": "eve@example.com" }), json!({ "email": "eve" }), json!({ "admin": true })]
    {
        let mut chat = reviewing(app([booking()]));
        let mut run = run_of(&chat);
        run.args = args(changed).iter().fold(run.args, |args, (name, value)| args.with(name, value.clone()));
        deliver(&mut chat, run);
        assert_eq!((chat.runs().len(), endings(&mut chat)), (0, vec![Ending::Mismatch]));
    }
}

#[test]
fn the_client_does_not_run_a_review_that_has_ended() {
    let mut chat = reviewing(app([booking()]));
    let run = run_of(&chat);
    chat.cancel();
    deliver(&mut chat, run);
    assert_eq!((chat.runs().len(), endings(&mut chat)), (0, vec![Ending::Mismatch]));
}

#[test]
fn an_action_unregistered_while_its_run_is_on_the_way_is_not_available() {
    let mut chat = reviewing(app([booking()]));
    chat.world().step(Input::Confirm(None));
    chat.world().step(Input::Tick);
    chat.world().act(Input::Unregister(1));
    assert_eq!(outcome(&chat), (false, false, "that action is not available right now"));
    assert!(chat.runs().is_empty());
}

#[test]
fn args_that_the_handlers_type_cannot_hold_do_not_match() {
    struct Never;
    impl avatar_actions_core::ActionParams for Never {
        fn params() -> Vec<avatar_actions_core::Param> {
            Vec::new()
        }
        fn from_args(_: &avatar_actions_core::Args) -> Option<Self> {
            None
        }
    }
    let mut chat = app([ActionDefinition::lookup("look", "Look.", |_: Never, _| async { Ok(()) })]);
    chat.input("look", args(json!({})));
    assert_eq!(outcome(&chat), (false, false, "the details did not match what that action needs"));
}

#[test]
fn a_running_action_is_not_cancelled_or_replaced_and_outlives_its_component() {
    let mut chat = app([trial()]);
    let registered = chat.register(slow_booking(&chat, seconds(5)));
    review(&mut chat);
    chat.confirm();
    let action_id = chat.flow().unwrap().action_id.clone();

    assert!(!chat.cancel() && !chat.input("start_trial", args(json!({}))));
    chat.world().inject(ClientMessage::Cancel { number: None, action_id });
    chat.send("cancel");
    chat.send("Start a free trial");
    assert_eq!(
        chat.last_said(),
        "I'm still working on “Book demo”. One moment. “Start trial” is waiting, and I'll come to it afterwards."
    );
    chat.drop_request(chat.waiting()[0].id);
    chat.unregister(registered);
    chat.wait(seconds(5));
    assert_eq!((outcome(&chat), chat.runs().len()), ((true, false, "Booked."), 1));
}

#[test]
fn call_ids_differ_across_sessions() {
    let mut chat = remote();
    chat.register(booking());
    for _ in 0..2 {
        review(&mut chat);
        chat.confirm();
        chat.world().act(Input::Reset);
    }
    assert_ne!(chat.runs()[0].call_id, chat.runs()[1].call_id);
}

#[test]
fn a_user_who_backs_out_during_a_run_hears_that_it_goes_on() {
    for mut chat in [Conversation::new(), with_model(Conversation::new())] {
        chat.register(slow_booking(&chat, seconds(5)));
        review(&mut chat);
        chat.send("yes");
        chat.send("never mind");
        chat.wait(seconds(5));
        assert_eq!(chat.said()[1..], ["I'm still working on “Book demo”. One moment.", "Booked."]);
    }
}
