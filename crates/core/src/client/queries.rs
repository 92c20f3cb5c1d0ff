//! Checks, searches and `prepare`. Each ends in one answer, or is dropped when it is out of time or out of date.

use std::time::Duration;

use futures_util::future::{AbortHandle, abortable};

use super::{Client, Effect, Input, Registration, Task, Trace, records::Records, registry::Entry};
use crate::{
    Args, Prepared, Record,
    definition::LocalFuture,
    limits,
    time::{Moment, earliest},
    wire::{ClientMessage, Preparation, Verdict},
};

/// What the app's code has come to.
#[derive(Clone)]
pub enum Answer {
    Verdict(Verdict),
    /// `None` if the search has failed.
    Records(Option<Vec<Record>>),
    Prepared(Result<Prepared, String>),
}

/// Who wants the answer.
#[derive(Clone, PartialEq, Eq)]
pub enum QueryId {
    Session(String),
    /// A card, which searches while the user types.
    Card(u64),
}

struct Pending {
    id: QueryId,
    name: String,
    /// It is empty for `prepare`.
    param: String,
    /// The registration and the details that it is about.
    serial: u64,
    args: Args,
    started: Moment,
    deadline: Moment,
    /// What stands for the answer if none comes.
    otherwise: Answer,
    task: AbortHandle,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// The latest answer of a `prepare`, which one run can take.
pub(super) struct Kept {
    pub serial: u64,
    pub args: Args,
    pub prepared: Prepared,
}

#[derive(Default)]
pub(super) struct Queries {
    pending: Vec<Pending>,
    pub kept: Option<Kept>,
    pub records: Records,
}

impl Queries {
    pub fn deadline(&self) -> Option<Moment> {
        earliest(self.pending.iter().map(|query| Some(query.deadline)))
    }

    pub fn abandon(&mut self, id: &QueryId) {
        self.pending.retain(|query| query.id != *id);
    }

    /// The searches that cards wait for.
    pub fn card_requests(&self) -> impl Iterator<Item = u64> {
        self.pending.iter().filter_map(|query| match query.id {
            QueryId::Card(request) => Some(request),
            QueryId::Session(_) => None,
        })
    }

    /// The session is gone, and with it any use for what it asked.
    pub fn abandon_sessions(&mut self) {
        self.pending.retain(|query| matches!(query.id, QueryId::Card(_)));
        self.kept = None;
    }
}

/// One question for the app's code.
struct Question<'a> {
    name: &'a str,
    param: &'a str,
    args: Args,
    otherwise: Answer,
}

impl Client {
    pub(super) fn start_check(&mut self, id: String, name: &str, param: &str, args: Args) {
        let question =
            Question { name, param, args: args.clone(), otherwise: Answer::Verdict(Verdict::default()) };
        self.start_query(QueryId::Session(id), question, |entry| {
            let checking = entry.definition.start_check(param, args);
            Some((limits::CHECK_TIME, Box::pin(async { Answer::Verdict(checking.await) })))
        });
    }

    /// If it `takes_ids`, a record's id stands for that record.
    pub(super) fn start_search(
        &mut self,
        id: QueryId,
        name: &str,
        param: &str,
        words: String,
        takes_ids: bool,
    ) {
        let known = self.queries.records.find(name, param, &words).filter(|_| takes_ids).cloned();
        let question = Question { name, param, args: Args::new(), otherwise: Answer::Records(None) };
        self.start_query(id, question, |entry| {
            let search = entry.definition.searches.get(param)?.clone();
            let searching = async move {
                if let Some(record) = known {
                    return Some(vec![record]);
                }
                let found = search(words.clone()).await?;
                let by_id = found.iter().find(|record| takes_ids && record.id == words).cloned();
                Some(by_id.map_or(found, |record| vec![record]))
            };
            Some((limits::SEARCH_TIME, Box::pin(async { Answer::Records(searching.await) })))
        });
    }

    pub(super) fn start_prepare(&mut self, id: String, name: &str, args: Args) {
        self.queries.kept = None;
        let otherwise = Answer::Prepared(Err(String::new()));
        self.start_query(
            QueryId::Session(id),
            Question { name, param: "", args: args.clone(), otherwise },
            |entry| {
                let preparing = entry.definition.preparer.as_ref()?(args);
                Some((
                    entry.declaration.prepare_time(),
                    Box::pin(async { Answer::Prepared(preparing.await) }),
                ))
            },
        );
    }

    /// `begin` gives the app's code and the time that it has, if the action has such code.
    fn start_query(
        &mut self,
        id: QueryId,
        Question { name, param, args, otherwise }: Question,
        begin: impl FnOnce(&Entry) -> Option<(Duration, LocalFuture<Answer>)>,
    ) {
        if self.queries.pending.iter().any(|query| query.id == id) {
            return;
        }
        let entry = self.registry.find(name);
        let (owner, serial): (Registration, u64) = entry.map_or((0, 0), |entry| (entry.owner, entry.serial));
        let (time, work) = entry
            .and_then(begin)
            .unwrap_or_else(|| (limits::CHECK_TIME, Box::pin(std::future::ready(otherwise.clone()))));
        let (work, task) = abortable(work);
        let on_panic = Input::Answered(id.clone(), otherwise.clone());
        let (name, param, started) = (name.to_owned(), param.to_owned(), self.now);
        let deadline = started + time;
        self.queries.pending.push(Pending {
            id: id.clone(),
            name,
            param,
            serial,
            args,
            started,
            deadline,
            otherwise,
            task,
        });
        let future =
            Box::pin(async { work.await.map_or(Input::Dropped, |answer| Input::Answered(id, answer)) });
        self.effects.push(Effect::Spawn(owner, Task { future, on_panic }));
    }

    pub(super) fn finish_query(&mut self, id: &QueryId, answer: Answer) {
        let Some(at) = self.queries.pending.iter().position(|query| query.id == *id) else { return };
        let query = self.queries.pending.remove(at);
        let (name, param) = (query.name.clone(), query.param.clone());
        if let Answer::Records(Some(found)) = &answer {
            let held = self.conversation.flow.as_ref().map(|flow| &flow.args);
            self.queries.records.add(&name, &param, found, held);
        }
        let id = match (id, &answer) {
            (QueryId::Session(id), _) => id.clone(),
            (QueryId::Card(request), Answer::Records(found)) => {
                return self.effects.push(Effect::Found(*request, found.clone()));
            }
            (QueryId::Card(_), _) => return,
        };
        let (kind, passed, message) = match answer {
            Answer::Verdict(verdict) => {
                ("check", !verdict.refused, ClientMessage::Checked { check_id: id, verdict })
            }
            Answer::Records(records) => {
                ("search", records.is_some(), ClientMessage::Found { query_id: id, records })
            }
            Answer::Prepared(prepared) => {
                let rows = prepared.as_ref().ok().map(|prepared| prepared.rows.clone());
                let reason = prepared.as_ref().err().cloned().unwrap_or_default();
                let keep = |prepared| Kept { serial: query.serial, args: query.args.clone(), prepared };
                self.queries.kept = prepared.ok().map(keep);
                let preparation = Preparation { rows: rows.filter(|rows| crate::Row::all_fit(rows)), reason };
                ("prepare", preparation.rows.is_some(), ClientMessage::Prepared { query_id: id, preparation })
            }
        };
        let took_ms = query.started.millis_until(self.now);
        self.effects.push(Effect::Trace(Trace::Asked { kind, name, param, passed, took_ms }));
        self.outbox.push(message);
    }

    pub(super) fn time_out_queries(&mut self) {
        while let Some(query) = self.queries.pending.iter().find(|query| query.deadline <= self.now) {
            self.finish_query(&query.id.clone(), query.otherwise.clone());
        }
    }
}
