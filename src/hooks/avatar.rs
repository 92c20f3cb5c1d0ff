use std::rc::Rc;

use avatar_actions_core::{
    client::{self, Input},
    wire::ContextEntry,
};
use leptos::prelude::*;

use super::IntoAction;
use crate::{
    ActionDefinition, Args, AvatarError, Connection, ParamValue, Value,
    browser::{self, IS_BROWSER},
    runtime::{Contribution, Runtime, State, Utterance},
    words::Words,
};

/// There is none on the server, nor outside a provider.
type StoredRuntime = Option<StoredValue<Rc<Runtime>, LocalStorage>>;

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
    runtime: StoredRuntime,
    pub(crate) state: State,
    pub(crate) words: Words,
    /// An owner that lives as long as the provider.
    scope: StoredValue<Owner>,
}

/// An action or a piece of live context. It ends with the component that added it, or sooner on request.
#[derive(Clone, Copy)]
pub struct Registration {
    runtime: StoredRuntime,
    id: u64,
}

impl Registration {
    /// Removes it. An action whose name has a newer owner stays.
    pub fn unregister(self) {
        live(self.runtime).inspect(|runtime| runtime.remove(self.id));
    }
}

fn live(runtime: StoredRuntime) -> Option<Rc<Runtime>> {
    runtime?.try_get_value()
}

impl AvatarHandle {
    pub(crate) fn new(runtime: StoredRuntime, state: State, words: Words) -> Self {
        Self { runtime, state, words, scope: StoredValue::new(Owner::new()) }
    }

    /// A new owner, which ends when it is dropped or with the provider, but not with the current one.
    pub(crate) fn new_owner(self) -> Owner {
        self.scope.try_with_value(Owner::child).unwrap_or_default()
    }

    /// The one `T` of this provider, which `create` makes on first use. A feature keeps its state in it.
    pub(crate) fn shared<T: Clone + Send + Sync + 'static>(self, create: impl Fn() -> T) -> T {
        let find_or_create = || {
            use_context().unwrap_or_else(|| {
                let value = create();
                provide_context(value.clone());
                value
            })
        };
        self.scope.try_get_value().map_or_else(&create, |scope| scope.with(find_or_create))
    }

    pub(crate) fn runtime(self) -> Option<Rc<Runtime>> {
        live(self.runtime)
    }

    pub(crate) fn dispatch(self, input: Input) -> bool {
        self.runtime().is_some_and(|runtime| runtime.dispatch(input))
    }

    /// Shows `observe` each of the client's effects, until the current owner is cleaned up.
    pub(crate) fn observe(self, observe: impl Fn(&client::Effect) + 'static) -> Registration {
        self.contribute(Contribution::Observer(Rc::new(observe)))
    }

    /// Calls `listen` at each reset, and so when the provider goes away.
    pub(crate) fn on_reset(self, listen: impl Fn() + 'static) {
        self.runtime().inspect(|runtime| _ = runtime.add(Contribution::OnReset(Rc::new(listen))));
    }

    /// Adds something to the conversation until the current owner is cleaned up.
    pub(crate) fn contribute(self, contribution: Contribution) -> Registration {
        let registration = Registration {
            runtime: self.runtime,
            id: self.runtime().map_or(0, |runtime| runtime.add(contribution)),
        };
        on_cleanup(move || registration.unregister());
        registration
    }

    /// Offers an action, as [`use_avatar_action`](crate::use_avatar_action) does, from anywhere.
    pub fn register_action(self, action: impl IntoAction) -> Registration {
        self.register(action.into_action())
    }

    fn register(self, action: Box<dyn Fn() -> Option<ActionDefinition>>) -> Registration {
        if self.runtime().is_none() {
            return Registration { runtime: None, id: 0 };
        }
        let registration =
            self.contribute(Contribution::Action(Owner::current().map(|owner| owner.downgrade()), None));
        // Its first run is now, so that `input` works in the same tick. Registering reads, and so tracks, the subject.
        let keeps_it_current = RenderEffect::new(move |_| {
            let definition = action();
            self.runtime().inspect(|runtime| runtime.define(registration.id, definition));
        });
        self.runtime().inspect(|runtime| runtime.keep_with(registration.id, keeps_it_current));
        registration
    }

    /// Shows the assistant a value for as long as the component lives. It is read just before each message.
    ///
    /// There is room for 16 values of 4,000 characters. The built-in assistant does not read them.
    pub fn add_live_context<T: ToString>(self, name: &str, value: impl Fn() -> T + 'static) -> Registration {
        let name = name.to_owned();
        self.contribute(Contribution::Context(Rc::new(move || {
            Some(ContextEntry { name: name.clone(), text: value().to_string() })
        })))
    }

    /// Sends a user's turn of up to 4,000 characters.
    pub fn send(self, text: &str) -> bool {
        let is_sent = self.dispatch(Input::Send(text.to_owned()));
        if is_sent {
            self.state.add_turn(text.trim());
            if self.state.has_unsaved_edit.get_value() {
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

    /// Forgets the conversation, erases what the tab has stored of it and ends its session, as on logout. Registered
    /// actions stay.
    pub fn reset(self) {
        self.runtime().inspect(|runtime| runtime.reset());
        self.state.clear_transcript();
        self.state.running.set(Vec::new());
        self.state.last_error.set(None);
    }

    /// A date, an amount, a choice or another value as the cards word it. It tracks the language and the locale.
    pub fn format<T: ParamValue + Into<Value>>(self, value: T) -> String {
        self.words.value(&T::param(""), &value.into(), &Args::new())
    }

    /// The last 200 things said, with the results that have a view.
    pub fn transcript(self) -> Signal<Vec<Utterance>> {
        self.state.transcript.into()
    }

    /// What a model has written of its next line. It is empty between lines.
    pub fn draft(self) -> Signal<String> {
        self.state.draft.into()
    }

    /// Whether a model is working on an answer.
    pub fn is_thinking(self) -> Signal<bool> {
        self.state.is_thinking.into()
    }

    /// Whether the assistant can be reached.
    pub fn connection(self) -> Signal<Connection> {
        self.state.connection.into()
    }

    /// The latest error.
    pub fn last_error(self) -> Signal<Option<AvatarError>> {
        self.state.last_error.into()
    }
}
