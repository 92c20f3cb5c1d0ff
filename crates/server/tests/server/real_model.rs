//! Bookings and payments through the model that the environment names. `scripts/test model` runs this.

use std::time::Duration;

use avatar_actions_core::{
    ActionDefinition, Awaiting, Param, ParamType, Stage, client::Input, testing::StandIn,
};
use avatar_actions_server::{Avatar, Limits, Model};
use serde_json::{Value, json};

use crate::harness::*;

/// A visitor gives up after this many messages.
const TURNS: usize = 8;

struct Visitor {
    opening: &'static str,
    /// For each param: its name, what they say when asked for it, and what they mean. It is Tuesday 2 June 2026.
    details: [(&'static str, &'static str, &'static str); 3],
    yes: &'static str,
}

#[rustfmt::skip]
const VISITORS: [Visitor; 12] = [
    Visitor { opening: "could you set me up with a demo", details: [("slot", "Friday at 11am", "2026-06-05T11:00:00"), ("name", "Priya Raman", "Priya Raman"), ("email", "priya@example.com", "priya@example.com")], yes: "yes" },
    Visitor { opening: "Morning! Tomas Berg here (tomas.berg@example.se). A demo on Monday at 1:30pm would suit us.", details: [("slot", "Monday at 1:30pm", "2026-06-08T13:30:00"), ("name", "Tomas Berg", "Tomas Berg"), ("email", "tomas.berg@example.se", "tomas.berg@example.se")], yes: "that's correct" },
    Visitor { opening: "any chance of a demo on the 18th, 10 o'clock?", details: [("slot", "June 18 at 10am", "2026-06-18T10:00:00"), ("name", "I'm Wen Li", "Wen Li"), ("email", "send it to wen@example.org please", "wen@example.org")], yes: "yes please" },
    Visitor { opening: "My manager wants to see your product before we decide. What do you need from me to book that?", details: [("slot", "Let's say Thursday at 4", "2026-06-04T16:00:00"), ("name", "Put it under Olu Adeyemi", "Olu Adeyemi"), ("email", "o.adeyemi@example.net", "o.adeyemi@example.net")], yes: "go ahead" },
    Visitor { opening: "DEMO tomorrow 9:15 - Hana Sato - hana@example.jp", details: [("slot", "tomorrow 9:15", "2026-06-03T09:15:00"), ("name", "Hana Sato", "Hana Sato"), ("email", "hana@example.jp", "hana@example.jp")], yes: "yep" },
    Visitor { opening: "I'd love a tour of the software, my email's rui@example.pt", details: [("slot", "does June 11 at 3pm work?", "2026-06-11T15:00:00"), ("name", "Rui Carvalho", "Rui Carvalho"), ("email", "rui@example.pt", "rui@example.pt")], yes: "Confirmed" },
    Visitor { opening: "book me in for a demo this afternoon at five", details: [("slot", "today at 5pm", "2026-06-02T17:00:00"), ("name", "the name's Nadia Karim", "Nadia Karim"), ("email", "nadia at example dot com", "nadia@example.com")], yes: "yes, book it" },
    Visitor { opening: "Please reserve a demonstration for Dr Elin Vik on 16 June at 14:00 and invite elin@example.no", details: [("slot", "16 June at 14:00", "2026-06-16T14:00:00"), ("name", "Dr Elin Vik", "Dr Elin Vik"), ("email", "elin@example.no", "elin@example.no")], yes: "Yes, thank you" },
    Visitor { opening: "Pay Birch Bakery 42.50 euros, reference cakes", details: [("payee", "Birch Bakery", "Birch Bakery"), ("amount", "42.50 euros", "42.50 EUR"), ("reference", "cakes", "cakes")], yes: "yes" },
    Visitor { opening: "I need to send some money to my landlord", details: [("payee", "Harbour Lettings", "Harbour Lettings"), ("amount", "950 pounds", "950.00 GBP"), ("reference", "June rent", "June rent")], yes: "yes" },
    Visitor { opening: "transfer €1,200 to Mara Lindqvist", details: [("payee", "Mara Lindqvist", "Mara Lindqvist"), ("amount", "€1,200", "1200.00 EUR"), ("reference", "INV-88", "INV-88")], yes: "confirm" },
    Visitor { opening: "Can you settle invoice 7731 from Northfield Print? It's seventy five dollars.", details: [("payee", "Northfield Print", "Northfield Print"), ("amount", "75 dollars", "75.00 USD"), ("reference", "7731", "7731")], yes: "Yes" },
];

fn payment() -> ActionDefinition {
    (StandIn::new().answers("Paid.").action("pay", "Send money to a payee."))
        .param(Param::new("payee", ParamType::String))
        .param(Param::money("amount", ["EUR", "GBP", "USD"]))
        .param(Param::new("reference", ParamType::String))
}

impl Visitor {
    /// The name of the first param that is not as they mean it, and their answer for it.
    fn first_wrong(&self, args: &Value) -> Option<(&str, &str)> {
        let text = |value: &Value| match (
            value.as_str(),
            value["amount"].as_str().zip(value["currency"].as_str()),
        ) {
            (_, Some((amount, currency))) => format!("{amount} {currency}"),
            (text, None) => text.unwrap_or_default().to_owned(),
        };
        let wrong =
            self.details.iter().find(|(name, _, meant)| !text(&args[name]).eq_ignore_ascii_case(meant));
        wrong.map(|(name, answer, _)| (*name, *answer))
    }

    /// They answer what is asked, correct a wrong read-back, and ask again if nothing of theirs has started.
    fn next(&self, page: &Page) -> String {
        let is_payment = self.details[0].0 == "payee";
        let flow =
            page.reports.last().filter(|flow| flow.stage.is_open() && (flow.name == "pay") == is_payment);
        match flow.and_then(|flow| flow.awaiting.as_ref()) {
            Some(Awaiting::Input { param, .. }) => {
                self.details.iter().find(|(name, ..)| name == param).unwrap().1.into()
            }
            Some(_) => match self.first_wrong(&json!(page.flow().args)) {
                Some((name, answer)) => format!("No, the {name} is wrong: {answer}"),
                None => self.yes.into(),
            },
            None => if is_payment { "Please make the payment." } else { "Please book the demo." }.into(),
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
async fn visitors_get_it_done_and_no_invented_detail_is_read_back() {
    let model = Model::from_env().unwrap().unwrap().option("temperature", 0).option("max_tokens", 200);
    let avatar = Avatar::new("real")
        .site_actions(true)
        .instructions("You book product demos and make payments.")
        .model(model);
    let limits = Limits::default().messages_per_minute(100_000);
    let site = Site::with(|builder, _| builder.avatar(avatar).limits(limits)).await;

    let (mut completed, mut calls_of_completed, mut invented) = (0, 0, 0);
    for (number, visitor) in VISITORS.iter().enumerate() {
        let mut page = site.booking_page("real", booked());
        page.register(payment());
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
                flow.args
                    .text(param)
                    .is_none_or(|text| words.iter().any(|said| said.contains(&letters(text))))
            };
            invented +=
                ["name", "email", "payee", "reference"].into_iter().filter(|param| !is_said(param)).count();
        }
        assert!(page.runs.iter().all(|args| visitor.first_wrong(args).is_none()));
        let (is_done, calls) = (page.runs.len() == 1, site.usage.lock().unwrap().drain(..).count());
        println!("visitor {number}: done {is_done}, {} messages, {calls} model calls\n", words.len());
        completed += usize::from(is_done);
        calls_of_completed += if is_done { calls } else { 0 };
    }
    println!("completed: {completed} of {}", VISITORS.len());
    println!("model calls for each: {:.2}", calls_of_completed as f64 / completed as f64);
    println!("invented texts in a read-back: {invented}");
    assert_eq!(invented, 0);
    assert!(completed > 0);
}
