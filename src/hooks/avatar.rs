use std::rc::Rc;

use avatar_actions_core::{client::Input, wire::ContextEntry};
use leptos::prelude::*;

use crate::{
    ActionDefinition, Args, AvatarError, Connection, IntoAction, ParamValue, Speaker, Utterance, Value,
    browser::{self, IS_BROWSER},
    hub::{Held, Hub, State, Status},
    reactive::{Watch, memo},
    words::Words,
};

type StoredHub = Option<StoredValue<Rc<Hub>, LocalStorage>>;

/// The conversation of the nearest [`AvatarProvider`](crate::AvatarProvider): enough to build a panel of your own.
///
/// On the server, and outside a provider, its signals stay empty and its methods return `false`.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn Shortcut(cart_items: Signal<usize>) -> impl IntoView {
///     let avatar = use_avatar();
///     avatar.add_live_context("cart", move || format!("{} items", cart_items.get()));
///     view! { <button on:click=move |_| _ = avatar.send("Book a demo")>"Book a demo"</button> }
/// }
/// ```
pub fn use_avatar() -> AvatarHandle {
    use_context().unwrap_or_else(|| {
        if IS_BROWSER {
            browser::warn("NOT_CONNECTED: a hook or card is outside <AvatarProvider>, and does nothing");
        }
        AvatarHandle::new(None, State::default(), Words::new(Signal::default(), MaybeProp::default()))
    })
}

/// See [`use_avatar`]. A method that returns `false` has reported why through the provider's `on_error`.
#[derive(Clone, Copy)]
pub struct AvatarHandle {
    hub: StoredHub,
    pub(crate) state: State,
    pub(crate) words: Words,
}

/// An action or a piece of live context. It ends with the component that added it, or sooner on request.
#[derive(Clone, Copy)]
pub struct Registration {
    hub: StoredHub,
    id: u64,
}

impl Registration {
    /// Removes it. An action whose name has a newer owner stays.
    pub fn unregister(self) {
        live(self.hub).inspect(|hub| hub.release(self.id));
    }
}

fn live(hub: StoredHub) -> Option<Rc<Hub>> {
    hub?.try_get_value()
}

impl AvatarHandle {
    pub(crate) fn new(hub: StoredHub, state: State, words: Words) -> Self {
        Self { hub, state, words }
    }

    pub(crate) fn hub(self) -> Option<Rc<Hub>> {
        live(self.hub)
    }

    pub(crate) fn dispatch(self, input: Input) -> bool {
        self.hub().is_some_and(|hub| hub.dispatch(input))
    }

    /// Gives the hub something until the current owner is cleaned up.
    pub(crate) fn hold(self, held: Held) -> Registration {
        let registration = Registration { hub: self.hub, id: self.hub().map_or(0, |hub| hub.hold(held)) };
        on_cleanup(move || registration.unregister());
        registration
    }

    /// Offers an action, as [`use_avatar_action`](crate::use_avatar_action) does, from anywhere.
    pub fn register_action(self, action: impl IntoAction) -> Registration {
        self.register(action.into_action())
    }

    fn register(self, action: Box<dyn Fn() -> Option<ActionDefinition>>) -> Registration {
        if self.hub().is_none() {
            return Registration { hub: None, id: 0 };
        }
        let keeper = Rc::default();
        let registration =
            self.hold(Held::Action(Owner::current().map(|owner| owner.downgrade()), Rc::clone(&keeper)));
        // Its first run is now, so that `input` works in the same tick. Registering reads, and so tracks, the subject.
        _ = keeper.set(Watch::start(Box::new(move || {
            let definition = action();
            self.hub().inspect(|hub| hub.define(registration.id, definition));
        })));
        registration
    }

    /// Shows the assistant a value for as long as the component lives. It is read just before each message.
    ///
    /// There is room for 16 values of 4,000 characters. The built-in assistant does not read them.
    pub fn add_live_context<T: ToString>(self, name: &str, value: impl Fn() -> T + 'static) -> Registration {
        let name = name.to_owned();
        self.hold(Held::Context(Rc::new(move || {
            Some(ContextEntry { name: name.clone(), text: value().to_string() })
        })))
    }

    /// Sends a user's turn of up to 4,000 characters.
    pub fn send(self, text: &str) -> bool {
        let is_sent = self.dispatch(Input::Send(text.to_owned()));
        if is_sent {
            self.state.add(Speaker::User, text.trim().to_owned());
            if self.state.board.has_unsaved_edit() {
                self.dispatch(Input::Unsaved);
            } else if self.state.is_review_fresh() {
                self.dispatch(Input::Unseen);
            }
        }
        is_sent
    }

    /// Makes the assistant say exactly this.
    pub fn say(self, text: &str) -> bool {
        self.dispatch(Input::Say(text.to_owned()))
    }

    /// Tells the assistant of something that has happened, without asking for a reply.
    pub fn notify(self, text: &str) -> bool {
        self.dispatch(Input::Notify(text.to_owned()))
    }

    /// Connects ahead of the first message, as when the user moves into a text box.
    pub fn connect(self) {
        self.dispatch(Input::Wake);
    }

    /// Forgets the conversation and ends its session, as on logout. Registered actions stay.
    pub fn reset(self) {
        self.dispatch(Input::Reset);
        self.state.transcript.set(Vec::new());
        self.state.last_error.set(None);
        self.state.board.forget_typed();
        #[cfg(feature = "inspector")]
        self.state.journal.forget();
    }

    /// A date, a time, a number or a choice as the cards word it. It tracks the language and the locale.
    pub fn format<T: ParamValue + Into<Value>>(self, value: T) -> String {
        self.words.value(&T::param(""), &value.into(), &Args::new())
    }

    /// The last 200 things said.
    pub fn transcript(self) -> Signal<Vec<Utterance>> {
        self.state.transcript.into()
    }

    /// What a model has written of its next line. It is empty between lines.
    pub fn draft(self) -> Signal<String> {
        self.status(|status| status.draft.clone())
    }

    /// Whether a model is working on an answer.
    pub fn is_thinking(self) -> Signal<bool> {
        self.status(|status| status.is_thinking)
    }

    /// Whether the assistant can be reached.
    pub fn connection(self) -> Signal<Connection> {
        self.status(|status| status.connection)
    }

    fn status<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Status) -> T) -> Signal<T> {
        memo(move || part(&self.state.status.read()))
    }

    /// The latest error.
    pub fn last_error(self) -> Signal<Option<AvatarError>> {
        self.state.last_error.into()
    }
}
