mod action;
mod avatar;
mod flow;
mod results;
mod search;
mod source;
mod steering;

pub use action::{IntoAction, use_avatar_action};
pub use avatar::{AvatarHandle, Registration, use_avatar};
pub use flow::{ActionFlowHandle, Detail, use_avatar_action_flow};
pub use results::use_avatar_result_view;
pub(crate) use source::{FlowSource, Request, SlotSource, listed_params, showable};
