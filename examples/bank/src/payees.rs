//! The firms that the account holder pays.

use crate::iban::Iban;

const PLACES: &str = "Alder Aspen Beacon Birch Bramble Cedar Cinder Clover Copper Coral Dune Elm Ember Fern Flint \
    Garnet Harbour Hazel Heron Indigo Juniper Kestrel Larch Linden Maple Meadow Nettle Orchard Osprey Pebble Quarry \
    Rowan Saffron Sorrel Teal Thistle Umber Vale Willow Yarrow";
const TRADES: &str = "Bakery Brewing Builders Catering Cleaning Coffee Couriers Dairy Design Electrics Florists \
    Freight Glass Hardware Joinery Legal Media Motors Paper Plumbing Printing Roofing Security Textiles Timber";

#[derive(Clone)]
pub struct Payee {
    pub id: String,
    pub name: String,
    /// Only a payee that the user has added has one.
    pub iban: Option<Iban>,
}

/// A thousand made-up firms, of which the first two are easily mistaken for each other.
pub fn known() -> Vec<Payee> {
    let alike = ["Acme Supplies Ltd", "Acme Logistics GmbH"].map(str::to_owned);
    let others =
        PLACES.split(' ').flat_map(|place| TRADES.split(' ').map(move |trade| format!("{place} {trade}")));
    let payee = |(at, name)| Payee { id: format!("payee-{at}"), name, iban: None };
    (1..=1000).zip(alike.into_iter().chain(others)).map(payee).collect()
}

impl Payee {
    /// Whether each of `words` starts a word of its name.
    pub fn matches(&self, words: &str) -> bool {
        let name = self.name.to_lowercase();
        words.to_lowercase().split_whitespace().all(|word| name.split(' ').any(|own| own.starts_with(word)))
    }
}
