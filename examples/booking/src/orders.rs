//! A second page with an action of its own, whose cards are in the page and not in the panel.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::{layout::AssistedPage, lingo::Lingo};

/// Each order's number, and where it is in English and in German.
const ORDERS: [(&str, &str, &str); 3] = [
    ("A-1042", "out for delivery", "in der Zustellung"),
    ("A-1043", "at the sorting depot", "im Verteilzentrum"),
    ("A-1044", "being packed", "in der Verpackung"),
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
        let (number, english, german) = ORDERS.into_iter().find(|(number, ..)| is_it(number)).ok_or(
            ActionError::new(lingo.pick("no order has that number", "keine Sendung hat diese Nummer")),
        )?;
        Ok(lingo.pick(format!("Order {number} is {english}."), format!("Sendung {number} ist {german}.")))
    };
    ActionDefinition::lookup("track_order", "Look up where an order is.", track)
        .title(lingo.pick("Track an order", "Sendung verfolgen"))
        .edit_param(Order::ORDER_NUMBER, |param| param.label(lingo.pick("Order number", "Sendungsnummer")))
        .examples(["Where is my order?"])
}

#[component]
pub fn OrdersPage() -> impl IntoView {
    let lingo = Lingo::current();
    use_avatar_action(move || track_order(lingo));
    let tracking = use_avatar_action_flow("track_order");

    let row = move |(number, ..): (&'static str, _, _)| {
        let track = move |_| _ = tracking.input(Args::new().with(Order::ORDER_NUMBER, number));
        let label = move || lingo.pick(format!("Track {number}"), format!("{number} verfolgen"));
        view! {
            <li>
                <strong>{number}</strong>
                <button aria-label=label on:click=track>{lingo.text("Track", "Verfolgen")}</button>
            </li>
        }
    };
    view! {
        <AssistedPage
            heading=lingo.text("Know where every parcel is.", "Wissen, wo jedes Paket ist.")
            lead=lingo.text(
                "Here the assistant tracks orders. It cannot book a demo, since that action left with its page.",
                "Hier verfolgt der Assistent Sendungen. Eine Demo kann er nur auf deren Seite buchen.",
            )
            starters=|| &["Where is order A-1042?", "What can you do?"]
        >
            <section class="sheet" aria-labelledby="orders">
                <h2 id="orders">{lingo.text("Sample orders", "Beispielsendungen")}</h2>
                <ul class="rows">{ORDERS.map(row)}</ul>
            </section>
            <ActionCards name="track_order"/>
        </AssistedPage>
    }
}
