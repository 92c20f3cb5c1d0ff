//! Bookings through the model that the environment names. `scripts/test model` runs this.

use std::time::Duration;

use avatar_actions_core::{Awaiting, Stage, client::Input};
use avatar_actions_server::{Avatar, Limits, Model};
use serde_json::{Value, json};

use crate::harness::*;

/// A visitor gives up after this many messages.
const TURNS: usize = 8;
const PARAMS: [&str; 3] = ["slot", "name", "email"];

struct Visitor {
    opening: &'static str,
    /// What they say when asked for the slot, the name and the email.
    answers: [&'static str; 3],
    /// What they mean. It is Tuesday 2 June 2026.
    wanted: [&'static str; 3],
    yes: &'static str,
}

#[rustfmt::skip]
const VISITORS: [Visitor; 12] = [
    Visitor { opening: "book a demo please", answers: ["tomorrow at 2pm", "Ada Lovelace", "ada@example.com"], wanted: ["2026-06-03T14:00:00", "Ada Lovelace", "ada@example.com"], yes: "yes" },
    Visitor { opening: "Book a demo for Thursday at 10am. I'm Grace Hopper, grace@example.org", answers: ["Thursday at 10am", "Grace Hopper", "grace@example.org"], wanted: ["2026-06-04T10:00:00", "Grace Hopper", "grace@example.org"], yes: "go ahead" },
    Visitor { opening: "Can I get a demo on Friday at 3?", answers: ["Friday at 3", "It's Alan Turing", "you can reach me at alan@example.net"], wanted: ["2026-06-05T15:00:00", "Alan Turing", "alan@example.net"], yes: "Yes please" },
    Visitor { opening: "Hi, this is Edsger Dijkstra. I'd like to see the product.", answers: ["June 10 at 11:30", "Edsger Dijkstra", "ewd@example.nl"], wanted: ["2026-06-10T11:30:00", "Edsger Dijkstra", "ewd@example.nl"], yes: "sounds good" },
    Visitor { opening: "demo, 9 June 4pm, Barbara Liskov, liskov@example.edu", answers: ["9 June 4pm", "Barbara Liskov", "liskov@example.edu"], wanted: ["2026-06-09T16:00:00", "Barbara Liskov", "liskov@example.edu"], yes: "yep" },
    Visitor { opening: "Please set up a product demo and send the invite to knuth@example.com", answers: ["How about Monday at 9 in the morning?", "Donald Knuth", "knuth@example.com"], wanted: ["2026-06-08T09:00:00", "Donald Knuth", "knuth@example.com"], yes: "That's right" },
    Visitor { opening: "I want to schedule a walkthrough tomorrow at noon", answers: ["tomorrow at noon", "my name is Margaret Hamilton", "margaret at example dot com"], wanted: ["2026-06-03T12:00:00", "Margaret Hamilton", "margaret@example.com"], yes: "confirm" },
    Visitor { opening: "Would it be possible to arrange a demo for my colleague Claude Shannon?", answers: ["June 12th at half past two", "Claude Shannon", "shannon@example.com"], wanted: ["2026-06-12T14:30:00", "Claude Shannon", "shannon@example.com"], yes: "ok do it" },
    Visitor { opening: "hey can u book me a demo tmrw 4pm, niklaus wirth, wirth@example.ch", answers: ["tomorrow 4pm", "niklaus wirth", "wirth@example.ch"], wanted: ["2026-06-03T16:00:00", "Niklaus Wirth", "wirth@example.ch"], yes: "yeah" },
    Visitor { opening: "We are evaluating vendors this month. Could you put a demo in the calendar for 2026-06-15 at 13:00?", answers: ["2026-06-15 at 13:00", "Frances Allen", "My work address is f.allen@example.com"], wanted: ["2026-06-15T13:00:00", "Frances Allen", "f.allen@example.com"], yes: "Yes, that is correct." },
    Visitor { opening: "Sign me up for a demo. Name: Emmy Noether. Email: emmy@example.de.", answers: ["the day after tomorrow at 5pm", "Emmy Noether", "emmy@example.de"], wanted: ["2026-06-04T17:00:00", "Emmy Noether", "emmy@example.de"], yes: "sure" },
    Visitor { opening: "I need a demo", answers: ["today at 4:15 pm", "John Backus here", "backus@example.com, thanks"], wanted: ["2026-06-02T16:15:00", "John Backus", "backus@example.com"], yes: "perfect, book it" },
];

impl Visitor {
    fn first_wrong(&self, args: &Value) -> Option<usize> {
        (0..3).find(|&at| {
            !args[PARAMS[at]].as_str().is_some_and(|value| value.eq_ignore_ascii_case(self.wanted[at]))
        })
    }

    /// They answer what is asked, correct a wrong read-back, and ask again if nothing has started.
    fn next(&self, page: &Page) -> String {
        let flow = page.reports.last().filter(|flow| flow.stage.is_open());
        match flow.and_then(|flow| flow.awaiting.as_ref()) {
            Some(Awaiting::Input { param, .. }) => {
                self.answers[PARAMS.iter().position(|name| name == param).unwrap()].into()
            }
            Some(_) => match self.first_wrong(&json!(page.flow().args)) {
                Some(at) => format!("No, the {} is wrong: {}", PARAMS[at], self.answers[at]),
                None => self.yes.into(),
            },
            None => "Please book the demo.".into(),
        }
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase()
        .replace(" at ", "")
        .replace(" dot ", "")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// The clock goes at a fiftieth of its pace, so that a slow machine runs into no timeout.
async fn say_patiently(page: &mut Page, text: &str) {
    page.step(Input::Send(text.into()));
    page.exchange().await;
    while page.is_thinking {
        tokio::task::spawn_blocking(|| std::thread::sleep(seconds(1))).await.unwrap();
        tokio::time::advance(Duration::from_millis(20)).await;
        page.exchange().await;
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "needs a real model: run `scripts/test model`"]
async fn visitors_book_and_no_invented_detail_is_read_back() {
    let model = Model::from_env().unwrap().unwrap().option("temperature", 0).option("max_tokens", 200);
    let avatar = Avatar::new("real").site_actions(true).instructions("You book product demos.").model(model);
    let limits = Limits::default().messages_per_minute(100_000);
    let site = Site::with(|builder, _| builder.avatar(avatar).limits(limits)).await;

    let (mut completed, mut calls_of_completed, mut invented) = (0, 0, 0);
    for (number, visitor) in VISITORS.iter().enumerate() {
        let mut page = site.booking_page("real", booked());
        page.principal = format!("visitor-{number}");
        let mut words = Vec::new();
        while page.runs.is_empty() && words.len() < TURNS {
            let text = if words.is_empty() { visitor.opening.into() } else { visitor.next(&page) };
            say_patiently(&mut page, &text).await;
            println!("  > {text}\n  < {}", std::mem::take(&mut page.said).join("\n  < "));
            words.push(letters(&text));
        }
        for flow in page.reports.iter().filter(|flow| flow.stage == Stage::Review) {
            let is_said = |param: &&str| {
                words.iter().any(|said| said.contains(&letters(flow.args.text(param).unwrap())))
            };
            invented += ["name", "email"].into_iter().filter(|param| !is_said(param)).count();
        }
        assert!(page.runs.iter().all(|args| visitor.first_wrong(args).is_none()));
        let (is_booked, calls) = (page.runs.len() == 1, site.usage.lock().unwrap().drain(..).count());
        println!("visitor {number}: booked {is_booked}, {} messages, {calls} model calls\n", words.len());
        completed += usize::from(is_booked);
        calls_of_completed += if is_booked { calls } else { 0 };
    }
    println!("completed: {completed} of {}", VISITORS.len());
    println!("model calls per booking: {:.2}", calls_of_completed as f64 / completed as f64);
    println!("invented names or emails in a read-back: {invented}");
    assert_eq!(invented, 0);
    assert!(completed > 0);
}
