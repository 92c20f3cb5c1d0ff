//! Every phrase that the session says or a card shows, by code, so that each can be replaced.

mod english;
mod german;
mod plain;
mod render;

pub use plain::in_english;
pub use render::{FormatValue, Renderer};

pub use crate::phrase::{Phrase, formatted, words_or_stock};

use std::fmt;

/// Each phrase's code, with its template.
type Table = &'static [(&'static str, &'static str)];

fn find(table: Table, code: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == code).map(|(_, template)| *template)
}

/// The English template for `code`.
pub(crate) fn english(code: &str) -> &'static str {
    find(english::PHRASES, code).unwrap_or_default()
}

/// The words of the cards, the panel and the session.
///
/// A template names its values in braces. `{label:lower}` drops the value's initial capital, `{reason:clause}` its
/// final full stop, and `{reason:sentence}` gives it both.
///
/// ```
/// # use avatar_actions_core::Language;
/// let house_style = Language::english().phrase("card.confirm", "Book it");
/// let dutch = Language::new("nl").phrase("card.confirm", "Bevestigen").yes_phrases(["ja", "doe maar"]);
/// assert_eq!(dutch.template("card.confirm"), Some("Bevestigen"));
/// assert_eq!(dutch.template("card.cancel"), Some("Cancel"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Language {
    tag: String,
    table: Table,
    replaced: Vec<(String, String)>,
    pub(crate) yes: Vec<String>,
    pub(crate) no: Vec<String>,
}

impl Default for Language {
    fn default() -> Self {
        Self::english()
    }
}

impl Language {
    /// The language with this BCP 47 tag. A phrase that is not replaced stays English.
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), table: &[], replaced: Vec::new(), yes: Vec::new(), no: Vec::new() }
    }

    /// English, the one language whose sentences the library reads.
    pub fn english() -> Self {
        Self::new("en")
    }

    /// German, with its yes-phrases and no-phrases.
    pub fn german() -> Self {
        Self { table: german::PHRASES, ..Self::new("de") }.yes_phrases(german::YES).no_phrases(german::NO)
    }

    /// Replaces the phrase with this code.
    #[must_use]
    pub fn phrase(mut self, code: &str, template: &str) -> Self {
        self.replaced.push((code.to_owned(), template.to_owned()));
        self
    }

    /// Adds replies that agree to a read-back when they are all that the user says.
    #[must_use]
    pub fn yes_phrases(mut self, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.yes.extend(phrases.into_iter().map(|phrase| phrase.as_ref().to_owned()));
        self
    }

    /// Adds replies that back out when they are all that the user says.
    #[must_use]
    pub fn no_phrases(mut self, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.no.extend(phrases.into_iter().map(|phrase| phrase.as_ref().to_owned()));
        self
    }

    /// Its BCP 47 tag.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The template for `code`, or `None` if no phrase has that code.
    pub fn template(&self, code: &str) -> Option<&str> {
        let replaced = self.replaced.iter().rev().find(|(known, _)| known == code);
        replaced
            .map(|(_, template)| template.as_str())
            .or_else(|| find(self.table, code))
            .or_else(|| find(english::PHRASES, code))
    }

    /// The code of every phrase, for a translator.
    pub fn codes() -> impl Iterator<Item = &'static str> {
        english::PHRASES.iter().map(|(code, _)| *code)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.tag).finish()
    }
}

/// Whether a BCP 47 tag names English.
pub fn is_english(tag: &str) -> bool {
    tag.split('-').next().is_some_and(|primary| primary.eq_ignore_ascii_case("en"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placeholders(template: &str) -> Vec<&str> {
        let mut names: Vec<_> =
            template.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next()).collect();
        names.sort_unstable();
        names
    }

    #[test]
    fn german_has_every_phrase_with_the_same_values() {
        assert_eq!(german::PHRASES.len(), english::PHRASES.len());
        for (code, template) in english::PHRASES {
            let translated = find(german::PHRASES, code).map(placeholders);
            assert_eq!(translated, Some(placeholders(template)), "{code}");
        }
    }
}
