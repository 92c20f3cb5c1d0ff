//! Streams that are split, cut, damaged or made up.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::{
    conversations::{Talk, messages},
    *,
};

#[test]
fn a_stream_split_at_any_byte_reads_the_same() {
    for stream in [sse(&payment()), sse(&payment()).replace('\n', "\r\n")].map(String::into_bytes) {
        let whole = read([stream.as_slice()]);
        assert_eq!(read(stream.chunks(1)), whole);
        for at in 0..stream.len() {
            assert_eq!(read([&stream[..at], &stream[at..]]), whole, "at {at}");
        }
    }
}

#[test]
fn a_stream_cut_at_any_byte_proposes_nothing_and_the_next_turn_works() {
    let stream = sse(&payment()).into_bytes();
    for at in 0..stream.len() {
        let mut talk = Talk::new();
        talk.app.send("Pay 1000");
        talk.stream(&stream[..at]);
        assert!(talk.app.flow().is_none() && talk.app.runs().is_empty(), "at {at}");
        assert!(talk.app.errors().len() == 1 && talk.app.last_said().contains("can't reach"), "at {at}");
        talk.turn("Pay 1000", &payment());
        assert_eq!(talk.app.detail("amount"), Some(&json!(1000)), "at {at}");
    }
}

fn junk() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![Just(Value::Null), any::<i64>().prop_map_into(), "\\PC{0,8}".prop_map_into()];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map_into(),
            inner.prop_map(|type_| json!({ "type": type_ }))
        ]
    })
}

/// Events that name a few ids, so that they meet in every order.
fn event() -> impl Strategy<Value = Vec<Value>> {
    let names = select(&["pay", "balance", "confirm_action", "cancel_action", "refund", ""][..]);
    let deltas = select(&[r#"{"amount":5}"#, "{}", r#"{"amount":"#, "[]", "é", ""][..]);
    (0..12, select(&["a", "b", "c", ""][..]), names, deltas, junk()).prop_map(|(kind, id, name, delta, junk)| {
        let wait = |reason| interrupted(json!({ "id": id, "reason": reason, "toolCallId": id, "message": junk }));
        match kind {
            0..4 => vec![start(id, name), args(id, delta), end(id)],
            4 => vec![json!({ "type": "TOOL_CALL_CHUNK", "toolCallId": id, "toolCallName": name, "delta": delta })],
            5 => vec![text(id, delta)],
            6 => vec![result(id, junk)],
            7 => vec![start(id, name), end(id), wait("tool_call")],
            8 => vec![wait("input_required")],
            9 => vec![json!({ "type": "RUN_FINISHED", "outcome": junk })],
            10 => vec![json!({ "type": "TOOL_CALL_ARGS", "toolCallId": id, "delta": junk })],
            _ => vec![junk],
        }
    })
}

/// Whether each call has exactly one result, right after its message.
fn is_answered(input: &Value) -> bool {
    let mut open: Vec<&Value> = Vec::new();
    for message in messages(input) {
        if message["role"] == "tool" {
            if open.pop() != Some(&message["toolCallId"]) {
                return false;
            }
        } else if open.is_empty() {
            open.extend(message["toolCalls"].as_array().into_iter().flatten().rev().map(|call| &call["id"]));
        } else {
            return false;
        }
    }
    open.is_empty()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn unknown_events_change_nothing(unknown in vec((any::<Index>(), "X[A-Z_]{0,12}", junk()), 1..6)) {
        let mut events = payment();
        for (at, kind, junk) in unknown {
            events.insert(at.index(events.len()), json!({ "type": kind, "toolCallId": "a", "delta": junk }));
        }
        prop_assert_eq!(read_events(&events), read_events(&payment()));
    }

    #[test]
    fn damaged_bytes_end_in_one_verdict_however_they_are_split(
        damage in vec((any::<Index>(), vec(prop_oneof![any::<u8>(), select(&b"\r\n:\"{"[..])], 0..6)), 1..4),
        size in 1..64_usize,
    ) {
        let mut stream = sse(&payment()).into_bytes();
        for (at, bytes) in damage {
            let at = at.index(stream.len());
            stream.splice(at..=at, bytes);
        }
        let told = read(stream.chunks(size));
        prop_assert_eq!(&told, &read([stream.as_slice()]));
        let verdict = told.iter().position(|reply| reply == "done" || reply.starts_with("failed"));
        prop_assert_eq!(verdict, Some(told.len() - 1));
        let has_call = told.iter().any(|reply| reply.starts_with("call"));
        prop_assert!(!has_call || told.ends_with(&["done".into()]));
    }

    #[test]
    fn no_agent_can_pay_approve_or_jam_the_thread(runs in vec(vec(event(), 0..5), 1..8)) {
        let mut talk = Talk::new();
        for events in runs {
            if !talk.is_asked() {
                talk.app.send("What about the bill?");
            }
            talk.answer(&[events.concat(), vec![finished()]].concat());
        }
        for _ in 0..2 {
            while talk.is_asked() {
                talk.answer(&[finished()]);
            }
            talk.turn("Hello there", &[text("m", "Hello."), finished()]);
        }
        prop_assert!(talk.app.said().iter().any(|line| line == "Hello."));
        prop_assert!(talk.app.runs().iter().all(|run| run.name == "balance"));
        for input in &talk.inputs {
            prop_assert!(!input["resume"].to_string().contains(r#""approved":true"#));
            prop_assert!(is_answered(input) || !input["resume"].is_null(), "{input}");
        }
    }
}
