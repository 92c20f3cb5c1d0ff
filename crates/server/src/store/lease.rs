//! One instance's hold on a stored session. It has it until a write finds that another instance has written since.

use std::{sync::Arc, time::Duration};

use avatar_actions_core::time::Moment;
use tokio::time::timeout;

use super::{Store, StoreError, StoreWrite};
use crate::{
    Limits,
    limits::SILENCE,
    rates::{Meters, Use},
    socket::Refusal,
    token::Pass,
};

const ANSWER_TIME: Duration = Duration::from_secs(2);
/// How often a session that does not change is given its lifetime again.
const RENEWAL_TIME: Duration = Duration::from_secs(60);

/// Why a session cannot go on here.
#[derive(Clone, Copy)]
pub(crate) enum Lapse {
    StoreIsDown,
    /// Another instance has it, or the store has lost it.
    Taken,
}

impl From<Lapse> for Refusal {
    fn from(lapse: Lapse) -> Self {
        match lapse {
            Lapse::StoreIsDown => Self::for_now("the store is down").with_notice("talk.store_down"),
            Lapse::Taken => Self::for_now("the stored session has changed"),
        }
    }
}

pub(crate) async fn ask<T>(call: impl Future<Output = Result<T, StoreError>>) -> Result<T, Lapse> {
    let answer = timeout(ANSWER_TIME, call).await.unwrap_or_else(|_| Err("no answer in 2 seconds".into()));
    answer.inspect_err(|error| tracing::warn!(%error, "the store failed")).map_err(|_| Lapse::StoreIsDown)
}

pub(crate) struct Lease {
    store: Arc<dyn Store>,
    principal: String,
    session: String,
    stored_version: Option<u64>,
    /// It counts up from a random start, so no two instances write the same.
    next_version: u64,
    resume_time: Duration,
    saved: (Moment, bool),
    meters: Meters,
}

impl Lease {
    /// An avatar's id has no colon, so a token for one avatar cannot name another's session.
    pub fn name(avatar: &str, session: &str) -> String {
        format!("{avatar}:{session}")
    }

    pub fn new(
        store: Arc<dyn Store>,
        pass: &Pass,
        session: &str,
        versions: (Option<u64>, u64),
        limits: &Limits,
    ) -> Self {
        Self {
            store,
            principal: pass.principal.clone(),
            session: Self::name(&pass.avatar, session),
            stored_version: versions.0,
            next_version: versions.1,
            resume_time: limits.resume_time,
            saved: Default::default(),
            meters: Meters::new(limits),
        }
    }

    /// Counts one use, unless it is one too many among all instances.
    pub fn allows(&mut self, kind: Use, now: Moment) -> bool {
        self.meters.allows(kind, now)
    }

    /// Stores a snapshot. Without one, it writes only if the entry is getting old or the connection has changed.
    pub async fn save(
        &mut self,
        snapshot: Option<String>,
        is_connected: bool,
        now: Moment,
    ) -> Result<(), Lapse> {
        let (saved_at, was_connected) = self.saved;
        if snapshot.is_none()
            && is_connected == was_connected
            && (!is_connected || now < saved_at + RENEWAL_TIME)
        {
            return Ok(());
        }
        // A renewal keeps the version, so that it cannot spoil another instance's taking over.
        self.next_version = self.next_version.wrapping_add(snapshot.is_some().into());
        let until_lost = if is_connected { RENEWAL_TIME + SILENCE } else { ANSWER_TIME };
        let write = StoreWrite {
            principal: &self.principal,
            session: &self.session,
            expected: self.stored_version,
            version: self.next_version,
            snapshot: snapshot.as_deref(),
            lifetime: until_lost + self.resume_time,
            is_connected,
            meters: &self.meters.unreported(),
        };
        let levels = ask(self.store.save(write)).await?.ok_or(Lapse::Taken)?;
        self.meters.note_levels(levels, now);
        (self.stored_version, self.saved) = (Some(self.next_version), (now, is_connected));
        Ok(())
    }

    /// Refuses a new session that is one too many. It is counted once it is stored, so two cannot take one seat.
    pub async fn claim_seat(&self, limits: &Limits) -> Result<(), Refusal> {
        let count = ask(self.store.seats(&self.principal)).await?;
        let others = |all: usize| all.saturating_sub(1);
        let Some(refusal) = limits.refuses_seat(others(count.own), others(count.total)) else {
            return Ok(());
        };
        ask(self.store.delete(&self.principal, &count.abandoned.ok_or(refusal)?, None)).await?;
        Ok(())
    }

    /// Deletes the session. Returns whether it was still this instance's.
    pub async fn end(&self) -> bool {
        ask(self.store.delete(&self.principal, &self.session, self.stored_version)).await.unwrap_or(false)
    }
}
