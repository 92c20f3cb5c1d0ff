//! A calendar whose slots start the booking.

use std::sync::Arc;

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::{
    Demo,
    calendar::{Calendar, demo_days, now},
};
use crate::lingo::Lingo;

const DAYS_SHOWN: usize = 5;

#[component]
pub fn SlotPicker(calendar: StoredValue<Arc<dyn Calendar>>, booked: RwSignal<Vec<Demo>>) -> impl IntoView {
    let lingo = Lingo::current();
    let booking = use_avatar_action_flow("book_demo");
    let chosen =
        Memo::new(move |_| Demo::SLOT.read(&booking.flow.get().filter(|flow| flow.stage.is_open())?.args));

    let slots_of = move |day| calendar.read_value().slots(day);

    // A server does not know the visitor's date, so the days appear in the browser.
    let first_day = RwSignal::new(None);
    let day = RwSignal::new(None);
    let page = RwSignal::new(0);
    let days_of = move |page: usize| -> Vec<Date> {
        let (calendar, first) = (calendar.get_value(), first_day.get());
        first
            .into_iter()
            .flat_map(|first| demo_days(&*calendar, first))
            .skip(page * DAYS_SHOWN)
            .take(DAYS_SHOWN)
            .collect()
    };
    let turn_to = move |to: usize| {
        page.set(to);
        day.set(untrack(|| days_of(to).first().copied()));
    };
    Effect::new(move || {
        let has_slots_left = |day: &Date| slots_of(*day).last().is_some_and(|last| *last > now());
        first_day.set(demo_days(&*calendar.get_value(), now().date()).find(has_slots_left));
        turn_to(0);
    });
    // The calendar follows a slot that was asked for in words.
    Effect::new(move |_: Option<Option<()>>| {
        let (first, wanted) = (first_day.get()?, chosen.get()?.date());
        let position = demo_days(&*calendar.get_value(), first)
            .take_while(|day| *day <= wanted)
            .take(520)
            .position(|day| day == wanted)?;
        page.set(position / DAYS_SHOWN);
        day.set(Some(wanted));
        Some(())
    });

    // A refusal or a failure may mean that someone else has taken a slot.
    let setbacks = Memo::new(move |_| {
        let flow = booking.flow.get()?;
        let is_refused = matches!(flow.awaiting, Some(Awaiting::Input { refusal: Some(_), .. }));
        (is_refused || flow.stage == Stage::Done).then_some(flow.revision)
    });
    let open = LocalResource::new(move || {
        booked.track();
        setbacks.read();
        let open = day.get().map(|day| (day, calendar.read_value().open_slots(day)));
        async move {
            let (day, open) = open?;
            Some((day, open.await.ok()))
        }
    });
    let open_on_the_day =
        move || open.get().flatten().filter(|(its_day, _)| Some(*its_day) == day.get()).map(|(_, open)| open);

    let day_button = move |this: Date| {
        let part = move |option, style| move || lingo.format(noon(this), &[(option, style)]);
        view! {
            <button aria-pressed=move || (day.get() == Some(this)).to_string() on:click=move |_| day.set(Some(this))>
                <span>{part("weekday", "short")}</span>" "<strong>{part("day", "numeric")}</strong>
            </button>
        }
    };
    let slot_button = move |slot: DateTime| {
        let is_taken =
            move || slot <= now() || open_on_the_day().flatten().is_some_and(|open| !open.contains(&slot));
        let start = move |_| {
            if booking.input(Args::new().with(Demo::SLOT, slot)) {
                booking.focus_card();
            }
        };
        view! {
            <button disabled=is_taken aria-pressed=move || (chosen.get() == Some(slot)).to_string() on:click=start>
                {move || lingo.time(slot)}
            </button>
        }
    };
    let month =
        move || day.get().map(|day| lingo.format(noon(day), &[("month", "long"), ("year", "numeric")]));

    view! {
        <section class="sheet" aria-labelledby="calendar">
            <div class="sheet-head">
                <h2 id="calendar">{lingo.text("Pick a time")}</h2>
                <span class="quiet">{month}</span>
                <button
                    class="turn"
                    aria-label=lingo.text("Earlier days")
                    aria-disabled=move || (page.get() == 0).to_string()
                    on:click=move |_| turn_to(page.get().saturating_sub(1))
                ></button>
                <button class="turn later" aria-label=lingo.text("Later days") on:click=move |_| turn_to(page.get() + 1)></button>
            </div>
            <div class="days">
                <For each=move || days_of(page.get()) key=|day| *day children=day_button/>
            </div>
            <div class="slots" role="group" aria-label=move || day.get().map(|day| lingo.day(noon(day)))>
                <For each=move || day.get().map(slots_of).unwrap_or_default() key=|slot| *slot children=slot_button/>
            </div>
            <p class="quiet" hidden=move || open_on_the_day() != Some(None)>
                {lingo.text("We can't tell right now which times are free.")}
            </p>
        </section>
    }
}

fn noon(day: Date) -> DateTime {
    jiff::civil::Date::from(day).at(12, 0, 0, 0).into()
}
