//! Every card in every state, each from a given flow.

use leptos::prelude::*;
use leptos_avatar_actions::{Outcome, prelude::*};

use super::{
    Specimen,
    samples::{
        asking, booking, event_details, fee_and_total, invoice, plan_event, reviewing, transfer,
        transfer_to_acme,
    },
};

/// The code of each specimen is the very expression that makes its flow, and the fields that are then set.
macro_rules! specimens {
    ($($title:literal => $flow:expr $(; $field:ident = $value:expr)*,)+) => {
        [$({
            #[allow(unused_mut, reason = "not every specimen sets a field")]
            let mut flow = $flow;
            $(flow.$field = $value;)*
            let binding = if stringify!($($field)*).is_empty() { "let" } else { "let mut" };
            let code = concat!(" flow = ", stringify!($flow), ";\n", $("flow.", stringify!($field), " = ", stringify!($value), ";\n",)*);
            specimen($title, flow, &[binding, code].concat())
        }),+]
        .into_any()
    };
}

fn specimen(title: &'static str, flow: ActionFlow, code: &str) -> AnyView {
    let code = format!("{code}view! {{ <ActionCards flow/> }}");
    view! { <Specimen title code><ActionCards flow/></Specimen> }.into_any()
}

pub fn inputs() -> AnyView {
    specimens! {
        "Text" => booking(1),
        "Email" => booking(2),
        "Invalid" => booking(2).submitted("ada@example"),
        "Date and time" => booking(0),
        "A day without its time" => booking(0); half_given = Some("2031-03-06".into()),
        "Refused, with suggestions" => booking(0).refused("that time is taken", ["2031-03-06T13:30:00", "2031-03-06T14:30:00"]),
        "Phone" => asking(Param::new("phone", ParamType::Phone)),
        "Date" => asking(Param::new("day", ParamType::Date)),
        "Time" => asking(Param::new("start", ParamType::Time)),
        "Number" => asking(Param::new("budget", ParamType::Number)),
        "Whole number" => asking(Param::new("guests", ParamType::Number).range(1..=12)),
        "Yes or no" => asking(Param::new("outdoors", ParamType::Boolean)),
        "Choice" => asking(Param::choice("room", ["studio", "library", "roof_terrace"])),
        "Longer text" => asking(Param::new("note", ParamType::String).composed()),
        "No known shape" => asking(Param::new("seating", ParamType::Json)),
        "Money" => transfer(1),
        "A part of a cent" => asking(Param::money("deposit", ["EUR"])).submitted("12.345"),
        "Period" => asking(Param::new("stay", ParamType::DateRange)),
        "Duration" => asking(Param::new("length", ParamType::Duration)),
        "Several choices" => asking(Param::list("extras", Param::choice("extra", ["catering", "projector", "parking"]))),
        "Several values" => asking(Param::list("guests", Param::new("guest", ParamType::Email))),
        "Rows" => invoice(0),
        "Group" => invoice(1),
        "Several records match" => transfer_to_acme(),
        "Checking" => booking(1).checking("slot"),
        "Searching" => transfer(0).checking("supplier"),
        "Preparing" => transfer(2).preparing(),
    }
}

pub fn reviews() -> AnyView {
    specimens! {
        "Review" => booking(3),
        "After a change" => booking(3); changed = vec!["slot".into()],
        "Urgent" => booking(3); expires_in_ms = Some(20_000); is_last_turn = true,
        "Not sent" => booking(3).unsent(),
        "With a subject, after an uncertain run" => booking(3); subject = Some("Crateway for shops".into()); may_repeat = true,
        "Other types" => ActionFlow::preview(&plan_event(), event_details()),
        "A list and a group" => invoice(2),
        "After a row has changed" => invoice(2); changed = vec!["lines".into()]; changed_rows = [("lines".into(), vec![1])].into(),
        "With prepared rows" => transfer(2); rows = fee_and_total(),
        "Destructive" => reviewing("Delete the workspace", "Workspace", "Spring campaign"); destructive = true,
    }
}

pub fn outcomes() -> AnyView {
    specimens! {
        "Running" => booking(3).running(),
        "Running, with progress" => booking(3).progress(0.6, "Sending the invite"),
        "Done" => booking(3).done(Outcome::success("Booked. The invite is on its way to ada@example.com.")),
        "Failed" => booking(3).done(Outcome::failure("that time was just taken")),
        "Uncertain" => booking(3).done(Outcome::uncertain("it took too long")),
        "Cancelled" => booking(3).cancelled(),
        "Expired" => booking(3).expired(),
    }
}

/// Text that is hostile or very long must stay text, and stay in its card.
pub fn limits() -> AnyView {
    specimens! {
        "Markup in a reason" => asking(Param::new("note", ParamType::String)).refused("<img src=x onerror=alert(1)> & <b>bold</b>", ["<b>this</b>".to_owned(), "w".repeat(200)]),
        "Markup in a label and a value" => reviewing("Leave a note", "<b>Note</b>", "<img src=x onerror=alert(1)> & <b>bold</b>"),
        "Markup in a result" => booking(3).done(Outcome::success("<img src=x onerror=alert(1)> & <b>bold</b>")),
        "Long words" => reviewing("Leave a note", &"w".repeat(200), &"w".repeat(200)),
        "The longest result" => booking(3).done(Outcome::success(&("w".repeat(200) + &" and so on".repeat(80)))),
    }
}
