use leptos::prelude::*;

use super::figures::{QUARTERS, REGIONS, Sale};

/// The most that one region made in a quarter, rounded up. A fixed scale keeps filtered views comparable.
const TALLEST: u32 = 500;

/// Revenue by quarter, with a bar for each region. The table has the same figures for those who cannot see it.
#[component]
pub fn Chart(sales: Memo<Vec<Sale>>) -> impl IntoView {
    let bar = move |quarter: &'static str, region: &'static str| {
        let total = move || -> u32 {
            let sales = sales.read();
            sales
                .iter()
                .filter(|sale| (sale.quarter, sale.region) == (quarter, region))
                .map(|sale| sale.thousands)
                .sum()
        };
        // Attributes rather than styles, which the page's content security policy refuses.
        let top = move || format!("{}%", 100 - total() * 90 / TALLEST);
        view! {
            <svg data-region=region>
                <rect width="100%" height="110%" y=top rx="5"/>
                <text x="50%" y=top dy="-5">{move || Some(total()).filter(|total| *total > 0)}</text>
            </svg>
        }
    };
    let group = move |quarter| view! { <div>{REGIONS.map(|region| bar(quarter, region))}<span>{quarter}</span></div> };
    view! {
        <figure class="chart" role="img" aria-label="Revenue by quarter and region, in thousands of dollars">
            {QUARTERS.map(group)}
            <p>{REGIONS.map(|region| view! { <span data-region=region>{region}</span> })}</p>
        </figure>
    }
}
