mod conversations;
mod events;
mod fuzz;

use avatar_actions_core::assistant::model::Reply;
use serde_json::{Value, json};

use super::decoder::Decoder;

fn sse(events: &[Value]) -> String {
    events.iter().map(|event| format!("data: {event}\n\n")).collect()
}

fn text(id: &str, delta: &str) -> Value {
    json!({ "type": "TEXT_MESSAGE_CONTENT", "messageId": id, "delta": delta })
}

fn start(id: &str, name: &str) -> Value {
    json!({ "type": "TOOL_CALL_START", "toolCallId": id, "toolCallName": name })
}

fn args(id: &str, delta: &str) -> Value {
    json!({ "type": "TOOL_CALL_ARGS", "toolCallId": id, "delta": delta })
}

fn end(id: &str) -> Value {
    json!({ "type": "TOOL_CALL_END", "toolCallId": id })
}

fn result(id: &str, content: impl Into<Value>) -> Value {
    json!({ "type": "TOOL_CALL_RESULT", "messageId": "result", "toolCallId": id, "content": content.into() })
}

fn finished() -> Value {
    json!({ "type": "RUN_FINISHED", "threadId": "thread", "runId": "run" })
}

fn interrupted(interrupt: Value) -> Value {
    json!({ "type": "RUN_FINISHED", "outcome": { "type": "interrupt", "interrupts": [interrupt] } })
}

/// Text in several scripts, two calls whose arguments interleave, and an amount that a cut would shrink.
fn payment() -> Vec<Value> {
    vec![
        json!({ "type": "RUN_STARTED", "threadId": "thread", "runId": "run" }),
        text("m", "Grüße 👋 "),
        text("m", "支払い"),
        start("a", "pay"),
        start("b", "balance"),
        args("a", r#"{"amount":10"#),
        args("b", "{}"),
        args("a", "00}"),
        end("b"),
        end("a"),
        finished(),
    ]
}

/// All that the session is told of a stream that comes in these chunks and then ends.
fn replies<'a>(decoder: &mut Decoder, chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<Reply> {
    let mut replies = Vec::new();
    let ending =
        chunks.into_iter().find_map(|chunk| decoder.read(chunk, |reply| replies.push(reply)).transpose());
    replies.extend(ending.unwrap_or_else(|| Err(decoder.cut())).unwrap_or_else(|fault| vec![fault.into()]));
    replies
}

fn shown(reply: Reply) -> Option<String> {
    Some(match reply {
        Reply::Text(text) => format!("text {text}"),
        Reply::Call(call) => format!("call {} {} {}", call.id, call.name, call.arguments),
        Reply::Served { call_id, result } => format!("served {call_id} {result}"),
        Reply::Interrupt { id, call_id, .. } => format!("interrupt {id} {call_id:?}"),
        Reply::Extra { .. } => return None,
        Reply::Done => "done".into(),
        Reply::Failed(reason) => format!("failed {reason}"),
    })
}

fn read<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<String> {
    replies(&mut Decoder::default(), chunks).into_iter().filter_map(shown).collect()
}

fn read_events(events: &[Value]) -> Vec<String> {
    read([sse(events).as_bytes()])
}
