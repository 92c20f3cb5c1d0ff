//! The hub drives core's [`Client`] in the browser: its timer, its connection, its handlers and its signals.

mod debug;
mod state;

pub use state::{Speaker, Utterance};
pub(crate) use state::{State, Status};

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    rc::{Rc, Weak},
    task::{Context, Poll, Waker},
    time::Duration,
};

use avatar_actions_core::{
    client::{Client, Effect, Input, Settings},
    definition::LocalFuture,
    wire::ContextEntry,
};
use leptos::{
    prelude::{Callable, Callback, ReadUntracked, Set, untrack},
    reactive::owner::WeakOwner,
};

use crate::{
    ActionDefinition, ActionFlow, AvatarError, Backend, Stage,
    backend::{Link, Port},
    browser::{
        self,
        clock::{self, Alarm},
    },
    reactive::Watch,
};

/// A press this soon after a card changed was aimed at what was there before.
const CONFIRM_DELAY: Duration = Duration::from_millis(400);

/// Something of a component's that the hub holds under an id.
#[derive(Clone)]
pub(crate) enum Held {
    /// The owner that an action's handler runs under, and the effect that keeps its definition current.
    /// A strong owner would keep its route from cleaning up.
    Action(Option<WeakOwner>, #[expect(dead_code, reason = "held to be dropped")] Rc<OnceCell<Watch>>),
    /// Read just before each message, so it is never behind what an action changed.
    Context(Rc<dyn Fn() -> Option<ContextEntry>>),
    Observer(Rc<dyn Fn(&Effect)>),
}

pub(crate) struct Hub {
    pub client: RefCell<Client>,
    state: State,
    pub backend: Backend,
    /// The connection, and the number that its port carries.
    link: RefCell<Option<Rc<dyn Link>>>,
    pub link_number: Cell<u64>,
    held: RefCell<Vec<(u64, Held)>>,
    ids: Cell<u64>,
    /// An effect can cause more. They queue, so that all are carried out in order.
    effects: RefCell<VecDeque<Effect>>,
    is_draining: Cell<bool>,
    /// While a page control's event is dispatched, whatever it triggers is the assistant's doing and not the user's.
    pub is_driven: Cell<bool>,
    tick: Alarm,
    confirm_delay: Alarm,
    on_error: Option<Callback<AvatarError>>,
    debug: bool,
}

impl Hub {
    pub fn new(
        settings: Settings,
        backend: Backend,
        state: State,
        on_error: Option<Callback<AvatarError>>,
        debug: bool,
    ) -> Rc<Self> {
        Rc::new_cyclic(|hub: &Weak<Self>| {
            let hub = hub.clone();
            Self {
                client: RefCell::new(Client::new(settings)),
                state,
                backend,
                link: RefCell::default(),
                link_number: Cell::default(),
                held: RefCell::default(),
                ids: Cell::default(),
                effects: RefCell::default(),
                is_draining: Cell::default(),
                is_driven: Cell::default(),
                tick: Alarm::new(move || _ = hub.upgrade().map(|hub| hub.tick())),
                confirm_delay: Alarm::new(move || state.can_confirm.set(true)),
                on_error,
                debug,
            }
        })
    }

    pub fn next_id(&self) -> u64 {
        self.ids.replace(self.ids.get() + 1) + 1
    }

    pub fn hold(&self, held: Held) -> u64 {
        let id = self.next_id();
        self.held.borrow_mut().push((id, held));
        id
    }

    pub fn release(self: &Rc<Self>, id: u64) {
        let released: Vec<_> = self.held.borrow_mut().extract_if(.., |(held, _)| *held == id).collect();
        if matches!(released.first(), Some((_, Held::Action(..)))) {
            self.dispatch(Input::Unregister(id));
        }
    }

    pub fn define(self: &Rc<Self>, id: u64, definition: Option<ActionDefinition>) {
        let definition = definition.map(ActionDefinition::with_current_subject);
        self.dispatch(definition.map_or(Input::Unregister(id), |definition| Input::Register(id, definition)));
    }

    /// Returns whether the client took the input.
    pub fn dispatch(self: &Rc<Self>, input: Input) -> bool {
        let is_users = matches!(input, Input::Confirm(_) | Input::Details { .. } | Input::Send(_));
        if is_users && self.is_driven.get() {
            self.refuse("a page control cannot speak or agree for the user");
            return false;
        }
        let effects = self.client.borrow_mut().handle(clock::now(), input);
        let is_taken = !effects.iter().any(|effect| matches!(effect, Effect::Error(_)));
        self.apply(effects);
        is_taken
    }

    /// Reports why an input was kept from the client.
    pub fn refuse(self: &Rc<Self>, reason: &'static str) {
        self.apply(vec![Effect::Error(AvatarError::invalid(reason))]);
    }

    fn apply(self: &Rc<Self>, effects: Vec<Effect>) {
        self.effects.borrow_mut().extend(effects);
        if !self.is_draining.replace(true) {
            while let Some(effect) = self.next_effect() {
                untrack(|| self.carry_out(effect));
            }
            self.is_draining.set(false);
            self.tick.set(self.client.borrow().deadline());
        }
    }

    fn next_effect(&self) -> Option<Effect> {
        self.effects.borrow_mut().pop_front()
    }

    /// A copy, since what is held is the app's code and may call back.
    fn held(&self) -> impl Iterator<Item = Held> + use<> {
        let is_called = |held: &&Held| !matches!(held, Held::Action(..));
        self.held
            .borrow()
            .iter()
            .map(|(_, held)| held)
            .filter(is_called)
            .cloned()
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// Sends what is waiting, and acts on any deadline that has come.
    pub fn tick(self: &Rc<Self>) {
        if self.client.borrow().has_news() {
            let read = |held| if let Held::Context(read) = held { untrack(|| read()) } else { None };
            self.dispatch(Input::Context(self.held().filter_map(read).collect()));
        }
        self.dispatch(Input::Tick);
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        for held in self.held() {
            if let Held::Observer(observe) = held {
                observe(&effect);
            }
        }
        let state = self.state;
        match effect {
            Effect::Connect => {
                let link = self.backend.connect(Port::new(self, self.drop_link()));
                self.link.replace(Some(link));
            }
            Effect::Disconnect => _ = self.drop_link(),
            Effect::Send(message) => {
                let link = self.link.borrow().clone();
                link.inspect(|link| link.send(message));
            }
            Effect::Spawn(id, task) => self.spawn(id, task.future),
            Effect::Abort(context) => context.abort(),
            Effect::Flow(flow) => self.show(flow.map(|flow| *flow)),
            Effect::Writing(text) => state.change_status(&mut |status| status.draft.push_str(&text)),
            Effect::Said(text) => {
                state.change_status(&mut |status| status.draft.clear());
                state.add(Speaker::Assistant, text);
            }
            Effect::Thinking(on) => state.change_status(&mut |status| {
                status.draft.clear();
                status.is_thinking = on;
            }),
            Effect::Connection(connection) => {
                state.change_status(&mut |status| status.connection = connection)
            }
            Effect::Error(error) => {
                browser::warn(&error.to_string());
                state.last_error.set(Some(error.clone()));
                self.on_error.inspect(|on_error| _ = on_error.try_run(error));
            }
            Effect::Warning(warning) => browser::warn(&warning),
            Effect::Trace(trace) if self.debug => debug::log(&trace),
            Effect::Trace(_) | Effect::Settled(_) | Effect::Delivery(_) => {}
        }
    }

    /// Returns the number of the next connection.
    fn drop_link(&self) -> u64 {
        self.link_number.set(self.link_number.get() + 1);
        drop(self.link.take());
        self.link_number.get()
    }

    fn show(&self, flow: Option<ActionFlow>) {
        fn in_review(flow: &Option<ActionFlow>) -> Option<(&str, &crate::Args)> {
            flow.as_ref()
                .filter(|flow| flow.stage == Stage::Review)
                .map(|flow| (flow.action_id.as_str(), &flow.args))
        }
        if self
            .state
            .report
            .try_read_untracked()
            .is_some_and(|shown| in_review(&shown.flow) != in_review(&flow))
        {
            self.state.can_confirm.set(false);
            self.confirm_delay.set(in_review(&flow).map(|_| clock::now() + CONFIRM_DELAY));
        }
        self.state.show(flow);
    }

    /// Runs the app's code with its component's context for as long as that lives, and to its end in any case.
    fn spawn(self: &Rc<Self>, id: u64, mut task: LocalFuture<Input>) {
        let owner = self.held.borrow().iter().find_map(|held| match held {
            (its_id, Held::Action(owner, _)) if *its_id == id => owner.clone(),
            _ => None,
        });
        let mut poll = move |waker: &mut Context| {
            let mut poll = || untrack(|| task.as_mut().poll(waker));
            match owner.as_ref().and_then(WeakOwner::upgrade) {
                Some(owner) => owner.with(poll),
                None => poll(),
            }
        };
        // It starts now, or it would wait for the next card to be rendered.
        let started = poll(&mut Context::from_waker(Waker::noop()));
        let hub = Rc::downgrade(self);
        wasm_bindgen_futures::spawn_local(async move {
            let input = if let Poll::Ready(input) = started { input } else { poll_fn(poll).await };
            hub.upgrade().inspect(|hub| _ = hub.dispatch(input));
        });
    }
}
