//! The sessions of this instance, by principal. Only a principal's own are ever looked at for a resume.

use std::{collections::HashMap, sync::Arc};

use avatar_actions_core::wire::Hello;
use tokio::sync::{mpsc, watch};

use crate::{
    Limits,
    socket::{Refusal, Socket},
    token::Pass,
};

/// What a session is told from outside. When its channel closes, it has lost its seat.
pub(crate) enum Notice {
    Resume(Socket, Box<Hello>),
    Shutdown,
}

#[derive(Clone)]
pub(crate) struct Seats {
    room: watch::Sender<Room>,
    limits: Arc<Limits>,
}

#[derive(Default)]
struct Room {
    by_principal: HashMap<String, Vec<Entry>>,
    count: usize,
    serials: u64,
    is_closed: bool,
}

struct Entry {
    serial: u64,
    session: String,
    avatar: String,
    is_connected: bool,
    notices: mpsc::UnboundedSender<Notice>,
}

/// A session's place, which it has until this is dropped.
pub(crate) struct Seat {
    seats: Seats,
    serial: u64,
    pub principal: String,
    pub notices: mpsc::UnboundedReceiver<Notice>,
}

impl Seats {
    pub fn new(limits: &Limits) -> Self {
        Self { room: watch::Sender::default(), limits: Arc::new(limits.clone()) }
    }

    pub fn count(&self) -> usize {
        self.room.borrow().count
    }

    pub fn is_closed(&self) -> bool {
        self.room.borrow().is_closed
    }

    /// The way to the session with this id, if it is this principal's and this avatar's.
    pub fn find(&self, pass: &Pass, session: &str) -> Option<mpsc::UnboundedSender<Notice>> {
        let room = self.room.borrow();
        let mut own = room.by_principal.get(&pass.principal)?.iter();
        Some(own.find(|entry| entry.session == session && entry.avatar == pass.avatar)?.notices.clone())
    }

    /// A session that has been restored from the store takes the place of any copy of it here.
    pub fn take(&self, Pass { principal, avatar }: Pass, session: &str) -> Result<Seat, Refusal> {
        let (sender, notices) = mpsc::unbounded_channel();
        let mut verdict = Ok(0);
        self.room.send_modify(|room| {
            room.remove(&principal, |entry| entry.session == session);
            verdict = self.make_room(room, &principal).map(|()| {
                (room.count, room.serials) = (room.count + 1, room.serials + 1);
                let (serial, session) = (room.serials, session.to_owned());
                let entry = Entry { serial, session, avatar, is_connected: true, notices: sender };
                room.by_principal.entry(principal.clone()).or_default().push(entry);
                serial
            });
        });
        verdict.map(|serial| Seat { seats: self.clone(), serial, principal, notices })
    }

    fn make_room(&self, room: &mut Room, principal: &str) -> Result<(), Refusal> {
        if room.is_closed {
            return Err(Refusal::SHUTTING_DOWN);
        }
        let own = room.by_principal.get(principal).map_or(&[][..], Vec::as_slice);
        let Some(refusal) = self.limits.refuses_seat(own.len(), room.count) else { return Ok(()) };
        // Each reload of a page can leave a session behind, and those must not lock the user out.
        let abandoned = own.iter().find(|entry| !entry.is_connected).ok_or(refusal)?.serial;
        room.remove(principal, |entry| entry.serial == abandoned);
        Ok(())
    }

    pub async fn close(&self) {
        self.room.send_modify(|room| {
            room.is_closed = true;
            room.by_principal.values().flatten().for_each(|entry| _ = entry.notices.send(Notice::Shutdown));
        });
        _ = self.room.subscribe().wait_for(|room| room.count == 0).await;
    }
}

impl Room {
    fn remove(&mut self, principal: &str, is_it: impl Fn(&Entry) -> bool) {
        let Some(own) = self.by_principal.get_mut(principal) else { return };
        self.count -= own.extract_if(.., |entry| is_it(entry)).count();
        if own.is_empty() {
            self.by_principal.remove(principal);
        }
    }
}

impl Seat {
    pub fn set_connected(&self, is_connected: bool) {
        self.seats.room.send_modify(|room| {
            let mut own = room.by_principal.get_mut(&self.principal).into_iter().flatten();
            if let Some(entry) = own.find(|entry| entry.serial == self.serial) {
                entry.is_connected = is_connected;
            }
        });
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.room.send_modify(|room| room.remove(&self.principal, |entry| entry.serial == self.serial));
    }
}
