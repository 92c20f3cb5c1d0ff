//! What the gallery's flows are made from. Each function has a file, so that a specimen can show those that it calls.

mod asking;
mod booking;
mod event;
mod reviewing;

pub use asking::asking;
pub use booking::booking;
pub use event::{event_details, plan_event};
pub use reviewing::reviewing;

const SOURCES: [(&str, &str); 4] = [
    ("asking(", include_str!("asking.rs")),
    ("booking(", include_str!("booking.rs")),
    ("plan_event(", include_str!("event.rs")),
    ("reviewing(", include_str!("reviewing.rs")),
];

/// `code`, followed by the samples that it calls.
pub fn with_samples(code: &str) -> String {
    let called = SOURCES.iter().filter(|(call, _)| code.contains(call));
    called.fold(code.to_owned(), |code, (_, source)| format!("{code}\n\n{}", source.trim_end()))
}
