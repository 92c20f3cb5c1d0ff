//! The runs that are under way, with their progress.

use avatar_actions_core::client::Started;
use leptos::prelude::*;

use super::State;
use crate::Progress;

/// A handler that is at work.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Running {
    /// Its key in a list.
    pub call_id: String,
    /// That of its flow.
    pub action_id: String,
    /// Its action's name.
    pub name: String,
    /// What people see as the action's name.
    pub title: String,
    /// Whether the conversation goes on meanwhile.
    pub is_background: bool,
    /// What it has last reported.
    pub progress: Option<Progress>,
}

impl State {
    pub fn add_run(self, Started { action_id, name, title, is_background, context }: Started) {
        let call_id = context.call_id().to_owned();
        let run = Running { call_id: call_id.clone(), action_id, name, title, is_background, progress: None };
        self.running.update(|running| running.push(run));
        context.on_progress(move |progress| {
            self.running.update(|running| {
                running
                    .iter_mut()
                    .filter(|run| run.call_id == call_id)
                    .for_each(|run| run.progress = Some(progress.clone()))
            });
        });
    }

    pub fn end_run(self, call_id: &str) {
        self.running.update(|running| running.retain(|run| run.call_id != call_id));
    }
}
