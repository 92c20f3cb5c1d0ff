//! The core of `leptos-avatar-actions`.

pub mod declaration;
pub mod limits;
pub mod read;
pub mod rules;
mod value;

pub use declaration::{Param, ParamType, Ui};
pub use value::{Args, Date, DateTime, Email, InvalidValue, Phone, Time};
