//! The form controls of HTML, which share their properties but no type.

use wasm_bindgen::JsCast;
use web_sys::{
    Element, HtmlButtonElement, HtmlFormElement, HtmlInputElement, HtmlOptionElement, HtmlSelectElement,
    HtmlTextAreaElement, NodeList,
};

pub enum Native {
    Button(HtmlButtonElement),
    Input(HtmlInputElement),
    Select(HtmlSelectElement),
    TextArea(HtmlTextAreaElement),
    /// A link, or an element with a role.
    Other,
}

impl Native {
    pub fn of(element: &Element) -> Self {
        let element = element.clone();
        match element.local_name().as_str() {
            "button" => Self::Button(element.unchecked_into()),
            "input" => Self::Input(element.unchecked_into()),
            "select" => Self::Select(element.unchecked_into()),
            "textarea" => Self::TextArea(element.unchecked_into()),
            _ => Self::Other,
        }
    }

    /// Its `type` as the browser takes it: a button without one is a submit button.
    pub fn kind(&self) -> String {
        match self {
            Self::Button(button) => button.type_(),
            Self::Input(input) => input.type_(),
            Self::TextArea(area) => area.type_(),
            Self::Select(_) | Self::Other => String::new(),
        }
    }

    /// The form that a button sends, which its `form` attribute can name from a distance.
    pub fn form(&self) -> Option<HtmlFormElement> {
        match self {
            Self::Button(button) => button.form(),
            Self::Input(input) => input.form(),
            _ => None,
        }
    }

    pub fn labels(&self) -> Option<NodeList> {
        match self {
            Self::Button(button) => Some(button.labels()),
            Self::Input(input) => input.labels(),
            Self::Select(select) => Some(select.labels()),
            Self::TextArea(area) => Some(area.labels()),
            Self::Other => None,
        }
    }

    pub fn value(&self) -> String {
        match self {
            Self::Input(input) => input.value(),
            Self::Select(select) => select.value(),
            Self::TextArea(area) => area.value(),
            Self::Button(_) | Self::Other => String::new(),
        }
    }

    pub fn set_value(&self, value: &str) {
        match self {
            Self::Input(input) => input.set_value(value),
            Self::Select(select) => select.set_value(value),
            Self::TextArea(area) => area.set_value(value),
            Self::Button(_) | Self::Other => {}
        }
    }

    pub fn is_read_only(&self) -> bool {
        match self {
            Self::Input(input) => input.read_only(),
            Self::TextArea(area) => area.read_only(),
            _ => false,
        }
    }

    pub fn max_length(&self) -> Option<usize> {
        match self {
            Self::Input(input) => input.max_length().try_into().ok(),
            Self::TextArea(area) => area.max_length().try_into().ok(),
            _ => None,
        }
    }

    /// A list's options that can be chosen.
    pub fn options(&self) -> Vec<HtmlOptionElement> {
        let Self::Select(select) = self else { return Vec::new() };
        let options = (0..select.length()).filter_map(|at| select.item(at)).map(JsCast::unchecked_into);
        options
            .filter(|option: &HtmlOptionElement| !option.disabled() && !option.has_attribute("hidden"))
            .collect()
    }

    /// The label of a list's chosen option.
    pub fn chosen(&self) -> Option<String> {
        let Self::Select(select) = self else { return None };
        Some(
            select
                .item(select.selected_index().try_into().ok()?)?
                .unchecked_into::<HtmlOptionElement>()
                .label(),
        )
    }
}
