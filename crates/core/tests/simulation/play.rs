//! One conversation: a user, the faults, and what must hold whatever they do.

use std::{collections::BTreeMap, time::Duration};

use avatar_actions_core::{
    ActionFlow, Args, Awaiting, Stage,
    client::{Delivery, Effect, Input, Started},
    session,
    time::{Moment, earliest},
    wire::{ClientMessage, SessionMessage},
};
use fastrand::Rng;

use crate::{
    host::{Host, Link, Outage, Place},
    tab::{Claims, Kept, Tab, Yes},
};

const MOVES: usize = 14;
const TABS: usize = 3;

pub type Tally = BTreeMap<&'static str, u64>;

pub struct Play {
    random: Rng,
    now: Moment,
    host: Host,
    tabs: Vec<Tab>,
    claims: Claims,
    /// The call id of each action id whose handler has been called, in any tab.
    ran: BTreeMap<String, String>,
}

impl Play {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let place = random.choice([Place::Page, Place::Memory, Place::Store, Place::Store]).unwrap();
        let host = Host::new(place, random.u8(..3) == 0);
        let (tabs, claims, ran) = Default::default();
        Self { random, now: Moment(1_780_000_000_000), host, tabs, claims, ran }
    }

    pub fn run(mut self) -> Tally {
        self.load(0, Kept::default());
        for _ in 0..MOVES {
            let tab = self.random.usize(..self.tabs.len());
            if self.random.u8(..3) == 0 {
                self.go_wrong(tab)
            } else {
                self.act(tab)
            }
            // The next move often comes in the middle of what this one has started.
            let steps = if self.random.bool() { self.random.usize(..6) } else { usize::MAX };
            _ = (0..steps).all(|_| self.advance());
        }
        self.host.outage = Outage::None;
        self.wait(Duration::from_secs(45));
        (0..self.tabs.len()).for_each(|tab| self.expect_no_stuck_card(tab));
        self.host.tally
    }

    fn act(&mut self, tab: usize) {
        let review = self.tabs[tab].flow.clone().filter(|flow| flow.stage == Stage::Review);
        let (amount, say) = (self.random.u8(1..9), |text: &str| Input::Send(text.into()));
        let choice =
            if review.is_some() && self.random.bool() { self.random.u8(..2) } else { self.random.u8(..12) };
        // To tell it to do just what was read back is a yes too.
        let restates = |flow: &ActionFlow| choice == 6 && flow.args == Args::new().with("amount", amount);
        if let Some(flow) = review.filter(|flow| choice < 2 || restates(flow)) {
            self.tabs[tab].yeses.push(Yes {
                action_id: flow.action_id,
                args: flow.args,
                is_button: choice == 0,
            });
        }
        let input = match choice {
            0 => Input::Confirm(None),
            1 => say("yes"),
            2..=5 => Input::Details {
                name: Some("pay".into()),
                args: Args::new().with("amount", amount),
                request: None,
            },
            6 => say(&format!("pay {amount}")),
            7 => say(&format!("pay {amount} and export the data")),
            8 => say("show the balance"),
            9 => say("no"),
            10 => Input::GoOn,
            _ => Input::Cancel(None),
        };
        self.give(tab, input);
    }

    fn go_wrong(&mut self, tab: usize) {
        let link = self.tabs[tab].link.filter(|_| self.host.place != Place::Page);
        match (self.random.u8(..12), link) {
            (0, Some(link)) => self.cut(link),
            (1 | 2, Some(link)) => {
                // The server is killed, perhaps with its last answer stored and not sent.
                self.host.holders.retain(|holder| holder.link != link);
                self.cut(link);
            }
            (3, Some(link)) => {
                let Link { up, past_up, .. } = &mut self.host.links[link];
                let is_repeatable = |it: &&ClientMessage| !matches!(it, ClientMessage::Hello(_));
                up.extend(self.random.choice(past_up.iter()).filter(is_repeatable).cloned());
            }
            (4, Some(link)) => {
                let Link { down, past_down, .. } = &mut self.host.links[link];
                let is_repeatable = |it: &&SessionMessage| {
                    matches!(it, SessionMessage::Run(_) | SessionMessage::Flow(_) | SessionMessage::Line(_))
                };
                down.extend(self.random.choice(past_down.iter()).filter(is_repeatable).cloned());
            }
            (5, Some(_)) => {
                self.host.outage =
                    self.random.choice([Outage::None, Outage::Refuses, Outage::Swallows]).unwrap()
            }
            (6, Some(_)) => self.host.roll_back(self.random.usize(1..4)),
            (7, _) => {
                let seconds = self.random.choice([3, 15, 130]).unwrap();
                self.wait(Duration::from_secs(seconds));
            }
            (8 | 9, _) if self.tabs.len() < TABS => self.load(self.tabs.len(), self.kept_by(tab)),
            (10, _) => self.load(tab, Kept { doubts: self.kept_by(tab).doubts, ..Kept::default() }),
            _ => self.load(tab, self.kept_by(tab)),
        }
    }

    fn kept_by(&self, tab: usize) -> Kept {
        let Tab { client, link, snapshot, .. } = &self.tabs[tab];
        let holder =
            link.and_then(|link| self.host.holder_of(link)).filter(|_| self.host.place == Place::Page);
        Kept {
            client: serde_json::to_string(&client.save()).ok(),
            snapshot: holder
                .map(|at| self.host.holders[at].session.snapshot().to_json())
                .or(snapshot.clone()),
            doubts: client.doubts(),
        }
    }

    /// Loads the page in this tab, or in a new one.
    fn load(&mut self, at: usize, kept: Kept) {
        let tab = Tab::new(self.random.u64(..), self.host.place != Place::Page, self.claims.clone());
        if at == self.tabs.len() {
            self.tabs.push(tab);
        } else if let Some(link) = std::mem::replace(&mut self.tabs[at], tab).link {
            self.close(link);
        }
        self.tabs[at].snapshot = kept.snapshot;
        for (id, action) in (1..).zip(self.tabs[at].actions()) {
            self.give(at, Input::Register(id, action.into()));
        }
        self.give(at, Input::Doubts(kept.doubts));
        if let Some(saved) = kept.client {
            let effects = self.tabs[at].client.restore(self.now, serde_json::from_str(&saved).unwrap());
            self.tabs[at].is_restored = true;
            effects.into_iter().flatten().for_each(|effect| self.carry_out(at, effect));
        }
    }

    fn close(&mut self, link: usize) {
        self.host.links[link] = Link { is_closed: true, ..Link::default() };
        if self.host.place == Place::Page {
            self.host.holders.retain(|holder| holder.link != link);
        }
    }

    fn cut(&mut self, link: usize) {
        self.close(link);
        if let Some(tab) = self.tabs.iter().position(|tab| tab.link == Some(link)) {
            self.tabs[tab].link = None;
            self.give(tab, Input::Closed);
        }
    }

    fn give(&mut self, tab: usize, input: Input) {
        self.tabs[tab]
            .client
            .handle(self.now, input)
            .into_iter()
            .for_each(|effect| self.carry_out(tab, effect));
    }

    fn carry_out(&mut self, at: usize, effect: Effect) {
        let tab = &mut self.tabs[at];
        match effect {
            Effect::Connect => {
                tab.link = Some(self.host.links.len());
                self.host.links.push(Link::default());
                self.give(at, Input::Opened);
            }
            Effect::Disconnect => tab.link.take().into_iter().for_each(|link| self.close(link)),
            Effect::Send(message) => tab.link.into_iter().zip([message]).for_each(|(link, message)| {
                self.host.links[link].up.push_back(message);
            }),
            Effect::Started(run) => tab.started = Some(run),
            Effect::Spawn(_, task) => {
                tab.spawn(task.future);
                let call = tab.calls.borrow_mut().pop();
                call.into_iter().for_each(|args| self.expect_yes(at, args));
            }
            Effect::Flow(flow) => {
                tab.flow = flow.map(|flow| *flow);
                let Some((flow, outcome)) = tab.flow.as_ref().and_then(|it| Some((it, it.outcome.as_ref()?)))
                else {
                    return;
                };
                let is_denied = outcome.code.as_deref() == Some("result.not_started");
                let has_copies = self.host.place == Place::Page || self.host.has_rolled_back;
                assert!(
                    has_copies || !is_denied || !self.ran.contains_key(&flow.action_id),
                    "a run is told as not started"
                );
                if outcome.code.as_deref() == Some("result.elsewhere") {
                    self.host.count("runs refused as claimed");
                }
            }
            Effect::Thinking(on) => tab.is_thinking = on,
            Effect::Delivery(delivery) => tab.delivery = delivery,
            _ => {}
        }
    }

    fn expect_yes(&mut self, at: usize, args: Args) {
        let tab = &mut self.tabs[at];
        let Started { action_id, context, .. } = tab.started.take().unwrap();
        let call_id = context.call_id();
        let yes = tab.yeses.iter().rposition(|yes| yes.action_id == action_id && yes.args == args);
        let yes = tab.yeses.remove(yes.expect("a run has no yes to its details, in this load of its page"));
        assert!(self.ran.values().all(|other| other != call_id), "a call id is used twice");
        assert!(self.ran.insert(action_id, call_id.to_owned()).is_none(), "one review has run twice");
        self.host.count(if yes.is_button { "runs by button" } else { "runs by words" });
        if tab.is_restored {
            self.host.count("runs after a restore");
        }
    }

    /// Takes one step that is due. Returns whether there was any.
    fn advance(&mut self) -> bool {
        let (now, first) = (self.now, self.random.usize(..self.tabs.len()));
        let is_due = |deadline: Option<Moment>| deadline.is_some_and(|deadline| deadline <= now);
        for at in (first..self.tabs.len()).chain(0..first) {
            if self.pass_message(at) {
                return true;
            } else if is_due(self.tabs[at].client.deadline()) {
                self.give(at, Input::Tick);
                return true;
            } else if let Some(input) = self.tabs[at].answers.pop_front() {
                self.give(at, input);
                return true;
            }
        }
        let holders = &self.host.holders;
        if let Some(at) = holders.iter().position(|holder| holder.request.is_some()) {
            self.host.lie(now, at, &mut self.random);
        } else if let Some(at) = holders.iter().position(|holder| is_due(holder.session.deadline())) {
            self.host.tell(now, at, session::Input::Tick);
        } else {
            return false;
        }
        true
    }

    fn pass_message(&mut self, at: usize) -> bool {
        let Some(number) = self.tabs[at].link else { return false };
        let link = &mut self.host.links[number];
        if let Some(message) = link.down.pop_front() {
            link.past_down.push(message.clone());
            self.give(at, Input::Received(message));
        } else if let Some(message) = link.up.pop_front() {
            link.past_up.push(message.clone());
            self.host.receive(self.now, number, message, self.tabs[at].snapshot.take());
        } else {
            return false;
        }
        // In the page, a message arrives before anything else can happen.
        _ = self.host.place == Place::Page && self.pass_message(at);
        true
    }

    fn wait(&mut self, duration: Duration) {
        let until = self.now + duration;
        loop {
            while self.advance() {}
            let tabs = self.tabs.iter().map(|tab| tab.client.deadline());
            let next = earliest(tabs.chain(self.host.holders.iter().map(|holder| holder.session.deadline())));
            let Some(next) = next.filter(|next| *next <= until) else { break };
            self.now = next;
        }
        self.now = until;
    }

    /// Nothing is still pending, and a card that waits for the user can be dismissed.
    fn expect_no_stuck_card(&mut self, at: usize) {
        let Tab { flow, is_thinking, delivery, .. } = &self.tabs[at];
        assert!(!is_thinking && *delivery != Delivery::Pending, "the page waits for ever");
        let Some(flow) = flow.clone().filter(|flow| flow.outcome.is_none()) else { return };
        let waits_for_user = matches!(flow.awaiting, Some(Awaiting::Input { .. } | Awaiting::Confirm));
        assert!(waits_for_user || matches!(flow.stage, Stage::Cancelled | Stage::Expired), "stuck: {flow:?}");
        if waits_for_user {
            self.give(at, Input::Cancel(None));
            self.wait(Duration::from_secs(15));
            let is_same = |shown: &&_| flow.looks_like(shown);
            assert!(self.tabs[at].flow.as_ref().filter(is_same).is_none(), "Cancel does nothing: {flow:?}");
        }
    }
}
