//! The live region that tells a screen reader what no open panel does.

use std::time::Duration;

use avatar_actions_core::{
    client::{Effect as ClientEffect, Said},
    language::Phrase,
    time::Moment,
};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::{
    Progress, Running,
    browser::{IS_BROWSER, clock},
    hooks::AvatarHandle,
};

/// Long enough to be picked up, after which it would only be stale text at the end of the page.
const LIFETIME: Duration = Duration::from_secs(7);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
/// Set through the CSSOM, which a strict CSP allows, so that it is out of sight without the stylesheet too.
const OUT_OF_SIGHT: &str = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

thread_local! {
    static REGION: Option<HtmlElement> = region();
}

fn region() -> Option<HtmlElement> {
    let region: HtmlElement = document().create_element("div").ok()?.unchecked_into();
    for (name, value) in [("class", "ava-announcer"), ("aria-live", "polite"), ("data-avatar-off-limits", "")]
    {
        region.set_attribute(name, value).ok()?;
    }
    HtmlElement::style(&region).set_css_text(OUT_OF_SIGHT);
    document().body()?.append_child(&region).ok()?;
    Some(region)
}

/// Announces the assistant's lines. They tell of each question, read-back and outcome, so no card has to.
pub fn start(avatar: AvatarHandle) {
    if IS_BROWSER {
        // A region is heard only if it was there before its text.
        REGION.with(|_| ());
        avatar.observe(move |effect| {
            if let ClientEffect::Said(said) = effect
                && avatar.state.open_panels.try_get_value() == Some(0)
            {
                announce(&spoken(said));
            }
        });
        announce_progress(avatar);
    }
}

/// Tells of the runs' progress now and then, so that the user can do other things meanwhile.
fn announce_progress(avatar: AvatarHandle) {
    let next = StoredValue::new(Moment::default());
    let news = move |run: &Running| {
        let Progress { fraction, words, .. } = run.progress.clone()?;
        let Some(fraction) = fraction else { return Some(words) };
        let phrase = Phrase::new("card.progress").with("title", run.title.as_str()).with("words", words);
        Some(avatar.words.phrase(&phrase.with("percent", (fraction * 100.0).round() as u8)))
    };
    let tell = move |running: &Vec<Running>| {
        let is_due = next.try_get_value().is_some_and(|next| next <= clock::now());
        for news in running.iter().filter(|_| is_due).filter_map(news) {
            next.set_value(clock::now() + PROGRESS_INTERVAL);
            announce(news.trim());
        }
    };
    Effect::watch(move || avatar.state.running.get(), move |running, _, _| untrack(|| tell(running)), false);
}

/// A line as it is heard, without a model's Markdown.
pub fn spoken(said: &Said) -> String {
    #[cfg(feature = "markdown")]
    if said.kind == crate::LineKind::Model {
        return crate::markdown::spoken(&said.text);
    }
    said.text.clone()
}

pub fn announce(text: &str) {
    if let (Some(region), Ok(line)) = (REGION.with(Clone::clone), document().create_element("p")) {
        line.set_text_content(Some(text));
        _ = region.append_child(&line);
        set_timeout(move || line.remove(), LIFETIME);
    }
}
