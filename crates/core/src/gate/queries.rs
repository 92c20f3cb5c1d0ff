//! The way from collecting to review. The app is asked one thing at a time: it finds each searched record, vets each
//! checked value, and at last prepares the review.

use serde_json::Value;

use super::{
    Attempt, Event, Gate, Lane, Review, Step,
    attempt::{Query, Topic},
};
use crate::{
    Args, Param, ParamType, Record, Refusal, Row,
    audit::EventKind,
    limits,
    time::Zone,
    wire::{Ending, Preparation, RunResult, SessionMessage, Verdict},
};

impl Gate {
    /// Asks the app the next thing about the attempt in `lane`. With nothing left to ask, an action goes to review.
    pub(super) fn advance_open(&mut self, lane: Lane) {
        let is_ready =
            |attempt: &mut Attempt| matches!(attempt.step, Step::Asking) && attempt.refused.is_none();
        let Some(mut attempt) = self.lane(lane).take_if(is_ready) else { return };
        let (offer, topic) = (attempt.offer.clone(), attempt.next_topic());
        let is_finished = attempt.is_complete() && matches!(topic, None | Some(Topic::Prepare));
        if is_finished && offer.verify(&attempt.args, true, self.place()).is_err() {
            return self.finish(attempt, Ending::Mismatch.into());
        }
        if let Some(topic) = topic {
            attempt.step = Step::Waiting(self.ask_app(&attempt, topic));
        } else if is_finished && offer.declaration.needs_yes() {
            attempt.step = Step::Review(self.review_of(&attempt));
            attempt.read_back = Some(attempt.args.clone());
            self.audit(&attempt, EventKind::Review);
        } else if is_finished {
            return self.queue.push_back(attempt);
        }
        *self.lane(lane) = Some(attempt);
    }

    fn ask_app(&mut self, attempt: &Attempt, topic: Topic) -> Query {
        let (id, name, args) = (self.next_id(), attempt.name().to_owned(), attempt.args.clone());
        let (time, message) = match topic.clone() {
            Topic::Check(param) => {
                (limits::CHECK_TIME, SessionMessage::Check { check_id: id.clone(), name, param, args })
            }
            Topic::Search(param) => {
                let words = args.text(&param).unwrap_or_default().to_owned();
                let may_be_id = !attempt.spoken.contains(&param);
                (
                    limits::SEARCH_TIME,
                    SessionMessage::Search { query_id: id.clone(), name, param, words, may_be_id },
                )
            }
            Topic::Prepare => {
                let message = SessionMessage::Prepare { query_id: id.clone(), name, args };
                (attempt.offer.declaration.prepare_time(), message)
            }
        };
        self.events.push_back(Event::Send(message));
        self.unanswered.push(id.clone());
        Query { id, topic, deadline: self.now + time + limits::GRACE }
    }

    /// Tells the app of each query that no attempt waits for any more.
    pub(super) fn abandon_queries(&mut self) {
        for query_id in std::mem::take(&mut self.unanswered) {
            if self.queries().any(|query| query.id == query_id) {
                self.unanswered.push(query_id);
            } else {
                self.events.push_back(Event::Send(SessionMessage::Abandon { query_id }));
            }
        }
    }

    pub(super) fn queries(&self) -> impl Iterator<Item = &Query> {
        self.action.iter().chain(&self.lookup).filter_map(Attempt::query)
    }

    /// With no answer in time a check passes, and a search or a `prepare` fails.
    pub(super) fn time_out_queries(&mut self) {
        let overdue: Vec<_> = self.queries().filter(|query| query.deadline <= self.now).cloned().collect();
        for Query { id, topic, .. } in overdue {
            match topic {
                Topic::Check(_) => self.take_verdict(&id, Verdict::default()),
                Topic::Search(_) => self.take_records(&id, None),
                Topic::Prepare => self.take_preparation(&id, Preparation::default()),
            }
        }
    }

    /// The lane and the topic of the query that is now answered. One about details that have since changed has none.
    fn end_query(&mut self, id: &str) -> Option<(Lane, Topic)> {
        self.unanswered.retain(|unanswered| unanswered != id);
        [Lane::Action, Lane::Lookup].into_iter().find_map(|lane| {
            let attempt = self.lane(lane).as_mut()?;
            let topic = attempt.query().filter(|query| query.id == id)?.topic.clone();
            attempt.step = Step::Asking;
            Some((lane, topic))
        })
    }

    pub fn take_verdict(&mut self, id: &str, verdict: Verdict) {
        let Some((Lane::Action, Topic::Check(param))) = self.end_query(id) else { return };
        if verdict.refused {
            let reason = limits::clip(verdict.reason.trim(), limits::LABEL_CHARS);
            return self.refuse(&param, reason, "refused.value", &verdict.suggestions);
        }
        let Some(action) = &mut self.action else { return };
        if let Some(words) = verdict.shown_as.filter(|words| !words.trim().is_empty()) {
            action.shown_as.insert(&param, limits::clip(&words, limits::LABEL_CHARS).into());
        }
        action.vetted.push(param);
    }

    /// Takes what a search has found, or `None` if it failed. Only a lone match is taken without a question.
    pub fn take_records(&mut self, id: &str, found: Option<Vec<Record>>) {
        let Some((lane, Topic::Search(param))) = self.end_query(id) else { return };
        let Some(attempt) = self.lane(lane) else { return };
        let fitting = |records: Vec<Record>| {
            records
                .into_iter()
                .take(limits::RECORDS)
                .map(|it| Record::new(it.id, &it.label))
                .collect::<Option<Vec<_>>>()
        };
        let found = found.and_then(fitting);
        let code = match found.as_deref() {
            None => "refused.search_failed",
            Some([]) => "refused.no_match",
            Some([only]) => return attempt.take_record(&param, only),
            Some(several) if several.len() <= limits::SUGGESTIONS => "refused.several",
            Some(_) => "refused.many",
        };
        let offered = found.into_iter().flatten().take(limits::SUGGESTIONS);
        let (ids, labels) = offered.map(|record| (Value::from(record.id), record.label)).unzip();
        attempt.ask_again(&param, Refusal { labels, ..Refusal::new("", code, ids) });
    }

    /// Without rows there is no review, and the action ends as one that failed.
    pub fn take_preparation(&mut self, id: &str, Preparation { rows, reason }: Preparation) {
        let Some((Lane::Action, Topic::Prepare)) = self.end_query(id) else { return };
        let Some(mut action) = self.action.take() else { return };
        action.rows = rows.filter(|rows| Row::all_fit(rows));
        if action.rows.is_some() {
            self.action = Some(action);
        } else {
            self.finish(action, RunResult { words: reason, ..Ending::Unprepared.into() });
        }
    }

    fn review_of(&self, action: &Attempt) -> Review {
        let declaration = &action.offer.declaration;
        let has_changed = |name: &&String| {
            action.read_back.as_ref().is_some_and(|old| old.get(name) != action.args.get(name))
        };
        Review {
            deadline: self.now + declaration.review_time(),
            turns: 0,
            changed: declaration
                .params
                .iter()
                .map(|param| &param.name)
                .filter(has_changed)
                .cloned()
                .collect(),
            changed_rows: declaration.params.iter().filter_map(|param| action.changed_rows(param)).collect(),
            question: None,
            agreed: false,
            is_read_out: false,
            is_disputed: false,
            was_unclear: false,
        }
    }

    /// Refuses a time that the user's clock never shows.
    pub fn refuse_skipped_times(&mut self) {
        let Some(action) = self.action.as_ref().filter(|action| matches!(action.step, Step::Asking)) else {
            return;
        };
        let skipped = action.offer.declaration.params.iter().find_map(|param| {
            let instead = skipped_time(param, action.args.get(&param.name)?, &self.zone)?;
            Some((param.name.clone(), instead))
        });
        if let Some((param, instead)) = skipped {
            self.refuse(&param, "", "refused.skipped_time", &[instead]);
            self.refuse_skipped_times();
        }
    }

    fn refuse(&mut self, name: &str, reason: &str, stock: &str, suggestions: &[Value]) {
        let Some(action) = &mut self.action else { return };
        let Some(param) = action.offer.declaration.param(name) else { return };
        let refusal = Refusal::new(reason, stock, fitting(param, suggestions));
        if param.required {
            action.ask_again(name, refusal);
        } else {
            // An optional detail is never asked for, so the action goes on without it.
            action.drop_detail(name);
            self.events.push_back(Event::Say(vec![refusal.phrase()]));
        }
    }
}

/// `value` with the time that the clock shows in place of its first one that is skipped, if it has such a one.
fn skipped_time(param: &Param, value: &Value, zone: &Zone) -> Option<Value> {
    if param.kind == ParamType::DateTime {
        return Some(zone.skips(value.as_str()?.parse().ok()?)?.into());
    }
    let is_skipped =
        |(key, inner, part): (String, &Param, &Value)| Some((key, skipped_time(inner, part, zone)?));
    let (key, instead) = param.parts(value).into_iter().find_map(is_skipped)?;
    let mut whole = value.clone();
    *whole.pointer_mut(&format!("/{key}"))? = instead;
    Some(whole)
}

/// The suggestions that are values of `param`. Together they may be as large as one call's details. An id means
/// nothing to people, so a check cannot suggest a record.
fn fitting(param: &Param, suggestions: &[Value]) -> Vec<Value> {
    let values: Vec<_> =
        suggestions.iter().take(limits::SUGGESTIONS).filter_map(|it| param.accept(it)).collect();
    let is_unfit = param.search || Args::new().with(&param.name, values.clone()).is_oversized();
    if is_unfit { Vec::new() } else { values }
}
