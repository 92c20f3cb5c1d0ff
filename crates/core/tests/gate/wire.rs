//! The messages as JSON: what a later version may add, and what a broken peer may send.

use avatar_actions_core::{
    Awaiting, ErrorCode, ParamType, Stage,
    client::Input,
    declaration::Declaration,
    testing::Conversation,
    wire::{ClientMessage, Ending, RunResult, SessionMessage},
};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde::de::DeserializeOwned;

use crate::support::*;

fn decoded<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

/// The messages of a conversation that uses most kinds.
fn traffic() -> Vec<Value> {
    let mut chat = remote();
    chat.register_all([booking(), tracking()]);
    chat.world().act(Input::Notify("The cart is open.".into()));
    chat.send("Book a demo on Thursday at 10am");
    chat.world().act(Input::Details { name: None, args: args(details()), request: Some(1) });
    chat.world().cut();
    chat.wait(seconds(20));
    chat.extend();
    chat.confirm();
    chat.send("Track order A-1042");
    let world = chat.world();
    world.to_session.iter().map(|it| json!(it)).chain(world.to_client.iter().map(|it| json!(it))).collect()
}

fn any_json() -> impl Strategy<Value = Value> {
    let extremes =
        [json!(0), json!(u64::MAX), json!(i64::MIN), json!(1e308), json!(""), json!("é".repeat(5000))];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i16>().prop_map(Value::from),
        vec(any::<char>(), 0..8).prop_map(|chars| String::from_iter(chars).into()),
        proptest::sample::select(extremes.to_vec()),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec(("type|value|code|slot|\"", inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

/// The JSON Pointer of every part of `value`.
fn places(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(map) => {
            map.iter().flat_map(|(key, item)| places(item, &format!("{at}/{key}"))).collect()
        }
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(key, item)| places(item, &format!("{at}/{key}"))).collect()
        }
        _ => Vec::new(),
    };
    [vec![at.to_owned()], inner].concat()
}

/// Gives the text to each side that can decode it. Returns whether one could.
fn feed(chat: &mut Conversation, json: &[u8]) -> bool {
    let for_session = serde_json::from_slice(json).map(|message| chat.world().inject(message));
    let for_client = serde_json::from_slice(json).map(|message| chat.world().act(Input::Received(message)));
    for_session.is_ok() || for_client.is_ok()
}

#[test]
fn every_message_survives_the_trip() {
    for json in traffic() {
        let as_client = serde_json::from_value::<ClientMessage>(json.clone()).map(|message| json!(message));
        assert_eq!(as_client.unwrap_or_else(|_| json!(decoded::<SessionMessage>(json.clone()))), json);
    }
}

#[test]
fn the_first_message_has_the_version_the_locale_and_the_zone() {
    let hello = &traffic()[0]["hello"];
    assert_eq!(
        [&hello["version"], &hello["locale"], &hello["zone"]],
        [&json!(1), &json!("en-US"), &json!("UTC")]
    );
}

#[test]
fn a_flow_from_a_later_version_is_read() {
    let later = json!({ "flow": {
        "stage": "paying",
        "awaiting": { "kind": "signature", "pad": [1, 2] },
        "params": [{ "name": "price", "type": "wallet", "currency": "EUR" }],
        "args": { "price": { "cents": 100 } },
        "receipt": {},
    }});
    let SessionMessage::Flow(flow) = decoded(later) else { panic!() };
    assert_eq!((flow.stage, &flow.awaiting), (Stage::Unknown, &Some(Awaiting::Unknown)));
    assert_eq!(
        (flow.params[0].kind, flow.args.get("price")),
        (ParamType::Json, Some(&json!({ "cents": 100 })))
    );
}

#[test]
fn what_is_not_understood_is_taken_the_careful_way() {
    assert!(decoded::<Declaration>(json!({ "kind": "instant" })).needs_yes());
    assert_eq!(decoded::<RunResult>(json!({ "ending": "queued" })).ending, Ending::Lost);
    assert_eq!(decoded::<ErrorCode>(json!("LATER")), ErrorCode::Unknown);
}

#[test]
fn messages_with_parts_replaced_never_panic_or_run_an_action() {
    let (traffic, decodable) = (traffic(), std::cell::Cell::new(0));
    let no_consent = |message: &&Value| message.get("confirm").is_none() && message.get("run").is_none();
    let traffic: Vec<_> = traffic.iter().filter(no_consent).collect();
    for_all(400, vec((any::<Index>(), any::<Index>(), any_json()), 1..12), |changes| {
        let mut chat = reviewing(app([booking()]));
        for (message, place, part) in changes {
            let mut message = (*message.get(&traffic)).clone();
            *message.pointer_mut(place.get::<String>(&places(&message, ""))).unwrap() = part;
            decodable.set(decodable.get() + usize::from(feed(&mut chat, message.to_string().as_bytes())));
        }
        chat.wait(seconds(200));
        assert!(chat.runs().is_empty());
    });
    assert!(decodable.get() > 200, "{decodable:?}");
}

#[test]
fn messages_with_bytes_changed_or_cut_never_panic() {
    let traffic = traffic();
    for_all(1000, (any::<Index>(), any::<Index>(), any::<u8>()), |(message, place, byte)| {
        let mut bytes = message.get(&traffic).to_string().into_bytes();
        let at = place.index(bytes.len());
        let mut chat = app([booking()]);
        assert!(!feed(&mut chat, &bytes[..at]));
        bytes[at] = byte;
        feed(&mut chat, &bytes);
    });
}

#[test]
fn nesting_without_end_is_refused() {
    let deep = format!(r#"{{"input": {{"action": "a", "args": {{"a": {}"#, "[".repeat(100_000));
    assert!(
        serde_json::from_str::<ClientMessage>(&deep)
            .is_err_and(|error| error.to_string().contains("recursion"))
    );
}
