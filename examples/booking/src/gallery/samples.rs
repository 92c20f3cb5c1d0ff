//! The actions that the gallery's flows are made from.

use leptos_avatar_actions::{Param, prelude::*};

#[derive(ActionParams)]
#[expect(dead_code, reason = "the handler of a sample stores nothing")]
struct Event {
    title: String,
    phone: Phone,
    day: Date,
    start: Time,
    budget: f64,
    outdoors: bool,
    room: Room,
    #[param(composed)]
    note: Option<String>,
}

#[derive(ActionChoice)]
enum Room {
    Studio,
    Library,
    RoofTerrace,
}

pub fn plan_event() -> ActionDefinition {
    let plan = |event: Event, _| async move { Ok(format!("Planned: {}", event.title)) };
    ActionDefinition::new("plan_event", "Plan an event.", plan).title("Plan an event")
}

pub fn event_details() -> Args {
    Args::new()
        .with(Event::TITLE, "Launch party")
        .with(Event::PHONE, "+442079460000")
        .with(Event::DAY, "2031-03-06")
        .with(Event::START, "18:30:00")
        .with(Event::BUDGET, 12500.5)
        .with(Event::OUTDOORS, true)
        .with(Event::ROOM, "roof_terrace")
}

fn action(title: &str) -> ActionDefinition {
    ActionDefinition::new("sample", "A sample.", |_: Args, _| async { Ok(()) }).title(title)
}

/// A flow that asks for this one param.
pub fn asking(param: Param) -> ActionFlow {
    ActionFlow::preview(&action("Plan an event").param(param), Args::new())
}

/// A flow in review with this one detail.
pub fn reviewing(label: &str, value: &str) -> ActionFlow {
    let action = action("Leave a note").param(Param::new("note", Default::default()).label(label));
    ActionFlow::preview(&action, Args::new().with("note", value))
}

/// The booking with its first `given` details.
pub fn booking(given: usize) -> ActionFlow {
    let details = [("slot", "2031-03-06T14:00:00"), ("name", "Ada Lovelace"), ("email", "ada@example.com")];
    let args =
        details.into_iter().take(given).fold(Args::new(), |args, (name, value)| args.with(name, value));
    let action = ActionDefinition::new("book_demo", "Book a demo.", |_: crate::Demo, _| async { Ok(()) });
    ActionFlow::preview(&action.title("Book a demo"), args)
}
