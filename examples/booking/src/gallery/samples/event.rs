use leptos_avatar_actions::prelude::*;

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
