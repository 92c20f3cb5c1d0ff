//! The conversation as signals.

use std::{fmt, time::Duration};

use avatar_actions_core::time::Moment;
use leptos::prelude::*;

use crate::{ActionFlow, AvatarError, Connection, browser::clock, cards::Board};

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
    pub flow: RwSignal<Option<ActionFlow>>,
    /// Whether the details in review have been on screen long enough for a press to be meant for them.
    pub can_confirm: RwSignal<bool>,
    pub review_ends: RwSignal<Option<Moment>>,
    pub transcript: RwSignal<Vec<Utterance>>,
    /// The line that a model is writing.
    pub draft: RwSignal<String>,
    pub thinking: RwSignal<bool>,
    pub connection: RwSignal<Connection>,
    pub last_error: RwSignal<Option<AvatarError>>,
    #[cfg(feature = "voice")]
    pub voice: crate::voice::VoiceState,
    pub board: Board,
    #[cfg(feature = "inspector")]
    pub journal: crate::inspector::Journal,
    utterances: StoredValue<u64>,
}

impl State {
    pub(super) fn show(self, flow: Option<ActionFlow>) {
        let time_left = flow.as_ref().and_then(|flow| flow.expires_in_ms).map(Duration::from_millis);
        self.review_ends.set(time_left.map(|time_left| clock::now() + time_left));
        self.flow.set(flow);
    }

    pub fn add(self, speaker: Speaker, text: String) {
        self.utterances.update_value(|count| *count += 1);
        let id = self.utterances.try_get_value().unwrap_or_default();
        self.transcript.update(|transcript| {
            transcript.drain(..transcript.len().saturating_sub(TRANSCRIPT_LENGTH - 1));
            transcript.push(Utterance { id, speaker, text });
        });
    }
}
