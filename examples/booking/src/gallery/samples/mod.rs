//! What the gallery's flows are made from. Each function has a file, so that a specimen can show those that it calls.

mod asking;
mod booking;
mod event;
mod invoice;
mod reviewing;
mod transfer;

pub use asking::asking;
pub use booking::booking;
pub use event::{event_details, plan_event};
pub use invoice::invoice;
pub use reviewing::reviewing;
pub use transfer::{fee_and_total, pay_supplier, transfer, transfer_to_acme};

const SOURCES: [(&str, &str); 6] = [
    ("asking(", include_str!("asking.rs")),
    ("booking(", include_str!("booking.rs")),
    ("invoice(", include_str!("invoice.rs")),
    ("transfer", include_str!("transfer.rs")),
    ("plan_event(", include_str!("event.rs")),
    ("reviewing(", include_str!("reviewing.rs")),
];

/// `code`, followed by the samples that it calls.
pub fn with_samples(code: &str) -> String {
    let called = SOURCES.iter().filter(|(call, _)| code.contains(call));
    called.fold(code.to_owned(), |code, (_, source)| format!("{code}\n\n{}", source.trim_end()))
}
