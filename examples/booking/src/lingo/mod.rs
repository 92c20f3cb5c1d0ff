//! The language of the site. A larger app would use a translation crate here.

mod texts;

use std::fmt::Display;

use leptos::prelude::*;
use leptos_avatar_actions::{DateTime, Language};
use leptos_use_locales::use_locales;
use texts::{LANGUAGES, TEXTS};
use wasm_bindgen::JsValue;

use crate::storage;

const STORAGE_KEY: &str = "crateway.language";

#[derive(Clone, Copy, Default)]
pub struct Lingo {
    /// In [`LANGUAGES`].
    place: RwSignal<usize>,
}

fn place_of(tag: &str) -> Option<usize> {
    LANGUAGES.iter().position(|(own, _)| tag.split('-').next() == Some(own))
}

impl Lingo {
    /// The language that a link asks for, or else the one that the visitor last chose, or else the browser's.
    pub fn provide(linked: Option<String>) -> Self {
        let chosen = storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
        let mut wishes = linked.into_iter().chain(chosen).chain(use_locales().get_untracked());
        let lingo = Self { place: RwSignal::new(wishes.find_map(|tag| place_of(&tag)).unwrap_or_default()) };
        provide_context(lingo);
        Effect::new(move || {
            _ = document().document_element().map(|root| root.set_attribute("lang", lingo.tag()))
        });
        lingo
    }

    fn choose(self, tag: &str) {
        self.place.set(place_of(tag).unwrap_or_default());
        _ = storage().map(|storage| storage.set_item(STORAGE_KEY, tag));
    }

    /// English where none is provided.
    pub fn current() -> Self {
        use_context().unwrap_or_default()
    }

    fn place(self) -> usize {
        self.place.try_get().unwrap_or_default()
    }

    fn tag(self) -> &'static str {
        LANGUAGES[self.place()].0
    }

    /// What the assistant speaks and understands. Its voice follows.
    pub fn language(self) -> Language {
        Language::for_tag(self.tag()).unwrap_or_default()
    }

    /// A text that has no translation stays English.
    pub fn say(self, english: &'static str) -> &'static str {
        TEXTS.iter().find(|texts| texts[0] == english).map_or(english, |texts| texts[self.place()])
    }

    /// [`Self::say`] for a view, where it follows the language.
    pub fn text(self, english: &'static str) -> impl Fn() -> &'static str + Copy + Send + Sync {
        move || self.say(english)
    }

    /// [`Self::say`] with a value for each `{}`.
    pub fn fill(self, english: &'static str, values: &[&dyn Display]) -> String {
        let values = values.iter().map(ToString::to_string).chain([String::new()]);
        self.say(english).split("{}").zip(values).map(|(words, value)| format!("{words}{value}")).collect()
    }

    /// Formats with these options of `Intl.DateTimeFormat`. Only a browser can.
    pub fn format(self, moment: DateTime, options: &[(&str, &str)]) -> String {
        let settings = js_sys::Object::new();
        for (name, value) in options.iter().chain(&[("timeZone", "UTC")]) {
            _ = js_sys::Reflect::set(&settings, &JsValue::from_str(name), &JsValue::from_str(value));
        }
        let locale = window().navigator().language().filter(|locale| locale.starts_with(self.tag()));
        let date = js_sys::Date::new(&format!("{moment}Z").into());
        date.to_locale_string(locale.as_deref().unwrap_or(self.tag()), &settings).into()
    }

    pub fn time(self, moment: DateTime) -> String {
        // A line must not break between "2:00" and "PM".
        self.format(moment, &[("timeStyle", "short")]).replace(' ', "\u{a0}")
    }

    pub fn day(self, moment: DateTime) -> String {
        self.format(moment, &[("weekday", "long"), ("month", "long"), ("day", "numeric")])
    }
}

#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let lingo = Lingo::current();
    let option = move |(tag, name): (&'static str, &'static str)| {
        view! { <option value=tag lang=tag prop:selected=move || lingo.tag() == tag>{name}</option> }
    };
    view! {
        <select aria-label=lingo.text("Language") on:change=move |event| lingo.choose(&event_target_value(&event))>
            {LANGUAGES.map(option)}
        </select>
    }
}
