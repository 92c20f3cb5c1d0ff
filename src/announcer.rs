//! The live region that tells a screen reader what no open panel does.

use std::{rc::Rc, time::Duration};

use avatar_actions_core::client::Effect;
use leptos::prelude::*;
use web_sys::Element;

use crate::{
    AvatarHandle,
    browser::{self, IS_BROWSER},
    hub::Held,
};

/// Long enough to be picked up, after which it would only be stale text at the end of the page.
const LIFETIME: Duration = Duration::from_secs(7);
/// Set through the CSSOM, which a strict CSP allows, so that it is out of sight without the stylesheet too.
const OUT_OF_SIGHT: &str = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";

thread_local! {
    static REGION: Option<Element> = region();
}

fn region() -> Option<Element> {
    let region = document().create_element("div").ok()?;
    for (name, value) in [("class", "ava-announcer"), ("aria-live", "polite"), ("data-avatar-off-limits", "")]
    {
        region.set_attribute(name, value).ok()?;
    }
    browser::set(&region, "style", &OUT_OF_SIGHT.into());
    document().body()?.append_child(&region).ok()?;
    Some(region)
}

/// Announces the assistant's lines. They tell of each question, read-back and outcome, so no card has to.
pub fn start(avatar: AvatarHandle) {
    if IS_BROWSER {
        // A region is heard only if it was there before its text.
        REGION.with(|_| ());
        avatar.hold(Held::Observer(Rc::new(move |effect| {
            if let Effect::Said(line) = effect
                && !avatar.state.board.has_open_panel()
            {
                announce(line);
            }
        })));
    }
}

pub fn announce(text: &str) {
    if let (Some(region), Ok(line)) = (REGION.with(Clone::clone), document().create_element("p")) {
        line.set_text_content(Some(text));
        _ = region.append_child(&line);
        set_timeout(move || line.remove(), LIFETIME);
    }
}
