//! A dashboard that the assistant can drive.

mod chart;
mod export;
mod figures;
mod notes;

pub use figures::Filters;

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;
use leptos_router::hooks::{use_navigate, use_query_map};

use chart::Chart;
use figures::{QUARTERS, REGIONS, Sale};
use notes::Notes;

#[component]
pub fn Dashboard() -> impl IntoView {
    let (query, navigate) = (use_query_map(), StoredValue::new(use_navigate()));
    let filters = Memo::new(move |_| Filters::from_query(&query.read()));
    let sales = Memo::new(move |_| filters.read().sales());
    let summary = move || {
        let total: u32 = sales.read().iter().map(|sale| sale.thousands).sum();
        format!("{} results for {}: ${total}k", sales.read().len(), filters.get())
    };
    let show = move |to: Filters| navigate.read_value()(&format!("/sales{}", to.query()), Default::default());

    use_avatar().add_live_context("sales dashboard", summary);
    use_avatar_action(export::export_report(filters));

    let row = |Sale { quarter, region, product, thousands }| {
        view! { <tr><td>{quarter}</td><td>{region}</td><td>{product}</td><td>{format!("${thousands}k")}</td></tr> }
    };
    view! {
        <section class="sheet">
            <div class="sheet-head">
                <h2>"Revenue"</h2>
                <Filter
                    label="Quarter"
                    values=&QUARTERS
                    chosen=Signal::derive(move || filters.get().quarter)
                    choose=move |quarter| show(Filters { quarter, ..filters.get() })
                />
                <Filter
                    label="Region"
                    values=&REGIONS
                    chosen=Signal::derive(move || filters.get().region)
                    choose=move |region| show(Filters { region, ..filters.get() })
                />
            </div>
            <Chart sales/>
            <div class="table" role="group" aria-label="Results" tabindex="0">
                <table>
                    <caption>{summary}</caption>
                    <thead><tr><th>"Quarter"</th><th>"Region"</th><th>"Product"</th><th>"Revenue"</th></tr></thead>
                    <tbody>{move || sales.get().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
        <Notes/>
    }
}

#[component]
fn Filter(
    label: &'static str,
    values: &'static [&'static str],
    chosen: Signal<Option<String>>,
    choose: impl Fn(Option<String>) + 'static,
) -> impl IntoView {
    let option = move |value: &'static str| {
        let is_chosen = move || chosen.get().unwrap_or_default() == value;
        let text = if value.is_empty() { "All" } else { value };
        view! { <option value=value selected=is_chosen prop:selected=is_chosen>{text}</option> }
    };
    view! {
        <label class="filter">
            {label}
            <select on:change:target=move |event| choose(Some(event.target().value()).filter(|value| !value.is_empty()))>
                {[""].iter().chain(values).copied().map(option).collect_view()}
            </select>
        </label>
    }
}
