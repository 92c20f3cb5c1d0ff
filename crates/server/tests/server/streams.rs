//! However a server shapes, splits or cuts its stream.

use avatar_actions_core::{Param, ParamType, Stage, testing::StandIn};
use serde_json::{Value, json};

use crate::harness::{
    model::{Answer, Then, call, finish, more, piece, text},
    *,
};

pub const PAY: &str = "Pay Zoë 1000";
pub const PAYMENT: &str = r#"{"to":"Zoë","amount":1000}"#;

pub fn payment_page(site: &Site) -> Page {
    let mut page = site.page("model");
    let pay = StandIn::new().action("pay", "Pay someone.").param(Param::new("to", ParamType::String));
    page.register(pay.param(Param::new("amount", ParamType::Number)));
    page
}

pub fn assert_payment_in_review(page: &Page) {
    assert_eq!(page.stage(), Some(Stage::Review), "{:?}", page.errors);
    assert_eq!(json!(page.flow().args), serde_json::from_str::<Value>(PAYMENT).unwrap());
}

#[tokio::test(start_paused = true)]
async fn of_two_interleaved_actions_and_a_lookup_one_is_reviewed_and_all_are_answered() {
    let site = Site::start().await;
    let mut page = payment_page(&site);
    page.register(booking(booked()));
    page.register(StandIn::new().answers("It is 5000.").lookup("balance", "Tell the balance."));
    let events = [
        call(0, "pay", ""),
        call(1, "book_demo", r#"{"name":"#),
        more(0, r#"{"to":"Zoë","amount":10"#),
        call(2, "balance", "{"),
        more(1, r#""Zoë"}"#),
        more(2, "}"),
        more(0, "00}"),
        finish("tool_calls"),
    ];
    site.model.streams(&events, Then::End);
    site.model.says("You have 5000.");
    page.say("Pay Zoë 1000, book her a demo and tell me my balance").await;
    let statuses: Vec<_> = site.model.results().iter().map(|result| result["status"].clone()).collect();
    assert_eq!(statuses, ["awaiting_yes", "waiting", "done"]);
    assert_payment_in_review(&page);

    page.say("yes").await;
    assert_eq!(page.got("run").iter().map(|run| &run["name"]).collect::<Vec<_>>(), ["balance", "pay"]);
}

#[tokio::test(start_paused = true)]
async fn a_stream_split_at_every_byte_gives_the_same_words_and_args() {
    let site = Site::start().await;
    let mut page = payment_page(&site);
    let stream = [text("Gern, Zoë 🙂"), call(0, "pay", PAYMENT), finish("tool_calls")].concat();
    site.model.answers(Answer::Stream(stream.bytes().map(|byte| vec![byte]).collect(), Then::End));
    page.say(PAY).await;
    assert_eq!(page.said[0], "Gern, Zoë 🙂");
    assert_payment_in_review(&page);
}

#[tokio::test(start_paused = true)]
async fn a_stream_cut_in_the_middle_of_a_number_gives_no_review_and_the_next_turn_works() {
    let half = call(0, "pay", r#"{"to":"Zoë","amount":10"#);
    let whole_so_far = call(0, "pay", r#"{"to":"Zoë","amount":10}"#);
    for (events, then) in [
        (vec![half.clone()], Then::Break),
        (vec![half.clone()], Then::End),
        (vec![whole_so_far.clone()], Then::End),
        (vec![whole_so_far.clone(), finish("length")], Then::End),
        (
            vec![whole_so_far, "data: {\"error\":{\"message\":\"overloaded\"}}\n\n".into(), finish("stop")],
            Then::End,
        ),
    ] {
        let site = Site::start().await;
        let mut page = payment_page(&site);
        site.model.streams(&events, then);
        page.say(PAY).await;
        assert!(page.reports.is_empty() && page.last_said().starts_with("I can't reach"), "{events:?}");
        site.model.calls("pay", serde_json::from_str(PAYMENT).unwrap());
        page.say("Try again").await;
        assert_payment_in_review(&page);
    }
}

#[tokio::test(start_paused = true)]
async fn a_malformed_call_is_answered_and_does_not_spoil_the_history() {
    let site = Site::start().await;
    let mut page = payment_page(&site);
    site.model.streams(
        &[call(0, "pay", r#"{"amount":10"#), call(1, "send money!", "[]"), finish("stop")],
        Then::End,
    );
    site.model.calls("pay", serde_json::from_str(PAYMENT).unwrap());
    page.say(PAY).await;
    assert_eq!(site.model.results().len(), 2);
    assert_payment_in_review(&page);
}

#[tokio::test(start_paused = true)]
async fn the_habits_of_compatible_servers_give_the_same_call() {
    let (start, rest) = PAYMENT.split_at(8);
    let function = |name: &str, arguments: &str| json!({ "name": name, "arguments": arguments });
    let plain = [call(0, "pay", PAYMENT), finish("tool_calls")].concat();
    let habits = [
        (
            "no index or id",
            piece(json!({ "function": function("pay", start) }))
                + &piece(json!({ "function": { "arguments": rest } }))
                + &finish("stop"),
        ),
        (
            "the id and name on each piece",
            call(0, "pay", start) + &call(0, "pay", rest) + &call(0, "pay", "") + &finish("eos"),
        ),
        (
            "empty ids and names",
            call(0, "pay", start)
                + &piece(json!({ "index": 0, "id": "", "function": function("", rest) }))
                + &finish("stop"),
        ),
        (
            "arguments as an object",
            piece(json!({ "function": { "name": "pay", "arguments": { "to": "Zoë", "amount": 1000 } } }))
                + &finish("stop"),
        ),
        ("no finish reason", call(0, "pay", PAYMENT) + "data: [DONE]\n\n"),
        ("no [DONE]", plain.replace("data: [DONE]\n\n", "")),
        (
            "empty usage and nulls",
            "data: {\"choices\":null,\"usage\":{},\"error\":null}\n\n".to_owned() + &plain,
        ),
        (
            "CRLF, comments and no space",
            ": keep-alive\n\n".to_owned() + &plain.replace("data: ", "data:").replace('\n', "\r\n"),
        ),
    ];
    for (habit, stream) in habits {
        let site = Site::start().await;
        let mut page = payment_page(&site);
        site.model.streams(&[stream], Then::End);
        page.say(PAY).await;
        assert_eq!(site.model.requests().len(), 1, "{habit}");
        assert_payment_in_review(&page);
    }
}

#[tokio::test(start_paused = true)]
async fn calls_that_share_an_index_and_lack_ids_stay_apart() {
    let site = Site::start().await;
    let mut page = site.page("model");
    page.register(
        StandIn::new().lookup("stock", "Tell the stock.").param(Param::new("item", ParamType::String)),
    );
    let stock = |item| {
        piece(
            json!({ "index": 0, "function": { "name": "stock", "arguments": json!({ "item": item }).to_string() } }),
        )
    };
    site.model.streams(&[stock("nuts"), stock("bolts"), finish("stop")], Then::End);
    site.model.says("Both are in.");
    page.say("Nuts and bolts?").await;
    assert_eq!(page.runs, [json!({ "item": "nuts" }), json!({ "item": "bolts" })]);
    assert_eq!(site.model.results().len(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_calls_signature_goes_back_to_the_endpoint() {
    let site = Site::start().await;
    let mut page = site.page("model");
    page.register(StandIn::new().lookup("clock", "Tell the time."));
    let extra = json!({ "google": { "thought_signature": "c2lnbmVk" } });
    let call = json!({ "function": { "name": "clock", "arguments": "{}" }, "extra_content": extra });
    site.model.streams(&[piece(call), finish("stop")], Then::End);
    site.model.says("Nine.");
    page.say("What time is it?").await;
    assert_eq!(site.model.last_messages()[2]["tool_calls"][0]["extra_content"], extra);
}

#[tokio::test(start_paused = true)]
async fn an_answer_without_end_is_given_up() {
    let calls: Vec<_> = (0..65).map(|index| call(index, "pay", "{}")).collect();
    let arguments = vec![call(0, "pay", ""), more(0, &"9".repeat(70_000))];
    let line = vec![format!(": {}", "x".repeat(9 << 20))];
    for events in [calls, arguments, line] {
        let site = Site::start().await;
        let mut page = payment_page(&site);
        site.model.streams(&events, Then::Hang);
        page.say(PAY).await;
        assert!(page.reports.is_empty() && page.last_said().starts_with("I can't reach"));
    }
}
