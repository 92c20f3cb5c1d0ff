//! Logs carry names and ids, never values.

use std::{
    cell::RefCell,
    io::{self, Write},
};

use avatar_actions_core::{Args, Check, Field, Stage, client::Input, testing::StandIn, wire::ContextEntry};
use avatar_actions_server::TokenKey;
use serde_json::json;
use tracing::Level;

use crate::harness::{model::Answer, *};

thread_local! {
    /// Each test has a thread, on which its whole runtime works.
    static LOG: RefCell<Vec<u8>> = RefCell::default();
}

struct ThreadLog;

impl Write for ThreadLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOG.with_borrow_mut(|log| log.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test(start_paused = true)]
async fn no_value_of_a_whole_booking_reaches_a_log_on_either_side() {
    // A subscriber for this thread alone would miss events that another test's thread had reached first.
    tracing_subscriber::fmt().with_max_level(Level::TRACE).without_time().with_writer(|| ThreadLog).init();
    let site = Site::start().await;
    let mut page = site.page("model");
    page.principal = "user-quokka".into();
    let check = |name: String, _: Args| async move {
        Ok(if name == "Zed Xylo" {
            Check::refuse("Xylo is barred").suggest(["Wombat".into()])
        } else {
            Check::pass()
        })
    };
    page.register(
        booking(StandIn::new().answers("Ticket Narwhal.")).check(Field::<String>::new("name"), check),
    );
    page.step(Input::Context(vec![ContextEntry { name: "page".into(), text: "Plan Axolotl".into() }]));
    page.step(Input::Notify("Opened Pangolin".into()));

    site.model.answers(Answer::Status(400, None));
    page.say("I am Zed Xylo").await;
    site.model.says("Hello, Capybara.");
    page.say("Hello?").await;
    site.model
        .calls("book_demo", json!({ "slot": "2026-06-03T14:00:00", "name": "Zed Xylo", "email": "okapi" }));
    page.say("A demo tomorrow at 2pm").await;
    page.fill("book_demo", json!({ "email": "okapi" })).await;
    page.inject(json!({ "input": { "action": "book_demo", "args": { "email": "okapi" } } })).await;
    page.inject(json!({ "turn": { "number": "okapi" } })).await;
    page.fill("book_demo", json!({ "name": "Ada Lovelace", "email": "ada@example.com" })).await;
    page.cut();
    page.reconnect().await;
    page.say("yes").await;
    assert_eq!((page.stage(), page.last_said()), (Some(Stage::Done), "Ticket Narwhal."));
    let token = page.sent[0]["hello"]["token"].as_str().unwrap();
    Wire::open(&site.url(), None)
        .await
        .ask(json!({ "hello": { "version": 1, "token": format!("{token}A") } }))
        .await;

    let server_side = String::from_utf8(LOG.take()).unwrap();
    for event in
        ["session started", "model call failed", "session resumed", "run started", "book_demo", "refused"]
    {
        assert!(server_side.contains(event), "{event}");
    }
    // All that a page prints, and all that an app might print with `{:?}`.
    let page_side = format!("{:?} {:?} {:?}", page.errors, page.warnings, page.reports);
    let parts: Vec<_> = page.reports.iter().map(|flow| (&flow.args, &flow.shown, &flow.outcome)).collect();
    let all = format!("{server_side} {page_side} {parts:?} {:?} {:?}", site.server, TokenKey::new(SECRET))
        .to_lowercase();
    let session = page.got("welcome")[0]["session"].as_str().unwrap();
    let words =
        "quokka xylo wombat narwhal axolotl pangolin capybara okapi lovelace ada@ 2026-06-03 14:00 tomorrow";
    for value in words.split(' ').chain([model::KEY, SECRET, &token[..40], session]) {
        assert!(!all.contains(&value.to_lowercase()), "{value} is in a log");
    }
}
