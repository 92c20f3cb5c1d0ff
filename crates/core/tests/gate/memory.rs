//! A page that stays open for days holds no more than one that has been open for an hour.

use avatar_actions_core::{
    Param, ParamType,
    assistant::model::{ModelAssistant, Settings},
    built_in,
    client::Input,
    declaration::{Declaration, Kind},
    session::{self, Config, Output, Session},
    testing::{Conversation, StandIn},
    time::{Moment, Zone},
    wire::{ClientMessage, ContextEntry, Declared, Ending, Grants, Hello, RunResult, SessionMessage},
};

use crate::support::*;

/// Room for longer ids and for a list that has doubled. It is less than a byte for each step.
const SLACK_BYTES: i64 = 512;

/// Takes steps until every bounded list is full, and then as many more as `steps`.
#[track_caller]
fn assert_bounded(mut chat: Conversation, steps: usize, step: fn(&mut Conversation, usize)) {
    let mut take = |range: std::ops::Range<usize>| {
        for at in range {
            step(&mut chat, at);
            chat.world().clear_records();
        }
    };
    take(10_000..10_600);
    let growth = allocation_counter::measure(|| take(10_600..10_600 + steps)).bytes_current;
    assert!(growth < SLACK_BYTES, "it has grown by {growth} bytes");
}

#[test]
fn a_long_conversation_with_the_built_in_assistant() {
    assert_bounded(app([booking(), tracking()]), 600, |chat, at| {
        review(chat);
        chat.send(["yes", "no", "Track order A-1", "hmm"][at % 4]);
    });
}

#[test]
fn a_long_conversation_with_a_model() {
    assert_bounded(with_model(app([trial(), tracking()])), 600, |chat, at| {
        chat.world().act(Input::Notify(format!("The user has scrolled for the {at}th time.")));
        chat.send("Start a trial, and where is order A-1?");
        chat.answer([call("track_order", json!({ "order_number": "A-1" })), call("start_trial", json!({}))]);
        chat.answer([text("It has shipped.")]);
        chat.confirm();
    });
}

#[test]
fn runs_that_leave_doubt_under_ever_new_names() {
    assert_bounded(remote(), 600, |chat, at| {
        let name = format!("pay_{at}");
        let registered = chat.register(StandIn::new().fails("broken".into()).action(&name, "Pay."));
        chat.world().act(Input::Details {
            name: Some(name),
            args: args(json!({})),
            request: Some(at as u64),
        });
        chat.confirm();
        chat.unregister(registered);
    });
}

#[test]
fn ten_thousand_registrations_that_are_never_removed() {
    let mut chat = Conversation::new();
    chat.send("hello");
    assert_bounded(chat, 10_000, |chat, at| {
        let name = if at % 2 == 0 { "same".to_owned() } else { format!("new_{at}") };
        chat.register(StandIn::new().lookup(&name, "Look."));
    });
}

#[test]
fn notifications_that_no_connection_takes() {
    assert_bounded(remote(), 10_000, |chat, at| assert!(chat.world().act(Input::Notify(at.to_string()))));
}

#[test]
fn notifications_that_say_nothing() {
    let mut chat = with_model(Conversation::new());
    chat.send("hello");
    assert_bounded(chat, 600, |chat, _| {
        (0..4).for_each(|_| _ = chat.world().act(Input::Notify(String::new())))
    });
}

/// The heaviest value that fits in one call's details.
fn heavy() -> Value {
    json!([vec![json!({ "a": 0 }); 198], vec![json!("b"); 1600]])
}

/// A lookup or an action that fills a message of the default limit, 256 KB.
fn wide(name: &str, kind: Kind) -> Declared {
    let long = |at: usize| format!("{at:x>200}");
    let choice =
        |at| Param::choice(&format!("p{at}"), (0..20).map(long)).labels((0..20).map(long)).optional();
    let params = (1..8).map(choice).chain([Param::new("it", ParamType::Json)]).collect();
    Declared { serial: 1, action: Declaration { kind, params, ..Declaration::new(name, "Do it.") } }
}

#[test]
fn one_session_holds_at_most_four_megabytes() {
    let hello = || Hello { yes_phrases: vec![String::new(); 80_000], ..Hello::default() };
    let mut session = None;
    let held = allocation_counter::measure(|| {
        let assistant = Box::new(ModelAssistant::new(Settings::default()));
        let grants = Grants { site_actions: true, ..Grants::default() };
        let config = Config {
            grants,
            project: None,
            assistant,
            reader: built_in::reader,
            zone: Zone::utc(),
            random: [1; 4],
        };
        let session = session.insert(Session::new(Moment(0), hello(), config).0);
        let mut send = |message| session.handle(Moment(0), session::Input::Received(message));
        let entry = ContextEntry { name: "page".into(), text: "🙂".repeat(4000) };
        send(ClientMessage::Context { entries: vec![entry; 16] });
        let mut runs = 0;
        for at in 0..40 {
            let (action, lookup) = (format!("act_{at}"), format!("look_{at}"));
            let spares = (0..2).map(|spare| wide(&format!("spare_{spare}"), Kind::Action));
            let actions = spares.chain([wide(&action, Kind::Action), wide(&lookup, Kind::Lookup)]).collect();
            send(ClientMessage::Declare { actions, handlers: Vec::new() });
            let input = |action, it| ClientMessage::Input {
                action,
                args: args(json!({ "it": it })),
                request: Some(at),
                number: None,
            };
            send(input(lookup, if at % 20 == 0 { heavy() } else { json!(0) }));
            let reports = send(input(action, heavy()));
            let first_sent = reports.into_iter().find(|output| matches!(output, Output::Send(_)));
            let Some(Output::Send(SessionMessage::Flow(flow))) = first_sent else { panic!() };
            for output in send(ClientMessage::Confirm { action_id: flow.action_id, revision: flow.revision })
            {
                if let Output::Send(SessionMessage::Run(run)) = output {
                    let data = Some(json!(vec![json!({ "a": 0 }); 2000]));
                    let result = RunResult { data, ..Ending::Failed.into() };
                    send(ClientMessage::Result { call_id: run.call_id, result });
                    runs += 1;
                }
            }
        }
        assert_eq!(runs, 40);
    });
    assert!(held.bytes_current < 2_000_000, "it holds {} bytes", held.bytes_current);
}

#[test]
fn details_with_too_many_parts_are_refused() {
    let mut chat = app([StandIn::new().action("save", "Save.").param(Param::new("it", ParamType::Json))]);
    for (value, is_taken) in
        [(heavy(), true), (json!(vec![json!({}); 201]), false), (json!(vec![0; 2000]), false)]
    {
        assert_eq!(chat.input("save", args(json!({ "it": value }))), is_taken);
    }
}
