//! Every card in every state, each from a given flow.

use leptos::prelude::*;
use leptos_avatar_actions::{Outcome, Param, ParamType, prelude::*};

use super::{
    Specimen,
    samples::{asking, booking, event_details, plan_event, reviewing},
};

/// Specimens of one card. The code beside each is the very expression that makes its flow.
macro_rules! specimens {
    ($card:ident: $($title:literal => $flow:expr,)+) => {
        [$(($title, $flow, stringify!($flow))),+].map(|(title, flow, source)| {
            let code = format!("let flow = {source};\n\nview! {{ <{} flow/> }}", stringify!($card));
            view! { <Specimen title code><$card flow/></Specimen> }
        })
    };
}

const MARKUP: &str = "<img src=x onerror=alert(1)> & <b>bold</b>";

fn changed(mut flow: ActionFlow, param: &str) -> ActionFlow {
    flow.changed.push(param.to_owned());
    flow
}

fn repeated(mut flow: ActionFlow, subject: &str) -> ActionFlow {
    (flow.may_repeat, flow.subject) = (true, Some(subject.to_owned()));
    flow
}

#[component]
pub fn Previews() -> impl IntoView {
    let inputs = specimens! { InputCard:
        "Text" => booking(1),
        "Email" => booking(2),
        "Date and time" => booking(0),
        "Refused, with suggestions" => booking(0).refused("that time is taken", ["2031-03-06T13:30:00", "2031-03-06T14:30:00"]),
        "Phone" => asking(Param::new("phone", ParamType::Phone)),
        "Date" => asking(Param::new("day", ParamType::Date)),
        "Time" => asking(Param::new("start", ParamType::Time)),
        "Number" => asking(Param::new("budget", ParamType::Number)),
        "Whole number" => asking(Param::new("guests", ParamType::Number).range(1..=12)),
        "Yes or no" => asking(Param::new("outdoors", ParamType::Boolean)),
        "Choice" => asking(Param::choice("room", ["studio", "library", "roof_terrace"])),
        "Longer text" => asking(Param::new("note", ParamType::String).composed()),
        "JSON" => asking(Param::new("seating", ParamType::Json)),
        "Markup in a reason" => asking(Param::new("note", ParamType::String)).refused(MARKUP, [MARKUP.to_owned(), "w".repeat(200)]),
    };
    let checks = specimens! { CheckPendingCard:
        "Checking" => booking(1).checking("slot"),
    };
    let reviews = specimens! { ReviewCard:
        "Review" => booking(3),
        "After a change" => changed(booking(3), "slot"),
        "With a subject, after an uncertain run" => repeated(booking(3), "Crateway for shops"),
        "Other types" => ActionFlow::preview(&plan_event(), event_details()),
        "Markup in a label and a value" => reviewing(MARKUP, MARKUP),
        "Long words" => reviewing(&"w".repeat(200), &"w".repeat(200)),
    };
    let outcomes = specimens! { OutcomeCard:
        "Running" => booking(3).running(),
        "Done" => booking(3).done(Outcome::success("Booked. The invite is on its way to ada@example.com.")),
        "Failed" => booking(3).done(Outcome::failure("that time was just taken")),
        "Uncertain" => booking(3).done(Outcome::uncertain("it took too long")),
        "Cancelled" => booking(3).cancelled(),
        "Expired" => booking(3).expired(),
        "Markup in a result" => booking(3).done(Outcome::success(MARKUP)),
        "The longest result" => booking(3).done(Outcome::success(&("w".repeat(200) + &" and so on".repeat(80)))),
    };
    view! {
        <h2>"InputCard"</h2>
        {inputs}
        <h2>"CheckPendingCard"</h2>
        {checks}
        <h2>"ReviewCard"</h2>
        {reviews}
        <h2>"OutcomeCard"</h2>
        {outcomes}
        <h2>"A theme of your own"</h2>
        <Specimen title="Three variables" code=THEME_CODE>
            <ReviewCard flow=booking(3) class="forest"/>
        </Specimen>
    }
}

const THEME_CODE: &str = r#"<ReviewCard flow class="forest"/>

.forest {
  --ava-accent: light-dark(#0b6b53, #6fe0bd);
  --ava-radius: 2px;
  --ava-font: Georgia, serif;
}"#;
