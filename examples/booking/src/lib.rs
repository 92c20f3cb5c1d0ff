//! The site of Crateway, a made-up product. Its booking page works with any [`Calendar`].

mod app;
mod booking;
mod gallery;
mod layout;
mod lingo;
mod orders;

pub use app::App;
pub use booking::{
    BookingDesk, BookingPage, BrowserCalendar, Calendar, Demo, Pending, TeamSize, local_time, slots_of,
};
pub use layout::{AssistedPage, Footer, Logo};

/// The styles of [`BookingPage`] and the frame around it, for a server to send.
pub const STYLESHEET: &str = include_str!("../style/site.css");

/// There is none if the browser lets the site store nothing.
fn storage() -> Option<web_sys::Storage> {
    leptos::prelude::window().local_storage().ok()?
}
