//! Several requests wait outside the gate, and each gets its own read-back and its own yes.

use avatar_actions_core::{
    ActionDefinition, ActionError, Args, Field, Param, ParamType, Stage,
    testing::{Conversation, ModelAnswer, StandIn},
};

use crate::support::*;

const ASKED: &str = "“Start trial” is still waiting. Shall I go on with that?";

fn invite(handler: StandIn) -> ActionDefinition {
    handler.action("invite", "Invite a colleague.").param(Param::new("name", ParamType::String))
}

fn inviting(names: &[&str]) -> ModelAnswer {
    names.iter().fold(ModelAnswer::new(), |answer, name| answer.calls("invite", json!({ "name": name })))
}

/// An invitation in review, and the trial waiting.
fn both(handler: StandIn) -> Conversation {
    let mut chat = remote().with_model();
    chat.register_all([invite(handler), trial()]);
    chat.script(inviting(&["Bob"]).calls("start_trial", json!({})));
    chat.send("Invite Bob and start a trial");
    chat
}

fn titles(chat: &Conversation) -> Vec<&str> {
    chat.waiting().iter().map(|request| request.title.as_str()).collect()
}

#[test]
fn a_second_call_waits_is_named_and_needs_its_own_yes() {
    let mut chat = both(StandIn::new());
    assert_eq!(
        chat.said(),
        ["“Start trial” is waiting, and I'll come to it afterwards.", "Invite. Name: Bob. Shall I go ahead?"]
    );
    assert_eq!(titles(&chat), ["Start trial"]);

    chat.send("yes");
    assert_eq!(chat.said()[2..], ["Done.", "Now for “Start trial”.", "Start trial. Shall I go ahead?"]);
    assert_eq!((chat.runs().len(), titles(&chat).len()), (1, 0));
    chat.send("yes");
    assert_eq!(ran(&chat), [("invite", json!({ "name": "Bob" })), ("start_trial", json!({}))]);
}

#[test]
fn two_calls_of_one_action_keep_their_own_details_and_a_repeated_call_is_none() {
    let mut chat = app([invite(StandIn::new())]).with_model();
    chat.script(inviting(&["Bob", "Sue", "Bob", "Sue"]));
    chat.send("Invite Bob and Sue");
    assert_eq!(chat.waiting().iter().map(|it| it.details.concat()).collect::<Vec<_>>(), ["Sue"]);
    chat.confirm();
    chat.confirm();
    assert_eq!(ran(&chat), [("invite", json!({ "name": "Bob" })), ("invite", json!({ "name": "Sue" }))]);
}

#[test]
fn calls_that_differ_only_in_invented_details_are_one_request() {
    let mut chat = app([invite(StandIn::new())]).with_model();
    chat.script(inviting(&["John Doe", "Jane Roe"]));
    chat.send("Invite a colleague");
    assert_eq!((chat.stage(), titles(&chat).len()), (Some(Stage::Collecting), 0));
}

#[test]
fn a_call_that_adds_only_an_invented_detail_does_not_wait() {
    let mut chat = app([booking()]).with_model();
    let named = ModelAnswer::new().calls("book_demo", json!({ "name": "Ada" }));
    chat.script(named.calls("book_demo", json!({ "email": "ada@example.com" })));
    chat.send("Book a demo for Ada");
    assert_eq!((chat.stage(), titles(&chat).len()), (Some(Stage::Collecting), 0));
}

#[test]
fn a_second_request_whose_detail_the_model_got_wrong_still_waits() {
    let mut chat = app([invite(StandIn::new())]).with_model();
    chat.script(inviting(&["Bob", "Susan"]));
    chat.send("Invite Bob and Sue");
    assert_eq!(titles(&chat), ["Invite"]);
}

#[test]
fn after_a_failure_a_cancel_or_an_expiry_the_user_is_asked_before_it_goes_on() {
    let endings: [fn(&mut Conversation); 3] =
        [|chat| _ = chat.confirm(), |chat| _ = chat.cancel(), |chat| chat.wait(seconds(121))];
    for end in endings {
        let mut chat = both(StandIn::new().fails(ActionError::new("no seat is left")));
        end(&mut chat);
        assert_eq!((chat.last_said(), chat.flow().unwrap().name.as_str()), (ASKED, "invite"));
        chat.send("yes");
        assert_eq!(chat.last_said(), "Start trial. Shall I go ahead?");
        assert!(chat.runs().iter().all(|run| run.name == "invite"));
    }
}

#[test]
fn a_no_to_going_on_drops_the_request() {
    let mut chat = both(StandIn::new());
    chat.cancel();
    chat.send("no");
    assert_eq!((chat.last_said(), titles(&chat).len()), ("I've dropped “Start trial”.", 0));
}

#[test]
fn a_press_drops_a_request_or_goes_on() {
    let mut chat = both(StandIn::new());
    chat.drop_request(chat.waiting()[0].id);
    assert_eq!((chat.stage(), titles(&chat).len()), (Some(Stage::Review), 0));
    chat.send("yes");
    assert_eq!(chat.last_said(), "Done.");

    let mut chat = both(StandIn::new());
    chat.cancel();
    chat.go_on();
    assert_eq!(chat.last_said(), "Start trial. Shall I go ahead?");
}

#[test]
fn a_request_for_another_action_waits_for_a_run() {
    let mut chat = Conversation::new().with_model();
    chat.register_all([slow_booking(&chat, seconds(5)), trial()]);
    review(&mut chat);
    chat.confirm();
    chat.script(ModelAnswer::new().calls("start_trial", json!({})));
    chat.send("Start a trial");
    chat.wait(seconds(5));
    assert_eq!(chat.last_said(), "Start trial. Shall I go ahead?");
}

#[test]
fn five_wait_at_most_and_the_user_and_the_model_hear_of_the_others() {
    let names: Vec<_> = (0..18).map(|at| format!("Guest{at}")).collect();
    let mut chat = app([invite(StandIn::new())]).with_model();
    chat.script(inviting(&names.iter().map(String::as_str).collect::<Vec<_>>()));
    chat.send(&format!("Invite {}", names.join(", ")));
    assert_eq!(chat.waiting().len(), 5);
    assert_eq!(chat.said().iter().filter(|line| line.starts_with("Five requests are waiting")).count(), 1);

    chat.send("what about the others?");
    let seen = chat.model_requests().pop().unwrap().messages.join("\n");
    assert_eq!(seen.matches("so this one was not taken").count(), 10);
    assert!(seen.contains(r#""not_taken":2"#), "{seen}");
}

#[test]
fn a_waiting_request_has_only_the_details_that_the_user_gave() {
    let mut chat = app([invite(StandIn::new())]).with_model();
    chat.script(inviting(&["Bob", "Mallory"]));
    chat.send("Invite Bob and one more");
    chat.confirm();
    assert_eq!((chat.asked(), chat.detail("name")), (Some("name"), None));
}

#[test]
fn what_waits_outlasts_a_lost_connection_and_is_named_if_the_session_is_gone() {
    let mut chat = both(StandIn::new());
    chat.world().cut();
    chat.wait(seconds(1));
    assert_eq!(titles(&chat), ["Start trial"]);
    chat.world().restart();
    chat.wait(seconds(1));
    assert!(
        chat.last_said().starts_with("I've dropped “Start trial” without doing it")
            && chat.waiting().is_empty()
    );
}

#[test]
fn a_request_whose_action_has_gone_is_named_when_its_turn_comes() {
    let mut chat = Conversation::new().with_model();
    let registered = chat.register_all([invite(StandIn::new()), trial()]);
    chat.script(inviting(&["Bob"]).calls("start_trial", json!({})));
    chat.send("Invite Bob and start a trial");
    chat.unregister(registered[1]);
    chat.confirm();
    assert!(chat.last_said().starts_with("I've dropped “Start trial” without doing it"), "{chat:?}");
}

fn payments(handler: StandIn) -> Conversation {
    let pay = (handler.action("pay", "Pay someone."))
        .param(Param::new("payee", ParamType::String))
        .param(Param::money("amount", ["EUR", "USD"]))
        .param(Param::choice("account", ["current", "savings"]))
        .search(Field::new("payee"), |words: String| async move {
            Ok(vec![(words.to_lowercase(), words + " Stone")])
        })
        .default(Field::untyped("account"), || "current".to_owned());
    app([pay, trial()]).with_model()
}

fn paying(answer: ModelAnswer, payee: &str, amount: &str) -> ModelAnswer {
    answer.calls("pay", json!({ "payee": payee, "amount": { "amount": amount } }))
}

#[test]
fn a_models_rough_repeat_of_a_payment_is_no_second_one() {
    let mut chat = payments(StandIn::new());
    chat.script(paying(paying(ModelAnswer::new(), "Bob", "50"), "Bob", "50.00"));
    chat.send("Pay Bob 50");
    chat.script(paying(ModelAnswer::new(), "Bob", "50").calls("start_trial", json!({})));
    chat.send("yes, and start a trial");
    assert_eq!(titles(&chat), ["Start trial"]);
}

#[test]
fn a_models_repeat_of_a_call_that_has_just_run_does_not_start_it_again() {
    let mut chat = app([invite(StandIn::new()), trial()]).with_model();
    chat.script(inviting(&["Bob"]));
    chat.send("Invite Bob");
    chat.script(inviting(&["Bob"]).calls("start_trial", json!({})));
    chat.send("yes, and start a trial");
    assert_eq!((chat.last_said(), titles(&chat).len()), ("Start trial. Shall I go ahead?", 0));
}

#[test]
fn a_model_can_drop_a_waiting_request_and_leave_the_review() {
    let mut chat = both(StandIn::new());
    chat.script(ModelAnswer::new().calls("cancel_action", json!({ "waiting": chat.waiting()[0].id })));
    chat.send("on second thoughts I have no use for trying it out");
    assert_eq!((chat.stage(), titles(&chat).len()), (Some(Stage::Review), 0));
}

#[test]
fn a_request_waits_on_while_its_action_runs_in_the_background() {
    let mut chat = Conversation::new().with_model();
    chat.register(invite(StandIn::new().takes(&chat.clock(), seconds(40))).background());
    chat.script(inviting(&["Bob", "Sue"]));
    chat.send("Invite Bob and Sue");
    chat.confirm();
    assert_eq!(titles(&chat), ["Invite"]);
    chat.wait(seconds(40));
    assert_eq!(chat.last_said(), "Invite. Name: Sue. Shall I go ahead?");
}

#[test]
fn another_payments_success_leaves_the_doubt_about_the_first() {
    let mut chat = Conversation::new();
    let (clock, name) = (chat.clock(), Param::new("name", ParamType::String));
    let handler = move |args: Args, _| {
        let clock = clock.clone();
        async move {
            clock.sleep(seconds(if args.text("name") == Some("Bob") { 9999 } else { 0 })).await;
            Ok("Done.")
        }
    };
    chat.register(ActionDefinition::new("invite", "Invite a colleague.", handler).param(name));
    let mut is_warned = |name: &str| {
        chat.input("invite", Args::new().with("name", name));
        let is_warned = chat.flow().unwrap().may_repeat;
        chat.confirm();
        chat.wait(seconds(60));
        is_warned
    };
    assert_eq!(["Bob", "Sue", "Ann", "Bob"].map(&mut is_warned), [false, true, false, true]);
}

#[test]
fn a_model_neither_changes_a_currency_nor_lets_a_default_replace_what_it_got_wrong() {
    let mut chat = payments(StandIn::new());
    let call = |args| ModelAnswer::new().calls("pay", args);
    chat.script(call(
        json!({ "payee": "Bob", "amount": { "amount": "50", "currency": "USD" }, "account": "ISA" }),
    ));
    chat.send("Pay Bob 50 out of the ISA");
    assert_eq!((chat.detail("amount"), chat.detail("account")), (None, None));

    chat.send("50 dollars");
    chat.script(call(json!({ "amount": { "amount": "60" } })));
    chat.send("I would rather it were 60");
    assert_eq!(chat.detail("amount"), Some(&json!({ "amount": "60.00", "currency": "USD" })));
}
