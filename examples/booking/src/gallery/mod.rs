//! Every card beside its code, with switches for theme, language and direction.

mod live;
mod previews;
mod samples;
mod ticket;

use leptos::prelude::*;
use live::Live;
use previews::Previews;

use crate::lingo::LanguageSwitch;

#[component]
pub fn Gallery() -> impl IntoView {
    view! {
        <div class="gallery" lang="en">
            <div class="intro">
                <h1>"The cards"</h1>
                <p>"Each is rendered from a given flow, and you can preview your own in the same way."</p>
            </div>
            <div class="switches">
                <RootSwitch label="Theme" attribute="data-theme" options=&[("system", "System"), ("light", "Light"), ("dark", "Dark")]/>
                <label>"Language"<LanguageSwitch/></label>
                <RootSwitch label="Direction" attribute="dir" options=&[("ltr", "Left to right"), ("rtl", "Right to left")]/>
            </div>
            <details>
                <summary>"The sample flows that the code below starts from"</summary>
                <pre dir="ltr">{include_str!("samples.rs")}</pre>
            </details>
            <Previews/>
            <Live/>
        </div>
    }
}

/// Sets an attribute of `<html>`, which stays when the visitor goes to another page.
#[component]
fn RootSwitch(
    label: &'static str,
    attribute: &'static str,
    options: &'static [(&'static str, &'static str)],
) -> impl IntoView {
    let current = document().document_element().and_then(|root| root.get_attribute(attribute));
    let option = |&(value, text): &(&'static str, &'static str)| {
        view! { <option value=value selected=current.as_deref() == Some(value)>{text}</option> }
    };
    let options = options.iter().map(option).collect_view();
    let switch = move |event| {
        _ = document()
            .document_element()
            .map(|root| root.set_attribute(attribute, &event_target_value(&event)));
    };
    view! { <label>{label}<select on:change=switch>{options}</select></label> }
}

#[component]
fn Specimen(title: &'static str, #[prop(into)] code: String, children: Children) -> impl IntoView {
    view! {
        <article class="specimen">
            <h3>{title}</h3>
            <div class="stage">{children()}</div>
            <pre dir="ltr">{code}</pre>
        </article>
    }
}
