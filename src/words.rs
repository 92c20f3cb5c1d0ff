//! The provider's language, for everything that is rendered.

use avatar_actions_core::language::{Phrase, Renderer};
use leptos::prelude::*;
use leptos_use_locales::use_locales;

use crate::{
    Args, Language, Param, Value,
    browser::{IS_BROWSER, intl},
};

/// Each method tracks the language and the locale.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub language: Signal<Language>,
    given_locale: MaybeProp<String>,
    /// Those that the user prefers, best first.
    browser_locales: Signal<Vec<String>>,
    /// False on the server and in the first render, which must match it.
    has_browser: RwSignal<bool>,
}

impl Words {
    pub fn new(language: Signal<Language>, given_locale: MaybeProp<String>) -> Self {
        let has_browser = RwSignal::new(false);
        if IS_BROWSER {
            wasm_bindgen_futures::spawn_local(async move { has_browser.set(true) });
        }
        let browser_locales = if IS_BROWSER { use_locales() } else { Signal::default() };
        Self { language, given_locale, browser_locales, has_browser }
    }

    /// The app's locale, or else the user's own form of the language, as en-GB is of en.
    pub fn locale(self) -> String {
        // Servers and systems write `en_US` where `Intl` wants `en-US`.
        let given = self.given_locale.get().map(|locale| locale.trim().replace('_', "-"));
        given.unwrap_or_else(|| {
            let (tag, preferred) = (self.tag(), self.browser_locales.get());
            preferred.into_iter().find(|locale| locale.starts_with(&format!("{tag}-"))).unwrap_or(tag)
        })
    }

    /// False only in a browser's first render, which is never painted. Hydration keeps what the server drew until a
    /// value changes, so one that the server may have had wrong is blank until then.
    pub fn is_hydrated(self) -> bool {
        !IS_BROWSER || self.has_browser()
    }

    fn has_browser(self) -> bool {
        // Once it is true it never changes again, so a reader need not subscribe.
        self.has_browser.get_untracked() || self.has_browser.get()
    }

    pub fn tag(self) -> String {
        self.language.read().tag().to_owned()
    }

    /// [`Self::text`] for a view, where it follows the language.
    pub fn live(self, code: &'static str) -> impl Fn() -> String + Copy + Send + Sync + use<> {
        move || self.text(code)
    }

    /// The phrase with this code, which takes no values.
    pub fn text(self, code: &str) -> String {
        let language = self.language.read();
        language.template(code).filter(|_| self.is_hydrated()).unwrap_or_default().to_owned()
    }

    pub fn phrase(self, phrase: &Phrase) -> String {
        self.render(|renderer| renderer.or_plain(&|renderer| renderer.phrase(phrase)))
    }

    /// A value as people see it. `shown` holds the words that checks gave for values.
    pub fn value(self, param: &Param, value: &Value, shown: &Args) -> String {
        self.wording(&param.shown(value, shown))
    }

    /// A phrase's value as text.
    pub fn wording(self, value: &Value) -> String {
        self.render(|renderer| renderer.wording(value))
    }

    fn render(self, render: impl FnOnce(Renderer) -> String) -> String {
        let language = self.language.read();
        if self.has_browser() {
            render(Renderer { language: &language, locale: &self.locale(), format: intl::format })
        } else {
            render(Renderer::plain(&language))
        }
    }
}
