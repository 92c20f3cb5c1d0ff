//! What outlasts a reload: always the names of the actions in doubt, and the conversation if the app asks.

mod claims;
mod conversation;
mod doubts;
mod slot;

use std::fmt;

use leptos::prelude::*;

use crate::AvatarHandle;

/// The id of whoever the page is for, once that is known.
type User = Signal<Option<String>>;

/// Whether the provider keeps its conversation in the tab's session storage, where it outlasts a reload.
///
/// What is kept includes all that the user has said and all results that have a view.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn App(user_id: Signal<Option<String>>) -> impl IntoView {
///     view! {
///         <AvatarProvider backend=Backend::in_page() persist=Persist::for_user(user_id)>
///             <Avatar/>
///         </AvatarProvider>
///     }
/// }
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Persist {
    name: String,
    user: Option<User>,
    /// It is named only by the constructors that need it, so other apps do not link it.
    keep_conversation: Option<fn(AvatarHandle, &str, User)>,
}

impl Persist {
    /// No value is stored. This is the default.
    pub fn off() -> Self {
        Self::default()
    }

    /// For a page that nobody signs in to. Whoever uses the tab next sees the conversation.
    pub fn for_visitor() -> Self {
        Self::for_user(Some(String::new()))
    }

    /// For the user with this id. While it is `None`, nothing is shown or stored. Another id erases what was stored,
    /// and so does a change from one.
    pub fn for_user(id: impl Into<Signal<Option<String>>>) -> Self {
        Self { user: Some(id.into()), keep_conversation: Some(conversation::keep), ..Self::default() }
    }

    /// Keeps this provider's storage apart from that of another on the same site.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub(crate) fn start(self, avatar: AvatarHandle) {
        let user = self.user.unwrap_or_else(|| Some(String::new()).into());
        doubts::keep(avatar, &self.name, user);
        self.keep_conversation.inspect(|keep| keep(avatar, &self.name, user));
    }
}

impl fmt::Debug for Persist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Persist").field("name", &self.name).finish_non_exhaustive()
    }
}
