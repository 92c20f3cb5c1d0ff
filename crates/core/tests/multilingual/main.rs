//! The six languages that are read by table. Every sentence here is model-written.

mod conversations;
#[allow(dead_code, reason = "the English tests use the rest")]
#[path = "../understanding/kit.rs"]
mod kit;
mod models;
mod phrases;
mod properties;
mod sentences;

use avatar_actions_core::{ActionDefinition, Args, Language, Param, ParamType, testing::Conversation};

/// Each language's locale, its title for a booking, and its sentences.
const LANGUAGES: [(&str, &str, &str); 6] = [
    ("de-DE", "Demo buchen", include_str!("sentences/de.txt")),
    ("fr-FR", "Réserver une démo", include_str!("sentences/fr.txt")),
    ("es-ES", "Reservar una demo", include_str!("sentences/es.txt")),
    ("it-IT", "Prenota una demo", include_str!("sentences/it.txt")),
    ("pt-BR", "Agendar uma demo", include_str!("sentences/pt.txt")),
    ("nl-NL", "Demo boeken", include_str!("sentences/nl.txt")),
];

fn speaking(
    mut chat: Conversation,
    locale: &str,
    actions: impl IntoIterator<Item = ActionDefinition>,
) -> Conversation {
    chat.speak(Language::for_tag(locale).expect("an understood language"), locale);
    chat.register_all(actions);
    chat
}

fn app(locale: &str, actions: impl IntoIterator<Item = ActionDefinition>) -> Conversation {
    speaking(Conversation::at(kit::now()), locale, actions)
}

fn booking(title: &str) -> ActionDefinition {
    (kit::done().action("book_demo", "Book a demo.").title(title))
        .param(Param::new("slot", ParamType::DateTime).label("Termin"))
        .param(Param::new("name", ParamType::String))
        .param(Param::new("email", ParamType::Email).label("E-Mail"))
}

fn in_review(mut chat: Conversation) -> Conversation {
    let details =
        Args::new().with("slot", "2026-06-04T14:00:00").with("name", "Ada").with("email", "ada@example.com");
    chat.input("book_demo", details);
    chat
}
