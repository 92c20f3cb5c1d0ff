//! The provider's language, for everything that is rendered.

use avatar_actions_core::language::{Phrase, Renderer, shown_value};
use leptos::prelude::*;

use crate::{
    Args, Language, Param, Value,
    browser::{IS_BROWSER, intl},
};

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
        if IS_BROWSER {
            wasm_bindgen_futures::spawn_local(async move { has_browser.set(true) });
        }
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
        // It changes only once, and would remember each of the app's readers for ever after.
        if self.has_browser.get_untracked() || self.has_browser.get() {
            Renderer { language: &language, locale: &self.browser_locale(), format: intl::format }
                .or_plain(render)
        } else {
            Renderer::plain(&language).or_plain(render)
        }
    }
}
