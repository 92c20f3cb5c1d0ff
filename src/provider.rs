use std::rc::Rc;

use avatar_actions_core::{
    client::{Input, Settings},
    limits,
};
use leptos::{context::Provider, prelude::*};

use crate::{
    ActionRegistry, AvatarError, Language, Mode, Persist,
    backend::Backend,
    browser::{self, IS_BROWSER, intl},
    hooks::AvatarHandle,
    runtime::{Runtime, State},
    ui::{announcer, stylesheet},
    words::Words,
};

/// Holds one conversation, for the hooks and components inside it.
///
/// On the server it renders its children and does nothing else.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_avatar_actions::prelude::*;
/// #[component]
/// fn App() -> impl IntoView {
///     view! {
///         <AvatarProvider backend=Backend::in_page() on_error=|error| leptos::logging::warn!("{error}")>
///             <p>"The app"</p>
///         </AvatarProvider>
///     }
/// }
/// ```
#[component]
pub fn AvatarProvider(
    /// Where the session runs.
    #[prop(into)]
    backend: Backend,
    /// The handlers of a project's actions. The set is fixed at mount.
    #[prop(optional)]
    handlers: ActionRegistry,
    /// [`Mode::Call`] by default.
    #[prop(optional)]
    mode: Mode,
    /// How many actions can be registered at once: 8 by default, and up to 64 where the server allows it.
    #[prop(default = limits::ACTIONS)]
    max_actions: usize,
    /// The words of the cards and the session. English by default.
    #[prop(optional, into)]
    language: Signal<Language>,
    /// The BCP 47 tag for dates and numbers. By default the browser's, if it is a form of the language.
    #[prop(optional, into)]
    locale: MaybeProp<String>,
    /// Whether the conversation outlasts a reload. By default it does not.
    #[prop(optional)]
    persist: Persist,
    /// Hears of each error. None ends the session.
    #[prop(optional, into)]
    on_error: Option<Callback<AvatarError>>,
    /// Logs each check, invocation and result to the console, **with its values**.
    #[prop(optional)]
    debug: bool,
    /// Leaves out the stylesheet of the cards and the panel. Their classes and `data-*` attributes stay.
    #[prop(optional)]
    unstyled: bool,
    children: Children,
) -> impl IntoView {
    let (state, words) = (State::default(), Words::new(language, locale));
    let runtime = IS_BROWSER.then(|| {
        let settings = untrack(|| Settings {
            mode,
            language: language.get(),
            locale: words.locale(),
            zone: Rc::new(backend.zone_name),
            offsets: browser::clock::zone(),
            format: intl::format,
            max_actions,
            markdown: cfg!(feature = "markdown"),
            remote: backend.is_remote,
            seed: browser::random::<1>()[0],
        });
        StoredValue::new_local(Runtime::new(settings, backend.clone(), state, on_error, debug))
    });
    let avatar = AvatarHandle::new(runtime, state, words);
    #[cfg(feature = "inspector")]
    crate::inspector::record(avatar, unstyled);
    handlers.into_iter().for_each(|handler| _ = avatar.register_action(handler));
    Effect::watch(
        move || (language.get(), words.locale()),
        move |(language, locale), _, _| _ = avatar.dispatch(Input::Speak(language.clone(), locale.clone())),
        false,
    );
    if !backend.is_remote {
        avatar.dispatch(Input::Wake);
    }
    announcer::start(avatar);
    if IS_BROWSER {
        persist.start(avatar);
    }
    on_cleanup(move || avatar.reset());

    view! {
        {(!unstyled).then(|| stylesheet::embed(stylesheet::SHEET))}
        <Provider value=avatar>{children()}</Provider>
    }
}
