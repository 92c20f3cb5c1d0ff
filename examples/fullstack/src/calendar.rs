//! The booking page's calendar, behind the server's HTTP API. The API speaks in [`ZONE`], and the page in the
//! visitor's own time.

use booking::{Calendar, Demo, Pending, local_time, slots_of};
use gloo_net::http::{Request, RequestBuilder, Response};
use jiff::civil;
use leptos_avatar_actions::prelude::*;

/// Where demos are held. Stored rows and the API's routes are in its time.
pub const ZONE: &str = "America/New_York";

pub struct ApiCalendar;

impl Calendar for ApiCalendar {
    fn slots(&self, day: Date) -> Vec<DateTime> {
        slots_around(day).map(|(_, local)| local).collect()
    }

    fn open_slots(&self, day: Date) -> Pending<Vec<DateTime>> {
        Box::pin(async move {
            let slots: Vec<_> = slots_around(day).collect();
            let mut open = Vec::new();
            // The visitor's day can span two of the calendar's.
            for part in slots.chunk_by(|(a, _), (b, _)| a.date() == b.date()) {
                let free: Vec<DateTime> =
                    Request::get(&format!("/api/slots/{}", part[0].0.date())).send().await?.json().await?;
                open.extend(part.iter().filter(|(slot, _)| free.contains(slot)).map(|(_, local)| *local));
            }
            Ok(open)
        })
    }

    fn book(&self, demo: Demo, context: ActionContext) -> Pending<()> {
        Box::pin(async move {
            let request =
                agreed(Request::post("/api/bookings"), &context).header("Idempotency-Key", context.call_id());
            // An error passed up by `?` is an uncertain outcome: the request may have arrived.
            outcome(&request.json(&Demo { slot: in_calendar(demo.slot)?, ..demo })?.send().await?)
        })
    }

    fn bookings(&self) -> Pending<Vec<Demo>> {
        Box::pin(async {
            let bookings: Vec<Demo> = Request::get("/api/bookings").send().await?.json().await?;
            Ok(bookings
                .into_iter()
                .map(|demo| Demo { slot: clock_at(demo.slot.date())(demo.slot), ..demo })
                .collect())
        })
    }

    fn cancel(&self, slot: DateTime, context: ActionContext) -> Pending<()> {
        Box::pin(async move {
            let request = Request::delete(&format!("/api/bookings/{}", in_calendar(slot)?));
            outcome(&agreed(request, &context).send().await?)
        })
    }
}

/// The API wants the receipt, and the zone that turns its time back into the one that the visitor agreed to.
fn agreed(request: RequestBuilder, context: &ActionContext) -> RequestBuilder {
    let options = js_sys::Intl::DateTimeFormat::default().resolved_options();
    let zone = js_sys::Reflect::get(&options, &"timeZone".into()).ok().and_then(|zone| zone.as_string());
    request
        .header("Receipt", context.receipt().unwrap_or_default())
        .header("Time-Zone", &zone.unwrap_or_default())
        .abort_signal(context.signal().as_ref())
}

fn outcome(response: &Response) -> Result<(), ActionError> {
    match response.status() {
        200..300 => Ok(()),
        409 => Err(ActionError::new("that time was just taken")),
        400..500 => Err(ActionError::new("the calendar refused those details")),
        _ => Err(ActionError::uncertain("the calendar had a fault")),
    }
}

/// The slots that fall on this day of the visitor's, each in the calendar's time and in the visitor's.
fn slots_around(day: Date) -> impl Iterator<Item = (DateTime, DateTime)> {
    let middle = civil::Date::from(day);
    let days = [middle.yesterday(), Ok(middle), middle.tomorrow()].into_iter().flatten().map(Date::from);
    let pairs = days.flat_map(|day| {
        let local = clock_at(day);
        slots_of(day).into_iter().map(move |slot| (slot, local(slot)))
    });
    pairs.filter(move |(_, local)| local.date() == day)
}

fn in_calendar(local: DateTime) -> Result<DateTime, ActionError> {
    let found = slots_around(local.date()).find(|(_, its)| *its == local);
    found.map(|(slot, _)| slot).ok_or(ActionError::new("no demo starts at that time"))
}

/// Gives the visitor's time for a slot on this day of the calendar's. The browser has the zones' rules.
fn clock_at(day: Date) -> impl Fn(DateTime) -> DateTime {
    let as_utc = |civil: &str| js_sys::Date::parse(&format!("{}Z", civil.replace(' ', "T")));
    let options = js_sys::Object::new();
    _ = js_sys::Reflect::set(&options, &"timeZone".into(), &ZONE.into());
    // No clocks change during the hours of demos, and Swedish writes a time as ISO 8601 does.
    let midday = as_utc(&format!("{day}T17:00:00"));
    let shown = String::from(js_sys::Date::new(&midday.into()).to_locale_string("sv", &options));
    let offset = as_utc(&shown) - midday;
    move |slot| local_time(&js_sys::Date::new(&(as_utc(&slot.to_string()) - offset).into()))
}
