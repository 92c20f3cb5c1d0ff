//! The home page, on which a demo is booked.

mod actions;
mod calendar;
mod in_browser;
mod picker;

pub use actions::{Demo, TeamSize};
pub use calendar::{Calendar, Pending, slots_of};
pub use in_browser::BrowserCalendar;

use std::sync::Arc;

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use picker::SlotPicker;

use crate::{layout::AssistedPage, lingo::Lingo};

#[component]
pub fn BookingPage(calendar: impl Calendar) -> impl IntoView {
    let lingo = Lingo::current();
    view! {
        <AssistedPage
            heading=lingo.text("Ship every order from one desk.", "Jede Bestellung von einem Ort versenden.")
            lead=lingo.text(
                "See labels, rates and returns in a 30-minute demo. Ask the assistant, or pick a time.",
                "Etiketten, Tarife und Retouren in einer Demo von 30 Minuten. Wählen Sie einen Termin.",
            )
            starters=&["Book a demo next Thursday at 2pm", "Which times are free on Friday?"]
        >
            <BookingDesk calendar/>
        </AssistedPage>
    }
}

/// The calendar and the bookings, with their two actions. It must be inside an `AvatarProvider`.
#[component]
pub fn BookingDesk(calendar: impl Calendar) -> impl IntoView {
    let (calendar, lingo) = (StoredValue::new(Arc::new(calendar) as Arc<dyn Calendar>), Lingo::current());
    let booked = RwSignal::new(Vec::new());
    Effect::new(move || booked.set(calendar.read_value().earlier_bookings()));

    use_avatar_action(move || actions::book_demo(calendar.get_value(), booked, lingo));
    use_avatar_action(move || actions::open_slots(calendar.get_value(), lingo));

    view! {
        <SlotPicker calendar booked/>
        <Bookings booked/>
    }
}

#[component]
fn Bookings(booked: RwSignal<Vec<Demo>>) -> impl IntoView {
    let lingo = Lingo::current();
    let row = move |demo: Demo| {
        view! {
            <li>
                <strong>{format!("{}, {}", lingo.day(demo.slot), lingo.time(demo.slot))}</strong>
                <span>{format!("{} · {}", demo.name, demo.email)}</span>
            </li>
        }
    };
    view! {
        <section class="sheet" aria-labelledby="bookings">
            <h2 id="bookings">{lingo.text("Your bookings", "Ihre Buchungen")}</h2>
            <ul class="rows">{move || booked.get().into_iter().map(row).collect_view()}</ul>
            <p class="quiet" hidden=move || !booked.read().is_empty()>
                {lingo.text("None yet. Nothing is reserved until you say yes.", "Noch keine. Erst Ihr Ja reserviert den Termin.")}
            </p>
        </section>
    }
}
