//! The booking page's calendar, behind the server's HTTP API.

use booking::{Calendar, Demo, Pending};
use gloo_net::http::Request;
use leptos_avatar_actions::prelude::*;

pub struct ApiCalendar;

impl Calendar for ApiCalendar {
    fn open_slots(&self, day: Date) -> Pending<Vec<DateTime>> {
        Box::pin(async move { Ok(Request::get(&format!("/api/slots/{day}")).send().await?.json().await?) })
    }

    fn book(&self, demo: Demo, context: ActionContext) -> Pending<()> {
        Box::pin(async move {
            let request = Request::post("/api/bookings")
                .header("Idempotency-Key", context.call_id())
                .abort_signal(context.signal().as_ref());
            // An error passed up by `?` is an uncertain outcome: the request may have arrived.
            let response = request.json(&demo)?.send().await?;
            match response.status() {
                200..300 => Ok(()),
                409 => Err(ActionError::new("that time was just taken")),
                400..500 => Err(ActionError::new("the calendar refused those details")),
                _ => Err(ActionError::uncertain("the calendar had a fault")),
            }
        })
    }
}
