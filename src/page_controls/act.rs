//! The three things that the assistant can do to a control.

use web_sys::{Event, EventInit};

use super::control::{Control, Role};
use crate::{
    ActionError,
    browser::{call, get, set},
};

pub type Act = fn(&Control, &str) -> Result<(), ActionError>;

fn require(holds: bool, otherwise: &str) -> Result<(), ActionError> {
    if holds { Ok(()) } else { Err(ActionError::new(otherwise)) }
}

pub fn click(control: &Control, _: &str) -> Result<(), ActionError> {
    require(control.role != Role::Submit, "that button sends a form, which a click never does")?;
    require(
        !matches!(control.role, Role::Field | Role::List),
        "that is a field, which is filled and not clicked",
    )?;
    press(control)
}

pub fn submit(control: &Control, _: &str) -> Result<(), ActionError> {
    require(control.role == Role::Submit, "that is not a form's submit button")?;
    let form = get(&control.element, "form");
    let is_unchecked =
        get(&form, "noValidate").is_truthy() || get(&control.element, "formNoValidate").is_truthy();
    let is_valid = || call(&form, "reportValidity", &[]).is_ok_and(|valid| valid.is_truthy());
    require(is_unchecked || is_valid(), "the form has a field that is empty or not valid")?;
    press(control)
}

fn press(control: &Control) -> Result<(), ActionError> {
    call(&control.element, "click", &[]).map(drop).map_err(ActionError::opaque)
}

pub fn fill(control: &Control, text: &str) -> Result<(), ActionError> {
    let element = &control.element;
    let value = match control.role {
        Role::Field => text.to_owned(),
        Role::List => {
            let is_meant = |(label, value): &(String, String)| {
                label.to_lowercase() == text.to_lowercase() || value == text
            };
            let option = control.options().into_iter().find(is_meant);
            option.ok_or_else(|| ActionError::new("that is not one of the list's options"))?.1
        }
        _ => return Err(ActionError::new("that is not a field")),
    };
    require(!get(element, "readOnly").is_truthy(), "that field cannot be changed")?;
    let longest = get(element, "maxLength").as_f64().filter(|longest| *longest >= 0.0);
    let fits = longest.is_none_or(|longest| value.encode_utf16().count() as f64 <= longest);
    require(fits, "that is longer than the field allows")?;

    let before = get(element, "value");
    set(element, "value", &value.as_str().into());
    // A date or number field blanks what it cannot read.
    if control.text("value").is_empty() && !value.is_empty() {
        set(element, "value", &before);
        return Err(ActionError::new(format!("that is not a value of the type {}", control.text("type"))));
    }
    // Leptos's bindings listen for one or the other, some of them at the window.
    let bubbling = EventInit::new();
    bubbling.set_bubbles(true);
    for name in ["input", "change"] {
        let event = Event::new_with_event_init_dict(name, &bubbling).map_err(ActionError::opaque)?;
        element.dispatch_event(&event).map_err(ActionError::opaque)?;
    }
    Ok(())
}
