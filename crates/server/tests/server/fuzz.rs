//! Seeded random streams from the model, and random messages from a client.

use avatar_actions_core::Stage;
use avatar_actions_server::Limits;
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};
use serde_json::{Value, json};

use crate::{
    harness::{
        model::{Answer, Then, call, finish, more, piece, text},
        *,
    },
    streams::{PAY, PAYMENT, assert_payment_in_review, payment_page},
};

fn samples<T>(count: usize, strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

async fn roomy_site() -> Site {
    let limits =
        Limits::default().turns_per_minute(9999).messages_per_minute(99_999).model_calls_per_hour(9999);
    Site::with(|builder, _| builder.limits(limits.sessions_per_principal(9999).model_calls_per_turn(1))).await
}

fn split<T: Clone>(whole: &[T], cuts: &[Index]) -> Vec<Vec<T>> {
    let mut ends: Vec<_> =
        cuts.iter().map(|cut| cut.index(whole.len() + 1)).chain([0, whole.len()]).collect();
    ends.sort_unstable();
    ends.dedup();
    ends.windows(2).map(|pair| whole[pair[0]..pair[1]].to_vec()).collect()
}

/// The payment as a call whose arguments come in random pieces, with no finish yet.
fn pieces() -> impl Strategy<Value = String> {
    vec(any::<Index>(), 0..8).prop_map(|cuts| {
        let pieces = split(&PAYMENT.chars().collect::<Vec<_>>(), &cuts);
        let pieces = pieces.iter().map(|piece| more(0, &String::from_iter(piece)));
        [text("Für Zoë."), call(0, "pay", "")].into_iter().chain(pieces).collect()
    })
}

/// Any JSON, made of these keys and words.
fn json_of(keys: &'static [&'static str], words: &'static [&'static str]) -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        4 => select(words).prop_map(Value::from),
        2 => (0..3).prop_map(Value::from),
        1 => select(vec![json!(null), json!(true), json!(-1), json!(u64::MAX), json!(1e308), json!("\u{0}é")]),
    ];
    leaf.prop_recursive(3, 24, 4, move |inner| {
        prop_oneof![
            1 => vec(inner.clone(), 0..3).prop_map(Value::from),
            3 => btree_map(select(keys), inner, 0..4).prop_map(|map| json!(map)),
        ]
    })
}

#[tokio::test(start_paused = true)]
async fn any_splitting_gives_the_same_call() {
    let site = roomy_site().await;
    for (events, cuts) in samples(60, (pieces(), vec(any::<Index>(), 0..40))) {
        let mut page = payment_page(&site);
        site.model
            .answers(Answer::Stream(split((events + &finish("tool_calls")).as_bytes(), &cuts), Then::End));
        page.say(PAY).await;
        assert_eq!(page.said[0], "Für Zoë.");
        assert_payment_in_review(&page);
    }
}

#[tokio::test(start_paused = true)]
async fn a_stream_cut_at_any_byte_gives_no_call() {
    let site = roomy_site().await;
    let mut page = payment_page(&site);
    for (events, cut, breaks) in samples(100, (pieces(), any::<Index>(), any::<bool>())) {
        let start = events.as_bytes()[..=cut.index(events.len())].to_vec();
        site.model.answers(Answer::Stream(vec![start], if breaks { Then::Break } else { Then::End }));
        page.say(PAY).await;
        assert!(page.reports.is_empty());
    }
    site.model.streams(&[call(0, "pay", PAYMENT), finish("tool_calls")], Then::End);
    page.say(PAY).await;
    assert_payment_in_review(&page);
}

#[tokio::test(start_paused = true)]
async fn no_stream_runs_an_action_or_spoils_the_history() {
    const KEYS: &[&str] =
        &["choices", "delta", "content", "tool_calls", "usage", "finish_reason", "to", "amount"];
    const WORDS: &[&str] =
        &["pay", "confirm_action", "cancel_action", PAYMENT, "{", "}", "{}", "", "c0", "stop"];
    let value = || json_of(KEYS, WORDS);
    let word = || prop_oneof![4 => select(WORDS).prop_map(Value::from), 1 => value()];
    let event = prop_oneof![
        8 => (word(), word(), word(), word()).prop_map(|(index, id, name, arguments)| {
            piece(json!({ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }))
        }),
        2 => (0..3usize, select(&WORDS[..3])).prop_map(|(index, name)| call(index, name, PAYMENT)),
        3 => value().prop_map(|chunk| format!("data: {chunk}\n\n")),
        2 => value().prop_map(model::event),
    ];
    let event = prop_oneof![20 => event.prop_map(String::into_bytes), 1 => vec(any::<u8>(), 0..40)];
    let site = roomy_site().await;
    let mut page = payment_page(&site);
    for mut events in samples(300, vec(event, 0..8)) {
        events.push(finish("stop").into_bytes());
        site.model.answers(Answer::Stream(events, Then::End));
        page.say("What about paying Zoë 1000?").await;
    }
    assert!(page.was_ever_in_review() && page.runs.is_empty());
    assert_eq!(site.model.requests().len(), 300);
    assert_eq!(site.usage.lock().unwrap().len(), 300, "a call that panics reports no usage");
}

/// Puts `value` in place of one of the parts of `whole`.
fn replace(whole: &mut Value, path: &[Index], value: Value) {
    let parts: Vec<_> = match whole {
        Value::Object(map) => map.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    match path.split_first().filter(|_| !parts.is_empty()) {
        Some((at, rest)) => {
            let at = at.index(parts.len());
            replace(parts.into_iter().nth(at).unwrap(), rest, value);
        }
        None => *whole = value,
    }
}

#[tokio::test(start_paused = true)]
async fn no_damaged_message_ends_a_session() {
    let site = roomy_site().await;
    let mut page = site.booking_page("rules", booked());
    page.say(REQUEST).await;
    page.fill("book_demo", json!({ "name": "Grace" })).await;
    page.confirm().await;
    assert_eq!(page.stage(), Some(Stage::Done));

    let value =
        json_of(&["name", "type", "range", "values", "text"], &["book_demo", "enum", "number", "yes", ""]);
    let (mut wire, _) = site.greet("ada", "rules", None).await;
    for (message, path, value) in samples(1500, (select(page.sent.clone()), vec(any::<Index>(), 0..8), value))
    {
        let mut damaged = message.clone();
        replace(&mut damaged, &path, value);
        wire.send(damaged.to_string()).await;
        wire.drain().await;
    }
    assert_eq!(wire.ask(json!({ "ping": {} })).await, json!({ "pong": {} }));
}
