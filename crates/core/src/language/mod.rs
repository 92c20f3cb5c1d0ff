//! Every phrase that the session says or a card shows, by code, so that each can be replaced.

#[cfg(feature = "nl")]
mod dutch;
mod english;
#[cfg(feature = "fr")]
mod french;
mod german;
#[cfg(feature = "it")]
mod italian;
mod plain;
#[cfg(feature = "pt")]
mod portuguese;
mod render;
#[cfg(feature = "es")]
mod spanish;
#[cfg(feature = "vocabularies")]
pub(crate) mod vocabulary;

pub use plain::in_english;
pub use render::{FormatValue, Renderer};

pub use crate::phrase::{Phrase, formatted, words_or_stock};

use std::fmt;

/// Each phrase's code, with its template.
type Table = &'static [(&'static str, &'static str)];

#[cfg(feature = "vocabularies")]
pub(crate) static VOCABULARIES: &[vocabulary::Vocabulary] = &[
    #[cfg(feature = "de")]
    german::VOCABULARY,
    #[cfg(feature = "fr")]
    french::VOCABULARY,
    #[cfg(feature = "es")]
    spanish::VOCABULARY,
    #[cfg(feature = "it")]
    italian::VOCABULARY,
    #[cfg(feature = "pt")]
    portuguese::VOCABULARY,
    #[cfg(feature = "nl")]
    dutch::VOCABULARY,
];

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
    /// Whether the session is asked to read it with its vocabulary.
    pub(crate) is_read: bool,
}

impl Default for Language {
    fn default() -> Self {
        Self::english()
    }
}

impl Language {
    /// The language with this BCP 47 tag. A phrase that is not replaced stays English.
    pub fn new(tag: &str) -> Self {
        let (replaced, yes, no) = Default::default();
        Self { tag: tag.to_owned(), table: &[], replaced, yes, no, is_read: false }
    }

    /// English.
    pub fn english() -> Self {
        Self::new("en")
    }

    /// German phrases, with lists of yes-phrases and no-phrases. Its sentences are not read, as those of `de` are.
    pub fn german() -> Self {
        Self { table: german::PHRASES, ..Self::new("de") }.yes_phrases(german::YES).no_phrases(german::NO)
    }

    /// German, spoken and understood.
    #[cfg(feature = "de")]
    pub fn de() -> Self {
        Self { table: german::PHRASES, is_read: true, ..Self::new("de") }
    }

    /// French, spoken and understood.
    #[cfg(feature = "fr")]
    pub fn fr() -> Self {
        Self { table: french::PHRASES, is_read: true, ..Self::new("fr") }
    }

    /// Spanish, spoken and understood.
    #[cfg(feature = "es")]
    pub fn es() -> Self {
        Self { table: spanish::PHRASES, is_read: true, ..Self::new("es") }
    }

    /// Italian, spoken and understood.
    #[cfg(feature = "it")]
    pub fn it() -> Self {
        Self { table: italian::PHRASES, is_read: true, ..Self::new("it") }
    }

    /// Brazilian Portuguese, spoken and understood.
    #[cfg(feature = "pt")]
    pub fn pt() -> Self {
        Self { table: portuguese::PHRASES, is_read: true, ..Self::new("pt") }
    }

    /// Dutch, spoken and understood.
    #[cfg(feature = "nl")]
    pub fn nl() -> Self {
        Self { table: dutch::PHRASES, is_read: true, ..Self::new("nl") }
    }

    /// The understood language for a BCP 47 tag such as `fr-CA`, if it is English or its feature is on.
    pub fn for_tag(tag: &str) -> Option<Self> {
        match primary(tag).to_ascii_lowercase().as_str() {
            "en" => Some(Self::english()),
            #[cfg(feature = "de")]
            "de" => Some(Self::de()),
            #[cfg(feature = "fr")]
            "fr" => Some(Self::fr()),
            #[cfg(feature = "es")]
            "es" => Some(Self::es()),
            #[cfg(feature = "it")]
            "it" => Some(Self::it()),
            #[cfg(feature = "pt")]
            "pt" => Some(Self::pt()),
            #[cfg(feature = "nl")]
            "nl" => Some(Self::nl()),
            _ => None,
        }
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
    primary(tag).eq_ignore_ascii_case("en")
}

/// The language of a BCP 47 tag, without its region.
pub(crate) fn primary(tag: &str) -> &str {
    tag.split(['-', '_']).next().unwrap_or_default()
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
    fn each_language_has_every_phrase_with_the_same_values() {
        let understood = ["de", "fr", "es", "it", "pt", "nl"].into_iter().filter_map(Language::for_tag);
        for language in understood.chain([Language::german()]) {
            assert_eq!(language.table.len(), english::PHRASES.len(), "{language:?}");
            for (code, template) in english::PHRASES {
                let translated = find(language.table, code).map(placeholders);
                assert_eq!(translated, Some(placeholders(template)), "{language:?} {code}");
            }
        }
    }
}
