//! The conversation as signals.

use std::sync::Arc;

use avatar_actions_core::{client::Delivery, time::Moment};
use leptos::prelude::*;

use super::{Running, Utterance};
use crate::{ActionFlow, AvatarError, Connection, Stage, Value, WaitingRequest};

type Draw = dyn Fn(&Value) -> Option<AnyView> + Send + Sync;

/// The app's view of an action's data.
#[derive(Clone)]
pub(crate) struct ResultView {
    pub id: u64,
    pub name: String,
    pub draw: Arc<Draw>,
}

impl PartialEq for ResultView {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// One component's suggestions, with the id that removes them.
type Suggestions = (u64, Signal<Vec<String>>);

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    /// The session's last report.
    pub flow: RwSignal<Option<ActionFlow>>,
    pub review_ends: RwSignal<Option<Moment>>,
    /// Whether the details in review have been on screen long enough for a yes to be meant for them.
    pub can_confirm: RwSignal<bool>,
    /// Whether the review's editor holds a change, which a yes would pass by.
    pub has_unsaved_edit: StoredValue<bool>,
    pub delivery: RwSignal<Delivery>,
    pub running: RwSignal<Vec<Running>>,
    pub waiting: RwSignal<Vec<WaitingRequest>>,
    pub is_paused: RwSignal<bool>,

    pub transcript: RwSignal<Vec<Utterance>>,
    /// The id of the last line from before a reload. It and those before it are no news.
    pub last_restored: StoredValue<u64>,
    /// The id of the line that tells what the present card shows.
    pub line_on_card: RwSignal<Option<u64>>,
    /// The id for a line that would go above the latest result.
    pub(super) kept_for_outcome: StoredValue<Option<u64>>,
    pub result_views: RwSignal<Vec<ResultView>>,
    pub suggestions: RwSignal<Vec<Suggestions>>,
    pub can_retry: RwSignal<bool>,
    /// The line that a model is writing.
    pub draft: RwSignal<String>,
    pub is_thinking: RwSignal<bool>,
    /// An open panel's transcript is a live region, so the announcer keeps quiet while there is one.
    pub open_panels: StoredValue<u32>,

    pub connection: RwSignal<Connection>,
    pub last_error: RwSignal<Option<AvatarError>>,
    last_id: StoredValue<u64>,
}

impl State {
    /// An id that nothing else of this provider has.
    pub fn next_id(self) -> u64 {
        self.last_id.update_value(|id| *id += 1);
        self.last_id.try_get_value().unwrap_or_default()
    }

    pub fn is_in_review(self) -> bool {
        let stage = self.flow.try_with_untracked(|flow| flow.as_ref().map(|flow| flow.stage));
        stage.flatten() == Some(Stage::Review)
    }

    /// Whether the details in review have only just appeared.
    pub fn is_review_fresh(self) -> bool {
        self.is_in_review() && !self.can_confirm.get_untracked()
    }

    /// Whether an action is being collected or reviewed. It tracks the flow.
    pub fn is_in_progress(self) -> bool {
        self.flow.read().as_ref().is_some_and(|flow| flow.stage.is_open())
    }
}
