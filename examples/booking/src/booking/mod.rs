//! The home page, on which a demo is booked.

mod actions;
mod bookings;
mod calendar;
mod in_browser;
mod offers;
mod picker;

pub use actions::{Demo, TeamSize};
pub use calendar::{Calendar, Pending, local_time, slots_of};
pub use in_browser::BrowserCalendar;

use std::sync::Arc;

use bookings::Bookings;
use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use offers::OpenSlots;
use picker::SlotPicker;

use crate::{layout::AssistedPage, lingo::Lingo};

#[component]
pub fn BookingPage(calendar: impl Calendar) -> impl IntoView {
    let lingo = Lingo::current();
    view! {
        <AssistedPage
            heading=lingo.text("Ship every order from one desk.")
            lead=lingo.text("See labels, rates and returns in a 30-minute demo. Ask the assistant, or pick a time.")
            starters=|| &["Book a demo next Thursday at 2pm", "Which times are free on Friday?"]
        >
            <BookingDesk calendar/>
        </AssistedPage>
    }
}

/// The calendar and the bookings, with their actions. It must be inside an `AvatarProvider`.
#[component]
pub fn BookingDesk(calendar: impl Calendar) -> impl IntoView {
    let (calendar, lingo) = (StoredValue::new(Arc::new(calendar) as Arc<dyn Calendar>), Lingo::current());
    let booked = RwSignal::new(Vec::new());

    use_avatar_action(move || actions::book_demo(calendar.get_value(), booked, lingo));
    use_avatar_action(move || actions::open_slots(calendar.get_value(), lingo));
    use_avatar_result_view("open_slots", |slots| view! { <OpenSlots slots/> });

    view! {
        <SlotPicker calendar booked/>
        <Bookings calendar booked/>
    }
}
