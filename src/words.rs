//! The provider's language, for everything that is rendered.

use avatar_actions_core::language::{Phrase, Renderer, shown_value};
use leptos::prelude::*;

use crate::{Args, Language, Param, Value, browser::intl};

/// Each method tracks the language and the locale.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub language: Signal<Language>,
    given_locale: MaybeProp<String>,
    /// False on the server and in the first render, which must match it.
    has_browser: RwSignal<bool>,
}

impl Words {
    pub fn new(language: Signal<Language>, given_locale: MaybeProp<String>) -> Self {
        let has_browser = RwSignal::new(false);
        Effect::new(move || has_browser.set(true));
        Self { language, given_locale, has_browser }
    }

    /// The locale, asked of the browser if the app gave none.
    pub fn browser_locale(self) -> String {
        // Servers and systems write `en_US` where `Intl` wants `en-US`.
        let given = self.given_locale.get().map(|locale| locale.trim().replace('_', "-"));
        given.unwrap_or_else(|| intl::locale_for(self.language.read().tag()))
    }

    /// The phrase with this code, which takes no values.
    pub fn text(self, code: &str) -> String {
        self.language.read().template(code).unwrap_or_default().to_owned()
    }

    pub fn phrase(self, phrase: &Phrase) -> String {
        self.render(&|renderer| renderer.phrase(phrase))
    }

    /// A value as people see it. `shown` holds the words that checks gave for values.
    pub fn value(self, param: &Param, value: &Value, shown: &Args) -> String {
        self.render(&|renderer| renderer.value(&shown_value(param, value, shown)))
    }

    fn render(self, render: &dyn Fn(Renderer) -> Option<String>) -> String {
        let language = self.language.read();
        // A signal remembers every reader that it has had, and this one changes only once.
        let has_browser = self.has_browser.get_untracked() || self.has_browser.get();
        let localised = has_browser.then(|| self.browser_locale());
        let localised = localised.and_then(|locale| {
            render(Renderer { language: &language, locale: &locale, format: intl::format })
        });
        localised.or_else(|| render(Renderer::plain(&language))).unwrap_or_default()
    }
}
