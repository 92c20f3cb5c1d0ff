//! The readers and the rule-based assistant that a host gives its sessions.

#[cfg(feature = "vocabularies")]
use crate::multilingual::TableReader;
use crate::{
    assistant::{Assistant, Memory, Turn},
    dialogue::AssistantView,
    english::{self, English},
    gate::Ended,
    reader::Reader,
};

/// The reader of the language that a page has asked to have read, or else the English one.
pub fn reader(asked: Option<&str>) -> &'static dyn Reader {
    match asked {
        #[cfg(feature = "vocabularies")]
        Some(language) => TableReader::of(language).map_or(&English, |reader| reader),
        _ => &English,
    }
}

/// It follows the user from one language to another.
#[derive(Default)]
pub struct BuiltIn {
    english: english::BuiltIn,
}

impl Assistant for BuiltIn {
    fn hear(&mut self, turn: Turn, view: &mut AssistantView) {
        #[cfg(feature = "vocabularies")]
        if let Some(reader) = view.user.language_to_read().and_then(TableReader::of) {
            return reader.hear(turn, view);
        }
        self.english.hear(turn, view);
    }

    fn advance(&mut self, view: &mut AssistantView) -> bool {
        self.english.advance(view)
    }

    fn tells(&mut self, ended: &Ended, view: &mut AssistantView) -> bool {
        self.english.tells(ended, view)
    }

    fn memory(&self) -> Memory {
        self.english.memory()
    }

    fn recall(&mut self, memory: Memory) {
        self.english.recall(memory);
    }
}
