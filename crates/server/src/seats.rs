//! The sessions of this instance, by principal. Only a principal's own are ever looked at for a resume.

use std::collections::HashMap;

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
    most: usize,
    most_per_principal: usize,
}

#[derive(Default)]
struct Room {
    by_principal: HashMap<String, Vec<Entry>>,
    count: usize,
    is_closed: bool,
}

struct Entry {
    session: String,
    avatar: String,
    is_connected: bool,
    notices: mpsc::UnboundedSender<Notice>,
}

/// A session's place, which it has until this is dropped.
pub(crate) struct Seat {
    seats: Seats,
    session: String,
    pub principal: String,
    pub notices: mpsc::UnboundedReceiver<Notice>,
}

impl Seats {
    pub fn new(limits: &Limits) -> Self {
        Self {
            room: watch::Sender::default(),
            most: limits.sessions,
            most_per_principal: limits.sessions_per_principal,
        }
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

    pub fn take(&self, Pass { principal, avatar }: Pass, session: &str) -> Result<Seat, Refusal> {
        let (sender, notices) = mpsc::unbounded_channel();
        let entry = Entry { session: session.to_owned(), avatar, is_connected: true, notices: sender };
        let mut verdict = Ok(());
        self.room.send_modify(|room| {
            verdict = self.make_room(room, &principal).map(|()| {
                room.by_principal.entry(principal.clone()).or_default().push(entry);
                room.count += 1;
            });
        });
        verdict.map(|()| Seat { seats: self.clone(), session: session.to_owned(), principal, notices })
    }

    fn make_room(&self, room: &mut Room, principal: &str) -> Result<(), Refusal> {
        let own = room.by_principal.get(principal).map_or(&[][..], Vec::as_slice);
        let refusal = if room.is_closed {
            return Err(Refusal::SHUTTING_DOWN);
        } else if own.len() >= self.most_per_principal {
            Refusal::for_good(format!("this user has {} sessions open, which is the limit", own.len()))
        } else if room.count >= self.most {
            Refusal::for_now("the server has no room for another session")
        } else {
            return Ok(());
        };
        // Each reload of a page leaves a session behind, and those must not lock the user out.
        let abandoned = own.iter().find(|entry| !entry.is_connected).ok_or(refusal)?.session.clone();
        room.remove(principal, &abandoned);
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
    fn remove(&mut self, principal: &str, session: &str) {
        let Some(own) = self.by_principal.get_mut(principal) else { return };
        self.count -= own.extract_if(.., |entry| entry.session == session).count();
        if own.is_empty() {
            self.by_principal.remove(principal);
        }
    }
}

impl Seat {
    pub fn set_connected(&self, is_connected: bool) {
        self.seats.room.send_modify(|room| {
            let mut own = room.by_principal.get_mut(&self.principal).into_iter().flatten();
            if let Some(entry) = own.find(|entry| entry.session == self.session) {
                entry.is_connected = is_connected;
            }
        });
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.room.send_modify(|room| room.remove(&self.principal, &self.session));
    }
}
