//! The records that match what is being typed. Only the latest search can answer.

use std::time::Duration;

use avatar_actions_core::{language::Phrase, limits};
use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos_use_timeout_fn::use_timeout_fn;

use crate::{Record, hooks::FlowSource};

/// A search starts once typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    Idle,
    Busy,
    Failed,
    Answered,
}

#[derive(Clone, Copy)]
pub(super) struct Matches {
    /// Those of the last answer. They stay until the next, so that the list does not flicker.
    pub records: RwSignal<Vec<Record>>,
    search: RwSignal<Search>,
    running: StoredValue<Option<AbortHandle>>,
    /// The words that wait for the pause.
    next: StoredValue<Option<String>>,
    start_after_pause: Callback<()>,
}

impl Matches {
    /// `on_answer` is called when `records` are about to be replaced.
    pub fn new(source: FlowSource, param: String, on_answer: Callback<()>) -> Self {
        let (records, search) = (RwSignal::default(), RwSignal::new(Search::Idle));
        let (running, next) = (StoredValue::new(None), StoredValue::new(None));
        let start = move |()| {
            let Some(words) = next.try_update_value(Option::take).flatten() else { return };
            let (answer, handle) = abortable(source.search(param.clone(), words));
            running.set_value(Some(handle));
            wasm_bindgen_futures::spawn_local(async move {
                if let Ok(found) = answer.await {
                    on_answer.try_run(());
                    search.set(if found.is_some() { Search::Answered } else { Search::Failed });
                    records.set(found.unwrap_or_default());
                }
            });
        };
        // To start the timeout again puts it off.
        let timeout = use_timeout_fn(start, PAUSE.as_secs_f64() * 1000.0);
        let matches =
            Self { records, search, running, next, start_after_pause: Callback::new(timeout.start) };
        on_cleanup(move || matches.abort());
        matches
    }

    pub fn look_for(self, words: String) {
        if words.trim().is_empty() {
            return self.clear();
        }
        self.abort();
        self.search.set(Search::Busy);
        self.next.set_value(Some(words));
        untrack(|| self.start_after_pause.try_run(()));
    }

    pub fn clear(self) {
        self.abort();
        self.search.set(Search::Idle);
        self.records.set(Vec::new());
    }

    fn abort(self) {
        self.next.set_value(None);
        self.running.try_update_value(Option::take).flatten().inspect(AbortHandle::abort);
    }

    pub fn is_busy(self) -> bool {
        self.search.get() == Search::Busy
    }

    pub fn has_failed(self) -> bool {
        self.search.get() == Search::Failed
    }

    /// What the last search came to, if it has ended.
    pub fn news(self) -> Option<Phrase> {
        let count = self.records.read().len();
        let code = match (self.search.get(), count) {
            (Search::Idle | Search::Busy, _) => return None,
            (Search::Failed, _) => "card.search_failed",
            (_, 0) => "card.no_match",
            (_, 1) => "card.one_match",
            (_, limits::RECORDS) => "card.first_matches",
            _ => "card.matches",
        };
        Some(Phrase::new(code).with("count", count))
    }
}
