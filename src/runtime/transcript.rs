//! What has been said, and the results that stand among it.

use std::{fmt, ops::Range, sync::Arc};

use avatar_actions_core::client::Said;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::State;
use crate::{LineKind, Value};

/// Older utterances leave the transcript, so that a long conversation costs no more than a short one.
const LENGTH: usize = 200;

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
    /// Text, never HTML. It is empty for a result, which [`result_view`](crate::AvatarHandle::result_view) draws.
    pub text: String,
    /// Whose words they are, and what they tell.
    pub kind: LineKind,
    /// The bytes of `text` that tell what a card showed at the time.
    pub(crate) on_card: Range<usize>,
    /// An action's name, and the data of one of its runs.
    pub(crate) result: Option<Arc<(String, Value)>>,
}

/// An entry of the transcript in the tab's storage.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SavedUtterance {
    by_user: bool,
    text: String,
    kind: LineKind,
    result: Option<(String, Value)>,
}

impl fmt::Debug for Utterance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Utterance")
            .field("id", &self.id)
            .field("speaker", &self.speaker)
            .finish_non_exhaustive()
    }
}

impl State {
    /// The id of the user's latest line. It tracks the transcript.
    pub fn last_user_turn(self) -> Option<u64> {
        self.transcript.read().iter().rfind(|said| said.speaker == Speaker::User).map(|said| said.id)
    }

    pub fn add_turn(self, text: &str) {
        self.kept_for_outcome.set_value(None);
        self.add(Utterance { text: text.to_owned(), ..self.utterance(Speaker::User) });
    }

    /// The words of an outcome go above the result that they are about, which has come just before them.
    pub fn add_line(self, Said { text, on_card, kind }: Said) {
        let kept_id =
            self.kept_for_outcome.try_update_value(Option::take).flatten().filter(|_| kind == LineKind::Done);
        let said = self.utterance(Speaker::Assistant);
        let said = Utterance { id: kept_id.unwrap_or(said.id), text, on_card, kind, ..said };
        if !said.on_card.is_empty() && kept_id.is_none() {
            self.line_on_card.set(Some(said.id));
        }
        self.add(said);
    }

    pub fn has_result_view(self, action: &str) -> bool {
        self.result_views.try_with_untracked(|views| views.iter().any(|view| view.name == action))
            == Some(true)
    }

    pub fn add_result(self, name: String, data: Value) {
        if self.has_result_view(&name) {
            self.kept_for_outcome.set_value(Some(self.next_id()));
            self.add(Utterance {
                result: Some(Arc::new((name, data))),
                ..self.utterance(Speaker::Assistant)
            });
        }
    }

    pub fn save_transcript(self) -> Vec<SavedUtterance> {
        let saved = |said: &Utterance| SavedUtterance {
            by_user: said.speaker == Speaker::User,
            text: said.text.clone(),
            kind: said.kind,
            result: said.result.as_deref().cloned(),
        };
        self.transcript.read_untracked().iter().map(saved).collect()
    }

    /// Puts them before whatever has been said since the page was loaded.
    pub fn restore_transcript(self, saved: Vec<SavedUtterance>) {
        let restored = saved.into_iter().map(|SavedUtterance { by_user, text, kind, result }| Utterance {
            text,
            kind,
            result: result.map(Arc::new),
            ..self.utterance(if by_user { Speaker::User } else { Speaker::Assistant })
        });
        let restored: Vec<_> = restored.collect();
        self.last_restored.set_value(restored.last().map_or(0, |said| said.id));
        let newer = self.transcript.get_untracked();
        self.transcript.set(restored);
        newer.into_iter().for_each(|said| self.add(Utterance { id: self.next_id(), ..said }));
    }

    pub fn clear_transcript(self) {
        self.transcript.set(Vec::new());
        self.kept_for_outcome.set_value(None);
    }

    fn utterance(self, speaker: Speaker) -> Utterance {
        Utterance {
            id: self.next_id(),
            speaker,
            text: String::new(),
            kind: LineKind::Plain,
            on_card: 0..0,
            result: None,
        }
    }

    /// Ids rise through the transcript.
    fn add(self, said: Utterance) {
        self.transcript.update(|transcript| {
            transcript.insert(transcript.partition_point(|earlier| earlier.id < said.id), said);
            transcript.drain(..transcript.len().saturating_sub(LENGTH));
        });
    }
}
