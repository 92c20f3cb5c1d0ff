//! A session that runs in the page. Messages pass as they are, with no JSON between.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
    sync::Arc,
};

use avatar_actions_core::{
    assistant::{
        Assistant,
        model::{Reply, Request},
    },
    built_in, client, limits,
    offers::Catalog,
    session::{Config, Input, Output, Session, Snapshot},
    wire::{ClientMessage, Grants},
};

use super::{Backend, Inbox, SessionLink};
use crate::{
    AvatarError, ErrorCode,
    browser::{
        self,
        clock::{self, Alarm},
    },
};

/// What the app's author, who is the operator here, allows.
#[derive(Clone, Default)]
pub(super) struct Setup {
    pub project: Option<Arc<dyn Catalog>>,
    pub page_controls: bool,
}

/// Carries a request to an agent and its replies back. Dropping what it returns aborts the request.
pub(super) type Ask = Box<dyn Fn(Request, Box<dyn Fn(Reply)>) -> Box<dyn std::any::Any>>;

impl Backend {
    /// `new_assistant` gives each conversation its assistant.
    pub(super) fn local(
        setup: Setup,
        new_assistant: impl Fn() -> (Box<dyn Assistant>, Option<Ask>) + Send + Sync + 'static,
    ) -> Self {
        let project = setup.project.clone();
        let connect = move |inbox| {
            let (assistant, ask) = new_assistant();
            Local::open(inbox, setup.clone(), assistant, ask)
        };
        Self { project, ..Self::new(false, connect) }
    }
}

struct Local {
    this: Weak<Self>,
    inbox: Inbox,
    /// Until the greeting comes.
    config: RefCell<Option<Config>>,
    snapshot: RefCell<Option<Snapshot>>,
    session: RefCell<Option<Session>>,
    tick: Alarm,
    ask: Option<Ask>,
    asking: RefCell<Option<Box<dyn std::any::Any>>>,
}

impl Local {
    fn open(
        inbox: Inbox,
        setup: Setup,
        assistant: Box<dyn Assistant>,
        ask: Option<Ask>,
    ) -> Rc<dyn SessionLink> {
        let grants = Grants {
            site_actions: true,
            page_controls: setup.page_controls,
            max_actions: limits::MOST_ACTIONS,
        };
        let config = Config {
            grants,
            project: setup.project,
            assistant,
            reader: built_in::reader,
            zone: clock::zone(),
            random: browser::random(),
        };
        inbox.deliver(client::Input::Opened);
        Rc::<Self>::new_cyclic(|this| {
            let ticking = this.clone();
            Self {
                this: this.clone(),
                inbox,
                config: RefCell::new(Some(config)),
                snapshot: RefCell::default(),
                session: RefCell::default(),
                tick: Alarm::new(move || _ = ticking.upgrade().map(|local| local.handle(Input::Tick))),
                ask,
                asking: RefCell::default(),
            }
        })
    }

    fn handle(&self, input: Input) {
        let outputs = self.session.borrow_mut().as_mut().map(|session| session.handle(clock::now(), input));
        self.carry_out(outputs.unwrap_or_default());
    }

    fn carry_out(&self, outputs: Vec<Output>) {
        self.tick.set(self.session.borrow().as_ref().and_then(Session::deadline));
        for output in outputs {
            match output {
                Output::Send(message) => self.inbox.deliver(client::Input::Received(message)),
                Output::Ask(request) => {
                    let (this, id) = (self.this.clone(), request.id);
                    let reply =
                        move |reply| _ = this.upgrade().map(|local| local.handle(Input::Reply(id, reply)));
                    self.asking.replace(self.ask.as_ref().map(|ask| ask(*request, Box::new(reply))));
                }
                Output::StopAsking => _ = self.asking.take(),
                Output::Audit(_) => {}
            }
        }
    }
}

impl SessionLink for Local {
    fn send(&self, message: ClientMessage) {
        match (message, self.config.take()) {
            (ClientMessage::Hello(hello), Some(config)) => {
                let (session, welcome) = match self.snapshot.take().filter(|snapshot| snapshot.admits(&hello))
                {
                    Some(snapshot) => Session::restore(clock::now(), snapshot, *hello, config),
                    None => Session::new(clock::now(), *hello, config),
                };
                self.session.replace(Some(session));
                self.carry_out(welcome);
            }
            (message, _) => self.handle(Input::Received(message)),
        }
    }

    fn snapshot(&self) -> Option<String> {
        Some(self.session.borrow().as_ref()?.snapshot().to_json())
    }

    fn go_on_from(&self, snapshot: String) {
        match Snapshot::from_json(&snapshot) {
            Ok(snapshot) => _ = self.snapshot.replace(Some(snapshot)),
            Err(why) => {
                self.inbox.deliver(client::Input::Unreadable(AvatarError::new(ErrorCode::StorageFailed, why)))
            }
        }
    }
}
