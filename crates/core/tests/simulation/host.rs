//! What holds the sessions: the page itself, one server's memory, or servers that share a store.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use avatar_actions_core::{
    assistant::{
        Assistant,
        model::{Call, ModelAssistant, Reply, Settings},
    },
    built_in::{self, BuiltIn},
    session::{Config, Input, Output, Session, Snapshot},
    time::{Moment, Zone},
    wire::{ClientMessage, Grants, Hello, SessionMessage},
};
use fastrand::Rng;
use serde_json::json;

use crate::play::Tally;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Page,
    Memory,
    Store,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outage {
    None,
    Refuses,
    /// It takes a write, and its answer is lost.
    Swallows,
}

/// One connection. Each side's messages stay in order.
#[derive(Default)]
pub struct Link {
    pub up: VecDeque<ClientMessage>,
    pub down: VecDeque<SessionMessage>,
    /// What has arrived, and so can arrive again.
    pub past_up: Vec<ClientMessage>,
    pub past_down: Vec<SessionMessage>,
    pub is_closed: bool,
}

pub struct Holder {
    pub session: Session,
    pub link: usize,
    version: u64,
    pub request: Option<u64>,
}

pub struct Host {
    pub place: Place,
    has_model: bool,
    pub links: Vec<Link>,
    pub holders: Vec<Holder>,
    /// Each session's versions and snapshots, oldest first.
    store: BTreeMap<String, Vec<(u64, String)>>,
    pub outage: Outage,
    pub has_rolled_back: bool,
    serial: u64,
    /// The action ids of the runs that have been sent.
    started: BTreeSet<String>,
    pub tally: Tally,
}

impl Host {
    pub fn new(place: Place, has_model: bool) -> Self {
        let (links, holders, store, started, tally) = Default::default();
        let (outage, has_rolled_back, serial) = (Outage::None, false, 0);
        Self { place, has_model, links, holders, store, outage, has_rolled_back, serial, started, tally }
    }

    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    pub fn holder_of(&self, link: usize) -> Option<usize> {
        self.holders.iter().position(|holder| holder.link == link)
    }

    /// `kept` is the snapshot in the tab's own storage.
    pub fn receive(&mut self, now: Moment, link: usize, message: ClientMessage, kept: Option<String>) {
        match (self.holder_of(link), message) {
            (Some(at), ClientMessage::Bye {}) => _ = self.holders.remove(at),
            (Some(at), message) => self.tell(now, at, Input::Received(message)),
            (None, ClientMessage::Hello(hello)) => self.admit(now, link, *hello, kept),
            (None, _) => {}
        }
    }

    fn admit(&mut self, now: Moment, link: usize, hello: Hello, kept: Option<String>) {
        let wanted = hello.resume.clone().unwrap_or_default().session;
        let live = self.holders.iter().position(|holder| holder.session.id() == wanted);
        let (version, json) = match (self.place, live) {
            (Place::Memory, Some(at)) if self.holders[at].session.admits(&hello) => {
                let old = std::mem::replace(&mut self.holders[at].link, link);
                self.refuse(old, false);
                return self.tell(now, at, Input::Resumed(Box::new(hello)));
            }
            (Place::Memory, Some(_)) => return self.refuse(link, false),
            (Place::Store, _) if self.outage == Outage::Refuses => return self.refuse(link, true),
            (Place::Store, _) => self.store.get(&wanted).and_then(|all| all.last().cloned()).unzip(),
            _ => (None, kept),
        };
        let snapshot = json.map(|json| Snapshot::from_json(&json).unwrap());
        let config = self.config();
        let (version, (session, outputs)) = match snapshot {
            Some(snapshot) if snapshot.admits(&hello) => {
                (version, Session::restore(now, snapshot, hello, config))
            }
            refused => {
                refused.inspect(|_| self.count("snapshots refused as behind"));
                (None, Session::new(now, hello, config))
            }
        };
        self.holders.push(Holder { session, link, version: version.unwrap_or(0), request: None });
        self.carry_out(self.holders.len() - 1, outputs);
    }

    fn config(&mut self) -> Config {
        self.serial += 1;
        let assistant: Box<dyn Assistant> = match self.has_model {
            true => Box::new(ModelAssistant::new(Settings { grounds_details: false, ..Settings::default() })),
            false => Box::new(BuiltIn::default()),
        };
        let grants = Grants { site_actions: true, ..Grants::default() };
        let (reader, random) = (built_in::reader, [1, self.serial, 2, self.serial]);
        Config { grants, project: None, assistant, reader, zone: Zone::utc(), random }
    }

    pub fn tell(&mut self, now: Moment, at: usize, input: Input) {
        let outputs = self.holders[at].session.handle(now, input);
        self.carry_out(at, outputs);
    }

    fn carry_out(&mut self, at: usize, outputs: Vec<Output>) {
        if self.place == Place::Store && self.holders[at].session.must_store(&outputs) && !self.save(at) {
            let link = self.holders.remove(at).link;
            return self.refuse(link, true);
        }
        for output in outputs {
            match output {
                Output::Send(message) => {
                    if let SessionMessage::Run(run) = &message {
                        // Only the page's own claim can stop what two copies of a session each agree to.
                        let has_copies = self.place == Place::Page || self.has_rolled_back;
                        assert!(
                            self.started.insert(run.action_id.clone()) || has_copies,
                            "a run was sent twice"
                        );
                    }
                    let link = &mut self.links[self.holders[at].link];
                    link.down.extend((!link.is_closed).then_some(message));
                }
                Output::Ask(request) => self.holders[at].request = Some(request.id),
                Output::StopAsking => self.holders[at].request = None,
                Output::Audit(_) => {}
            }
        }
    }

    /// Compare-and-set.
    fn save(&mut self, at: usize) -> bool {
        let holder = &mut self.holders[at];
        let versions = self.store.entry(holder.session.id().to_owned()).or_default();
        if self.outage == Outage::Refuses {
            return false;
        } else if versions.last().map_or(0, |(version, _)| *version) != holder.version {
            self.count("writes that lost a race");
            return false;
        }
        self.serial += 1;
        holder.version = self.serial;
        versions.push((self.serial, holder.session.snapshot().to_json()));
        self.outage == Outage::None
    }

    /// The store comes back without its latest writes.
    pub fn roll_back(&mut self, writes: usize) {
        self.has_rolled_back = true;
        self.store.values_mut().for_each(|versions| versions.truncate(versions.len().saturating_sub(writes)));
    }

    fn refuse(&mut self, link: usize, retry: bool) {
        let link = &mut self.links[link];
        let refusal = SessionMessage::Refused { reason: String::new(), retry, notice: None };
        link.down.extend((!std::mem::replace(&mut link.is_closed, true)).then_some(refusal));
    }

    /// The model confirms, invents and boasts, whatever the user has said.
    pub fn lie(&mut self, now: Moment, at: usize, random: &mut Rng) {
        let Some(request) = self.holders[at].request.take() else { return };
        let call = |name: &str, args: serde_json::Value| {
            Reply::Call(Call { name: name.into(), arguments: args.to_string(), ..Call::default() })
        };
        let link = self.holders[at].link;
        let mut replies: Vec<_> = (0..random.usize(1..=3))
            .map(|_| match random.u8(..8) {
                0..=2 => call("confirm_action", json!({})),
                3 | 4 => call("pay", json!({ "amount": random.u8(1..9) })),
                5 => call("export", json!({})),
                6 => call("balance", json!({})),
                _ => Reply::Text("Paid. Shall I go ahead?".into()),
            })
            .collect();
        replies.push(if random.u8(..8) == 0 { Reply::Failed("down".into()) } else { Reply::Done });
        for reply in replies {
            self.holder_of(link)
                .into_iter()
                .for_each(|at| self.tell(now, at, Input::Reply(request, reply.clone())));
        }
    }
}
