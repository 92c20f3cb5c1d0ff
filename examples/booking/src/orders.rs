//! A second page with an action of its own, whose cards are in the page and not in the panel.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{layout::AssistedPage, lingo::Lingo};

/// Each order's number, and where it is.
const ORDERS: [(&str, &str); 3] = [
    ("A-1042", "Order {} is out for delivery."),
    ("A-1043", "Order {} is at the sorting depot."),
    ("A-1044", "Order {} is being packed."),
];

#[derive(ActionParams)]
struct Order {
    /// The order number, such as A-1042
    order_number: String,
}

fn track_order(lingo: Lingo) -> ActionDefinition {
    let track = move |order: Order, _| async move {
        // "a 1042" and a bare "1042" are A-1042, but "B-1042" is not.
        let plain = |number: &str| number.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "");
        let asked = plain(&order.order_number);
        let is_it = |number: &str| {
            plain(number) == asked || plain(number).trim_start_matches(char::is_alphabetic) == asked
        };
        let (number, state) = ORDERS
            .into_iter()
            .find(|(number, ..)| is_it(number))
            .ok_or(ActionError::new(lingo.say("no order has that number")))?;
        Ok(lingo.fill(state, &[&number]))
    };
    ActionDefinition::lookup("track_order", "Look up where an order is.", track)
        .title(lingo.say("Track an order"))
        .edit_param(Order::ORDER_NUMBER, |param| param.label(lingo.say("Order number")))
        .examples([lingo.say("Where is my order?")])
}

#[component]
pub fn OrdersPage() -> impl IntoView {
    let lingo = Lingo::current();
    use_avatar_action(move || track_order(lingo));
    let tracking = use_avatar_action_flow("track_order");

    let row = move |(number, ..): (&'static str, _)| {
        let track = move |_| _ = tracking.input(Args::new().with(Order::ORDER_NUMBER, number));
        let label = move || lingo.fill("Track {}", &[&number]);
        view! {
            <li>
                <strong>{number}</strong>
                <button aria-label=label on:click=track>{lingo.text("Track")}</button>
            </li>
        }
    };
    view! {
        <AssistedPage
            heading=lingo.text("Know where every parcel is.")
            lead=lingo.text("Here the assistant tracks orders. It cannot book a demo, since that action left with its page.")
            starters=|| &["Where is order A-1042?", "What can you do?"]
        >
            <section class="sheet" aria-labelledby="orders">
                <h2 id="orders">{lingo.text("Sample orders")}</h2>
                <ul class="rows">{ORDERS.map(row)}</ul>
            </section>
            <ActionCards name="track_order"/>
        </AssistedPage>
    }
}
