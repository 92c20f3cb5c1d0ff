//! The visitor's own bookings: their list, and the actions that tell and cancel them.

use std::sync::Arc;

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::{Calendar, Demo, calendar::now};
use crate::lingo::Lingo;

/// A param has at most this many choices.
const MOST_CHOICES: usize = 20;

#[component]
pub fn Bookings(calendar: StoredValue<Arc<dyn Calendar>>, booked: RwSignal<Vec<Demo>>) -> impl IntoView {
    let lingo = Lingo::current();
    let loaded = LocalResource::new(move || calendar.read_value().bookings());
    let has_failed = RwSignal::new(false);
    Effect::new(move || match loaded.get() {
        Some(Ok(bookings)) => booked.set(bookings),
        Some(Err(_)) => has_failed.set(true),
        None => {}
    });

    use_avatar_action(move || list_bookings(calendar.get_value(), lingo));
    use_avatar_action(move || cancel_booking(calendar.get_value(), booked, lingo));
    let cancelling = use_avatar_action_flow("cancel_booking");

    let row = move |demo: Demo| {
        let when = when(demo.slot, lingo);
        let cancel = move |_| {
            if cancelling.input(Args::new().with("booking", demo.slot)) {
                cancelling.focus_card();
            }
        };
        view! {
            <li>
                <strong>{when.clone()}</strong>
                <span>{format!("{} · {}", demo.name, demo.email)}</span>
                <button
                    hidden=demo.slot <= now()
                    aria-label=lingo.fill("Cancel {}", &[&when])
                    on:click=cancel
                >
                    {lingo.say("Cancel")}
                </button>
            </li>
        }
    };
    let note = move || match has_failed.get() {
        true => lingo.say("We can't show your bookings right now."),
        false => lingo.say("None yet. Nothing is reserved until you say yes."),
    };
    view! {
        <section class="sheet" aria-labelledby="bookings">
            <h2 id="bookings">{lingo.text("Your bookings")}</h2>
            <ul class="rows">{move || booked.get().into_iter().map(row).collect_view()}</ul>
            <p class="quiet" hidden=move || !booked.read().is_empty()>{note}</p>
        </section>
    }
}

fn when(slot: DateTime, lingo: Lingo) -> String {
    format!("{}, {}", lingo.day(slot), lingo.time(slot))
}

fn list_bookings(calendar: Arc<dyn Calendar>, lingo: Lingo) -> ActionDefinition {
    let list = move |(), _| async move {
        let bookings = calendar.bookings().await?.into_iter().filter(|demo| demo.slot > now());
        let times = bookings.map(|demo| when(demo.slot, lingo)).collect::<Vec<_>>().join("; ");
        Ok(match times.is_empty() {
            true => lingo.say("You have no demo booked.").to_owned(),
            false => lingo.fill("You have booked: {}.", &[&times]),
        })
    };
    ActionDefinition::lookup("list_bookings", "List the demos that the visitor has booked.", list)
        .title(lingo.say("List your bookings"))
}

/// It is on offer only while there is something to cancel.
fn cancel_booking(
    calendar: Arc<dyn Calendar>,
    booked: RwSignal<Vec<Demo>>,
    lingo: Lingo,
) -> Option<ActionDefinition> {
    let slots: Vec<_> =
        booked.get().iter().map(|demo| demo.slot).filter(|slot| *slot > now()).take(MOST_CHOICES).collect();
    let booking = Param::choice("booking", slots.iter().map(DateTime::to_string))
        .labels(slots.iter().map(|slot| when(*slot, lingo)))
        .label(lingo.say("Booking"));
    let cancel = move |args: Args, context| async move {
        let slot: DateTime = args.text("booking").unwrap_or_default().parse()?;
        calendar.cancel(slot, context).await?;
        booked.update(|booked| booked.retain(|demo| demo.slot != slot));
        Ok(lingo.say("The demo is cancelled."))
    };
    let action =
        ActionDefinition::new("cancel_booking", "Cancel a demo that the visitor has booked.", cancel)
            .title(lingo.say("Cancel a booking"))
            .examples([lingo.say("Cancel my demo")])
            .param(booking)
            .destructive();
    (!slots.is_empty()).then_some(action)
}
