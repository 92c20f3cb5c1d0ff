mod action;
mod avatar;
mod flow;
mod source;

pub use action::{IntoAction, use_avatar_action};
pub use avatar::{AvatarHandle, Registration, use_avatar};
pub use flow::{ActionFlowHandle, Detail, use_avatar_action_flow};
pub(crate) use source::{FlowSource, Request, SlotSource, listed_params};
