//! Every card with its code, and switches for theme, language and direction.

mod canned;
mod conversations;
mod live;
mod office;
mod previews;
mod samples;
mod ticket;

use leptos::prelude::*;

use crate::lingo::LanguageSwitch;

/// Each section's id, its heading and its specimens.
type Section = (&'static str, &'static str, fn() -> AnyView);

const SECTIONS: [Section; 7] = [
    ("input", "Asking", previews::inputs),
    ("review", "Reviewing", previews::reviews),
    ("outcome", "Outcomes", previews::outcomes),
    ("own", "Your own look", live::own_looks),
    ("live", "Live", live::specimens),
    ("conversations", "Conversations", conversations::specimens),
    ("limits", "At the limits", previews::limits),
];

#[component]
pub fn Gallery() -> impl IntoView {
    let direction = RwSignal::new("ltr".to_owned());
    let link = |(id, heading, _): Section| view! { <a href=format!("#{id}")>{heading}</a> };
    let section = |(id, heading, specimens): Section| {
        view! {
            <section aria-labelledby=id>
                <h2 id=id>{heading}</h2>
                <div class="specimens">{specimens()}</div>
            </section>
        }
    };
    view! {
        <div class="gallery" lang="en" dir=direction>
            <div class="intro">
                <h1>"The cards"</h1>
                <p>"Each is rendered from a given flow, and you can preview your own in the same way."</p>
            </div>
            <div class="switches">
                <ThemeSwitch/>
                <label>"Language"<LanguageSwitch/></label>
                <label>
                    "Direction"
                    <select bind:value=direction>
                        <option value="ltr">"Left to right"</option>
                        <option value="rtl">"Right to left"</option>
                    </select>
                </label>
            </div>
            <nav class="contents" aria-label="Contents">{SECTIONS.map(link)}</nav>
            {SECTIONS.map(section)}
        </div>
    }
}

/// Sets `data-theme` on `<html>`, since the page's background is outside the gallery, and resets it on leaving.
#[component]
fn ThemeSwitch() -> impl IntoView {
    let theme = RwSignal::new("system".to_owned());
    let show =
        |theme: &str| _ = document().document_element().map(|root| root.set_attribute("data-theme", theme));
    Effect::new(move || show(&theme.read()));
    on_cleanup(move || show("system"));
    view! {
        <label>
            "Theme"
            <select bind:value=theme>
                <option value="system">"System"</option>
                <option value="light">"Light"</option>
                <option value="dark">"Dark"</option>
            </select>
        </label>
    }
}

#[component]
fn Specimen(title: &'static str, #[prop(into)] code: String, children: Children) -> impl IntoView {
    view! {
        <article class="specimen">
            <h3>{title}</h3>
            <div class="stage">{children()}</div>
            <details>
                <summary>"Code"</summary>
                <pre dir="ltr">{samples::with_samples(&code)}</pre>
            </details>
        </article>
    }
    .into_any()
}
