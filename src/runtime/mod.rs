//! Drives core's [`Client`] in the browser: its timer, its connection, its handlers and its signals.

mod debug;
mod running;
mod state;
mod transcript;

pub use running::Running;
pub(crate) use state::{ResultView, State};
pub(crate) use transcript::SavedUtterance;
pub use transcript::{Speaker, Utterance};

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    future::poll_fn,
    rc::{Rc, Weak},
    task::{Context, Poll, Waker},
    time::Duration,
};

use avatar_actions_core::{
    client::{Client, Effect, Input, SavedClient, Settings, Task},
    wire::ContextEntry,
};
use leptos::{prelude::*, reactive::owner::WeakOwner};

use crate::{
    ActionDefinition, ActionFlow, AvatarError, Stage,
    backend::{Backend, Inbox, SessionLink},
    browser::{
        self,
        clock::{self, Alarm},
    },
};

/// A press this soon after a card changed was aimed at what was there before.
const CONFIRM_DELAY: Duration = Duration::from_millis(400);

/// Reads a piece of live context. It is called just before each message, so it is never behind what an action changed.
type ReadContext = Rc<dyn Fn() -> Option<ContextEntry>>;
type Observer = Rc<dyn Fn(&Effect)>;

/// What a component adds to the conversation.
pub(crate) enum Contribution {
    /// The owner that an action's handler runs under, and the effect that keeps its definition current.
    /// A strong owner would keep its route from cleaning up.
    Action(Option<WeakOwner>, Option<RenderEffect<()>>),
    Context(ReadContext),
    /// Sees each of the client's effects before it is carried out.
    Observer(Observer),
    OnReset(Rc<dyn Fn()>),
}

pub(crate) struct Runtime {
    pub client: RefCell<Client>,
    state: State,
    pub backend: Backend,
    link: RefCell<Option<Rc<dyn SessionLink>>>,
    /// Rises when a link is dropped, so that whatever it still delivers is ignored.
    link_number: Cell<u64>,
    /// What the next session in the page goes on from.
    snapshot: RefCell<Option<String>>,
    contributions: RefCell<BTreeMap<u64, Contribution>>,
    /// An effect can cause more. They queue, so that all are carried out in order.
    effects: RefCell<VecDeque<Effect>>,
    is_draining: Cell<bool>,
    /// While a page control's event is dispatched, whatever it triggers is the assistant's doing and not the user's.
    pub is_driven: Cell<bool>,
    /// Whether such an event has tried to speak for the user.
    pub has_refused_control: Cell<bool>,
    tick: Alarm,
    confirm_delay: Alarm,
    on_error: Option<Callback<AvatarError>>,
    debug: bool,
}

impl Runtime {
    pub fn new(
        settings: Settings,
        backend: Backend,
        state: State,
        on_error: Option<Callback<AvatarError>>,
        debug: bool,
    ) -> Rc<Self> {
        Rc::new_cyclic(|runtime: &Weak<Self>| {
            let runtime = runtime.clone();
            Self {
                client: RefCell::new(Client::new(settings)),
                state,
                backend,
                link: RefCell::default(),
                link_number: Cell::default(),
                snapshot: RefCell::default(),
                contributions: RefCell::default(),
                effects: RefCell::default(),
                is_draining: Cell::default(),
                is_driven: Cell::default(),
                has_refused_control: Cell::default(),
                tick: Alarm::new(move || _ = runtime.upgrade().map(|runtime| runtime.tick())),
                confirm_delay: Alarm::new(move || state.can_confirm.set(true)),
                on_error,
                debug,
            }
        })
    }

    /// Returns the id that removes it.
    pub fn add(&self, contribution: Contribution) -> u64 {
        let id = self.state.next_id();
        self.contributions.borrow_mut().insert(id, contribution);
        id
    }

    pub fn remove(self: &Rc<Self>, id: u64) {
        let removed = self.contributions.borrow_mut().remove(&id);
        if let Some(Contribution::Action(..)) = removed {
            self.dispatch(Input::Unregister(id));
        }
    }

    /// Keeps `effect` running until the action with this id is removed.
    pub fn keep_with(&self, id: u64, effect: RenderEffect<()>) {
        if let Some(Contribution::Action(_, kept)) = self.contributions.borrow_mut().get_mut(&id) {
            *kept = Some(effect);
        }
    }

    pub fn define(self: &Rc<Self>, id: u64, definition: Option<ActionDefinition>) {
        let definition = definition.map(ActionDefinition::with_current_values);
        self.dispatch(
            definition.map_or(Input::Unregister(id), |definition| Input::Register(id, definition.into())),
        );
    }

    /// Returns whether the client took the input.
    pub fn dispatch(self: &Rc<Self>, input: Input) -> bool {
        let is_users =
            matches!(input, Input::Confirm(_) | Input::Details { .. } | Input::Send(_) | Input::Retry);
        if is_users && self.is_driven.get() {
            self.has_refused_control.set(true);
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
        self.report(AvatarError::invalid(reason));
    }

    pub fn report(self: &Rc<Self>, error: AvatarError) {
        self.apply(vec![Effect::Error(error)]);
    }

    pub fn reset(self: &Rc<Self>) {
        self.dispatch(Input::Reset);
        let listeners = self
            .copies_of(|it| if let Contribution::OnReset(listen) = it { Some(listen.clone()) } else { None });
        listeners.iter().for_each(|listen| listen());
    }

    /// That of a session in the page.
    pub fn snapshot(&self) -> Option<String> {
        self.link.borrow().as_ref()?.snapshot()
    }

    pub fn restore(self: &Rc<Self>, saved: SavedClient, snapshot: Option<String>) {
        let effects = self.client.borrow_mut().restore(clock::now(), saved);
        if let Some(effects) = effects {
            self.snapshot.replace(snapshot);
            self.apply(effects);
        }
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

    /// Copies, since they are the app's code and may call back.
    fn copies_of<T>(&self, pick: fn(&Contribution) -> Option<T>) -> Vec<T> {
        self.contributions.borrow().values().filter_map(pick).collect()
    }

    /// Sends what is waiting, and acts on any deadline that has come.
    pub fn tick(self: &Rc<Self>) {
        if self.client.borrow().has_news() {
            let readers = self
                .copies_of(|it| if let Contribution::Context(read) = it { Some(read.clone()) } else { None });
            self.dispatch(Input::Context(readers.iter().filter_map(|read| untrack(|| read())).collect()));
        }
        self.dispatch(Input::Tick);
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        let observers = self.copies_of(|it| {
            if let Contribution::Observer(observe) = it { Some(observe.clone()) } else { None }
        });
        observers.iter().for_each(|observe| observe(&effect));
        let state = self.state;
        match effect {
            Effect::Connect => self.connect(),
            Effect::Disconnect => self.disconnect(),
            Effect::Send(message) => {
                let link = self.link.borrow().clone();
                link.inspect(|link| link.send(message));
            }
            Effect::Spawn(id, task) => self.spawn(id, task),
            Effect::Abort(context) => context.abort(),
            Effect::Started(started) => state.add_run(started),
            Effect::Finished(call_id) => state.end_run(&call_id),
            Effect::Result { name, data } => state.add_result(name, data),
            Effect::CanRetry(can_retry) => state.can_retry.set(can_retry),
            Effect::Waiting { requests, is_paused } => {
                state.waiting.set(requests);
                state.is_paused.set(is_paused);
            }
            Effect::Flow(flow) => self.show(flow.map(|flow| *flow)),
            Effect::Writing(text) => state.draft.update(|draft| draft.push_str(&text)),
            Effect::Said(said) => {
                state.draft.set(String::new());
                state.add_line(said);
            }
            Effect::Thinking(is_thinking) => {
                state.draft.set(String::new());
                state.is_thinking.set(is_thinking);
            }
            Effect::Delivery(delivery) => state.delivery.set(delivery),
            Effect::Connection(connection) => state.connection.set(connection),
            Effect::Error(error) => {
                browser::warn(&error.to_string());
                state.last_error.set(Some(error.clone()));
                self.on_error.inspect(|on_error| _ = on_error.try_run(error));
            }
            Effect::Warning(warning) => browser::warn(&warning),
            Effect::Trace(trace) if self.debug => debug::log(&trace),
            Effect::Trace(_) | Effect::Settled(_) | Effect::Found(..) => {}
        }
    }

    fn connect(self: &Rc<Self>) {
        self.disconnect();
        let (runtime, number) = (Rc::downgrade(self), self.link_number.get());
        let inbox = Inbox::new(move |input| {
            if let Some(runtime) = runtime.upgrade().filter(|runtime| runtime.link_number.get() == number) {
                runtime.dispatch(input);
            }
        });
        let link = self.backend.connect(inbox);
        self.snapshot.take().into_iter().for_each(|snapshot| link.go_on_from(snapshot));
        self.link.replace(Some(link));
    }

    fn disconnect(&self) {
        self.link_number.set(self.link_number.get() + 1);
        drop(self.link.take());
    }

    fn show(&self, flow: Option<ActionFlow>) {
        let state = self.state;
        let looks_the_same = |shown: &Option<ActionFlow>| {
            shown.as_ref().zip(flow.as_ref()).is_some_and(|(a, b)| a.looks_like(b))
        };
        if state.flow.try_with_untracked(looks_the_same) == Some(false) {
            let is_review = flow.as_ref().is_some_and(|flow| flow.stage == Stage::Review);
            state.can_confirm.set(false);
            state.line_on_card.set(None);
            self.confirm_delay.set(is_review.then(|| clock::now() + CONFIRM_DELAY));
        }
        let time_left = flow.as_ref().and_then(|flow| flow.expires_in_ms).map(Duration::from_millis);
        state.review_ends.set(time_left.map(|time_left| clock::now() + time_left));
        state.flow.set(flow);
    }

    /// Runs the app's code with its component's context for as long as that lives, and to its end in any case.
    fn spawn(self: &Rc<Self>, id: u64, Task { future, on_panic }: Task) {
        let owner = match self.contributions.borrow().get(&id) {
            Some(Contribution::Action(owner, _)) => owner.clone(),
            _ => None,
        };
        let mut task = Box::pin(browser::panic::caught(future));
        let mut poll = move |waker: &mut Context| {
            let mut poll = || untrack(|| task.as_mut().poll(waker));
            match owner.as_ref().and_then(WeakOwner::upgrade) {
                Some(owner) => owner.with(poll),
                None => poll(),
            }
        };
        // It starts now, or it would wait for the next card to be rendered.
        let started = poll(&mut Context::from_waker(Waker::noop()));
        let runtime = Rc::downgrade(self);
        wasm_bindgen_futures::spawn_local(async move {
            let ending = if let Poll::Ready(ending) = started { ending } else { poll_fn(poll).await };
            runtime.upgrade().inspect(|runtime| _ = runtime.dispatch(ending.unwrap_or(on_panic)));
        });
    }
}
