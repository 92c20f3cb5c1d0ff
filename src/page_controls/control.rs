//! The controls that the assistant may see. What is not found here cannot be acted on either.

use avatar_actions_core::limits;
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlAnchorElement, HtmlElement};

use super::{label::label_of, native::Native, secrets::is_secret};
use crate::{ActionError, Args, Value, browser::reflect};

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
    pub element: HtmlElement,
    pub native: Native,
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
        let element: HtmlElement = element.dyn_into().ok()?;
        let native = Native::of(&element);
        let role = role_of(&element, &native).filter(|_| is_within_reach(&element))?;
        let label = label_of(&element, &native, matches!(role, Role::Button | Role::Submit))?;
        let is_field = matches!(role, Role::Field | Role::List);
        (!(is_field && is_secret(&element, &label))).then_some(Self { element, native, role, label })
    }

    pub fn find(label: &str) -> Result<Self, ActionError> {
        let wanted = label.to_lowercase();
        let found = Self::all().into_iter().find(|control| control.label.to_lowercase() == wanted);
        found.ok_or_else(|| ActionError::new("the page has no control with that label that I may use"))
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
                .with("type", self.native.kind())
                .with("value", limits::clip(&self.native.value(), VALUE_CHARS)),
            Role::List => {
                let options =
                    self.native.options().into_iter().take(LISTED_OPTIONS).map(|option| option.label());
                let chosen = self.native.chosen().unwrap_or_default();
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

fn role_of(element: &Element, native: &Native) -> Option<Role> {
    let has_form = native.form().is_some();
    Some(match (element.local_name().as_str(), native.kind().as_str()) {
        ("button" | "input", "submit" | "image") if has_form => Role::Submit,
        ("button" | "input", "reset" | "file") => return None,
        ("input", "submit" | "image" | "button") => Role::Button,
        ("input", "checkbox" | "radio") => Role::Toggle,
        ("input" | "textarea", _) => Role::Field,
        ("select", _) => Role::List,
        // Another site, a script or a download is beyond the page.
        ("a", _) if element.has_attribute("href") => {
            let stays =
                window().location().origin() == Ok(element.unchecked_ref::<HtmlAnchorElement>().origin());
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
    // web-sys has no `checkVisibility`.
    let strictly = reflect::object(&[("opacityProperty", true.into()), ("visibilityProperty", true.into())]);
    let is_shown =
        reflect::call(element, "checkVisibility", &[strictly.into()]).is_ok_and(|shown| shown.is_truthy());
    // A trap for robots is moved off the page, or shrunk to a point.
    let area = element.get_bounding_client_rect();
    let (left, top) = (window().scroll_x().unwrap_or_default(), window().scroll_y().unwrap_or_default());
    let is_on_page = area.right() + left > 0.0 && area.bottom() + top > 0.0;
    is_shown
        && is_on_page
        && area.width().min(area.height()) > 1.0
        && !is_inside(OUT_OF_REACH)
        && !is_behind_modal
}
