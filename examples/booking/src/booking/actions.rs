//! What the assistant can do on the booking page.

use std::sync::Arc;

use jiff::civil;
use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use serde::{Deserialize, Serialize};

use super::calendar::{Calendar, next_open_slots, now};
use crate::lingo::Lingo;

#[derive(ActionParams, Clone, Serialize, Deserialize)]
pub struct Demo {
    /// Demo start time
    #[param(label = "Time", ask = "Which day and time suit you?")]
    pub slot: DateTime,
    /// The visitor's full name
    #[param(ask = "What's your name?")]
    pub name: String,
    /// Where to send the invite
    #[param(ask = "Which email address should get the invite?")]
    pub email: Email,
    /// How many people work in the visitor's team
    pub team_size: Option<TeamSize>,
}

#[derive(ActionChoice, Clone, Copy, Serialize, Deserialize)]
pub enum TeamSize {
    #[choice(rename = "1-10")]
    Small,
    #[choice(rename = "11-50")]
    Medium,
    #[choice(rename = "51+")]
    Large,
}

pub fn book_demo(calendar: Arc<dyn Calendar>, booked: RwSignal<Vec<Demo>>, lingo: Lingo) -> ActionDefinition {
    let check = {
        let calendar = calendar.clone();
        move |slot, _| async move { check_slot(&*calendar, slot, lingo).await }
    };
    let book = move |demo: Demo, context| async move {
        if let Some(reason) = why_never(&*calendar, demo.slot, lingo) {
            return Err(ActionError::new(reason));
        }
        calendar.book(demo.clone(), context).await?;
        let email = demo.email.clone();
        booked.update(|booked| booked.push(demo));
        Ok(lingo.pick(
            format!("Booked. The invite is on its way to {email}."),
            format!("Gebucht. Die Einladung geht an {email}."),
        ))
    };
    let action = ActionDefinition::new("book_demo", "Book a 30-minute product demo.", book)
        .title("Book a demo")
        .check(Demo::SLOT, check);
    lingo.pick(action.clone(), in_german(action))
}

fn in_german(action: ActionDefinition) -> ActionDefinition {
    action
        .title("Demo buchen")
        .edit_param(Demo::SLOT, |param| param.label("Termin").ask("Welcher Termin passt Ihnen?"))
        .edit_param(Demo::NAME, |param| param.ask("Wie heißen Sie?"))
        .edit_param(Demo::EMAIL, |param| param.label("E-Mail").ask("An welche Adresse geht die Einladung?"))
        .edit_param(Demo::TEAM_SIZE, |param| param.label("Teamgröße"))
}

/// Why nobody could book this slot.
fn why_never(calendar: &dyn Calendar, slot: DateTime, lingo: Lingo) -> Option<&'static str> {
    if slot <= now() {
        Some(lingo.pick("that time has passed", "der Termin liegt in der Vergangenheit"))
    } else if calendar.slots(slot.date()).is_empty() {
        Some(lingo.pick("there are no demos on that day", "an diesem Tag gibt es keine Demos"))
    } else if !calendar.slots(slot.date()).contains(&slot) {
        Some(lingo.pick("no demo starts at that time", "um diese Zeit beginnt keine Demo"))
    } else {
        None
    }
}

async fn check_slot(
    calendar: &dyn Calendar,
    slot: DateTime,
    lingo: Lingo,
) -> Result<Check<DateTime>, ActionError> {
    let mut open = next_open_slots(calendar, slot.date()).await?;
    if open.contains(&slot) {
        return Ok(Check::pass());
    }
    let time = |slot: &DateTime| civil::Time::from(slot.time());
    open.sort_by_key(|other| time(other).duration_since(time(&slot)).abs());
    open.truncate(3);
    open.sort();
    let reason = why_never(calendar, slot, lingo)
        .unwrap_or(lingo.pick("that time is taken", "der Termin ist vergeben"));
    Ok(Check::refuse(reason).suggest(open))
}

#[derive(ActionParams)]
struct Day {
    /// The day to look at. By default, the next one with open slots
    day: Option<Date>,
}

pub fn open_slots(calendar: Arc<dyn Calendar>, lingo: Lingo) -> ActionDefinition {
    let look = move |Day { day }, _| async move {
        let open = next_open_slots(&*calendar, day.unwrap_or(now().date())).await?;
        let Some(first) = open.first() else {
            return Ok(ActionOutput::words(
                lingo.pick("Those two weeks are full.", "Diese zwei Wochen sind ausgebucht."),
            ));
        };
        let (day, times) = (lingo.day(*first), stretches(&open, lingo).join(", "));
        let words = lingo.pick(format!("Open on {day}: {times}."), format!("Frei am {day}: {times}."));
        Ok(ActionOutput::words(words).with_data(open))
    };
    ActionDefinition::lookup("open_slots", "List the open demo slots of a day.", look)
        .title(lingo.pick("Find open slots", "Freie Termine finden"))
        .examples(["Which times are free on Friday?", "When are you available?"])
}

/// Slots that follow each other, as "9:00 AM to 1:30 PM".
fn stretches(slots: &[DateTime], lingo: Lingo) -> Vec<String> {
    let are_adjacent =
        |a: &DateTime, b: &DateTime| civil::DateTime::from(*a).duration_until((*b).into()).as_mins() == 30;
    let in_words = |stretch: &[DateTime]| match stretch {
        [first, .., last] => {
            format!("{} {} {}", lingo.time(*first), lingo.pick("to", "bis"), lingo.time(*last))
        }
        single => single.iter().map(|slot| lingo.time(*slot)).collect(),
    };
    slots.chunk_by(are_adjacent).map(in_words).collect()
}
