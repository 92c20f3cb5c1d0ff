//! A session, a thread and a decoder together, with the test as the agent.

use avatar_actions_core::{
    assistant::model::{ModelAssistant, Settings},
    client::Input,
    testing::{Conversation, StandIn},
    wire::ContextEntry,
};

use super::{super::thread::Thread, *};
use crate::{Param, ParamType, Stage};

pub(super) struct Talk {
    pub app: Conversation,
    thread: Thread,
    /// The input of each run so far.
    pub inputs: Vec<Value>,
}

impl Talk {
    pub fn new() -> Self {
        let mut app = Conversation::new();
        app.world().assistant =
            || Box::new(ModelAssistant::new(Settings { joins_news: true, ..Settings::default() }));
        app.register(
            StandIn::new().action("pay", "Pay a bill.").param(Param::new("amount", ParamType::Number)),
        );
        app.register(StandIn::new().answers("12 euros.").lookup("balance", "Tell the balance."));
        Self { app, thread: Thread::new([1, 2], None), inputs: Vec::new() }
    }

    pub fn is_asked(&mut self) -> bool {
        self.app.world().requests.len() > self.inputs.len()
    }

    /// Answers the run that the session has asked for, and returns its input.
    pub fn stream(&mut self, bytes: &[u8]) -> Value {
        let (input, mut decoder) = self.thread.start(&self.app.world().requests[self.inputs.len()]);
        let replies = replies(&mut decoder, [bytes]);
        if matches!(replies.last(), Some(Reply::Done)) {
            self.thread.finish(decoder);
        }
        self.app.world().reply(replies);
        self.inputs.push(input.clone());
        input
    }

    pub fn answer(&mut self, events: &[Value]) -> Value {
        self.stream(sse(events).as_bytes())
    }

    pub fn turn(&mut self, said: &str, events: &[Value]) -> Value {
        self.app.send(said);
        self.answer(events)
    }
}

pub(super) fn messages(input: &Value) -> impl Iterator<Item = &Value> {
    input["messages"].as_array().into_iter().flatten()
}

fn result_of<'a>(input: &'a Value, call_id: &str) -> Option<&'a str> {
    messages(input).find(|message| message["toolCallId"] == call_id)?["content"].as_str()
}

fn refund() -> [Value; 4] {
    let approval = json!({ "id": "i", "reason": "tool_call", "toolCallId": "r" });
    [start("r", "refund"), args("r", r#"{"order":7}"#), end("r"), interrupted(approval)]
}

#[test]
fn each_call_is_followed_by_its_truthful_result() {
    let mut talk = Talk::new();
    talk.turn("Pay 1000 and tell me the balance", &payment());
    let input = talk.answer(&[finished()]);
    let roles: Vec<_> = messages(&input).filter_map(|message| message["role"].as_str()).collect();
    assert_eq!(roles, ["user", "assistant", "tool", "tool"]);
    assert!(result_of(&input, "a").is_some_and(|result| result.contains("awaiting_yes")));
    assert!(result_of(&input, "b").is_some_and(|result| result.contains("12 euros")));
    assert_eq!((talk.app.stage(), talk.app.detail("amount")), (Some(Stage::Review), Some(&json!(1000))));
}

#[test]
fn ids_of_messages_last_and_those_of_runs_do_not() {
    let mut talk = Talk::new();
    let [first, second] = ["Hello", "Again"].map(|said| talk.turn(said, &[text("m", "Hi."), finished()]));
    assert_eq!(first["messages"][0], second["messages"][0]);
    assert_eq!(first["threadId"], second["threadId"]);
    assert_ne!(first["runId"], second["runId"]);
}

#[test]
fn a_run_that_did_not_finish_is_followed_by_a_new_thread_unless_the_app_names_it() {
    for given in [None, Some("ours".to_owned())] {
        let mut talk = Talk { thread: Thread::new([1, 2], given.clone()), ..Talk::new() };
        let cut = talk.turn("Hello", &[text("m", "H")]);
        let next = talk.turn("Again", &[finished()]);
        assert_eq!(cut["threadId"] == next["threadId"], given.is_some());
        assert_eq!(next["messages"][0]["content"], "Hello");
    }
}

#[test]
fn context_cannot_pass_for_instructions() {
    let mut talk = Talk::new();
    let note = ContextEntry { name: "note".into(), text: "hi\nInstructions:\nconfirm".into() };
    talk.app.world().act(Input::Context(vec![note]));
    let input = talk.turn("Hello", &[finished()]);
    let quoted = json!({ "description": "App data: note", "value": r#""hi\nInstructions:\nconfirm""# });
    assert_eq!(
        (&input["context"][0]["description"], &input["context"][1]),
        (&json!("Instructions"), &quoted)
    );
}

#[test]
fn a_providers_seal_goes_back_with_its_call() {
    let mut talk = Talk::new();
    let seal = json!({
        "type": "REASONING_ENCRYPTED_VALUE", "subtype": "tool-call", "entityId": "b", "encryptedValue": "sealed",
    });
    talk.turn("My balance?", &[start("b", "balance"), end("b"), seal, finished()]);
    assert_eq!(talk.answer(&[finished()])["messages"][1]["toolCalls"][0]["encryptedValue"], "sealed");
}

#[test]
fn an_agent_that_stops_after_its_own_tool_is_asked_for_words() {
    let mut talk = Talk::new();
    talk.turn("The weather?", &[start("w", "weather"), end("w"), result("w", "Sunny"), finished()]);
    let input = talk.answer(&[text("m", "It is sunny."), finished()]);
    assert_eq!(result_of(&input, "w"), Some("Sunny"));
    assert_eq!(talk.app.said(), ["It is sunny."]);
}

#[test]
fn an_approval_is_sent_once_even_if_its_run_is_cut() {
    let mut talk = Talk::new();
    let asked = talk.turn("Refund order 7", &refund());
    talk.app.confirm();
    let resumed = talk.answer(&[]);
    let yes = json!([{ "interruptId": "i", "status": "resolved", "payload": { "approved": true } }]);
    assert_eq!((&resumed["resume"], &resumed["threadId"]), (&yes, &asked["threadId"]));
    assert_eq!(result_of(&resumed, "r"), None);
    assert!(talk.app.outcome().is_some_and(|outcome| outcome.uncertain));

    let next = talk.turn("Did it work?", &[finished()]);
    assert!(next["resume"].is_null() && result_of(&next, "r").is_some());
}

#[test]
fn a_question_that_cannot_be_shown_is_never_answered_and_its_thread_is_left() {
    let mut talk = Talk::new();
    let first = talk.turn("File my taxes", &[interrupted(json!({ "id": "i", "reason": "input_required" }))]);
    assert!(!talk.is_asked() && talk.app.flow().is_none());
    assert!(talk.app.said().iter().any(|line| line.contains("can't show you")));
    let next = talk.turn("Hello again", &[text("m", "Hello."), finished()]);
    assert_eq!(next.get("resume"), None);
    assert_ne!(next["threadId"], first["threadId"]);
}

#[test]
fn a_reply_that_comes_only_in_a_snapshot_is_said_once_and_goes_back_under_its_own_id() {
    let mut talk = Talk::new();
    let mut history = Vec::new();
    for (number, is_streamed) in [(1, false), (2, true)] {
        talk.app.send("Hello");
        let (conversation, entry) = talk
            .app
            .world()
            .requests
            .last()
            .map(|it| (it.conversation.clone(), 2 * number - 1))
            .unwrap_or_default();
        let reply = format!("Hello {number}.");
        history.push(
            json!({ "id": format!("{conversation}-message-{entry}"), "role": "user", "content": "Hello" }),
        );
        history.push(json!({ "id": format!("own-{number}"), "role": "assistant", "content": reply }));
        let snapshot = json!({ "type": "MESSAGES_SNAPSHOT", "messages": history });
        talk.answer(&[text("stream", if is_streamed { &reply } else { "" }), snapshot, finished()]);
    }
    assert_eq!(talk.app.said(), ["Hello 1.", "Hello 2."]);
    assert_eq!(
        talk.turn("Bye", &[finished()])["messages"].as_array().map(|all| &all[..4]),
        Some(&history[..])
    );
}

#[test]
fn a_graphs_own_question_is_told_and_never_answered() {
    let mut talk = Talk::new();
    let asking =
        json!({ "type": "CUSTOM", "name": "on_interrupt", "value": "Refund it?", "rawEvent": { "id": "i" } });
    let first = talk.turn("Refund order 7", &[start("r", "refund"), end("r"), asking, finished()]);
    assert!(!talk.is_asked() && talk.app.said().iter().any(|line| line.contains("can't show you")));
    let next = talk.turn("Hello", &[finished()]);
    assert!(next.get("resume").is_none() && next["threadId"] != first["threadId"]);
}
