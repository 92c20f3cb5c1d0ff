//! The conversation as signals.

use std::{fmt, ops::Range};

use avatar_actions_core::{client::Delivery, time::Moment};
use leptos::prelude::*;

use crate::{ActionFlow, AvatarError, Connection, Stage};

/// Older utterances leave the transcript, so that a long conversation costs no more than a short one.
const TRANSCRIPT_LENGTH: usize = 200;

/// Who said something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Speaker {
    /// The person.
    User,
    /// The assistant, or the app through `say`.
    Assistant,
}

/// One entry of the transcript.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Utterance {
    /// Its key in a list.
    pub id: u64,
    /// Who said it.
    pub speaker: Speaker,
    /// Plain text, never markup.
    pub text: String,
    /// The bytes of `text` that tell what a card showed at the time.
    pub(crate) on_card: Range<usize>,
}

impl fmt::Debug for Utterance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Utterance")
            .field("id", &self.id)
            .field("speaker", &self.speaker)
            .finish_non_exhaustive()
    }
}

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

    pub transcript: RwSignal<Vec<Utterance>>,
    /// The id of the line that tells what the present card shows.
    pub line_on_card: RwSignal<Option<u64>>,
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

    /// The id of the user's latest line. It tracks the transcript.
    pub fn last_user_turn(self) -> Option<u64> {
        self.transcript.read().iter().rfind(|said| said.speaker == Speaker::User).map(|said| said.id)
    }

    pub fn add_line(self, speaker: Speaker, text: String, on_card: Range<usize>) {
        let id = self.next_id();
        if !on_card.is_empty() {
            self.line_on_card.set(Some(id));
        }
        self.transcript.update(|transcript| {
            if transcript.len() == TRANSCRIPT_LENGTH {
                transcript.remove(0);
            }
            transcript.push(Utterance { id, speaker, text, on_card });
        });
    }
}
