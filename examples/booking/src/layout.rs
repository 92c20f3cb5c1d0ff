//! What the pages share.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use crate::lingo::Lingo;

#[component]
pub fn Logo() -> impl IntoView {
    view! {
        <span class="logo">
            <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d="m12 2.5 8.5 4.75v9.5L12 21.5l-8.5-4.75v-9.5zM3.5 7.25 12 12l8.5-4.75M12 12v9.5"/>
            </svg>
            "Crateway"
        </span>
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    let note = Lingo::current()
        .text("Crateway is a made-up product that shows leptos-avatar-actions at work. No invite is sent.");
    view! { <footer>{note}</footer> }
}

/// A page with the assistant beside it, or on a narrow screen under its introduction.
#[component]
pub fn AssistedPage(
    #[prop(into)] heading: TextProp,
    #[prop(into)] lead: TextProp,
    /// Things to say, in English.
    starters: impl Fn() -> &'static [&'static str] + Send + Sync + 'static,
    children: Children,
) -> impl IntoView {
    let lingo = Lingo::current();
    let starters = Signal::derive(move || starters().iter().map(|text| lingo.say(text).to_owned()).collect());
    view! {
        <div class="page">
            <div class="intro">
                <h1>{move || heading.get()}</h1>
                <p>{move || lead.get()}</p>
            </div>
            <Avatar class="assistant" starters/>
            <div class="work">{children()}</div>
        </div>
    }
}
