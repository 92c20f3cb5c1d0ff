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

/// The session's last report.
#[derive(Default)]
pub(crate) struct Report {
    pub flow: Option<ActionFlow>,
    pub review_ends: Option<Moment>,
}

/// How the assistant stands.
#[derive(Default)]
pub(crate) struct Status {
    /// The line that a model is writing.
    pub draft: String,
    pub is_thinking: bool,
    pub connection: Connection,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    pub report: RwSignal<Report>,
    /// Whether the details in review have been on screen long enough for a press to be meant for them.
    pub can_confirm: RwSignal<bool>,
    pub transcript: RwSignal<Vec<Utterance>>,
    pub status: RwSignal<Status>,
    pub last_error: RwSignal<Option<AvatarError>>,
    #[cfg(feature = "voice")]
    pub voice: crate::voice::VoiceState,
    pub board: Board,
    #[cfg(feature = "inspector")]
    pub journal: crate::inspector::Journal,
}

impl State {
    pub(super) fn show(self, flow: Option<ActionFlow>) {
        let time_left = flow.as_ref().and_then(|flow| flow.expires_in_ms).map(Duration::from_millis);
        self.report.set(Report { flow, review_ends: time_left.map(|time_left| clock::now() + time_left) });
    }

    pub(super) fn change_status(self, change: &mut dyn FnMut(&mut Status)) {
        self.status.try_update(change);
    }

    fn is_in_review(self) -> bool {
        self.report.read_untracked().flow.as_ref().is_some_and(|flow| flow.stage == crate::Stage::Review)
    }

    /// Whether the details in review have only just appeared.
    pub fn is_review_fresh(self) -> bool {
        self.is_in_review() && !self.can_confirm.get_untracked()
    }

    /// The id of the user's latest line. It tracks the transcript.
    pub fn last_user_turn(self) -> Option<u64> {
        self.transcript.read().iter().rfind(|said| said.speaker == Speaker::User).map(|said| said.id)
    }

    pub fn add(self, speaker: Speaker, text: String) {
        let id = self.board.next_id().into();
        self.transcript.update(|transcript| {
            if transcript.len() == TRANSCRIPT_LENGTH {
                transcript.remove(0);
            }
            transcript.push(Utterance { id, speaker, text });
        });
    }
}
