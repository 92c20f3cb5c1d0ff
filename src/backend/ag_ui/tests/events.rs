//! What each event means.

use super::{
    super::{Fault, calls::CALLS, sse::EVENT_BYTES},
    *,
};

fn failure(fault: Fault) -> [String; 1] {
    [shown(fault.into()).unwrap()]
}

#[test]
fn interleaved_arguments_make_whole_calls() {
    let expected =
        ["text Grüße 👋 ", "text 支払い", r#"call a pay {"amount":1000}"#, "call b balance {}", "done"];
    assert_eq!(read_events(&payment()), expected);
}

#[test]
fn every_way_to_write_the_stream_reads_alike() {
    let plain = sse(&payment());
    for stream in [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace("data: ", "data:"),
        plain.replace("data: {", ": ping\n\ndata:\n\nevent: message\nid: 1\ndata: {\ndata: "),
        format!("\u{feff}{}data: [DONE]\n\n", sse(&payment()[1..])),
    ] {
        assert_eq!(read([stream.as_bytes()]), read_events(&payment()), "{stream}");
    }
}

#[test]
fn chunks_stand_for_start_content_and_end() {
    let events = [
        json!({ "type": "TEXT_MESSAGE_CHUNK", "messageId": "m", "delta": "One " }),
        json!({ "type": "TEXT_MESSAGE_CHUNK", "messageId": null, "delta": "moment." }),
        json!({ "type": "TOOL_CALL_CHUNK", "toolCallId": "a", "toolCallName": "pay", "delta": "{\"amount\"" }),
        json!({ "type": "TOOL_CALL_CHUNK", "delta": ":5}" }),
        json!({ "type": "TOOL_CALL_CHUNK", "toolCallId": "b", "toolCallName": "balance" }),
        finished(),
    ];
    let expected = ["text One ", "text moment.", r#"call a pay {"amount":5}"#, "call b balance ", "done"];
    assert_eq!(read_events(&events), expected);
}

#[test]
fn only_the_assistants_messages_are_shown_a_paragraph_each() {
    let events = [
        text("first", "Looking."),
        json!({ "type": "TEXT_MESSAGE_START", "messageId": "prompt", "role": "system" }),
        text("prompt", "Be brief."),
        json!({ "type": "REASONING_MESSAGE_CONTENT", "messageId": "thought", "delta": "Hm." }),
        text("second", "Found it."),
        finished(),
    ];
    assert_eq!(read_events(&events), ["text Looking.", "text \n\nFound it.", "done"]);
}

#[test]
fn a_call_that_arrives_three_times_is_one_call() {
    let call = [start("a", "pay"), args("a", "{}"), end("a")];
    assert_eq!(read_events(&[&call[..], &call, &call, &[finished()]].concat()), ["call a pay {}", "done"]);
}

#[test]
fn the_agents_own_calls_come_with_their_results_after_ours() {
    let parts =
        json!([{ "type": "text", "text": "Sunny" }, { "type": "image" }, { "type": "text", "text": "21" }]);
    let events =
        [start("a", "weather"), end("a"), result("a", parts), start("b", "pay"), end("b"), finished()];
    assert_eq!(read_events(&events), ["call b pay ", "call a weather ", "served a Sunny\n21", "done"]);
}

#[test]
fn a_resumed_call_is_not_new_and_its_result_outlasts_a_cut() {
    let stream = sse(&[start("a", "refund"), args("a", "{}"), end("a"), result("a", "Refunded.")]);
    let told = replies(&mut Decoder::new(Vec::new(), vec!["a".into()]), [stream.as_bytes()]);
    let told: Vec<_> = told.into_iter().filter_map(shown).collect();
    assert_eq!(told, ["served a Refunded.".into(), shown(Fault::Cut.into()).unwrap()]);
}

#[test]
fn an_interrupt_is_an_approval_only_if_a_yes_answers_it() {
    let approval = json!({ "properties": { "approved": {}, "editedArgs": {} }, "required": ["approved"] });
    let form = json!({ "properties": { "approved": {}, "pin": {} }, "required": ["approved", "pin"] });
    for (reason, schema, is_approval) in [
        ("tool_call", Value::Null, true),
        ("acme:review", approval, true),
        ("input_required", Value::Null, false),
        ("tool_call", form, false),
        ("tool_call", json!({ "properties": { "seat": {} } }), false),
    ] {
        let interrupt = json!({ "id": "i", "reason": reason, "toolCallId": "a", "responseSchema": schema });
        let expected = format!("interrupt i {:?}", is_approval.then_some("a"));
        assert_eq!(read_events(&[interrupted(interrupt)]), [&expected, "done"], "{reason} {schema}");
    }
}

#[test]
fn a_broken_event_fails_the_run_and_loses_no_fragment_quietly() {
    for broken in [
        "data: {\"type\":\"TOOL_CALL_ARGS\",\"toolCallId\":\"a\",\"del\n\n".into(),
        sse(&[json!({ "type": "TOOL_CALL_ARGS", "toolCallId": "a", "delta": 0 })]),
        sse(&[json!({ "toolCallId": "a", "delta": "0" })]),
        sse(&[args("never started", "0")]),
        sse(&[start("never ended", "pay")]),
        format!("data: {}\n\n", "[".repeat(100_000)),
    ] {
        let (before, after) = (sse(&[start("a", "pay")]), sse(&[end("a"), finished()]));
        assert_eq!(read([&before, &broken, &after].map(String::as_bytes)), failure(Fault::Malformed));
    }
}

#[test]
fn a_run_error_gives_its_code_and_never_its_words() {
    for (code, kept) in [("RATE_LIMIT", true), ("ada@example.com\n", false)] {
        let error = json!({ "type": "RUN_ERROR", "message": "no card for Ada", "code": code });
        let told = read_events(&[start("a", "pay"), end("a"), error, finished()]);
        assert_eq!(told, failure(Fault::Reported { code: kept.then(|| code.into()) }));
    }
}

#[test]
fn a_cancelled_run_proposes_nothing() {
    let cancelled = json!({ "type": "RUN_FINISHED", "outcome": { "type": "cancelled" } });
    assert_eq!(read_events(&[start("a", "pay"), end("a"), cancelled]), failure(Fault::Cancelled));
}

#[test]
fn a_web_page_in_place_of_a_stream_is_named() {
    assert_eq!(read([b"<!doctype html>\n\n<p>Hello</p>\n".as_slice()]), failure(Fault::NoEvents));
}

#[test]
fn a_large_snapshot_is_passed_over() {
    let snapshot = json!({ "type": "STATE_SNAPSHOT", "snapshot": "x".repeat(EVENT_BYTES - 100) });
    assert_eq!(read_events(&[snapshot, finished()]), ["done"]);
}

#[test]
fn an_endless_event_call_or_list_of_calls_is_refused() {
    let kilobyte = "x".repeat(1024);
    for endless in [kilobyte.clone(), format!("data: {kilobyte}\n"), sse(&[args("a", &kilobyte)])] {
        let opening = sse(&[start("a", "pay")]);
        let chunks = std::iter::once(opening.as_bytes()).chain(std::iter::repeat(endless.as_bytes()));
        assert_eq!(read(chunks), failure(Fault::Oversized));
    }
    let calls: Vec<_> = (0..=CALLS).map(|id| start(&id.to_string(), "pay")).collect();
    assert_eq!(read_events(&calls), failure(Fault::Oversized));
}
