//! The names of the actions whose runs may have gone through. They hold no value, so every provider keeps them.

use avatar_actions_core::client::Input;

use super::{User, slot};
use crate::AvatarHandle;

pub(super) fn keep(avatar: AvatarHandle, name: &str, user: User) {
    let restore = move |names| _ = avatar.dispatch(Input::Doubts(names));
    let save = move || Some(avatar.runtime()?.client.borrow().doubts()).filter(|names| !names.is_empty());
    slot::keep(avatar, format!("avatar-actions:doubts:{name}"), user, restore, save);
}
