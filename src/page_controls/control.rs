//! The controls that the assistant may see. What is not found here cannot be acted on either.

use avatar_actions_core::limits;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{label::label_of, secrets::is_secret};
use crate::{
    ActionError, Args, Value,
    browser::{call, get, global, object},
};

const CONTROLS: &str = "a[href], button, input, select, summary, textarea, [role=button], [role=checkbox], \
                        [role=menuitem], [role=option], [role=radio], [role=switch], [role=tab]";
const OUT_OF_REACH: &str =
    "[data-avatar-off-limits], [aria-hidden=true], [aria-disabled=true], [inert], :disabled";
const VALUE_CHARS: usize = 120;
const LISTED_OPTIONS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Button,
    Link,
    Toggle,
    Field,
    List,
    Submit,
}

pub struct Control {
    pub element: Element,
    pub role: Role,
    /// Unique on the page: a repeated label gets a number.
    pub label: String,
}

impl Control {
    fn all() -> Vec<Self> {
        let mut controls: Vec<Self> = Vec::new();
        let mut repeats = std::collections::BTreeMap::new();
        for mut control in elements(CONTROLS).into_iter().filter_map(Self::of) {
            let count =
                repeats.entry(control.label.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                control.label = format!("{} ({count})", control.label);
            }
            controls.push(control);
        }
        controls
    }

    fn of(element: Element) -> Option<Self> {
        let role = role_of(&element).filter(|_| is_within_reach(&element))?;
        let label = label_of(&element, role)?;
        let is_field = matches!(role, Role::Field | Role::List);
        (!(is_field && is_secret(&element, &label))).then_some(Self { element, role, label })
    }

    pub fn find(label: &str) -> Result<Self, ActionError> {
        let wanted = label.to_lowercase();
        let found = Self::all().into_iter().find(|control| control.label.to_lowercase() == wanted);
        found.ok_or_else(|| ActionError::new("the page has no control with that label that I may use"))
    }

    pub fn text(&self, property: &str) -> String {
        text(&self.element, property)
    }

    /// The label and the value of each option that can be chosen.
    pub fn options(&self) -> Vec<(String, String)> {
        let options = js_sys::Array::from(&get(&self.element, "options")).into_iter();
        let open = options
            .filter(|option| !get(option, "disabled").is_truthy() && !get(option, "hidden").is_truthy());
        open.map(|option| (text(&option, "label"), text(&option, "value"))).collect()
    }

    fn describe(&self) -> Args {
        let named = |kind: &str| Args::new().with(kind, self.label.as_str());
        match self.role {
            Role::Button => named("button"),
            Role::Link => named("link"),
            Role::Submit => named("submit"),
            Role::Toggle => {
                let is_on = self.element.matches(":checked, [aria-checked=true]").unwrap_or_default();
                named("toggle").with("on", is_on)
            }
            Role::Field => named("field")
                .with("type", self.text("type"))
                .with("value", limits::clip(&self.text("value"), VALUE_CHARS)),
            Role::List => {
                let options = self.options().into_iter().take(LISTED_OPTIONS).map(|(label, _)| label);
                let chosen = text(&get(&get(&self.element, "selectedOptions"), "0"), "label");
                named("list").with("value", chosen).with("options", options.collect::<Value>())
            }
        }
    }
}

/// A line of JSON for each control, in page order, as many as fit in one context entry.
pub fn listing() -> String {
    const CUT: &str = "(more controls do not fit here)";
    let mut listing = String::new();
    for control in Control::all() {
        let line = Value::from(control.describe()).to_string();
        if listing.len() + line.len() + CUT.len() >= limits::CONTEXT_CHARS {
            return listing + CUT;
        }
        listing.extend([&line, "\n"]);
    }
    listing
}

fn elements(selector: &str) -> Vec<Element> {
    let nodes = document().query_selector_all(selector).map(|nodes| js_sys::Array::from(&nodes));
    nodes.unwrap_or_default().into_iter().map(JsCast::unchecked_into).collect()
}

fn text(object: &wasm_bindgen::JsValue, property: &str) -> String {
    get(object, property).as_string().unwrap_or_default()
}

/// By properties, not attributes: a button with no `type` is a submit button, and `form` can name a distant form.
fn role_of(element: &Element) -> Option<Role> {
    let has_form = get(element, "form").is_object();
    Some(match (element.local_name().as_str(), text(element, "type").as_str()) {
        ("button" | "input", "submit" | "image") if has_form => Role::Submit,
        ("button" | "input", "reset" | "file") => return None,
        ("input", "submit" | "image" | "button") => Role::Button,
        ("input", "checkbox" | "radio") => Role::Toggle,
        ("input" | "textarea", _) => Role::Field,
        ("select", _) => Role::List,
        // Another site, a script or a download is beyond the page.
        ("a", _) if element.has_attribute("href") => {
            let stays = text(element, "origin") == text(&global("location"), "origin");
            (stays && !element.has_attribute("download")).then_some(Role::Link)?
        }
        _ if element.has_attribute("aria-checked") => Role::Toggle,
        _ => Role::Button,
    })
}

/// Whether a person could use it now, and the app has not fenced it off.
fn is_within_reach(element: &Element) -> bool {
    let is_inside = |selector| element.closest(selector).is_ok_and(|ancestor| ancestor.is_some());
    let is_behind_modal = !is_inside(":modal") && !elements("dialog:modal").is_empty();
    let strictly = object(&[("opacityProperty", true.into()), ("visibilityProperty", true.into())]);
    let is_shown = call(element, "checkVisibility", &[strictly.into()]).is_ok_and(|shown| shown.is_truthy());
    // A trap for robots is moved off the page, or shrunk to a point.
    let (area, scrolled) = (element.get_bounding_client_rect(), |by| global(by).as_f64().unwrap_or_default());
    let is_on_page = area.right() + scrolled("scrollX") > 0.0 && area.bottom() + scrolled("scrollY") > 0.0;
    is_shown
        && is_on_page
        && area.width().min(area.height()) > 1.0
        && !is_inside(OUT_OF_REACH)
        && !is_behind_modal
}
