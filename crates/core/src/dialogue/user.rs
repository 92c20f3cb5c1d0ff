//! What the session knows of the person that it talks with.

use crate::{
    DateTime, limits,
    reader::Situation,
    time::{Moment, Zone},
    wire::{Hello, ability},
};

pub struct User {
    pub language: String,
    pub locale: String,
    pub zone: Zone,
    pub zone_name: String,
    /// What their page can do, of all that the session knows of.
    pub abilities: Vec<String>,
    yes_phrases: Vec<String>,
    no_phrases: Vec<String>,
}

impl User {
    pub fn new(zone: Zone, zone_name: &str) -> Self {
        let (language, locale, abilities, yes_phrases, no_phrases) = Default::default();
        Self { language, locale, zone, zone_name: tag(zone_name), abilities, yes_phrases, no_phrases }
    }

    /// Takes what can change in a conversation. Returns whether all of the phrases were within the limits.
    pub fn update(&mut self, hello: &Hello) -> bool {
        (self.language, self.locale) = (tag(&hello.language), tag(&hello.locale));
        self.abilities = ability::all()
            .into_iter()
            .chain([ability::MARKDOWN.into(), ability::FORMS.into(), ability::READER.into()])
            .filter(|it| hello.abilities.contains(it))
            .collect();
        (self.yes_phrases, self.no_phrases) = (bounded(&hello.yes_phrases), bounded(&hello.no_phrases));
        self.yes_phrases == hello.yes_phrases && self.no_phrases == hello.no_phrases
    }

    /// Their language, if their page has asked to have it read.
    pub fn language_to_read(&self) -> Option<&str> {
        self.abilities.iter().any(|it| it == ability::READER).then_some(&self.language)
    }

    pub fn situation(&self, now: Moment) -> Situation<'_> {
        Situation { now: self.clock(now), language: &self.language, locale: &self.locale }
    }

    /// What the user's clock shows.
    pub fn clock(&self, now: Moment) -> DateTime {
        self.zone.local(now)
    }

    /// Whether the turn is wholly one of the app's yes-phrases.
    pub fn is_listed_yes(&self, text: &str) -> bool {
        is_listed(&self.yes_phrases, text)
    }

    pub fn is_listed_no(&self, text: &str) -> bool {
        is_listed(&self.no_phrases, text)
    }
}

/// A tag cut to what an honest client sends, and safe to put in a prompt.
fn tag(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '/' | '+'))
        .take(64)
        .collect()
}

/// The phrases that are within the limits, in a list with no room to spare.
fn bounded(phrases: &[String]) -> Vec<String> {
    let fitting = phrases.iter().filter(|phrase| !limits::exceeds(phrase, limits::PHRASE_CHARS));
    fitting.take(limits::PHRASES).cloned().collect()
}

fn is_listed(phrases: &[String], text: &str) -> bool {
    if phrases.is_empty() {
        return false;
    }
    let text = normal(text);
    !text.is_empty() && phrases.iter().any(|phrase| normal(phrase) == text)
}

/// Words in lower case, without the marks that leave a reply as it is. Any other stays: "ja ❓" is not "ja".
fn normal(text: &str) -> String {
    let is_idle = |c: char| c.is_whitespace() || ".,!;:-'’…¡。，、！،।".contains(c);
    text.split(is_idle).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
}
