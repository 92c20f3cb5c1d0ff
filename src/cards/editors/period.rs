//! Two linked dates.

use leptos::prelude::*;

use super::fieldset::Fieldset;
use crate::cards::{control::Line, wiring::Wiring};

#[component]
pub(super) fn Period(wiring: Wiring) -> impl IntoView {
    let (start, end) = (wiring.control("start"), wiring.control("end"));
    let first_day = start.text();
    let day = move |wiring: Wiring, label, is_end: bool| {
        let min = move || Some(first_day.get()).filter(|day| is_end && !day.is_empty());
        view! {
            <div class="ava-part">
                <label class="ava-part-label" for=wiring.id()>{wiring.card.words.live(label)}</label>
                <Line wiring kind="date" attr:min=min/>
            </div>
        }
    };
    view! {
        <Fieldset wiring>
            <div class="ava-parts">{day(start, "card.first_day", false)} {day(end, "card.last_day", true)}</div>
        </Fieldset>
    }
}
