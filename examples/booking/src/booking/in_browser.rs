use leptos_avatar_actions::prelude::*;

use super::{Calendar, Demo, Pending, slots_of};
use crate::{lingo::Lingo, storage};

const KEY: &str = "crateway.bookings";

/// A calendar in the browser's local storage, so that the site needs no server.
#[derive(Clone, Copy)]
pub struct BrowserCalendar;

impl Calendar for BrowserCalendar {
    fn open_slots(&self, day: Date) -> Pending<Vec<DateTime>> {
        let (mut open, booked) = (slots_of(day), load());
        open.retain(|slot| booked.iter().all(|demo| demo.slot != *slot));
        Box::pin(async { Ok(open) })
    }

    fn book(&self, demo: Demo, _: ActionContext) -> Pending<()> {
        let (mut booked, lingo) = (load(), Lingo::current());
        Box::pin(async move {
            if booked.iter().any(|other| other.slot == demo.slot) {
                return Err(ActionError::new(lingo.say("that time was just taken")));
            }
            booked.push(demo);
            store(&booked, lingo)
        })
    }

    fn bookings(&self) -> Pending<Vec<Demo>> {
        Box::pin(async { Ok(load()) })
    }

    fn cancel(&self, slot: DateTime, _: ActionContext) -> Pending<()> {
        let (mut booked, lingo) = (load(), Lingo::current());
        booked.retain(|demo| demo.slot != slot);
        Box::pin(async move { store(&booked, lingo) })
    }
}

fn load() -> Vec<Demo> {
    let json = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

fn store(booked: &[Demo], lingo: Lingo) -> Result<(), ActionError> {
    let json = serde_json::to_string(booked)?;
    storage()
        .and_then(|storage| storage.set_item(KEY, &json).ok())
        .ok_or_else(|| ActionError::new(lingo.say("this browser does not let the site store bookings")))
}
