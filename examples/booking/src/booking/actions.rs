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
    pub slot: DateTime,
    /// The visitor's full name
    pub name: String,
    /// Where to send the invite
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
        Ok(lingo.fill("Booked. The invite is on its way to {}.", &[&email]))
    };
    let worded = |label, question| move |param: Param| param.label(lingo.say(label)).ask(lingo.say(question));
    ActionDefinition::new("book_demo", "Book a 30-minute product demo.", book)
        .title(lingo.say("Book a demo"))
        .edit_param(Demo::SLOT, worded("Time", "Which day and time suit you?"))
        .edit_param(Demo::NAME, worded("Name", "What's your name?"))
        .edit_param(Demo::EMAIL, worded("Email", "Which email address should get the invite?"))
        .edit_param(Demo::TEAM_SIZE, |param| param.label(lingo.say("Team size")))
        .check(Demo::SLOT, check)
}

/// Why nobody could book this slot.
fn why_never(calendar: &dyn Calendar, slot: DateTime, lingo: Lingo) -> Option<&'static str> {
    if slot <= now() {
        Some(lingo.say("that time has passed"))
    } else if calendar.slots(slot.date()).is_empty() {
        Some(lingo.say("there are no demos on that day"))
    } else if !calendar.slots(slot.date()).contains(&slot) {
        Some(lingo.say("no demo starts at that time"))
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
    let reason = why_never(calendar, slot, lingo).unwrap_or(lingo.say("that time is taken"));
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
            return Ok(ActionOutput::words(lingo.say("Those two weeks are full.")));
        };
        let (day, times) = (lingo.day(*first), stretches(&open, lingo).join(", "));
        let words = format!("{}: {times}.", lingo.fill("Open on {}", &[&day]));
        Ok(ActionOutput::words(words).with_data(open))
    };
    ActionDefinition::lookup("open_slots", "List the open demo slots of a day.", look)
        .title(lingo.say("Find open slots"))
        .edit_param(Day::DAY, |param| param.label(lingo.say("Day")))
        .examples(["Which times are free on Friday?", "When are you available?"].map(|it| lingo.say(it)))
}

/// Slots that follow each other, as "9:00 AM to 1:30 PM".
fn stretches(slots: &[DateTime], lingo: Lingo) -> Vec<String> {
    let are_adjacent =
        |a: &DateTime, b: &DateTime| civil::DateTime::from(*a).duration_until((*b).into()).as_mins() == 30;
    let in_words = |stretch: &[DateTime]| match stretch {
        [first, .., last] => lingo.fill("{} to {}", &[&lingo.time(*first), &lingo.time(*last)]),
        single => single.iter().map(|slot| lingo.time(*slot)).collect(),
    };
    slots.chunk_by(are_adjacent).map(in_words).collect()
}
