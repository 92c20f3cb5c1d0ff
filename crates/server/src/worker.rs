//! Runs a session's steps, and keeps the slow ones off the threads that serve everyone else.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use avatar_actions_core::{
    session::{Input, Output, Session},
    time::Moment,
};

pub(crate) struct Worker(Arc<Mutex<Session>>);

impl Worker {
    pub fn new(session: Session) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    /// Its driver takes one step at a time, so this never waits.
    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if the step could not be finished, as when the runtime is shutting down.
    pub async fn handle(&self, now: Moment, input: Input) -> Option<Vec<Output>> {
        // Handing a step to another thread takes as long as most steps do.
        if !self.session().may_be_slow(&input) {
            return Some(self.session().handle(now, input));
        }
        let worker = Self(self.0.clone());
        tokio::task::spawn_blocking(move || worker.session().handle(now, input)).await.ok()
    }
}
