//! The site's own two languages. A larger app would use a translation crate here.

use leptos::prelude::*;
use leptos_avatar_actions::DateTime;
use leptos_use_locales::use_locales;
use wasm_bindgen::JsValue;

use crate::storage;

const STORAGE_KEY: &str = "crateway.language";

#[derive(Clone, Copy, Default)]
pub struct Lingo {
    is_german: RwSignal<bool>,
}

impl Lingo {
    /// The language that a link asks for, or else the one that the visitor last chose, or else the browser's.
    pub fn provide(linked: Option<String>) -> Self {
        let chosen = storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
        let mut wishes = linked.into_iter().chain(chosen).chain(use_locales().get_untracked());
        let is_german = wishes.find_map(|tag| match tag.split('-').next()? {
            "de" => Some(true),
            "en" => Some(false),
            _ => None,
        });
        let lingo = Self { is_german: RwSignal::new(is_german.unwrap_or_default()) };
        provide_context(lingo);
        Effect::new(move || {
            _ = document().document_element().map(|root| root.set_attribute("lang", lingo.tag()))
        });
        lingo
    }

    fn choose(self, tag: &str) {
        self.is_german.set(tag == "de");
        _ = storage().map(|storage| storage.set_item(STORAGE_KEY, tag));
    }

    /// English where none is provided.
    pub fn current() -> Self {
        use_context().unwrap_or_default()
    }

    pub fn pick<T>(self, english: T, german: T) -> T {
        if self.is_german.try_get() == Some(true) { german } else { english }
    }

    pub fn text(
        self,
        english: &'static str,
        german: &'static str,
    ) -> impl Fn() -> &'static str + Copy + Send + Sync {
        move || self.pick(english, german)
    }

    fn tag(self) -> &'static str {
        self.pick("en", "de")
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
    view! {
        <select
            aria-label=lingo.text("Language", "Sprache")
            on:change=move |event| lingo.choose(&event_target_value(&event))
        >
            <option value="en" lang="en" prop:selected=move || lingo.pick(true, false)>"English"</option>
            <option value="de" lang="de" prop:selected=move || lingo.pick(false, true)>"Deutsch"</option>
        </select>
    }
}
